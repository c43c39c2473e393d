"""Gestures and other movements drawn from key poses, in more styles than the data sets have.

Each data set has its own one way to wave or punch. These fill the gaps between, on the stances of
real people. They are only learned from: no score or prototype uses them.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np
from numpy.random import Generator
from scipy.spatial.transform import Rotation

from kinesic.models.pretrained.recipes.key_poses import (
    BOTH,
    LEFT,
    RIGHT,
    Drawing,
    Key,
    animate,
    direction,
    leaning,
    reaching,
    turned,
    with_bones,
)
from kinesic.models.pretrained.recipes.strokes import action_labels
from kinesic.models.takes.spans import SourceClass, standard_poses
from kinesic.models.tracking.skeleton import BONE, REST, measure, unit
from kinesic.sensors.arrays import Floats
from kinesic.sensors.motion import Motion

# Boxes for the right wrist, from its shoulder, and how far out the elbow then is.
_WORKPLACES = (
    ((-0.18, 0.0, -0.2), (-0.02, 0.14, -0.05), 0.7),
    ((-0.15, -0.42, -0.35), (0.05, -0.25, -0.2), 0.5),
    ((-0.15, -0.05, -0.46), (0.12, 0.22, -0.34), 0.4),
)
_PEOPLE = 10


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


def drawn_gestures(
    takes: Sequence[Motion], seed: int = 0, each: int = 300, others: int = 500
) -> list[Motion]:
    """Clips of the labels that can be drawn, and of arms that do none of them."""
    rng = np.random.default_rng(seed)
    firsts = [measure(standard_poses(t.cut(*t.times_s[[0, 2]]))[0])[0] for t in takes[::5]]
    stances = [pose for pose in firsts if (pose * REST).sum(axis=1).min() > 0.85]
    wanted = [*_DRAWINGS.items()] * each + [*OTHER_MOVEMENTS.items()] * others
    clips = []
    for name, draw in wanted:
        start, keys = draw(rng, stances[rng.integers(len(stances))])
        clip = animate([Key(0, start), Key(0.3, start), *keys, keys[-1]._replace(seconds=0.5)])
        own = SourceClass(f"drawn/{name}", 0, clip.duration_s)
        labels = (*action_labels(clip, name), own) if name in _DRAWINGS else (own,)
        clips.append(replace(clip, labels=labels, subject=f"drawn/{rng.integers(_PEOPLE)}"))
    return clips


def _rolled(pointing: Floats, clockwise_deg: float) -> Floats:
    """Turned like a clock's hand, as the performer sees it."""
    return np.asarray(Rotation.from_euler("z", -clockwise_deg, degrees=True).apply(pointing))


def _wave(rng: Generator, stance: Floats) -> Drawing:
    sides = BOTH if rng.random() < 0.3 else RIGHT
    raised_deg, swing_deg = rng.uniform(20, 135), np.exp(rng.uniform(np.log(4), np.log(55)))
    upper = direction(raised_deg, rng.uniform(10, 70))
    fore = _rolled(direction(rng.uniform(135, 180)), rng.uniform(-15, 25))
    of_upper = rng.uniform(0, 0.9) * raised_deg / 135
    beat_s = rng.uniform(0.13, 0.25) + swing_deg * rng.uniform(0.001, 0.007)
    swings = [
        with_bones(
            stance, sides, upper_arm=_rolled(upper, of_upper * deg), forearm=_rolled(fore, deg)
        )
        for deg in swing_deg * (-1) ** np.arange(rng.integers(4, 12))
    ]
    beats = [Key(beat_s, pose) for pose in swings[1:]]
    return Drawing(stance, [Key(0.5, swings[0]), *beats, Key(0.5, stance)])


def _wide_wave(rng: Generator, stance: Floats) -> Drawing:
    """The whole arm, or both, to and fro overhead."""
    sides, ahead_deg = BOTH if rng.random() < 0.5 else RIGHT, rng.uniform(0, 35)
    low_deg, high_deg, bend_deg = rng.uniform((70, 145, 0), (125, 185, 45))
    out, up = (
        with_bones(
            stance,
            sides,
            upper_arm=direction(deg, ahead_deg),
            forearm=direction(deg + bend * bend_deg, ahead_deg),
        )
        for deg, bend in ((low_deg, 0.6), (high_deg, 1))
    )
    beat_s = rng.uniform(0.3, 0.6)
    beats = [Key(beat_s, up), Key(beat_s, out)] * int(rng.integers(2, 5))
    return Drawing(stance, [Key(0.5, out), *beats, Key(0.5, stance)])


def _clap(rng: Generator, stance: Floats) -> Drawing:
    together = rng.uniform((-0.15, -0.3, -0.42), (-0.09, 0.15, -0.2))
    apart_m, flare = np.exp(rng.uniform(np.log(0.05), np.log(0.4))), rng.uniform(0.2, 1)
    closed = reaching(stance, BOTH, together, flare)
    opened = reaching(stance, BOTH, together + apart_m * np.array([1, 0, 0.2]), flare)
    beat_s = rng.uniform(0.11, 0.22) + 0.5 * apart_m
    beats = [Key(beat_s, closed), Key(beat_s, opened)] * int(rng.integers(3, 8))
    return Drawing(stance, [Key(0.4, opened), *beats, Key(0.4, stance)])


