"""The hand pointer, on motion whose answer is known."""

from dataclasses import replace
from itertools import product

import numpy as np
import pytest

from kinesic.models.recognizer import Recognizer
from kinesic.models.takes import transforms
from kinesic.models.tracking.skeleton import REST
from kinesic.sensors.layouts import Joint
from tests.factories import resized
from tests.key_poses import LEFT, RIGHT, Key, animate, reaching
from tests.posing import messages_of

HOME = (0.05, 0, -0.28)


def hand_at(*steps, sides=RIGHT):
    """Each step is its seconds, and the wrist's place from its shoulder, or `None` for hanging."""
    poses = (reaching(REST, sides, place) if place else REST for _, place in steps)
    return animate([Key(step[0], pose) for step, pose in zip(steps, poses, strict=True)])


@pytest.mark.parametrize(("size", "turn_deg", "sides"), [(1, 0, RIGHT), (0.6, 35, LEFT)])
def test_anyone_reaches_every_corner_as_in_a_mirror(model, size, turn_deg, sides):
    for x, y in product((0, 1), repeat=2):
        outward = x == (sides == RIGHT)
        corner = (0.36 if outward else -0.26, -0.19 if y else 0.24, -0.2)
        motion = hand_at((0, HOME), (1, HOME), (1, corner), (1.5, corner), sides=sides)
        moved = transforms.rotated(resized(motion, size), turn_deg)
        last = messages_of(
            model, replace(moved, joints=moved.joints + np.array([1, 0, 1])).frames(), "pointer"
        )[-2]
        assert (last.hand, last.x, last.y) == (sides[0], x, y)


def test_the_pointer_comes_with_the_hand_holds_through_a_push_and_says_once_that_it_dropped(model):
    out = (0.08, 0.04, -0.48)
    steps = (0, None), (1, None), (0.6, HOME), (1, HOME), (0.4, out), (0.4, HOME), (0.5, HOME)
    pointers = messages_of(model, hand_at(*steps, (0.6, None), (1, None)).frames(), "pointer")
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
    assert {(p.hand, p.grip) for p in messages_of(model, frames, "pointer")[:-1]} == {
        ("right", True)
    }
    assert {m.type for m in Recognizer(model).run(frames)}.isdisjoint(["pointer", "repetition"])
