"""Synthetic gestures, drawn from key poses in more styles than the data sets have.

Each data set has its own one way to wave or punch. These fill the gaps between, on the stances of
real people. They are only learned from: no score or prototype uses them.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.random import Generator
from scipy.spatial.transform import Rotation

from kinesic.models.pretrained.recipes.clip_labels import action_labels
from kinesic.models.pretrained.recipes.drawn_background import OTHER_MOVEMENTS
from kinesic.models.pretrained.recipes.key_poses import (
    BOTH,
    LEFT,
    RIGHT,
    Drawer,
    Drawing,
    Key,
    animate,
    direction,
    leaning,
    reaching,
    turned,
    with_bones,
)
from kinesic.models.takes.spans import Doubt, SourceClass, standard_poses
from kinesic.models.tracking.skeleton import REST, measure, unit
from kinesic.sensors.arrays import Floats
from kinesic.sensors.frames import Label
from kinesic.sensors.motion import Motion

_PEOPLE = 10


def drawn_gestures(
    takes: Sequence[Motion], seed: int = 0, each: int = 300, others: int = 300
) -> list[Motion]:
    """Make synthetic clips: `each` of every drawable label, and `others` of each other movement.

    They start from stances that are taken from the `takes`.
    """
    rng = np.random.default_rng(seed)
    firsts = [measure(standard_poses(t.cut(*t.times_s[[0, 2]]))[0])[0] for t in takes[::5]]
    stances = [pose for pose in firsts if (pose * REST).sum(axis=1).min() > 0.85]
    wanted = [*_DRAWINGS.items()] * each + [*OTHER_MOVEMENTS.items()] * others
    clips = []
    for name, draw in wanted:
        start, keys = draw(rng, stances[rng.integers(len(stances))])
        clip = animate([Key(0, start), Key(0.3, start), *keys, keys[-1]._replace(seconds=0.5)])
        labels: list[Label] = [SourceClass(f"drawn/{name}", 0, clip.duration_s)]
        if name in _DRAWINGS:
            labels += action_labels(clip, name)
        elif name == "pose":
            labels.append(Doubt("raise_hand", 0, clip.duration_s))
        clips.append(replace(clip, labels=tuple(labels), subject=f"drawn/{rng.integers(_PEOPLE)}"))
    return clips


def _rolled(pointing: Floats, clockwise_deg: float) -> Floats:
    """Rotate a direction like a clock's hand, as the performer sees it."""
    return np.asarray(Rotation.from_euler("z", -clockwise_deg, degrees=True).apply(pointing))


def _wave(rng: Generator, stance: Floats) -> Drawing:
    sides = BOTH if rng.random() < 0.3 else RIGHT
    raised_deg, swing_deg = rng.uniform(20, 135), np.exp(rng.uniform(np.log(7), np.log(55)))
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
    """Draw a wave of one whole arm, or both, to and fro overhead."""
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
    # Someone who stands side-on strikes toward their own side.
    aim_deg = rng.uniform(5, 55) if guarded and rng.random() < 0.25 else rng.uniform(55, 120)
    target = rng.uniform(0.45, 0.52) * direction(rng.uniform(75, 120), aim_deg)
    struck = leaning(reaching(start, RIGHT, target, rng.uniform(0.3, 2)), rng.uniform(0, 12))
    struck = turned(struck, rng.uniform(0, 35))
    keys = [Key(rng.uniform(0.14, 0.3), struck), Key(min(rng.exponential(0.2) + 0.02, 0.8), struck)]
    if not guarded and rng.random() < 0.2:  # In one flow, with the elbow bending on the way up.
        rising = reaching(start, RIGHT, rng.uniform((-0.05, -0.28, -0.3), (0.18, -0.1, -0.1)))
        keys.insert(0, Key(rng.uniform(0.15, 0.3), rising))
    elif not guarded or rng.random() < 0.3:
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
    pull_back = Key(rng.uniform(0.4, 0.7), ready)
    back = [pull_back] if rng.random() < 0.7 else []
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
    raised_deg = rng.uniform(75, 170)
    upper = direction(raised_deg, rng.uniform(5, 100))
    fore = _rolled(direction(rng.uniform(max(raised_deg, 140), 180)), rng.uniform(-12, 18))
    up = with_bones(stance, RIGHT, upper_arm=upper, forearm=fore)
    half = reaching(stance, RIGHT, rng.uniform((0, -0.1, -0.4), (0.25, 0.05, -0.15)))
    way_s, settled = rng.uniform(0.2, 0.45), up + rng.normal(0, 0.03, up.shape)
    hold = [Key(way_s, half), Key(way_s, up), Key(rng.uniform(1, 3), settled)]
    return Drawing(stance, [*hold, Key(way_s, half), Key(way_s, stance)])


