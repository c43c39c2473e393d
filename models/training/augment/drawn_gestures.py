"""Everyday gestures drawn from key poses, in more styles than the data sets have.

Each data set has its own one way to wave or punch. These fill the gaps between, on the stances of
real people. They are only learned from: no score or prototype uses them.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from scipy.spatial.transform import Rotation

from kinesic.models.takes.spans import standard_poses
from kinesic.models.tracking.skeleton import REST, measure
from kinesic.models.training.augment.key_poses import (
    Key,
    animate,
    direction,
    leaning,
    reaching,
    with_bones,
)
from kinesic.sensors.arrays import Floats
from kinesic.sensors.frames import Label
from kinesic.sensors.motion import Motion

RIGHT, LEFT, BOTH = ("right",), ("left",), ("left", "right")
_EACH = 150
_STRETCHES, _IDLE_ARMS = 600, 300
_PEOPLE = 10


class Drawing(NamedTuple):
    """The action goes from `start` through `keys`."""

    start: Floats
    keys: list[Key]


def drawn_gestures(takes: Sequence[Motion], seed: int = 0) -> list[Motion]:
    """Clips of the takes' labels that can be drawn, and of arms that do nothing in particular."""
    rng = np.random.default_rng(seed)
    labels = {label.name for take in takes for label in take.labels}
    firsts = [measure(standard_poses(t.cut(*t.times_s[[0, 2]]))[0])[0] for t in takes[::5]]
    stances = [pose for pose in firsts if (pose * REST).sum(axis=1).min() > 0.85]
    wanted = [(name, draw) for name, draw in _DRAWINGS.items() if name in labels] * _EACH
    wanted += [("", _stretch)] * _STRETCHES + [("", _idle_arms)] * _IDLE_ARMS
    clips = []
    for name, draw in wanted:
        start, keys = draw(rng, stances[rng.integers(len(stances))])
        clip = animate([Key(0, start), Key(0.3, start), *keys, keys[-1]._replace(seconds=0.3)])
        own = (Label(name, 0.3, 0.3 + sum(key.seconds for key in keys)),) if name else ()
        clips.append(replace(clip, labels=own, subject=f"drawn_gestures/{rng.integers(_PEOPLE)}"))
    return clips


def _rolled(pointing: Floats, clockwise_deg: float) -> Floats:
    """Turned like a clock's hand, as the performer sees it."""
    return np.asarray(Rotation.from_euler("z", -clockwise_deg, degrees=True).apply(pointing))


def _wave(rng: Generator, stance: Floats) -> Drawing:
    sides = BOTH if rng.random() < 0.3 else RIGHT
    raised_deg, swing_deg = rng.uniform(20, 135), rng.uniform(12, 55)
    upper = direction(raised_deg, rng.uniform(10, 70))
    fore = _rolled(direction(rng.uniform(135, 180)), rng.uniform(-15, 25))
    of_upper = rng.uniform(0, 0.9) * raised_deg / 135
    beat_s = rng.uniform(0.13, 0.25) + swing_deg * rng.uniform(0.001, 0.007)
    swings = [
        with_bones(
            stance, sides, upper_arm=_rolled(upper, of_upper * deg), forearm=_rolled(fore, deg)
        )
        for deg in swing_deg * (-1) ** np.arange(rng.integers(3, 9))
    ]
    beats = [Key(beat_s, pose) for pose in swings[1:]]
    return Drawing(stance, [Key(0.5, swings[0]), *beats, Key(0.5, stance)])


def _clap(rng: Generator, stance: Floats) -> Drawing:
    together = rng.uniform((-0.15, -0.3, -0.42), (-0.09, 0.15, -0.2))
    apart_m, flare = np.exp(rng.uniform(np.log(0.05), np.log(0.4))), rng.uniform(0.2, 1)
    closed = reaching(stance, BOTH, together, flare)
    opened = reaching(stance, BOTH, together + apart_m * np.array([1, 0, 0.2]), flare)
    beat_s = rng.uniform(0.11, 0.22) + 0.5 * apart_m
    beats = [Key(beat_s, closed), Key(beat_s, opened)] * int(rng.integers(1, 6))
    return Drawing(stance, [Key(0.4, opened), *beats, Key(0.4, stance)])


