from dataclasses import replace

import numpy as np
import pytest

from kinesic.models.messages import ActionEnd
from kinesic.models.recognizer import Recognizer
from kinesic.models.takes import transforms
from kinesic.models.takes.folder import Folder, read_folder
from kinesic.models.takes.folder_layout import folder_name, label_name
from kinesic.models.takes.joining import join
from kinesic.models.training.teaching.background import load_background, summarise_motion
from kinesic.models.training.teaching.segmentation import prepare
from kinesic.models.training.teaching.teach import teach
from kinesic.sensors.datasets import utd_mhad
from kinesic.sensors.errors import KinesicError
from kinesic.sensors.frames import Label
from tests.factories import (
    acted,
    action_labels,
    performed,
    recording_of,
    saved,
    taught_folder,
    together,
)


def as_take(motion, label):
    return replace(motion, labels=(Label(label, motion.times_s[0], motion.times_s[-1]),))


def test_idle_ends_are_trimmed_however_long():
    (take,) = prepare(Folder([as_take(acted("lasso", idle_s=6), "lasso")]), {}).takes
    assert (take.labels[0].start_s, take.labels[0].end_s) == pytest.approx((6, 8.2), abs=0.2)


@pytest.mark.parametrize(
    ("gesture", "part_s", "kinds", "held"),
    [
        ("point up", (0, 9), {}, True),
        ("point up", (0, 3.3), {}, True),
        ("point up", (1.5, 3.3), {}, True),
        ("point up", (0, 9), {"it": "counted"}, False),
        ("chop", (0, 9), {}, False),
    ],
)
def test_a_held_pose_is_noticed(gesture, part_s, kinds, held):
    take = as_take(acted(gesture).cut(*part_s), "it")
    assert (prepare(Folder([take]), kinds).held == {"it"}) == held


def test_sitting_down_is_no_held_pose(model):
    assert not prepare(
        Folder([as_take(join([performed(model, "sit_down").cut(0, 4)], [1, 3]), "sit")]), {}
    ).held


def test_the_performer_is_picked_out_from_bystanders(tmp_path):
    chop = acted("chop")
    bystander = replace(acted("nothing", idle_s=3), joints=acted("nothing", idle_s=3).joints + 1)
    saved(
        recording_of(together(bystander.frames("a"), chop.frames("b"))), tmp_path / "chop/1.jsonl"
    )
    np.testing.assert_array_equal(read_folder(tmp_path).clips[0].joints, chop.joints)


def test_gestures_and_a_pose_are_learned_and_faults_reported(model, tmp_path):
    takes = {
        "lasso": ["lasso", "nothing", "lasso", "lasso"],
        "up": ["point up"] * 3,
        "cut": ["chop", "chop", "chop", "lasso"],
    }
    taught, report = teach(read_folder(taught_folder(tmp_path, takes)), "mine", {})
    assert (report.empty_takes, report.odd_takes) == (["lasso/1.jsonl"], ["cut/3.jsonl"])
    assert {g.name: g.kind for g in report.gestures} == {
        "cut": "counted",
        "lasso": "counted",
        "up": "sustained",
    }

    paused, times_s = transforms.dwelling(acted("point up", 50), 10), np.arange(0, 15, 1 / 30)
    long_hold = replace(paused, times_s=times_s, joints=paused.at(times_s))
    stranger = join([transforms.resized(acted("chop", 51), 0.8), long_hold], [0, 0, 0])
    ends = [m for m in Recognizer(taught).run(stranger.frames()) if isinstance(m, ActionEnd)]
    assert [end.label for end in ends] == ["cut", "up"]
    assert ends[1].end - ends[1].start > 10
    assert action_labels(taught, performed(model, "clap", "kick", "squat", "walk").frames()) == []


def test_twins_are_reported_as_too_alike(tmp_path):
    takes = {"cut": ["chop"] * 3, "slice": ["chop"] * 3, "lasso": ["lasso"] * 3}
    _, report = teach(read_folder(taught_folder(tmp_path, takes)), "twins", {})
    assert report.too_alike == [("cut", "slice")]


def test_one_labelled_recording_is_enough_and_may_mark_only_peaks(tmp_path):
    chops = [replace(acted("chop", seed), labels=(Label("cut", 1.8, 1.8),)) for seed in range(4)]
    morning = join(chops, [0.5] * 5)
    saved(recording_of([*morning.frames(), *morning.labels]), tmp_path / "morning.jsonl")
    taught, report = teach(read_folder(tmp_path), "one", {})
    assert [(g.name, g.checked, g.recognised) for g in report.gestures] == [("cut", 4, 4)]
    assert action_labels(taught, acted("chop", 9, idle_s=3).frames()) == ["cut"]


def test_a_wave_can_be_taught_though_the_background_waves(data):
    waves = [clip for clip in utd_mhad.load(data / "utd-mhad") if clip.label == "wave"]
    own = [clip for clip in waves if clip.subject == "s01"]
    taught, _ = teach(Folder([join([clip], [1, 1]).cut(0, 9) for clip in own[:3]]), "wave", {})
    assert action_labels(taught, join(own[3:], [1, 1]).frames()) == ["wave"]


def test_takes_that_are_all_empty_are_refused():
    with pytest.raises(KinesicError, match="nothing happens in any take of idle"):
        prepare(Folder([as_take(acted("nothing"), "idle")]), {})


def test_no_background_motion_comes_from_fewer_than_three_people():
    clips = [replace(as_take(acted("chop", n), "chop"), subject=f"set/{n % 3}") for n in range(9)]
    assert len(summarise_motion(clips, [])) == 1
    assert summarise_motion([clip for clip in clips if clip.subject != "set/0"], []) == []
    assert len(load_background()) > 300


@pytest.mark.parametrize(
    "label", ["../up", "a/b\\c", "..", "CON", "nul.txt", "50%25", "é <b>", "end."]
)
def test_any_label_is_one_plain_folder(label, tmp_path):
    name = folder_name(label)
    assert label_name(name) == label
    assert (tmp_path / name).resolve().parent == tmp_path
    assert not set(name) & set('<>:"/\\|?*')
    assert name.partition(".")[0].upper() not in ("CON", "NUL", "")
