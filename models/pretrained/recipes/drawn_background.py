"""Synthetic background: movements drawn from key poses that resemble labels but are none."""

import numpy as np
from numpy.random import Generator

from kinesic.models.pretrained.recipes.key_poses import (
    BOTH,
    LEFT,
    RIGHT,
    Drawer,
    Drawing,
    Key,
    direction,
    leaning,
    reaching,
    with_bones,
)
from kinesic.models.tracking.skeleton import BONE, norms, unit
from kinesic.sensors.arrays import Floats

# Boxes for the right wrist, from its shoulder, and how far out the elbow then is.
_WORKPLACES = (
    ((-0.18, 0.0, -0.2), (-0.02, 0.14, -0.05), 0.7),
    ((-0.15, -0.42, -0.35), (0.05, -0.25, -0.2), 0.5),
    ((-0.15, -0.05, -0.46), (0.12, 0.22, -0.34), 0.4),
)


def _stretch(rng: Generator, stance: Floats) -> Drawing:
    """Draw one straight arm, or both, going up and down: to the side, the front or between."""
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
    """Draw reaching, pointing or scratching: a hand goes to a place or two and stays a while."""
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
    """Draw a hand tracing a figure in the air, which has sideways strokes among others."""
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
    """Draw talking with the hands: small uneven beats, together or apart, with no steady rhythm."""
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
    """Draw a hand working in small strokes at the face, on a table or on a board."""
    least, most, flare = _WORKPLACES[int(rng.integers(len(_WORKPLACES)))]
    place, stroke = rng.uniform(least, most), rng.normal(0, rng.uniform(0, 0.025), 3)
    start = (
        reaching(stance, LEFT, rng.uniform(*_WORKPLACES[1][:2])) if rng.random() < 0.4 else stance
    )
    there, back = (reaching(start, RIGHT, place + way * stroke, flare) for way in (1, -1))
    beat_s = rng.uniform(0.13, 0.5)
    beats = [Key(beat_s, back), Key(beat_s, there)] * round(rng.uniform(0.7, 2) / beat_s)
    return Drawing(stance, [Key(rng.uniform(0.7, 1.2), there), *beats, Key(0.8, stance)])


def _table_work(rng: Generator, stance: Floats) -> Drawing:
    """Draw one hand, or both, moving things about at the height of a table."""
    sides, height_m = BOTH if rng.random() < 0.3 else RIGHT, rng.uniform(-0.4, -0.2)
    keys = []
    for _ in range(rng.integers(2, 6)):
        wrist = rng.uniform((-0.2, height_m - 0.04, -0.45), (0.35, height_m + 0.06, -0.15))
        pose = leaning(reaching(stance, sides, wrist), rng.uniform(0, 15))
        keys += [Key(rng.uniform(0.35, 1.0), pose), Key(rng.uniform(0.05, 0.6), pose)]
    return Drawing(stance, [*keys, Key(0.7, stance)])


def _leg_lift(rng: Generator, stance: Floats) -> Drawing:
    """Draw a leg that is lifted slowly and held a moment."""
    raised_deg, forward_deg = rng.uniform(20, 75), rng.uniform(0, 100)
    thigh = direction(raised_deg, forward_deg)
    up = with_bones(
        stance, RIGHT, thigh=thigh, shin=direction(raised_deg * rng.integers(2), forward_deg)
    )
    up_s, down_s = rng.uniform(0.8, 1.5, 2)
    return Drawing(stance, [Key(up_s, up), Key(rng.uniform(0.3, 1.5), up), Key(down_s, stance)])


def _point(rng: Generator, stance: Floats) -> Drawing:
    """Draw a hand that comes up from the side in one go, points, and stays a moment."""
    aim = rng.uniform(0.44, 0.52) * direction(rng.uniform(70, 115), rng.uniform(40, 105))
    on_the_way = rng.uniform(0.33, 0.5) * direction(rng.uniform(35, 55), rng.uniform(60, 95))
    half, out = (reaching(stance, RIGHT, wrist) for wrist in (on_the_way, aim))
    way_s = rng.uniform(0.25, 0.5)
    keys = [Key(way_s, half), Key(way_s, out), Key(rng.uniform(0.3, 1.5), out)]
    return Drawing(stance, [*keys, Key(rng.uniform(0.5, 0.9), stance)])


