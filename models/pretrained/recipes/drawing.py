"""Synthetic movements: a hand, a foot or the hips follow a path, and the body goes along.

Each data set shows only one way to wave or punch. These clips, which the recipes call "drawn",
cover all that a label's definition allows. They are only learned from: no score uses them.
"""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike
from scipy.spatial.transform import Rotation

from kinesic.models.events.strokes import RULES
from kinesic.models.pretrained.recipes.clip_bank import FRAME_RATE_HZ
from kinesic.models.pretrained.recipes.definitions import (
    DEFINITIONS,
    OTHER_MOVEMENTS,
    STROKES,
    SWIPES,
    Mover,
    Way,
)
from kinesic.models.pretrained.recipes.matching import TO_BODY_AXES, allows, labels_met
from kinesic.models.takes.transforms import opposite
from kinesic.models.tracking.skeleton import BONE, LENGTHS_M, REST, norms, standard_joints, unit
from kinesic.sensors.arrays import Floats
from kinesic.sensors.frames import Label
from kinesic.sensors.motion import Motion

_HANGING_HAND_M = np.array([0.04, -0.5, 0.04])
_POSITION_FROM_SENSOR_M = np.array([0, 0, 2.5])
_ARM_LENGTH_M, _LEG_LENGTH_M = 0.51, 0.8
_ALREADY_UP_SHARE, _FLOWING_SHARE, _REPEATED_SHARE, _GUARD_SHARE = 0.25, 0.6, 0.3, 0.2
_TRUNK_SLOPES_PER_METRE_MOVED = {"hand": (-0.1, 0.3), "foot": (-0.4, 0.1), "hips": (0.2, 1.8)}
_SYNTHETIC_SUBJECTS = 10


class Trajectory:
    """A path in time, built stroke by stroke. Strokes that overlap in time flow into each other."""

    def __init__(self, start: Floats) -> None:
        # When the next stroke starts. The first waits, so that the path begins at rest.
        self.time_s = 0.3
        self._start = self._end = start
        # Each stroke's start time, duration, displacement, and bulge at its middle.
        self._strokes: list[tuple[float, float, Floats, Floats]] = []

    def go(self, to: Floats, seconds: float, bulge: ArrayLike = 0, then_s: float = 0) -> float:
        """Add a stroke and a pause, which may be negative. Returns when the stroke arrives."""
        step, arrives_s = to - self._end, self.time_s + seconds
        self._strokes.append((self.time_s, seconds, step, norms(step) * np.asarray(bulge)))
        self._end, self.time_s = to, arrives_s + then_s
        return arrives_s

    def sampled(self) -> tuple[Floats, Floats]:
        """The times of the frames, and the place at each."""
        times_s = np.arange(0, self.time_s + 0.5, 1 / FRAME_RATE_HZ)
        places = np.tile(self._start, (len(times_s), 1))
        for start_s, seconds, step, bulge in self._strokes:
            shares = ((times_s[:, None] - start_s) / seconds).clip(0, 1)
            eased = shares**2 * (3 - 2 * shares)
            places += eased * step + 4 * eased * (1 - eased) * bulge
        return times_s, places


def drawn_gestures(per_label: int, seed: int = 0) -> list[Motion]:
    """Synthesise clips of every label, each in a random one of the ways that define it."""
    rng, clips = np.random.default_rng(seed), []
    for name, definition in [*DEFINITIONS.items()] * per_label:
        clip = _drawn_clip(name, definition.ways[rng.integers(len(definition.ways))], rng)
        clips.append(_with_class(clip, f"drawn/{name}", clip.labels, rng))
    return clips


def drawn_others(per_class: int, seed: int = 0) -> list[Motion]:
    """Synthesise movements that are no label. A label that one meets by chance is in doubt."""
    rng, clips = np.random.default_rng(seed), []
    for name in [*OTHER_MOVEMENTS, "drawn/figure", "drawn/figure"] * per_class:
        if way := OTHER_MOVEMENTS.get(name):
            clip = _drawn_clip(name, way, rng)
        else:
            clip = traced_figure(random_figure(rng), "hand", rng)
        doubts = [Label(met, 0, clip.duration_s, role="doubt") for met in sorted(labels_met(clip))]
        clips.append(_with_class(clip, name, doubts, rng))
    return clips


def _with_class(clip: Motion, name: str, labels: Iterable[Label], rng: Generator) -> Motion:
    """Give a clip these labels, the source class `name`, and a random synthetic subject."""
    labels = (*labels, Label(name, 0, clip.duration_s, role="source_class"))
    return replace(clip, labels=labels, subject=f"drawn/{rng.integers(_SYNTHETIC_SUBJECTS)}")


