"""Side, progress, the pointer and repetitions, on motion whose answers are known."""

from dataclasses import replace
from itertools import pairwise, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from kinesic.models.interaction.counter import RepetitionCounter
from kinesic.models.interaction.repetitions import measure_exercise
from kinesic.models.pretrained.recipes.key_poses import LEFT, RIGHT, Key, animate, reaching
from kinesic.models.recognizer import Recognizer
from kinesic.models.storage import load_model
from kinesic.models.takes import transforms
from kinesic.models.tracking.skeleton import REST
from kinesic.models.tracking.tracker import Tracker
from kinesic.sensors.frames import INFERRED, TRACKED
from kinesic.sensors.layouts import Joint
from tests.factories import actions, exercising, performed, resized

HOME = (0.05, 0, -0.28)


def told(model, entries, kind):
    extras = [kind] * (kind in ("pointer", "repetition"))
    return [m for m in Recognizer(model).run(entries, extras=extras) if m.type == kind]


def hand_at(*steps, sides=RIGHT):
    """Each step is its seconds, and the wrist's place from its shoulder, or `None` for hanging."""
    poses = (reaching(REST, sides, place) if place else REST for _, place in steps)
    return animate([Key(step[0], pose) for step, pose in zip(steps, poses, strict=True)])


@pytest.mark.parametrize("label", ["punch", "kick", "throw", "wave", "raise_hand"])
def test_the_side_is_the_limb_that_moves(model, label):
    motion = performed(model, label)
    ends = (
        [Joint.ANKLE_LEFT, Joint.ANKLE_RIGHT]
        if label == "kick"
        else [Joint.WRIST_LEFT, Joint.WRIST_RIGHT]
    )
    moved = np.linalg.norm(np.ptp(motion.joints[:, ends], axis=0), axis=1).argmax()
    for own, side in ((motion, moved), (transforms.mirrored(motion), 1 - moved)):
        assert [action.side for action in actions(model, own.frames())] == [("left", "right")[side]]


def test_a_squat_is_done_by_both_peaks_at_its_lowest_and_fills_the_gauge(model):
    squat = performed(model, "squat")
    (end,) = told(model, squat.frames(), "action_end")
    lowest_s = squat.times_s[squat.joints[:, Joint.HIP_CENTER, 1].argmin()]
    assert (end.side, end.peak_t) == ("both", pytest.approx(lowest_s, abs=0.15))

    windows = told(model, squat.frames(), "window")
    values = [w.progress.value for w in windows if w.progress and w.progress.label == "squat"]
    assert values == sorted(values)
    assert (values[0] < 0.25, len(set(values)) > 8, values[-1]) == (True, True, 1)
    assert not any(window.progress for window in windows[:10] + windows[-5:])


@pytest.mark.parametrize(("size", "turn_deg", "sides"), [(1, 0, RIGHT), (0.6, 35, LEFT)])
def test_anyone_reaches_every_corner_as_in_a_mirror(model, size, turn_deg, sides):
    for x, y in product((0, 1), repeat=2):
        outward = x == (sides == RIGHT)
        corner = (0.36 if outward else -0.26, -0.19 if y else 0.24, -0.2)
        motion = hand_at((0, HOME), (1, HOME), (1, corner), (1.5, corner), sides=sides)
        moved = transforms.rotated(resized(motion, size), turn_deg)
        last = told(
            model, replace(moved, joints=moved.joints + np.array([1, 0, 1])).frames(), "pointer"
        )[-2]
        assert (last.hand, last.x, last.y) == (sides[0], x, y)


def test_the_pointer_comes_with_the_hand_holds_through_a_push_and_says_once_that_it_dropped(model):
    out = (0.08, 0.04, -0.48)
    steps = (0, None), (1, None), (0.6, HOME), (1, HOME), (0.4, out), (0.4, HOME), (0.5, HOME)
    pointers = told(model, hand_at(*steps, (0.6, None), (1, None)).frames(), "pointer")
    assert 1 < pointers[0].t < 1.7
    assert [p.hand for p in pointers] == ["right"] * (len(pointers) - 1) + [None]
    assert max(p.press for p in pointers if p.t < 2.6) == 0
    pushing = [p for p in pointers if 2.55 < p.t < 3.6]
    assert max(p.press for p in pushing) == 1
    assert np.ptp([(p.x, p.y) for p in pushing], axis=0).max() < 0.03


def test_the_pointer_keeps_to_its_hand_and_tells_its_grip(model):
    right = hand_at((0, HOME), (3, HOME))
    left = hand_at((0, None), (1, None), (0.5, (0, 0.2, -0.4)), (1.5, (0, 0.2, -0.4)), sides=LEFT)
    both = transforms.with_arms_of(right, left, [Joint.SHOULDER_LEFT]).frames()
    frames = [replace(f, bodies=(replace(f.bodies[0], hands=("open", "closed")),)) for f in both]
    assert {(p.hand, p.grip) for p in told(model, frames, "pointer")[:-1]} == {("right", True)}
    assert {m.type for m in Recognizer(model).run(frames)}.isdisjoint(["pointer", "repetition"])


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
    assert (limb, [own.count for own in found]) == ((*joints, "right"), [1, 2, 3])
    for own in found:
        assert (own.peak_deg, own.range_deg) == pytest.approx((peak_deg, peak_deg), abs=3)
        assert (own.up_s, own.hold_s, own.down_s) == pytest.approx((1, hold_s, 2), abs=0.6)


def test_a_seated_knee_straightens():
    seated = exercising(("shin",), [80, 80, 50], 1, thigh_deg=90)
    (exercise,) = (e for e in measure_exercise(Tracker().run(seated.frames())) if e.repetitions)
    assert [own.peak_deg for own in exercise.repetitions] == pytest.approx([10, 10, 40], abs=3)
    assert [exercise.falls_short(own, 20) for own in exercise.repetitions] == [False, False, True]


@pytest.mark.parametrize("lag_s", [0, 1.5])
def test_two_arms_are_counted_apart(lag_s):
    right = exercising(("upper_arm", "forearm"), [100] * 4, 0.01)
    left = transforms.shifted(transforms.mirrored(right), lag_s)
    found = repetitions(transforms.with_arms_of(right, left, [Joint.SHOULDER_LEFT]).frames())
    assert {limb: len(own) for limb, own in found.items()} == {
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
    assert [round(own.start) for own in repetitions(frames)["shoulder", "right"]] == [1, 9]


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
