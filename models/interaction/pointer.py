"""A raised hand as a pointer, in a box that is fitted to the body."""

from collections import deque
from math import hypot, pi
from typing import NamedTuple

import numpy as np

from kinesic.models.messages import LIMBS, Limb
from kinesic.models.tracking.skeleton import HIPS, SHOULDERS, body_axes, norms
from kinesic.sensors.arrays import Floats

# Lengths are in arms, from the shoulder to the wrist, and speeds in arms a second.
_WIDTH, _HEIGHT = 1.15, 0.8
# The box's middle, outward and up from the shoulder.
_OUTWARD, _UPWARD = 0.1, 0.05
# How high and how far ahead a hand must be to take the pointer, and to keep it.
_TAKES, _KEEPS = (-0.42, 0.2), (-0.6, 0.0)
_TAKING_S, _DROPPING_S = 0.1, 0.15
# The One-Euro filter (Casiez, Roussel and Vogel, 2012).
_RESTING_HZ, _HZ_PER_SPEED, _SPEED_HZ = 0.35, 2.6, 1.5
# A push goes forward and straightens the arm, at this speed and faster than it goes sideways.
_PUSHING, _LOOK_BACK_S = 0.22, 0.16
_FULL_PRESS = 0.25
# A push is over when the hand is back, has gone this far aside, or has stayed out this long.
_BACK, _ASIDE, _LONGEST_PUSH_S = 0.05, 0.6, 2.5
_BODY_MEMORY_S = 3.0


class Pointing(NamedTuple):
    """`hand` is `None` once, when it has dropped."""

    hand: Limb | None
    x: float
    y: float
    press: float


class _OneEuro:
    """Smooths hard while the hand rests, and hardly at all while it moves."""

    def __init__(self, value: Floats) -> None:
        self.value, self._raw, self._velocity = value, value, 0 * value

    def see(self, value: Floats, step_s: float) -> Floats:
        velocity, self._raw = (value - self._raw) / step_s, value
        self._velocity = self._velocity + (velocity - self._velocity) * _share(_SPEED_HZ, step_s)
        cutoff_hz = _RESTING_HZ + _HZ_PER_SPEED * hypot(*self._velocity)
        self.value = self.value + (value - self.value) * _share(cutoff_hz, step_s)
        return self.value


def _share(cutoff_hz: float, step_s: float) -> float:
    return 1 / (1 + 1 / (2 * pi * cutoff_hz * step_s))


class _Sample(NamedTuple):
    time_s: float
    reach: Floats
    smooth: Floats


class _RaisedHand:
    """One hand while it has the pointer. A reach is rightward, up and forward from its shoulder."""

    def __init__(self, side: int, reach: Floats, time_s: float) -> None:
        self.side, self._filter = side, _OneEuro(reach)
        self._past = deque([_Sample(time_s, reach, reach)], maxlen=64)
        self._push: _Sample | None = None
        self._settled = False
        self._shown = reach

    def see(self, reach: Floats, time_s: float) -> None:
        smooth = self._filter.see(reach, time_s - self._past[-1].time_s)
        while len(self._past) > 1 and time_s - self._past[1].time_s >= _LOOK_BACK_S:
            self._past.popleft()
        before = self._past[0]
        self._past.append(_Sample(time_s, reach, smooth))
        moved, least = reach - before.reach, _PUSHING * max(time_s - before.time_s, _LOOK_BACK_S)
        pushing = min(moved[2], hypot(*reach) - hypot(*before.reach)) > max(
            least, 0.6 * hypot(*moved[:2])
        )
        if push := self._push:
            ahead, aside = reach[2] - push.reach[2], hypot(*(reach - push.reach)[:2])
            back = ahead < _BACK and not pushing
            if back or aside > _ASIDE or time_s - push.time_s > _LONGEST_PUSH_S:
                self._push, self._settled = None, False
                smooth = self._filter.value = reach  # It still lags on the way back.
        elif pushing and self._settled:
            self._push = before
        # A hand that is still coming up goes forward too.
        self._settled = self._settled or (not pushing and hypot(*moved) < 3 * least)
        self._shown = self._push.smooth if self._push else smooth

    def pointing(self, raised: bool = True) -> Pointing:
        x = 0.5 + (self._shown[0] - (_OUTWARD if self.side else -_OUTWARD)) / _WIDTH
        y = 0.5 - (self._shown[1] - _UPWARD) / _HEIGHT
        ahead = self._filter.value[2] - self._push.smooth[2] if self._push and raised else 0
        shares = (
            round(min(max(float(share), 0.0), 1.0), 4) for share in (x, y, ahead / _FULL_PRESS)
        )
        return Pointing(LIMBS[self.side] if raised else None, *shares)


class HandPointer:
    """For one track. The hand that comes up first keeps the pointer until it drops."""

    def __init__(self) -> None:
        self._hand: _RaisedHand | None = None
        self._seen_s = self._raised_s = -np.inf
        self._lowered_s = [-np.inf, -np.inf]
        # The spine, the line of the shoulders, and the arm's length as a third vector's x.
        self._body = np.array([(0.0, 1, 0), (1, 0, 0), (0.5, 0, 0)])
        self._frames = 0

    def update(self, joints: Floats, up: Floats | None, time_s: float) -> Pointing | None:
        reaches = self._reaches(joints, up, time_s)
        for side, reach in enumerate(reaches):
            if not _is_raised(reach, _TAKES) or self._frames == 1:
                self._lowered_s[side] = time_s
        if hand := self._hand:
            if _is_raised(reach := reaches[hand.side], _KEEPS):
                self._raised_s = time_s
                hand.see(reach, time_s)
            return hand.pointing() if time_s - self._raised_s < _DROPPING_S else self.finish()
        side = int(self._lowered_s[1] <= self._lowered_s[0])
        if time_s - self._lowered_s[side] < _TAKING_S:
            return None
        self._hand, self._raised_s = _RaisedHand(side, reaches[side], time_s), time_s
        return self._hand.pointing()

    def finish(self) -> Pointing | None:
        hand, self._hand = self._hand, None
        return hand.pointing(raised=False) if hand else None

    def _reaches(self, joints: Floats, up: Floats | None, time_s: float) -> Floats:
        """The body is followed slowly, since the shoulders turn with a hand that reaches."""
        shoulders, elbows, wrists = (joints[np.add(SHOULDERS, step)] for step in range(3))
        arm_m = (norms(elbows - shoulders) + norms(wrists - elbows)).mean()
        spine = shoulders.mean(axis=0) - joints[list(HIPS)].mean(axis=0)
        seen = np.array([spine if up is None else up, shoulders[1] - shoulders[0], (arm_m, 0, 0)])
        self._frames += 1
        share = max(1 / self._frames, min((time_s - self._seen_s) / _BODY_MEMORY_S, 1))
        self._body += share * np.nan_to_num(seen - self._body)
        self._seen_s = time_s
        axes = body_axes(self._body[0], self._body[1]) * (1, 1, -1)
        return np.asarray((wrists - shoulders) @ axes / max(self._body[2, 0], 0.05))


def _is_raised(reach: Floats, least: tuple[float, float]) -> bool:
    return bool(reach[1] > least[0] and reach[2] > least[1])