def random_figure(rng: Generator) -> Floats:
    """The corners of a figure about 2 across, near the chest's plane: an arc, or a few strokes."""
    if rng.random() < 0.4:
        angles = rng.uniform(0, 2 * np.pi) + np.arange(rng.integers(5, 12)) * np.pi / 4
    else:
        angles = rng.uniform(1.5, 2 * np.pi - 1.5, rng.integers(2, 6)).cumsum()
    flat = np.column_stack([np.cos(angles), np.sin(angles), 0 * angles])
    flat[:, 0] *= rng.choice([-1, 1])
    return np.asarray(flat @ Rotation.from_rotvec(rng.normal(0, 0.45, 3)).as_matrix())


def traced_figure(corners: Floats, mover: Mover, rng: Generator) -> Motion:
    """Synthesise someone tracing a figure in the air, at a random size and pace."""
    places = rng.uniform(0.12, 0.28) * (corners + rng.normal(0, 0.1, corners.shape))
    places += rng.uniform((-0.08, -0.12, 0.25), (0.18, 0.18, 0.4))
    path, stroke_s = Trajectory(_HANGING_HAND_M), rng.uniform(0.2, 0.4)
    path.go(places[0], rng.uniform(0.35, 0.7), (0.05, 0, 0.1))
    for place, length in zip(places[1:], norms(np.diff(corners, axis=0))[:, 0], strict=True):
        # The short strokes of an arc overlap, so that the hand does not stop between them.
        flow_s = stroke_s * 0.7 if length < 1 else 0
        path.go(place, stroke_s * length**0.5 + flow_s / 2, then_s=-flow_s)
    path.time_s += flow_s
    path.go(_HANGING_HAND_M, rng.uniform(0.4, 0.7))
    times_s, right = path.sampled()
    left = right if mover == "hands" else np.broadcast_to(_HANGING_HAND_M, right.shape)
    return Motion(times_s, following(mover, left, right, rng))


