"""Selecting, on motion whose answer is known and on real people."""

from dataclasses import replace

import pytest

from kinesic.models.pretrained.recipes.everyday_takes import published_clips
from kinesic.models.takes.joining import join
from kinesic.models.takes.public_sets import as_published
from tests.posing import choices, hand, messages_of, posed


@pytest.mark.parametrize("seconds", [0.25, 0.6])
@pytest.mark.parametrize(("x", "y"), [(-0.15, 0.1), (0.05, 0), (0.28, -0.1)])
def test_each_push_selects_once_where_the_pointer_rested(model, x, y, seconds):
    home, out = (x, y, -0.2), (x, y + 0.03, -0.39)
    motion = hand(
        (0, home), (1.5, home), *[(seconds, out), (0.15, out), (seconds, home), (1, home)] * 2
    )
    rested = messages_of(model, motion.cut(0, 1.5).frames(), "pointer")[-2]
    selects = choices(model, motion.frames())
    assert [select.by for select in selects] == ["push", "push"]
    for select in selects:
        assert (select.x, select.y) == pytest.approx((rested.x, rested.y), abs=0.04)


def test_dwelling_is_off_by_default_and_selects_once_at_each_place(model):
    one, other = (-0.1, 0, -0.3), (0.2, 0, -0.3)
    frames = list(hand((0, one), (4, one), (0.6, other), (4, other)).frames())
    assert choices(model, frames) == []
    first, second = choices(model, frames, dwell_s=1)
    assert (first.by, first.x < 0.4 < 0.6 < second.x) == ("dwell", True)
    assert first.t == pytest.approx(1.1, abs=0.1)
    shown = messages_of(model, frames[:20], "pointer", dwell_s=1)[-2]
    assert shown.dwell == pytest.approx(0.53, abs=0.1)


def test_closing_an_open_hand_selects_and_a_flicker_does_not(model):
    home = (0.05, 0, -0.3)
    states = ["closed"] * 20 + ["open"] * 20 + ["closed"] + ["open"] * 19 + ["closed"] * 30
    frames = [
        replace(frame, bodies=(replace(frame.bodies[0], hands=(None, state)),))
        for frame, state in zip(hand((0, home), (3, home)).frames(), states, strict=False)
    ]
    (select,) = choices(model, frames)
    assert (select.by, select.t) == ("grip", pytest.approx(2.1, abs=0.05))


def test_a_push_selects_in_the_frame_in_which_its_ring_fills(model):
    home, out = (0.05, 0, -0.2), (0.05, 0, -0.39)
    frames = list(hand((0, home), (1.5, home), (0.6, out), (1, out)).frames())
    (select,) = choices(model, frames)
    before = [m.press for m in messages_of(model, frames, "pointer") if m.t <= select.t]
    assert (before[-1], max(before[:-1]) < 1, before[-4] > 0.5) == (1, True, True)


def test_a_straight_arm_selects_once_it_stays_and_not_while_it_sweeps(model):
    left, right = (-0.12, 0, -0.47), (0.12, 0, -0.47)
    motion = hand((0, left), (0.4, right), (0.4, left), (0.4, right), (2, right))
    (select,) = choices(model, motion.frames())
    assert select.t == pytest.approx(1.65, abs=0.15)


@pytest.mark.parametrize(
    ("source", "movement", "least", "most"),
    [
        ("kinder-gator", "push", 8, 12),
        ("kinder-gator", "swipe", 0, 1),
        ("kinder-gator", "draw", 0, 2),
        ("utd-mhad", "push", 29, 32),
        ("utd-mhad", "swipe", 0, 1),
    ],
)
def test_real_pushes_select_and_other_movements_do_not(model, data, source, movement, least, most):
    clips = [clip for clip in published_clips(data, source) if clip.label.startswith(movement)]
    chose = [bool(choices(model, join([clip], [0.5, 0.5]).frames())) for clip in clips]
    assert len(chose) >= 12
    assert least <= sum(chose) <= most


def test_real_visitors_strike_poses(model, data):
    clips = [
        c for c in as_published(data, "kinder-gator") if c.label.startswith("make_the_letter_y")
    ]
    assert sum(bool(posed(model, clip, poses=True, only=["hands_up"])) for clip in clips) >= 11
