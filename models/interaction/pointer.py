"""A raised hand as a pointer, in a box that is fitted to the body."""

from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from math import dist, hypot, inf, isnan, pi
from typing import NamedTuple

import numpy as np

from kinesic.models.interaction.push import Push
from kinesic.models.interaction.selecting import Selector
from kinesic.models.messages import LIMBS, Pointer, Recognition
from kinesic.models.tracking.sightings import Sighting, Vector, cross, dot, toward
from kinesic.models.tracking.skeleton import SHOULDERS, Lines, norms
from kinesic.models.tracking.track import Track, TrackedFrame
from kinesic.sensors.layouts import Joint

# Lengths are in arms, from the shoulder to the wrist, and speeds in arms a second.
_BOX_WIDTH, _BOX_HEIGHT = 1.15, 0.8
_BOX_MIDDLE_OUTWARD, _BOX_MIDDLE_UP = 0.1, 0.05
_UP_AND_AHEAD_TO_START_POINTING, _UP_AND_AHEAD_TO_KEEP_POINTING = (-0.42, 0.2), (-0.6, 0.0)
_HEIGHT_OF_HANGING_WRIST = -0.75
_RAISED_UNTIL_POINTING_S, _LOWERED_UNTIL_DROPPED_S = 0.1, 0.15
# The One-Euro filter (Casiez, Roussel and Vogel, 2012).
_RESTING_CUTOFF_HZ, _CUTOFF_HZ_PER_SPEED, _SPEED_CUTOFF_HZ = 0.35, 2.6, 1.5
# The pointer freezes when the hand sets out forward, so that a push does not move it.
_FORWARD_SPEED_TO_FREEZE, _SPEED_WINDOW_S = 0.22, 0.16
# It moves again once the hand is back, or has gone aside, by these shares of an arm, or in time.
_THAW_DEPTH, _THAW_SIDEWAYS, _THAW_AFTER_S = 0.05, 0.6, 2.5
_BODY_SMOOTHING_S = 3.0
_ARMS_UPPER_ARMS_AND_FOREARMS = Lines(
    [
        ((Joint(shoulder + start),), (Joint(shoulder + end),))
        for start, end in ((0, 2), (0, 1), (1, 2))
        for shoulder in SHOULDERS
    ]
)


class HandPointer:
    """One person's pointer. The hand that comes up first keeps it until that hand drops."""

    types = ("pointer", "select")

    def __init__(self, dwell_s: float | None = None) -> None:
        self._hand: _RaisedHand | None = None
        self._dwell_s = dwell_s
        self._pushes = Push(), Push()
        self._seen_s = self._raised_s = -inf
        self._lowered_s = [-inf, -inf]
        self._spine: Vector = (0, 1, 0)
        self._across: Vector = (1, 0, 0)
        self._arm_m, self._frames = 0.5, 0

    @staticmethod
    def measure(sightings: Sequence[Sighting], _: object = None) -> list[list[float]]:
        """For each sighting, the left and right shoulder-to-wrist vectors and the arm's length."""
        lines = _ARMS_UPPER_ARMS_AND_FOREARMS(np.array([seen.joints for seen in sightings]))
        lengths_m = norms(lines[:, 2:]).sum(axis=1) / 2
        rows: list[list[float]] = np.hstack([lines[:, 0], lines[:, 1], lengths_m]).tolist()
        return rows

    def update(self, track: Track, frame: TrackedFrame, measured: list[float]) -> list[Recognition]:
        time_s, seen, arms = frame.time_s, frame.seen[track], (measured[:3], measured[3:6])
        self._follow_body(frame.up or seen.torso, seen.across, measured[6], time_s)
        reaches = self._reach(arms[0]), self._reach(arms[1])
        for side in (0, 1):
            self._pushes[side].see(reaches[side], time_s)
            if not _is_raised(reaches[side], _UP_AND_AHEAD_TO_START_POINTING) or self._frames == 1:
                self._lowered_s[side] = time_s
        if hand := self._hand:
            if (reach := reaches[hand.side]) and _is_raised(reach, _UP_AND_AHEAD_TO_KEEP_POINTING):
                self._raised_s = time_s
                hand.see(reach, time_s)
            elif time_s - self._raised_s >= _LOWERED_UNTIL_DROPPED_S:
                return self._drop(track, time_s)
        else:
            side = int(self._lowered_s[1] <= self._lowered_s[0])
            reach = reaches[side]
            if reach is None or time_s - self._lowered_s[side] < _RAISED_UNTIL_POINTING_S:
                return []
            hand = self._hand = _RaisedHand(side, reach, time_s, Selector(self._dwell_s))
            self._raised_s = time_s
        state = seen.hands and seen.hands[hand.side]
        grip = None if state is None else state == "closed"
        pointer = hand.message(track, time_s, self._pushes[hand.side].press, grip)
        return [pointer, *hand.selector.see_pointer(pointer)]

    def finish(self, track: Track, time_s: float) -> list[Recognition]:
        """Drop the hand, and forget the body."""
        self._frames = 0
        self._pushes = Push(), Push()
        return self._drop(track, time_s)

    def _drop(self, track: Track, time_s: float) -> list[Recognition]:
        hand, self._hand = self._hand, None
        return [replace(hand.message(track, time_s, 0.0, None), hand=None)] if hand else []

    def _follow_body(self, spine: Vector, across: Vector, arm_m: float, time_s: float) -> None:
        """Update the smoothed body axes and arm length.

        They change slowly, since the shoulders turn with a hand that reaches.
        """
        self._frames += 1
        share = max(1 / self._frames, min((time_s - self._seen_s) / _BODY_SMOOTHING_S, 1))
        self._seen_s = time_s
        self._across = toward(self._across, across, share)
        if not isnan(spine[0]):
            self._spine = toward(self._spine, spine, share)
        if not isnan(arm_m):
            self._arm_m += share * (max(arm_m, 0.05) - self._arm_m)

    def _reach(self, arm: Vector) -> Vector | None:
        """The wrist's offset right, up and forward in arm lengths, or `None` if hanging or lost."""
        spine = self._spine
        up = dot(arm, spine) / (self._arm_m * hypot(*spine) + 1e-12)
        if not up > _HEIGHT_OF_HANGING_WRIST:
            return None
        forward = cross(spine, self._across)
        rightward = cross(forward, spine)
        ahead = dot(arm, forward) / (self._arm_m * hypot(*forward) + 1e-12)
        right = dot(arm, rightward) / (self._arm_m * hypot(*rightward) + 1e-12)
        return right, up, ahead


