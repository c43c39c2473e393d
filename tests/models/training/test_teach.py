"""Teaching learns gestures and poses from takes, and reports on them."""

from dataclasses import replace

import numpy as np
import pytest

from kinesic.models.messages import ActionEnd
from kinesic.models.pretrained.recipes.movements import typical_points
from kinesic.models.recognizer import Recognizer
from kinesic.models.storage import load_model, save_model
from kinesic.models.takes import reading, transforms
from kinesic.models.takes.folder import Folder, read_folder
from kinesic.models.takes.joining import join
from kinesic.models.training.segmentation import prepare
from kinesic.models.training.teach import teach
from kinesic.sensors.datasets import utd_mhad
from kinesic.sensors.errors import KinesicError
from kinesic.sensors.frames import Label
from kinesic.sensors.motion import Motion
from tests.factories import (
    acted,
    action_labels,
    as_take,
    motions_in,
    performed,
    recording_of,
    resized,
    saved,
    taught_folder,
    together,
)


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
    stranger = join([resized(acted("chop", 51), 0.8), long_hold], [0, 0, 0])
    ends = [m for m in Recognizer(taught).run(stranger.frames()) if isinstance(m, ActionEnd)]
    assert [end.label for end in ends] == ["cut", "up"]
    assert ends[1].end - ends[1].start > 10
    assert action_labels(taught, performed(model, "clap", "kick", "squat", "walk").frames()) == []


def test_the_report_says_why_each_gesture_has_its_kind(tmp_path):
    takes = {"up": ["point up", "point up", "chop"], "mixed": ["point up", "lasso", "lasso"]}
    folder = read_folder(taught_folder(tmp_path, takes | {"cut": ["chop"]}))
    _, report = teach(folder, "m", {"cut": "sustained"})
    assert {g.name: f"{g.kind} {g.why}" for g in report.gestures} == {
        "cut": "sustained as you asked",
        "mixed": "counted because only 1 of 3 takes hold a pose for over a second",
        "up": "sustained because 2 of 3 takes hold a pose for over a second",
    }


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
    teachers = [clip for clip in waves if clip.subject == "s01"]
    taught, _ = teach(Folder([join([clip], [1, 1]).cut(0, 9) for clip in teachers[:3]]), "wave", {})
    assert action_labels(taught, join(teachers[3:], [1, 1]).frames()) == ["wave"]


def test_a_label_whose_takes_are_all_empty_is_named_and_blocks_no_other():
    idle = as_take(acted("nothing"), "idle")
    with pytest.raises(KinesicError, match="nothing happens in any take of idle"):
        teach(Folder([idle]), "m")
    taught, report = teach(Folder([idle, as_take(acted("chop"), "cut")]), "m")
    assert taught.labels == ("cut",)
    assert "nothing happens in any take of idle: record it again" in report.notes


@pytest.mark.parametrize(
    ("name", "is_a_pose"), [("cross_arms", True), ("squat", True), ("", False)]
)
def test_a_real_pose_may_be_held_from_start_to_end(data, name, is_a_pose):
    clips = [c for c in utd_mhad.load(data / "utd-mhad") if c.label == (name or "wave")][:4]
    takes = []
    for seed, clip in enumerate(clips):
        away = np.linalg.norm(clip.joints - clip.joints[0], axis=2).sum(axis=1)
        pose = Motion(np.zeros(1), clip.joints[[away.argmax() if name else 0]])
        held = transforms.noisy(join([pose], [2, 2]), np.random.default_rng(seed), 0.002)
        takes.append(as_take(held, "pose"))
    assert (prepare(Folder(takes), {}).held == {"pose"}) == is_a_pose
    if is_a_pose:
        taught, _ = teach(Folder(takes[:3]), "m")
        standing = Motion(np.zeros(1), clips[3].joints[:1])
        for take in takes:
            assert action_labels(taught, join([standing, take], [3, 1, 0]).frames()) == ["pose"]
        assert action_labels(taught, join([standing], [3, 3]).frames()) == []


def test_a_held_pose_in_a_labelled_recording_is_sustained():
    points = [replace(acted("point up", n), labels=(Label("up", 1, 3.8),)) for n in range(3)]
    chops = [replace(acted("chop", n), labels=(Label("cut", 1, 2.8),)) for n in range(3)]
    segmented = prepare(Folder(recordings=[join(points + chops, [0.5] * 7)]), {})
    assert (segmented.kinds, segmented.held) == ({"up": "sustained"}, {"up"})


def test_no_shipped_point_comes_from_fewer_than_three_people():
    points = np.repeat(np.eye(3), 3, axis=0)
    ((mean, _),) = typical_points(points, list("aaabbbccc"), ["wave"] * 9, 1)
    assert mean == pytest.approx([3**-0.5] * 3)
    assert not list(typical_points(points, list("aaabbbbbb"), ["wave"] * 9, 1))