def _swipe(rng: Generator, stance: Floats, leftward: bool) -> Drawing:
    """Draw a swipe: along a line in front of the chest, or in an arc with a nearly straight arm."""
    if rng.random() < 0.6:
        height_m, ahead_m = rng.uniform(-0.22, 0.18), rng.uniform(0.15, 0.38)
        # A short one goes no further than the body's middle.
        inner_m = rng.uniform(-0.38, -0.05)
        across_m = np.linspace(rng.uniform(max(inner_m + 0.33, 0.1), 0.45), inner_m, 3)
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
    elif not leftward and rng.random() < 0.4:  # The hand rises, winds up and turns straight round.
        rising = unit(0.7 * last + 0.3 * stance)
        ready = [Key(rng.uniform(0.25, 0.45), rising), Key(half_s, middle), Key(half_s, first)]
    lowering = Key(rng.uniform(0.4, 0.8), stance)
    if rng.random() < 0.15:  # With the hand up already.
        return Drawing(first, [*stroke, lowering])
    return Drawing(stance, [*ready, *stroke, lowering])


def _bent(stance: Floats, depth: float, lean_deg: float) -> Floats:
    """The stance with the knees bent and the trunk leaning. At a `depth` of 1, thighs are level."""
    legs = with_bones(stance, BOTH, thigh=direction(90 * depth, 75), shin=direction(-30 * depth))
    return leaning(legs, lean_deg * depth)


def _squat(rng: Generator, stance: Floats) -> Drawing:
    low = _bent(stance, rng.uniform(0.6, 1.15), rng.uniform(10, 45))
    if rng.random() < 0.5:
        low = reaching(low, BOTH, rng.uniform((-0.1, -0.2, -0.5), (0.05, 0.05, -0.25)))
    way_s = rng.uniform(0.5, 1.1)
    return Drawing(stance, [Key(way_s, low), Key(rng.uniform(0.02, 0.3), low), Key(way_s, stance)])


def _jump(rng: Generator, stance: Floats) -> Drawing:
    """Draw a jump, from a hop to a leap out of a deep crouch.

    The arms may swing, and the legs may be tucked.
    """
    depth, height_m, swing_deg = rng.uniform((0.15, 0.06, -60), (0.85, 0.42, 160))
    dip, landing = (_bent(stance, depth * share, rng.uniform(15, 55)) for share in (1, 0.7))
    aloft = _bent(stance, max(rng.uniform(-0.5, 0.5), 0), 10)
    if swing_deg > 0:
        back, up = direction(-swing_deg / 4, 70), direction(swing_deg, rng.uniform(20, 90))
        dip = with_bones(dip, BOTH, upper_arm=back, forearm=back)
        aloft = with_bones(aloft, BOTH, upper_arm=up, forearm=unit(up + np.array([0, 0.6, 0])))
    down_s, push_s = rng.uniform(0.25, 0.5) + 0.4 * depth, rng.uniform(0.1, 0.2) + 0.2 * depth
    rise_s = rng.uniform(0.36, 0.48) * height_m**0.5
    crouch = [Key(down_s, dip), Key(rng.uniform(0.01, 0.15), dip)]
    flight = [Key(push_s, stance), Key(rise_s, aloft, (0, height_m, 0)), Key(rise_s, stance)]
    return Drawing(stance, [*crouch, *flight, Key(0.7 * push_s, landing), Key(down_s, stance)])


