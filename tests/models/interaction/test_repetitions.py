"""Repetitions, on motion whose answer is known."""

from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.transform import Rotation

from kinesic.models.interaction.counter import RepetitionCounter
from kinesic.models.interaction.repetitions import measure_exercise
from kinesic.models.storage import load_model
from kinesic.models.takes import transforms
from kinesic.models.tracking.tracker import Tracker
from kinesic.sensors.frames import INFERRED, TRACKED
from kinesic.sensors.layouts import Joint
from tests.factories import actions, exercising, performed


def repetitions(frames):
    return {
        (e.joint, e.side): e.repetitions
        for e in measure_exercise(Tracker().run(frames))
        if e.repetitions
    }


@pytest.mark.parametrize(
    ("bone", "joints", "peak_deg"),
    [
        (("upper_arm", "forearm"), {"shoulder"}, 60),
        (("upper_arm", "forearm"), {"shoulder"}, 170),
        (("forearm",), {"elbow"}, 120),
        (("thigh", "shin"), {"hip"}, 45),
        (("shin",), {"knee"}, 90),
    ],
)
@pytest.mark.parametrize("hold_s", [0.01, 5])
def test_each_joint_is_counted_and_measured(bone, joints, peak_deg, hold_s):
    motion = exercising(bone, [peak_deg] * 3, hold_s)
    seen = transforms.noisy(transforms.rotated(motion, 30, 15), np.random.default_rng(0), 0.002)
    ((limb, found),) = repetitions(seen.frames()).items()
    assert (limb, [repetition.count for repetition in found]) == ((*joints, "right"), [1, 2, 3])
    for repetition in found:
        assert (repetition.peak_deg, repetition.range_deg) == pytest.approx(
            (peak_deg, peak_deg), abs=3
        )
        assert (repetition.up_s, repetition.hold_s, repetition.down_s) == pytest.approx(
            (1, hold_s, 2), abs=0.6
        )


def test_a_seated_knee_straightens():
    seated = exercising(("shin",), [80, 80, 50], 1, thigh_deg=90)
    (exercise,) = (e for e in measure_exercise(Tracker().run(seated.frames())) if e.repetitions)
    assert [repetition.peak_deg for repetition in exercise.repetitions] == pytest.approx(
        [10, 10, 40], abs=3
    )
    assert [exercise.falls_short(repetition, 20) for repetition in exercise.repetitions] == [
        False,
        False,
        True,
    ]


@pytest.mark.parametrize("lag_s", [0, 1.5])
def test_two_arms_are_counted_apart(lag_s):
    right = exercising(("upper_arm", "forearm"), [100] * 4, 0.01)
    left = transforms.shifted(transforms.mirrored(right), lag_s)
    found = repetitions(transforms.with_arms_of(right, left, [Joint.SHOULDER_LEFT]).frames())
    assert {limb: len(series) for limb, series in found.items()} == {
        ("shoulder", side): 4 for side in ("left", "right")
    }


def test_rehab_gives_an_action_for_each_arm():
    rehab = load_model("rehab")
    left = performed(rehab, "shoulder_abduction_left")
    both = transforms.with_arms_of(left, transforms.mirrored(left), [Joint.SHOULDER_RIGHT])
    found = {(action.label, action.side) for action in actions(rehab, both.frames())}
    assert found == {(f"shoulder_abduction_{side}", side) for side in ("left", "right")}


def test_a_guessed_joint_gives_no_repetition():
    def guessed(frame):
        state = INFERRED if 4.5 < frame.time_s < 8.5 else TRACKED
        tracking = tuple(state if joint == Joint.ELBOW_RIGHT else TRACKED for joint in Joint)
        return replace(frame, bodies=(replace(frame.bodies[0], tracking=tracking),))

    frames = map(guessed, exercising(("upper_arm", "forearm"), [90] * 3, 0.01).frames())
    assert [round(repetition.start) for repetition in repetitions(frames)["shoulder", "right"]] == [
        1,
        9,
    ]


@given(st.integers(0, 10**6), st.sampled_from(["shoulder", "hip"]), st.sampled_from([0.2, 3, 30]))
def test_any_signal_gives_ordered_repetitions_from_bounded_state(seed, joint, step_deg):
    rng, counter = np.random.default_rng(seed), RepetitionCounter(joint)
    degrees = np.abs(rng.normal(0, step_deg, 2000).cumsum() % 360 - 180)
    degrees[rng.random(2000) < 0.05] = np.nan
    times_s = rng.choice([0.005, 0.033, 0.1, 0.5], 2000, p=[0.1, 0.79, 0.1, 0.01]).cumsum()
    found = [*filter(None, map(counter.update, times_s.tolist(), degrees.tolist()))]
    assert all(x["start"] < x["end"] and min(x.values()) >= 0 for x in found)
    assert all(one["end"] <= other["start"] for one, other in pairwise(found))
    assert not counter._times_s or counter._times_s[-1] - counter._times_s[0] < 40


def counted(joint, *keys):
    """The peaks and the incomplete movements in an angle that passes these values, one a second."""
    counter, times_s = RepetitionCounter(joint), np.arange(0, len(keys) - 1, 1 / 30)
    degrees = np.interp(times_s, range(len(keys)), keys)
    found = [*map(counter.update, times_s.tolist(), degrees.tolist()), counter.finish()]
    return [round(x["peak_deg"], -1) for x in found if x], counter.incomplete


def test_the_sway_of_someone_who_stands_is_no_straightening():
    assert counted("hip", 15, 15, 3, 15, 15) == ([], 1)


def test_a_joint_that_comes_back_into_view_bent_does_not_rest_there():
    lost = (90, np.nan, 90)
    assert counted("knee", 0, 0, *lost, 0, 0, *lost, 0, 0, 90, 0, 0) == ([90], 2)


def test_a_trunk_that_leans_sideways_bends_neither_hip():
    motion = exercising(("shin",), [0] * 3, 0.01)
    joints, angles = motion.joints.copy(), np.radians(30) * np.sin(motion.times_s) ** 2
    hips = joints[:, :1]
    turns = Rotation.from_rotvec(np.outer(angles, (0, 0, 1))).as_matrix()
    joints[:, :12] = hips + (joints[:, :12] - hips) @ turns
    assert repetitions(replace(motion, joints=joints).frames()) == {}