def thrusts(model, label, count=3):
    """One of the base's own gestures, each time a little different."""
    rngs = map(np.random.default_rng, range(count))
    return [as_take(transforms.restyled(performed(model, label), rng, 3), "mine") for rng in rngs]


@pytest.fixture(scope="module")
def on_top(model):
    lassos = [as_take(acted("lasso", seed), "Wave") for seed in range(3)]
    return teach(
        Folder([*thrusts(model, "punch"), *lassos]), "on-top", {"mine": "counted"}, base=model
    )[0]


def test_one_movement_gives_one_event_and_the_base_keeps_its_others(model, on_top):
    show = performed(model, "kick", "punch", "squat", "punch", "walk")
    assert action_labels(on_top, show.frames()) == ["kick", "mine", "squat", "mine", "walk"]


def test_a_taught_label_adds_to_its_namesake(model, on_top):
    assert on_top.labels == (*model.labels, "mine")
    assert action_labels(on_top, acted("lasso", 9).frames()) == ["wave"]
    assert action_labels(on_top, performed(model, "wave").frames()) == ["wave"]


@pytest.mark.parametrize("base", ["on top", "arcade"])
def test_a_model_on_any_base_reads_back_and_recognises_as_before(model, on_top, base, tmp_path):
    beneath = on_top if base == "on top" else load_model(base)
    chops = Folder([as_take(acted("chop", seed), "cut") for seed in range(3)])
    save_model(teach(chops, "m", base=beneath)[0], tmp_path / "m")
    loaded = load_model(tmp_path / "m")
    label = "mine" if base == "on top" else "duck"
    assert loaded.labels == (*beneath.labels, "cut")
    show = join([performed(loaded, label), acted("chop", 9)], [0, 1, 0])
    assert action_labels(loaded, show.frames()) == [label, "cut"]
    assert len({head.front_end for head in loaded.heads}) == 1


@pytest.mark.parametrize(("either_side", "found"), [(["cut"], ["cut"]), ([], [])])
def test_the_other_hand_counts_only_if_asked(either_side, found):
    chops = Folder([as_take(acted("chop", seed), "cut") for seed in range(3)])
    taught, _ = teach(chops, "m", either_side=either_side)
    assert action_labels(taught, transforms.mirrored(acted("chop", 9)).frames()) == found
    assert action_labels(taught, acted("chop", 9).frames()) == ["cut"]


def test_background_that_is_the_gesture_itself_is_named_or_unteaches_it():
    chops = [as_take(acted("chop", seed), "cut") for seed in range(3)]
    twin = replace(acted("chop", 0), name="_background/twin")
    taught, report = teach(Folder(chops, background=[twin]), "m")
    named = [(alarm.take, alarm.label) for alarm in report.false_alarms]
    assert named == [("_background/twin", label) for label in action_labels(taught, twin.frames())]
    assert named or report.silenced_takes or report.gestures[0].recognised < 3


def test_a_lookalike_in_the_background_is_ignored(data):
    teachers = [clip for clip in utd_mhad.load(data / "utd-mhad") if clip.subject == "s01"]

    def takes(label, part=slice(3)):
        return [join([clip], [1, 1]) for clip in teachers if clip.label == label][part]

    names = ("swipe_left", "wave", "clap", "cross_arms")
    crosses = [replace(take, labels=()) for take in takes("draw_x")]
    taught, report = teach(Folder([t for n in names for t in takes(n)], background=crosses), "m")
    assert report.false_alarms == []
    assert [action_labels(taught, cross.frames()) for cross in crosses] == [[]] * 3
    for name in names:
        assert action_labels(taught, takes(name, slice(3, 4))[0].frames()) == [name]


def test_each_action_of_a_recording_is_checked_whatever_their_order(model):
    names = ["kick"] * 4 + ["sit_down", "stand_up"] * 4
    _, report = teach(Folder(recordings=[performed(model, *names)]), "m")
    assert [(g.checked, g.recognised) for g in report.gestures] == [(4, 4)] * 3
    assert (report.odd_takes, report.too_alike, report.false_alarms) == ([], [], [])


def test_a_label_is_tried_only_on_those_who_were_in_view(monkeypatch):
    tried, visitor = [], acted("chop", idle_s=0.1)
    monkeypatch.setattr(reading, "excursions", lambda motion: tried.append(1) or (1, 1))
    entries = []
    for number in range(30):
        performer = transforms.shifted(visitor, 4.0 * number)
        other = replace(performer, joints=performer.joints + 1)
        entries += together(performer.frames(f"a{number}"), other.frames(f"b{number}"))
        entries.append(Label("cut", 4.0 * number, 4.0 * number + 1))
    assert sum(len(motion.labels) for motion in motions_in(recording_of(entries))) == 30
    assert len(tried) == 60


def test_folders_that_differ_only_in_case_are_one_gesture(tmp_path):
    folder = read_folder(taught_folder(tmp_path, {"Cut": ["chop"], "cut": ["chop", "chop"]}))
    assert len({clip.label for clip in folder.clips}) == 1