def _punch(rng: Generator, stance: Floats) -> Drawing:
    guard = rng.uniform((-0.1, -0.15, -0.28), (0.05, 0.08, -0.14))
    guarded = rng.random() < 0.6
    start = reaching(stance, BOTH, guard) if guarded else stance
    drawn = reaching(start, RIGHT, rng.uniform((0, -0.25, -0.2), (0.12, 0.05, -0.03)))
    target = rng.uniform(0.45, 0.52) * direction(rng.uniform(80, 115), rng.uniform(55, 115))
    struck = leaning(reaching(start, RIGHT, target, rng.uniform(0.3, 2)), rng.uniform(0, 12))
    keys = [Key(rng.uniform(0.14, 0.3), struck), Key(min(rng.exponential(0.2) + 0.02, 0.8), struck)]
    if not guarded or rng.random() < 0.3:
        keys.insert(0, Key(0.2 if guarded else 0.35, drawn))
    if not guarded and rng.random() < 0.6:
        keys.append(Key(0.25, drawn))
    return Drawing(start, [*keys, Key(rng.uniform(0.22, 0.4), start)])


def _push(rng: Generator, stance: Floats) -> Drawing:
    sides = BOTH if rng.random() < 0.35 else RIGHT
    ready = reaching(stance, sides, rng.uniform((-0.08, -0.18, -0.28), (0.08, 0.08, -0.12)))
    target = rng.uniform(0.42, 0.52) * direction(rng.uniform(75, 110), rng.uniform(80, 105))
    out = leaning(reaching(stance, sides, target), rng.uniform(0, 8))
    way_s = rng.uniform(0.2 if sides == BOTH else 0.45, 0.8)  # One quick arm is a punch.
    keys = [Key(0.55, ready), Key(rng.uniform(0.02, 0.7), ready), Key(way_s, out)]
    back = [Key(rng.uniform(0.4, 0.7), ready)] * int(rng.random() < 0.7)
    return Drawing(stance, [*keys, Key(rng.uniform(0.05, 0.5), out), *back, Key(0.6, stance)])


def _throw(rng: Generator, stance: Floats) -> Drawing:
    cocked = reaching(stance, RIGHT, rng.uniform((0.05, 0.12, -0.05), (0.25, 0.35, 0.25)), 2.5)
    release = reaching(stance, RIGHT, 0.47 * direction(rng.uniform(105, 145), rng.uniform(70, 95)))
    through = reaching(stance, RIGHT, 0.49 * direction(rng.uniform(35, 90), rng.uniform(85, 125)))
    way_s, lean_deg = rng.uniform(0.12, 0.28), rng.uniform(0, 25)
    swing = [Key(way_s, leaning(release, lean_deg / 2)), Key(way_s, leaning(through, lean_deg))]
    wind_up = [Key(rng.uniform(0.5, 0.9), cocked), Key(rng.uniform(0.02, 0.4), cocked)]
    return Drawing(stance, [*wind_up, *swing, Key(rng.uniform(0.4, 0.8), stance)])


def _raise_hand(rng: Generator, stance: Floats) -> Drawing:
    upper = direction(raised_deg := rng.uniform(75, 170), rng.uniform(5, 80))
    fore = _rolled(direction(rng.uniform(max(raised_deg, 150), 180)), rng.uniform(-12, 18))
    up = with_bones(stance, RIGHT, upper_arm=upper, forearm=fore)
    half = reaching(stance, RIGHT, rng.uniform((0, -0.1, -0.4), (0.25, 0.05, -0.15)))
    way_s, settled = rng.uniform(0.2, 0.45), up + rng.normal(0, 0.03, up.shape)
    hold = [Key(way_s, half), Key(way_s, up), Key(rng.uniform(1.3, 3), settled)]
    return Drawing(stance, [*hold, Key(way_s, half), Key(way_s, stance)])


def _swipe(rng: Generator, stance: Floats, leftward: bool) -> Drawing:
    """Along a line in front of the chest, or in an arc with the arm nearly straight."""
    if rng.random() < 0.5:
        height_m, ahead_m = rng.uniform(-0.22, 0.15), rng.uniform(0.2, 0.38)
        across_m = np.linspace(rng.uniform(0.15, 0.45), rng.uniform(-0.38, -0.1), 3)
        wrists = [np.array([x, height_m, -ahead_m - 0.08 + 0.3 * abs(x)]) for x in across_m]
    else:
        outer_deg = rng.uniform(-10, 50)
        turns_deg = np.linspace(outer_deg, rng.uniform(outer_deg + 85, 150), 3)
        raised_deg, reach_m = rng.uniform(60, 105), rng.uniform(0.36, 0.52)
        wrists = [reach_m * direction(raised_deg + rng.normal(0, 4), deg) for deg in turns_deg]
    flare = rng.uniform(0.2, 2)
    path = [reaching(stance, RIGHT, wrist, flare) for wrist in wrists]
    twist_deg = rng.uniform(0, 22)
    path = [turned(pose, deg) for pose, deg in zip(path, (-twist_deg, 0, twist_deg), strict=True)]
    first, middle, last = path if leftward else path[::-1]
    half_s = np.exp(rng.uniform(np.log(0.14), np.log(0.55)))
    ready = [Key(rng.uniform(0.4, 0.8), first), Key(rng.uniform(0.01, 0.4), first)]
    stroke = [Key(half_s, middle), Key(half_s, last), Key(rng.uniform(0.01, 0.5), last)]
    if rng.random() < 0.25:  # In one flow, with the hand still rising as it sets off.
        ready = [Key(0.4, unit(0.75 * first + 0.25 * stance))]
    return Drawing(stance, [*ready, *stroke, Key(rng.uniform(0.4, 0.8), stance)])


