"""A folder of takes is read as its user meant it, and whatever is left out is named."""

from dataclasses import replace

import numpy as np
import pytest

from kinesic.models.takes.folder import read_folder
from kinesic.models.takes.folder_layout import folder_name, label_name
from kinesic.models.takes.spans import actions_in
from kinesic.models.training.segmentation import prepare
from kinesic.sensors.errors import KinesicError
from kinesic.sensors.frames import Label
from tests.factories import acted, recording_of, saved, taught_folder, together


def moved(motion, x=0.0, z=0.0):
    return replace(motion, joints=motion.joints + np.array([x, 0, z]))


@pytest.mark.parametrize(("other", "further_m"), [("nothing", 1), ("nothing", -1), ("lasso", 1)])
def test_the_performer_is_the_nearest_of_those_who_do_something(tmp_path, other, further_m):
    chop, bystander = acted("chop"), moved(acted(other, idle_s=1.5), x=1, z=further_m)
    frames = together(bystander.frames("a"), chop.frames("b"))
    saved(recording_of(frames), tmp_path / "chop/1.jsonl")
    np.testing.assert_array_equal(read_folder(tmp_path).clips[0].joints, chop.joints)


def test_labels_follow_people_whose_ids_are_swapped(tmp_path):
    left, right = moved(acted("nothing", idle_s=3), x=-1), moved(acted("nothing", idle_s=3), x=1)
    before = together(left.frames("1"), right.frames("2"))[:90]
    after = together(left.frames("2"), right.frames("1"))[90:]
    labels = [Label("early", 1, 2, "1"), Label("late", 4, 5, "1")]
    saved(recording_of([*before, *after, *labels]), tmp_path / "two.jsonl")
    people = read_folder(tmp_path).recordings
    assert {x.name: round(p.joints[0, 0, 0]) for p in people for x in actions_in(p)} == {
        "early": -1,
        "late": 1,
    }


def test_both_ids_of_one_real_person_keep_their_labels(recordings, tmp_path):
    (tmp_path / "a.jsonl.gz").write_bytes((recordings / "wrong/changed-id.jsonl.gz").read_bytes())
    takes = prepare(read_folder(tmp_path), {}).takes
    assert sorted(take.label for take in takes) == ["fly_eagle"] * 3 + ["golf_swing"] * 3


@pytest.mark.parametrize(
    ("label", "cause"),
    [
        (Label("lost", 1, 2, "7"), "no body 7 is in view then"),
        (Label("lost", 50, 51), "its skeletons run from 0 to"),
        (Label("lost", 3, 9), "it is only partly in view"),
    ],
)
def test_a_label_on_nobody_is_named(tmp_path, label, cause):
    saved(
        recording_of([*acted("chop").frames(), Label("cut", 1, 2.8), label]), tmp_path / "a.jsonl"
    )
    folder = read_folder(tmp_path)
    assert folder.labels == {"cut"}
    assert folder.notes[0].startswith(f"a.jsonl has lost at {label.start_s} s, but {cause}")


def test_folders_and_links_that_are_not_read_are_named(tmp_path):
    taught_folder(tmp_path, {"cut": ["chop"], "__duck": ["chop"], ".fly": ["chop"]})
    (tmp_path / "cut/gone.jsonl").symlink_to(tmp_path / "nowhere")
    for litter in ("__MACOSX/cut/._0.jsonl", ".git/HEAD", ".DS_Store"):
        (tmp_path / litter).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / litter).touch()
    named = [note.partition(" is left out")[0] for note in read_folder(tmp_path).notes]
    assert named == [".fly", "__duck", "cut/gone.jsonl"]


@pytest.mark.parametrize("label", ["_present", "bell\a", "x" * 65])
def test_a_name_that_the_page_refuses_is_refused(tmp_path, label):
    saved(recording_of([*acted("chop").frames(), Label(label, 1, 2.8)]), tmp_path / "a.jsonl")
    with pytest.raises(KinesicError, match="a gesture's name"):
        prepare(read_folder(tmp_path), {})


@pytest.mark.parametrize(
    "label", ["../up", "a/b\\c", "..", "CON", "nul.txt", "50%25", "é <b>", "end."]
)
def test_any_label_is_one_plain_folder(label, tmp_path):
    name = folder_name(label)
    assert label_name(name) == label
    assert (tmp_path / name).resolve().parent == tmp_path
    assert not set(name) & set('<>:"/\\|?*')
    assert name.partition(".")[0].upper() not in ("CON", "NUL", "")
