"""The papers' methods, and the splits that evaluate them."""

from dataclasses import replace

import numpy as np
import pytest

from kinesic.models.evaluation.accuracy import CLIP_SETS, ClipSet, Evaluator
from kinesic.models.evaluation.splits import training_subjects
from kinesic.models.papers.methods import METHODS
from kinesic.models.takes import transforms
from kinesic.sensors.layouts import Joint
from kinesic.sensors.motion import Motion
from tests.factories import STANDING, resized, wandering

PARTS = {name: next(iter(fusion)) for name, fusion in METHODS.items() if len(fusion) == 1}


def take(kind, subject):
    """One of a few random movements, in the manner of one subject."""
    clip = Motion.clip(wandering(40, seed=kind), 30, f"move {kind}", f"s{subject}")
    return transforms.restyled(clip, np.random.default_rng([kind, subject]), 2)


@pytest.fixture(scope="module")
def evaluator():
    return Evaluator(ClipSet([take(kind, subject) for kind in range(3) for subject in range(6)]))


@pytest.mark.parametrize("name", METHODS)
def test_every_method_tells_distinct_movements_apart(evaluator, name):
    result = evaluator.accuracy(METHODS[name])
    assert result.mean == 1
    np.testing.assert_array_equal(result.confusion, 3 * np.eye(3))


@pytest.mark.parametrize("name", PARTS)
def test_descriptions_ignore_place_heading_and_size_and_leave_the_clip_alone(name):
    clip = take(0, 0)
    before = clip.joints.copy()
    moved = resized(transforms.rotated(replace(clip, joints=clip.joints + 1), 40), 0.7)
    for plain, changed in zip(
        PARTS[name].features.describe(clip).blocks,
        PARTS[name].features.describe(moved).blocks,
        strict=True,
    ):
        # The median filter works on the sensor's axes, so a turn shows through it a little.
        assert np.linalg.norm(changed - plain) < 0.35 * np.linalg.norm(plain)
    np.testing.assert_array_equal(clip.joints, before)


@pytest.mark.parametrize("name", PARTS)
def test_a_still_clip_with_lost_joints_has_a_finite_description(name):
    joints = np.array([STANDING] * 3)
    joints[1, Joint.WRIST_LEFT] = joints[:, Joint.FOOT_LEFT] = np.nan
    description = PARTS[name].features.describe(Motion.clip(joints, 30, "still", "s1"))
    assert all(np.isfinite(block).all() for block in description.blocks)


def test_test_subjects_are_never_learned_from():
    """Even subjects swap the labels, so a method that has not seen them gets all of them wrong."""
    clips = [
        Motion.clip(take(kind, subject).joints, 30, str((kind + subject) % 2), f"s{subject}")
        for kind in range(2)
        for subject in range(1, 5)
    ]
    assert Evaluator(ClipSet(clips)).accuracy(METHODS["fused"]).mean == 0


def test_splits():
    subjects = [f"s{number}" for number in range(1, 11)]
    assert training_subjects(subjects, "fixed") == [{"s1", "s3", "s5", "s7", "s9"}]
    assert {min(set(subjects) - s) for s in training_subjects(subjects, "loso")} == set(subjects)
    halves = training_subjects(subjects, "repeated")
    assert halves == training_subjects(reversed(subjects), "repeated")
    assert [len(half) for half in halves] == [5] * 10
    assert len(set(halves)) > 7


@pytest.mark.parametrize(
    ("name", "mirror"),
    [
        ("hook_left", "hook_right"),
        ("left_right_left_combo", "right_left_right_combo"),
        ("SwipeRight", "SwipeLeft"),
        ("circle_anticlockwise", "circle_clockwise"),
        ("upright", "upright"),
        ("leftover", "leftover"),
    ],
)
def test_a_mirror_swaps_only_whole_words_for_sides(name, mirror):
    assert transforms.opposite(name) == mirror


@pytest.mark.parametrize(
    ("dataset", "floors"),
    [("utkinect", (0.94, 0.87, 0.96)), ("florence3d", (0.89, 0.82, 0.93))],
)
def test_the_tuned_methods_keep_their_accuracy(data, dataset, floors):
    evaluator = Evaluator(CLIP_SETS[dataset](data / dataset))
    for name, floor in zip(("msh", "srpsfa", "fused"), floors, strict=True):
        assert evaluator.accuracy(METHODS[name]).mean >= floor