def _bent(stance: Floats, depth: float, lean_deg: float) -> Floats:
    """At a `depth` of 1, the thighs are level."""
    legs = with_bones(stance, BOTH, thigh=direction(90 * depth, 75), shin=direction(-30 * depth))
    return leaning(legs, lean_deg * depth)


def _squat(rng: Generator, stance: Floats) -> Drawing:
    low = _bent(stance, rng.uniform(0.6, 1.15), rng.uniform(10, 45))
    if rng.random() < 0.5:
        low = reaching(low, BOTH, rng.uniform((-0.1, -0.2, -0.5), (0.05, 0.05, -0.25)))
    way_s = rng.uniform(0.5, 1.1)
    return Drawing(stance, [Key(way_s, low), Key(rng.uniform(0.02, 0.3), low), Key(way_s, stance)])


def _jump(rng: Generator, stance: Floats) -> Drawing:
    dip, height_m = _bent(stance, rng.uniform(0.25, 0.6), 35), rng.uniform(0.15, 0.4)
    rise_s = 0.4 * height_m**0.5
    flight = [Key(0.15, stance), Key(rise_s, stance, (0, height_m, 0)), Key(rise_s, stance)]
    return Drawing(stance, [Key(0.35, dip), *flight, Key(0.15, dip), Key(0.35, stance)])


def _kick(rng: Generator, stance: Floats) -> Drawing:
    """To the front or to the side, with the leg swung straight or snapped out from the knee."""
    raised_deg, forward_deg = rng.uniform(40, 95), rng.choice([90, 15]) + rng.normal(0, 15)
    line = direction(raised_deg, forward_deg)
    away = leaning(stance, -rng.uniform(0, 0.25) * raised_deg, forward_deg)
    out = with_bones(away, RIGHT, thigh=line, shin=line)
    thigh = direction(rng.uniform(0.3, 0.8) * raised_deg, (forward_deg + 90) / 2)
    bent = with_bones(stance, RIGHT, thigh=thigh, shin=direction(-rng.uniform(0, 50)))
    way_s = rng.uniform(0.12, 0.22)
    keys = [Key(1.5 * way_s, bent), Key(way_s, out), Key(1.5 * way_s, bent)]
    return Drawing(stance, [*keys, Key(1.5 * way_s, stance)])


def _walk(rng: Generator, stance: Floats) -> Drawing:
    stride, half_s, arm_deg = rng.uniform(0.5, 1.1), rng.uniform(0.24, 0.34), rng.uniform(0, 22)
    # One leg through the four quarters of its cycle: thigh, shin and that side's arm.
    cycle = np.array([(25, 15, -1), (3, -5, 0), (-15, -35, 1), (22, -35, 0)]) * (
        stride,
        stride,
        arm_deg,
    )
    sideways = rng.normal(0, 0.3)
    keys = []
    for quarter in range(1, int(rng.integers(7, 13))):
        pose = stance
        for side, (thigh, shin, arm) in (
            (RIGHT, cycle[quarter % 4]),
            (LEFT, cycle[(quarter + 2) % 4]),
        ):
            legs = {"thigh": direction(thigh), "shin": direction(shin)}
            arms = {
                "upper_arm": _rolled(direction(arm), -8),
                "forearm": direction(1.3 * arm + 15),
            }
            pose = with_bones(pose, side, **legs, **arms)
        gone_m = 0.28 * stride * quarter
        keys.append(Key(half_s, pose, (sideways * gone_m, 0, -gone_m)))
    return Drawing(stance, [*keys, keys[-1]._replace(pose=stance)])


_DRAWINGS: dict[str, Callable[[Generator, Floats], Drawing]] = {
    "wave": lambda rng, stance: (_wave if rng.random() < 0.7 else _wide_wave)(rng, stance),
    "clap": _clap,
    "punch": _punch,
    "push": _push,
    "throw": _throw,
    "raise_hand": _raise_hand,
    "swipe_left": lambda rng, stance: _swipe(rng, stance, leftward=True),
    "swipe_right": lambda rng, stance: _swipe(rng, stance, leftward=False),
    "squat": _squat,
    "jump": _jump,
    "kick": _kick,
    "walk": _walk,
}