def _drawn_clip(name: str, way: Way, rng: Generator) -> Motion:
    """Synthesise one clip: from rest to the stroke's start, the stroke or strokes, and back."""
    start, end, seconds = _random_stroke(way, rng)
    bulge = rng.random(3) * way.bulge
    by_hand = way.mover in ("hand", "hands")
    rest = rng.uniform(*np.transpose(way.hands_rest)) if by_hand else np.zeros(3)
    swing = rng.random(3) * (0.15, 0, 0.25) if by_hand else 0
    comes_back = name not in STROKES or RULES[STROKES[name]].comes_back
    is_ready = not comes_back or (by_hand and rng.random() < _ALREADY_UP_SHARE)
    path = Trajectory(start if is_ready else rest)
    # Many people do not stop between raising a hand and the stroke.
    raise_s = rng.uniform(0.25, 0.75)
    flows = by_hand and not is_ready and rng.random() < _FLOWING_SHARE
    overlap_s = rng.uniform(0.2, 0.6) * min(raise_s, seconds)
    path.go(start, raise_s, swing, -overlap_s if flows else rng.uniform(-0.05, 0.5))

    labels: list[Label] = []
    start_s = path.time_s
    if way.stay_s is None:
        unevenness = 0.07 if name in DEFINITIONS else rng.uniform(0.05, 0.5)
        for place in [end, start] * round(rng.uniform(0.8, 3) / seconds / 2 + 0.5):
            jitter = rng.normal(0, unevenness / 2, 3) * norms(end - start)
            path.go(place + jitter, seconds * np.exp(rng.normal(0, unevenness)), bulge)
            if name not in DEFINITIONS:  # It comes back on the other side, and so goes round.
                bulge = -bulge
        labels.append(Label(name, start_s, path.time_s))
    elif name not in STROKES:
        arrives_s = path.go(end, seconds, bulge, rng.uniform(*way.stay_s))
        labels.append(Label(name, arrives_s - 0.3 * seconds, path.time_s))
    else:
        for remaining in reversed(range(3 if comes_back and rng.random() < _REPEATED_SHARE else 1)):
            start_s = path.time_s
            peak_s = path.go(end, seconds, bulge, rng.uniform(*way.stay_s)) - 0.1 * seconds
            labels.append(Label(name, start_s, path.time_s))
            labels.append(Label(name, start_s, peak_s, role="to_peak"))
            if way.mover == "hips" and comes_back:
                path.go(start, seconds, 0, 0.05)
            elif comes_back and (remaining or rng.random() < 0.4):
                leaves_s = path.time_s
                back_s = path.go(start, seconds * rng.uniform(1, 2), bulge, rng.uniform(0.05, 0.6))
                if name in SWIPES:
                    labels.append(Label(opposite(name), leaves_s, back_s, role="doubt"))
    if comes_back:
        path.go(rest, rng.uniform(0.35, 0.8), swing)

    times_s, right = path.sampled()
    guards = by_hand and way.toward[2] > 0 and rng.random() < _GUARD_SHARE
    left = np.broadcast_to(start if guards else rest, right.shape)
    if way.mover in ("hands", "hips"):
        left = right
    elif way.mover == "feet":
        is_lefts_turn = ((times_s - start_s) // (2 * seconds) % 2 == 1)[:, None]
        left, right = np.where(is_lefts_turn, right, rest), np.where(is_lefts_turn, rest, right)
    return Motion(times_s, following(way.mover, left, right, rng), tuple(labels))


def _random_stroke(way: Way, rng: Generator) -> tuple[Floats, Floats, float]:
    """Choose a stroke's start, end and duration. A longer one tends to take longer."""
    while True:
        size, pace = rng.random(2)
        length_m = way.length_m[0] * (way.length_m[1] / way.length_m[0]) ** size
        seconds = way.seconds[0] * (way.seconds[1] / way.seconds[0]) ** (0.35 * size + 0.65 * pace)
        least, most = np.transpose(way.start)
        starts = rng.uniform(least, most, (300, 3))
        strays = rng.normal(0, np.radians(way.within_deg) / 2, starts.shape)
        ends = starts + length_m * unit(unit(np.array(way.toward)) + strays)
        fits = allows(way, starts, ends)
        if way.mover in ("hand", "hands"):
            reaches_m = norms(np.array([starts, ends]))[..., 0]
            fits &= ((reaches_m > 0.14) & (reaches_m < _ARM_LENGTH_M + 0.02)).all(axis=0)
        if fits.any():
            return starts[fits.argmax()], ends[fits.argmax()], seconds


def following(mover: Mover, left: Floats, right: Floats, rng: Generator) -> Floats:
    """The joints of a body whose left and right limbs follow these paths `(frames, 3)`."""
    bones, hips = np.tile(REST, (len(right), 1, 1)), np.zeros_like(right)
    limb = {"hands": "hand", "feet": "foot"}.get(mover, mover)
    moved_m = norms(right - _HANGING_HAND_M if limb == "hand" else right)
    if limb == "hips":
        hips, moved_m = right * TO_BODY_AXES, np.maximum(-right[:, 1:2], 0)
        left = right = -right.clip(max=(np.inf, 0, np.inf))
    elbow_hint, knee_hint = (rng.uniform(0.1, 1.5), -1, rng.uniform(-0.5, 0.3)), (0.15, 0.3, 1)
    for side, path, outward in (("left", left, -1), ("right", right, 1)):
        names = ("upper_arm", "forearm") if limb == "hand" else ("thigh", "shin")
        pair = [BONE[f"{name}_{side}"] for name in names]
        if limb == "hand":
            directions = limb_bones(path, LENGTHS_M[pair], elbow_hint)
        else:
            directions = limb_bones(path - (0, _LEG_LENGTH_M, 0), LENGTHS_M[pair], knee_hint)
        bones[:, pair] = directions * TO_BODY_AXES * (outward, 1, 1)
    slope = rng.uniform(*_TRUNK_SLOPES_PER_METRE_MOVED[limb])
    bones[:, [BONE["torso"], BONE["neck"]], 2] = -slope * moved_m
    if mover == "hand":  # The shoulder follows its hand, ahead and across.
        bones[:, BONE["shoulders"], 2] = rng.uniform(0, 0.8) * (right[:, 0] - right[:, 2] + 0.1)
    return np.asarray(standard_joints(unit(bones)) + hips[:, None] + _POSITION_FROM_SENSOR_M)


def limb_bones(ends: Floats, lengths_m: Floats, hint: ArrayLike) -> Floats:
    """The directions `(frames, 2, 3)` of a limb's two bones, with its joint toward the `hint`."""
    upper_m, lower_m = lengths_m
    line, reach_m = unit(ends), norms(ends).clip(0.12, upper_m + lower_m - 0.002)
    along_m = (reach_m**2 + upper_m**2 - lower_m**2) / (2 * reach_m)
    aside = unit(np.asarray(hint) - (line @ np.asarray(hint))[:, None] * line)
    joint = along_m * line + np.sqrt(upper_m**2 - along_m**2) * aside
    return unit(np.stack([joint, reach_m * line - joint], axis=1))
