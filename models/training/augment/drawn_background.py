"""Movements that are no gesture, drawn from key poses, to stand beside the drawn gestures."""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator

from kinesic.models.tracking.skeleton import BONE
from kinesic.models.training.augment.key_poses import (
    BOTH,
    LEFT,
    RIGHT,
    Drawing,
    Key,
    direction,
    reaching,
    with_bones,
)
from kinesic.sensors.arrays import Floats

# Boxes for the right wrist, from its shoulder, and how far out the elbow then is.
_WORKPLACES = (
    ((-0.18, 0.0, -0.2), (-0.02, 0.14, -0.05), 0.7),
    ((-0.15, -0.42, -0.35), (0.05, -0.25, -0.2), 0.5),
    ((-0.15, -0.05, -0.46), (0.12, 0.22, -0.34), 0.4),
)


def _stretch(rng: Generator, stance: Floats) -> Drawing:
    """A straight arm, or both, up and down again: to the side, to the front or between."""
    sides = BOTH if rng.random() < 0.2 else RIGHT
    forward_deg, top_deg = np.clip(rng.uniform(-40, 130), 5, 85), rng.uniform(95, 175)
    halfway, top = (
        reaching(stance, sides, rng.uniform(0.47, 0.52) * direction(raised_deg, forward_deg))
        for raised_deg in (top_deg / 2, top_deg)
    )
    up_s, down_s = rng.uniform(0.3, 0.8, 2)
    rise = [Key(up_s, halfway), Key(up_s, top), Key(rng.uniform(0.02, 0.3), top)]
    return Drawing(stance, [*rise, Key(down_s, halfway), Key(down_s, stance)])


def _idle_arms(rng: Generator, stance: Floats) -> Drawing:
    """Reaching, pointing and scratching: to a place or two, to stay a while."""
    sides, keys = (BOTH if rng.random() < 0.3 else RIGHT), []
    turn_deg, reach_m = rng.uniform(0, 130), rng.uniform(0.15, 0.55)
    for _ in range(rng.integers(1, 3)):
        wrist = rng.normal(reach_m, 0.04) * direction(
            rng.uniform(25, 125), rng.normal(turn_deg, 12)
        )
        pose = reaching(stance, sides, wrist, rng.uniform(0.2, 1.5))
        keys += [Key(rng.uniform(0.7, 1.4), pose), Key(rng.uniform(0.3, 1.0), pose)]
    return Drawing(stance, [*keys, Key(rng.uniform(0.6, 1.1), stance)])


def _shape(rng: Generator, stance: Floats) -> Drawing:
    """A figure drawn in the air, which has sideways strokes among others."""
    corners, turn = int(rng.choice([3, 4, 8])), rng.uniform(0, 2 * np.pi)
    angles = turn + rng.choice([-2, 2]) * np.pi * np.arange(corners + 1) / corners
    if corners == 4 and rng.random() < 0.5:
        angles = angles[[0, 2, 1, 3]]
    centre, size_m = rng.uniform((-0.1, -0.05, -0.42), (0.15, 0.15, -0.3)), rng.uniform(0.1, 0.27)
    points = centre + size_m * np.column_stack([np.cos(angles), np.sin(angles), 0 * angles])
    first, *rest = (reaching(stance, RIGHT, point) for point in points)
    side_s = rng.uniform(1.2, 2.6) / corners
    return Drawing(
        stance, [Key(0.6, first), *(Key(side_s, pose) for pose in rest), Key(0.6, stance)]
    )


def _talk(rng: Generator, stance: Floats) -> Drawing:
    """Talking with the hands: small uneven beats, together or apart, with no steady rhythm."""
    home, size_m = rng.uniform((-0.1, -0.35, -0.35), (0.12, -0.05, -0.18)), rng.uniform(0.02, 0.08)
    together = rng.uniform(0, 1)
    keys: list[Key] = []
    for _ in range(rng.integers(5, 14)):
        right, left = rng.normal(0, size_m, (2, 3)) * (0.8, 1.2, 0.7)
        pose = reaching(stance, RIGHT, home + right)
        pose = reaching(pose, LEFT, home + together * right + (1 - together) * left)
        pose[BONE["neck"]] += rng.normal(0, 0.04, 3)
        keys.append(Key(rng.uniform(0.15, 0.7) if keys else 0.6, pose))
    return Drawing(stance, [*keys, Key(0.6, stance)])


def _chore(rng: Generator, stance: Floats) -> Drawing:
    """A hand that stays at the face, on a table or on a board, and works there in small strokes."""
    least, most, flare = _WORKPLACES[int(rng.integers(len(_WORKPLACES)))]
    place, stroke = rng.uniform(least, most), rng.normal(0, rng.uniform(0, 0.025), 3)
    start = (
        reaching(stance, LEFT, rng.uniform(*_WORKPLACES[1][:2])) if rng.random() < 0.4 else stance
    )
    there, back = (reaching(start, RIGHT, place + way * stroke, flare) for way in (1, -1))
    beat_s = rng.uniform(0.13, 0.5)
    beats = [Key(beat_s, back), Key(beat_s, there)] * round(rng.uniform(0.7, 2) / beat_s)
    return Drawing(stance, [Key(rng.uniform(0.7, 1.2), there), *beats, Key(0.8, stance)])


def _leg_lift(rng: Generator, stance: Floats) -> Drawing:
    """Slowly, and held a moment."""
    thigh = direction(raised_deg := rng.uniform(20, 75), forward_deg := rng.uniform(0, 100))
    up = with_bones(
        stance, RIGHT, thigh=thigh, shin=direction(raised_deg * rng.integers(2), forward_deg)
    )
    up_s, down_s = rng.uniform(0.8, 1.5, 2)
    return Drawing(stance, [Key(up_s, up), Key(rng.uniform(0.3, 1.5), up), Key(down_s, stance)])


OTHER_MOVEMENTS: dict[str, Callable[[Generator, Floats], Drawing]] = {
    "stretch": _stretch,
    "idle_arms": _idle_arms,
    "shape": _shape,
    "talk": _talk,
    "chore": _chore,
    "leg_lift": _leg_lift,
}