def _punch(rng: Generator, stance: Floats) -> Drawing:
    guard = rng.uniform((-0.1, -0.15, -0.28), (0.05, 0.08, -0.14))
    guarded = rng.random() < 0.6
    start = reaching(stance, BOTH, guard) if guarded else stance
    drawn = reaching(start, RIGHT, rng.uniform((0, -0.25, -0.2), (0.12, 0.05, -0.03)))
    target = rng.uniform(0.45, 0.52) * direction(rng.uniform(80, 115), rng.uniform(55, 115))
    struck = leaning(reaching(start, RIGHT, target, rng.uniform(0.3, 2)), rng.uniform(0, 12))
    keys = [Key(rng.uniform(0.14, 0.3), struck), Key(rng.uniform(0.02, 0.2), struck)]
    if not guarded or rng.random() < 0.3:
        keys.insert(0, Key(0.2 if guarded else 0.35, drawn))
    if not guarded and rng.random() < 0.6:
        keys.append(Key(0.25, drawn))
    return Drawing(start, [*keys, Key(rng.uniform(0.22, 0.4), start)])


def _swipe(rng: Generator, stance: Floats, leftward: bool) -> Drawing:
    height_m, ahead_m = rng.uniform(-0.2, 0.15), rng.uniform(0.2, 0.38)
    across_m = np.linspace(rng.uniform(0.2, 0.42), rng.uniform(-0.38, -0.15), 3)
    path = [
        reaching(stance, RIGHT, (x, height_m, -ahead_m - 0.08 + 0.3 * abs(x))) for x in across_m
    ]
    first, middle, last = path if leftward else path[::-1]
    half_s = rng.uniform(0.14, 0.32)
    stroke = [Key(half_s, middle), Key(half_s, last)]
    return Drawing(stance, [Key(0.5, first), Key(0.1, first), *stroke, Key(0.5, stance)])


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


def _stretch(rng: Generator, stance: Floats) -> Drawing:
    """A straight arm, or both, up and down again: to the side, to the front or between."""
    sides = BOTH if rng.random() < 0.2 else RIGHT
    forward_deg, top_deg = np.clip(rng.uniform(-40, 130), 5, 85), rng.uniform(95, 175)
    halfway, top = (
        reaching(stance, sides, rng.uniform(0.47, 0.52) * direction(raised_deg, forward_deg))
        for raised_deg in (top_deg / 2, top_deg)
    )
    up_s, down_s = rng.uniform(0.3, 0.8, 2)
    rise = [Key(up_s, halfway), Key(up_s, top), Key(rng.uniform(0.02, 0.4), top)]
    return Drawing(stance, [*rise, Key(down_s, halfway), Key(down_s, stance)])


def _idle_arms(rng: Generator, stance: Floats) -> Drawing:
    """Reaching, pointing and scratching: to a place or two, to stay a while."""
    sides, keys = (BOTH if rng.random() < 0.3 else RIGHT), []
    for _ in range(rng.integers(1, 3)):
        wrist = rng.uniform(0.15, 0.55) * direction(rng.uniform(25, 175), rng.uniform(0, 130))
        pose = reaching(stance, sides, wrist, rng.uniform(0.2, 1.5))
        keys += [Key(rng.uniform(0.7, 1.4), pose), Key(rng.uniform(0.3, 1.0), pose)]
    return Drawing(stance, [*keys, Key(rng.uniform(0.6, 1.1), stance)])


_DRAWINGS: dict[str, Callable[[Generator, Floats], Drawing]] = {
    "wave": _wave,
    "clap": _clap,
    "punch": _punch,
    "swipe_left": lambda rng, stance: _swipe(rng, stance, leftward=True),
    "swipe_right": lambda rng, stance: _swipe(rng, stance, leftward=False),
    "squat": _squat,
    "jump": _jump,
    "walk": _walk,
}