def _kick(rng: Generator, stance: Floats) -> Drawing:
    """Draw a kick to the front or the side, swung straight or snapped out from the knee."""
    raised_deg, forward_deg = rng.uniform(40, 95), rng.choice([90, 15]) + rng.normal(0, 15)
    line = direction(raised_deg, forward_deg)
    away = leaning(stance, -rng.uniform(0, 0.25) * raised_deg, forward_deg)
    out = with_bones(away, RIGHT, thigh=line, shin=line)
    thigh = direction(rng.uniform(0.3, 0.8) * raised_deg, (forward_deg + 90) / 2)
    bent = with_bones(stance, RIGHT, thigh=thigh, shin=direction(-rng.uniform(0, 50)))
    way_s = rng.uniform(0.12, 0.22)
    keys = [Key(1.5 * way_s, bent), Key(way_s, out), Key(1.5 * way_s, bent)]
    return Drawing(stance, [*keys, Key(1.5 * way_s, stance)])


def _ball_kick(rng: Generator, stance: Floats) -> Drawing:
    """Draw a low forward kick, often after a swing back, with the arms out for balance."""
    arms = with_bones(stance, BOTH, upper_arm=direction(rng.uniform(5, 45), rng.uniform(-20, 60)))
    back_deg, out_deg, aim_deg = rng.uniform((-35, 25, 65), (15, 80, 140))
    bend_deg, lean_deg = rng.uniform(20, 90), rng.uniform(-12, 10)
    back = with_bones(arms, RIGHT, thigh=direction(back_deg), shin=direction(back_deg - bend_deg))
    thigh, shin = (direction(deg, aim_deg) for deg in (out_deg, out_deg - rng.uniform(0, 15)))
    out = with_bones(leaning(arms, lean_deg), RIGHT, thigh=thigh, shin=shin)
    place = (0.0, 0.0, -rng.uniform(0, 0.25))
    out = turned(out, rng.uniform(-35, 15))
    swing = [Key(rng.uniform(0.25, 0.6), back), Key(rng.uniform(0.17, 0.45), out, place)]
    return Drawing(stance, [*swing, Key(rng.uniform(0.3, 0.7), stance, place)])


def _march(rng: Generator, stance: Floats) -> Drawing:
    """Draw walking on the spot."""
    knee_deg, half_s, arm_deg = rng.uniform((12, 0.18, 0), (70, 0.4, 30))
    keys = []
    for step in range(rng.integers(4, 9)):
        side, other = (LEFT, RIGHT) if step % 2 else (RIGHT, LEFT)
        lifted = with_bones(stance, side, thigh=direction(knee_deg), shin=direction(-knee_deg / 2))
        lifted = with_bones(
            lifted, other, upper_arm=direction(arm_deg), forearm=direction(2.5 * arm_deg)
        )
        keys += [Key(half_s, lifted), Key(half_s, stance)]
    return Drawing(stance, keys)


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


def _either(first: Drawer, second: Drawer, first_share: float) -> Drawer:
    return lambda rng, stance: (first if rng.random() < first_share else second)(rng, stance)


_DRAWINGS: dict[str, Drawer] = {
    "wave": _either(_wave, _wide_wave, 0.7),
    "clap": _clap,
    "punch": _punch,
    "push": _push,
    "throw": _throw,
    "raise_hand": _raise_hand,
    "swipe_left": lambda rng, stance: _swipe(rng, stance, leftward=True),
    "swipe_right": lambda rng, stance: _swipe(rng, stance, leftward=False),
    "squat": _squat,
    "jump": _jump,
    "kick": _either(_kick, _ball_kick, 0.5),
    "walk": _either(_walk, _march, 0.6),
}