def _pose(rng: Generator, stance: Floats) -> Drawing:
    """Draw both arms going into a random shape, where they are adjusted a little and then held."""
    pose, shapes = stance, rng.uniform((30, -10, -20, -20), (175, 100, 90, 110), (2, 4))
    for side, shape in zip((LEFT, RIGHT), shapes[[0, int(rng.integers(2))]], strict=True):
        raised_deg, forward_deg, bend_deg, inward_deg = shape
        fore = direction(raised_deg + bend_deg, forward_deg + inward_deg)
        pose = with_bones(pose, side, upper_arm=direction(raised_deg, forward_deg), forearm=fore)
    roughly = unit(pose + rng.normal(0, 0.2, pose.shape) * norms(pose - stance).clip(max=1))
    hold = [Key(rng.uniform(0.3, 0.8), pose), Key(rng.uniform(0.5, 2), pose)]
    return Drawing(stance, [Key(rng.uniform(0.5, 1), roughly), *hold, Key(0.8, stance)])


def _parting_hands(rng: Generator, stance: Floats) -> Drawing:
    """Draw a talker's hands, which part and meet about once a second, unevenly and gently."""
    together, keys = rng.uniform((-0.15, -0.38, -0.33), (-0.08, -0.1, -0.18)), list[Key]()
    for _ in range(rng.integers(3, 7)):
        for apart_m in (rng.uniform(0, 0.04), rng.uniform(0.05, 0.3)):
            pose = stance
            for side in (LEFT, RIGHT):
                shift = apart_m * rng.normal((1, 0.2, 0), 0.3) + rng.normal(0, 0.015, 3)
                pose = reaching(pose, side, together + shift)
            keys += [Key(rng.uniform(0.3, 0.7), pose), Key(rng.exponential(0.2) + 0.01, pose)]
    return Drawing(stance, [*keys, Key(0.6, stance)])


def _repeated_arms(rng: Generator, stance: Floats) -> Drawing:
    """Draw hands that circle, or beat up and down or to and fro, but not from side to side."""
    sides = BOTH if rng.random() < 0.6 else RIGHT
    centre = rng.uniform(0.22, 0.42) * direction(rng.uniform(45, 150), rng.uniform(10, 100))
    along = rng.uniform(0.06, 0.22) * unit(rng.normal(0, (0.15, 1, 0.7)))
    across = np.cross(along, unit(rng.normal(0, 1, 3))) * rng.integers(2)
    quarter_s, flare = rng.uniform(0.1, 0.3), rng.uniform(0.3, 2)
    points = [centre + offset for offset in (along, across, -along, -across)]
    first, *cycle = (reaching(stance, sides, point, flare) for point in points)
    rounds = [Key(quarter_s, pose) for pose in (*cycle, first)] * int(rng.integers(2, 5))
    return Drawing(stance, [Key(0.6, first), *rounds, Key(0.6, stance)])


def _steps(rng: Generator, stance: Floats) -> Drawing:
    """Draw a step in any direction, and perhaps another after a pause or straight back."""
    keys, place = list[Key](), np.zeros(3)
    stride = rng.uniform(0.1, 0.45) * direction(90, rng.uniform(0, 360))
    for _ in range(rng.integers(1, 4)):
        lead, trail = (RIGHT, LEFT) if stride[0] > 0 else (LEFT, RIGHT)
        slant = stride * (np.sign(stride[0]), 1, 1) / 1.6
        lifted = with_bones(stance, lead, thigh=direction(rng.uniform(10, 30)), shin=direction(-15))
        out, behind = direction(0) + slant, direction(0) - slant * (-1, 1, 1)
        astride = with_bones(stance, lead, thigh=out, shin=out)
        astride = with_bones(astride, trail, thigh=behind, shin=behind)
        way_s = rng.uniform(0.18, 0.35)
        for pose, share in ((lifted, 0.1), (astride, 0.5), (stance, 1.0)):
            keys.append(Key(way_s, pose, tuple(place + share * stride)))
        keys.append(keys[-1]._replace(seconds=rng.uniform(0.1, 0.9)))
        place, stride = place + stride, -stride + rng.normal(0, (0.08, 0, 0.08))
    return Drawing(stance, keys)


OTHER_MOVEMENTS: dict[str, Drawer] = {
    "stretch": _stretch,
    "idle_arms": _idle_arms,
    "shape": _shape,
    "talk": _talk,
    "chore": _chore,
    "leg_lift": _leg_lift,
    "table_work": _table_work,
    "point": _point,
    "pose": _pose,
    "parting_hands": _parting_hands,
    "repeated_arms": _repeated_arms,
    "steps": _steps,
}