def _is_raised(reach: Vector | None, up_and_ahead: tuple[float, float]) -> bool:
    return reach is not None and reach[1] > up_and_ahead[0] and reach[2] > up_and_ahead[1]


class _Sample(NamedTuple):
    time_s: float
    reach: Vector
    smooth: Vector


class _RaisedHand:
    """One hand while it has the pointer. It smooths the reach, and holds still through a push."""

    def __init__(self, side: int, reach: Vector, time_s: float, selector: Selector) -> None:
        self.side, self.selector, self._smooth = side, selector, reach
        self._velocity: Vector = (0, 0, 0)
        self._past = deque([_Sample(time_s, reach, reach)], maxlen=64)
        self._frozen: _Sample | None = None
        self._settled = False

    def see(self, reach: Vector, time_s: float) -> None:
        self._smooth_reach(reach, time_s)
        while len(self._past) > 1 and time_s - self._past[1].time_s >= _SPEED_WINDOW_S:
            self._past.popleft()
        before = self._past[0]
        self._past.append(_Sample(time_s, reach, self._smooth))
        least = _FORWARD_SPEED_TO_FREEZE * max(time_s - before.time_s, _SPEED_WINDOW_S)
        forward = min(reach[2] - before.reach[2], hypot(*reach) - hypot(*before.reach))
        pushing = forward > max(least, 0.6 * dist(reach[:2], before.reach[:2]))
        if push := self._frozen:
            is_back = reach[2] - push.reach[2] < _THAW_DEPTH and not pushing
            is_aside = dist(reach[:2], push.reach[:2]) > _THAW_SIDEWAYS
            if is_back or is_aside or time_s - push.time_s > _THAW_AFTER_S:
                # The filter still lags on the way back, so it starts afresh.
                self._frozen, self._settled, self._smooth = None, False, reach
        elif pushing and self._settled:
            self._frozen = before
        # A hand that is still coming up goes forward too.
        is_still = dist(reach, before.reach) < 2 * least
        if is_still and time_s - before.time_s >= _SPEED_WINDOW_S and not pushing:
            self._settled = True

    def message(self, track: Track, time_s: float, press: float, grip: bool | None) -> Pointer:
        right, up, _ = self._frozen.smooth if self._frozen else self._smooth
        middle = _BOX_MIDDLE_OUTWARD if self.side else -_BOX_MIDDLE_OUTWARD
        return Pointer(
            **track.origin(time_s),
            hand=LIMBS[self.side],
            x=_clamped_share(0.5 + (right - middle) / _BOX_WIDTH),
            y=_clamped_share(0.5 - (up - _BOX_MIDDLE_UP) / _BOX_HEIGHT),
            press=press,
            grip=grip,
        )

    def _smooth_reach(self, reach: Vector, time_s: float) -> None:
        """Apply the One-Euro filter, which smooths a resting hand much and a moving one little."""
        last = self._past[-1]
        step_s = time_s - last.time_s
        velocity = [(new - old) / step_s for new, old in zip(reach, last.reach, strict=True)]
        self._velocity = toward(self._velocity, velocity, _low_pass_share(_SPEED_CUTOFF_HZ, step_s))
        cutoff_hz = _RESTING_CUTOFF_HZ + _CUTOFF_HZ_PER_SPEED * hypot(*self._velocity)
        self._smooth = toward(self._smooth, reach, _low_pass_share(cutoff_hz, step_s))


def _low_pass_share(cutoff_hz: float, step_s: float) -> float:
    return 1 / (1 + 1 / (2 * pi * cutoff_hz * step_s))


def _clamped_share(value: float) -> float:
    return round(min(max(value, 0.0), 1.0), 4)
