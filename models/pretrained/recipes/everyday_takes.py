"""The public data sets as clips with `everyday`'s labels: to learn from, and to be scored on."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np
from scipy.ndimage import find_objects
from scipy.ndimage import label as number_runs

from kinesic.models.events.strokes import wrists
from kinesic.models.pretrained.recipes.classes import (
    EITHER_SWIPE,
    ORDINARY,
    SLIDES,
    Meaning,
    meaning,
)
from kinesic.models.pretrained.recipes.clip_labels import action_labels, paged
from kinesic.models.pretrained.recipes.definitions import SWIPES
from kinesic.models.pretrained.recipes.matching import labels_met
from kinesic.models.takes.joining import join
from kinesic.models.takes.public_sets import (
    CONTINUOUS_SETS,
    as_published,
    as_takes,
)
from kinesic.models.takes.reading import unbroken_pieces
from kinesic.models.takes.spans import hop_times, standard_poses, true_actions
from kinesic.models.takes.transforms import at_speed, backwards, noisy, opposite
from kinesic.models.tracking.skeleton import hip_centre, norms
from kinesic.sensors.arrays import Bools, Floats
from kinesic.sensors.frames import IGNORED, Label
from kinesic.sensors.motion import Motion

_STILL_BEFORE_CLIP_S, _CLIP_MARGIN_S = 0.2, 0.5
# These data sets' labels leave out the raising and lowering of the arm, so keep more around them.
_LONG_MARGINS_S = {"slideshow": 1.3, "imu-arm": 1.3}
_SHARE_OF_CLIPS_THAT_EXCUSE, _CLIPS_TO_TRY = 0.5, 30
_LEAST_CLIPS_THAT_EXCUSE = 5
_LONGEST_CLIP_S = 12.0
_DOUBT_MARGIN_S = 0.3
_SHORTEST_WALK_M = 1.0
_RAISED_HAND_ABOVE_SHOULDER_M, _SHORTEST_RAISED_HAND_S = 0.2, 0.6
_CLASSES_WITH_REPEATS = {"boxing", "left_right_left_combo", "right_left_right_combo"}
_CLASSES_WITH_REPEATS |= {"jump", "forward_jump", "crouching"}
# These show too little of their action to learn it from: the hands only come up, or clap once.
_UNCLEAR_CLASSES = ("florence3d", "wave"), ("florence3d", "clap"), ("msr-action3d", "hand_clap")
# These sets have no clock, and are too quick at 30 frames a second: GTU's people would squat five
# times in three seconds, and UTD-MHAD's clips last 0.63 as long as its videos of them.
_SPEED_CORRECTIONS = {"gtu": 0.45, "utd-mhad": 0.75}
_UNDOCUMENTED_CLASS = ("cad60", "random")


@cache
def published_clips(data: Path, source: str) -> list[Motion]:
    """Every labelled performance as a clip of its own, under its authors' name for it."""
    if source not in CONTINUOUS_SETS:
        return [
            replace(clip, labels=clip.labels or (Label("", 0, clip.duration_s),))
            for clip in as_published(data, source)
        ]
    margin_s = _LONG_MARGINS_S.get(source, _CLIP_MARGIN_S)
    clips = (m.around(label, margin_s) for m in as_takes(data, source) for label in m.labels)
    return [clip for clip in clips if len(clip.times_s) > 1 and clip.label != IGNORED]


@cache
def meanings(data: Path, source: str) -> dict[str, Meaning]:
    """What each class of a data set means, with the labels whose definitions it meets excused.

    Such a class is no evidence against the label. Ordinary movement is never excused in this way.
    """
    clips, found = published_clips(data, source), {}
    for name in sorted({clip.label for clip in clips}):
        label, excused = meaning(source, name)
        if not label and source not in ORDINARY:
            tried = [clip for clip in clips if clip.label == name]
            tried = tried[:: len(tried) // _CLIPS_TO_TRY + 1]
            met = Counter(other for clip in tried for other in labels_met(clip))
            least = max(_SHARE_OF_CLIPS_THAT_EXCUSE * len(tried), _LEAST_CLIPS_THAT_EXCUSE)
            often = (other for other, count in met.items() if count >= least)
            excused = tuple(sorted({*excused, *often}))
        found[name] = Meaning(label, excused)
    return found


def scoring_clips(data: Path, source: str) -> list[Motion]:
    """A data set's clips for scoring, each labelled as a whole.

    Each clip's first and last poses are held for a second. `slideshow`'s recordings stay whole,
    with a label for each swipe.
    """
    if source == SLIDES:
        return [
            replace(m, labels=tuple(x for x in m.labels if x.name in (*SWIPES, IGNORED)))
            for m in as_published(data, source)
        ]
    rng, clips = np.random.default_rng(0), []
    for clip in published_clips(data, source):
        held = noisy(join([clip], [1, 1]), rng, 0.002)
        label, excused = meanings(data, source)[clip.label]
        labels = [Label(name, 0, held.duration_s, role="doubt") for name in excused]
        truth = [Label(label, 0, held.duration_s)] if label else []
        clips.append(replace(held, labels=(*truth, *labels), name=f"{clip.label}: {clip.name}"))
    return clips


@cache
def training_clips(data: Path, source: str) -> list[Motion]:
    """A data set's clips for training: unbroken, and labelled with bounds, peaks and doubts."""
    clips, recorded = [], published_clips(data, source)
    # Nearly all of these swipes go inward. Played backwards, they go outward.
    swipes = [backwards(clip) for clip in recorded if source == SLIDES and clip.label in SWIPES]
    outward = [replace(x, labels=(replace(x.labels[0], name=opposite(x.label)),)) for x in swipes]
    for published in recorded + outward[::2]:
        if (source, published.label) == _UNDOCUMENTED_CLASS:
            continue
        published = at_speed(published, _SPEED_CORRECTIONS.get(source, 1))
        pieces = unbroken_pieces(replace(published, labels=()))
        for piece in (short for long in pieces for short in _split_if_long(long)):
            whole = piece.duration_s > 0.7 * min(published.duration_s, _LONGEST_CLIP_S / 2)
            clips.append(_labelled(piece, data, source, published.label, whole))
    rng = np.random.default_rng(0)
    strokes = ((clip, x) for clip in clips for x in clip.labels if x.role == "to_peak")
    sweeps = [(clip, x) for clip, x in strokes if x.name in SWIPES and x.end_s - x.start_s > 0.15]
    return clips + [paged(clip, swipe, rng) for clip, swipe in sweeps[::3]]


def _split_if_long(motion: Motion) -> Iterator[Motion]:
    parts = int(motion.duration_s / _LONGEST_CLIP_S) + 1
    for frames in np.array_split(np.arange(len(motion.times_s)), parts):
        yield replace(motion, times_s=motion.times_s[frames], joints=motion.joints[frames])


def _labelled(piece: Motion, data: Path, source: str, name: str, whole: bool) -> Motion:
    """Pad a piece of a clip of the class `name` with stillness, and give it its training labels.

    The action is looked for only if the piece is `whole`: nearly all of its clip, or long.
    """
    clip = replace(join([piece], [_STILL_BEFORE_CLIP_S, _CLIP_MARGIN_S]), name=piece.name)
    span = 0.0, clip.duration_s
    label, excused = meanings(data, source)[name]
    found: list[Label] = []
    if label and whole and (source, name) not in _UNCLEAR_CLASSES:
        repeated = name in _CLASSES_WITH_REPEATS and source != "kinder-gator"
        found = action_labels(clip, label, repeated)
    if label in ("wave", "clap", "walk"):  # Nobody waves in the stillness that was added.
        inside = _STILL_BEFORE_CLIP_S, _STILL_BEFORE_CLIP_S + piece.duration_s
        found = list(replace(clip, labels=tuple(found)).cut(*inside).labels)
    # The rules find the ends of these only roughly.
    if label in ("wave", "clap", "walk", "raise_hand", "sit_down"):
        found += [
            Label(x.name, x.start_s - _DOUBT_MARGIN_S, x.end_s + _DOUBT_MARGIN_S, role="doubt")
            for x in true_actions(found)
        ]
    if label and not found:
        excused += SWIPES if label == EITHER_SWIPE else (label,)
    labels = (
        *found,
        *(Label(doubtful, *span, role="doubt") for doubtful in excused),
        *_unlabelled_doubts(clip, label, source),
        Label(f"{source}/{name}", *span, role="source_class"),
    )
    return replace(clip, labels=labels).cut(*span)


def _unlabelled_doubts(clip: Motion, label: str | None, source: str) -> list[Label]:
    """Mark as doubtful the stretches of walking, or of a raised hand, that nobody labelled."""
    times_s = hop_times(clip)
    travel = hip_centre(clip.at(times_s + 0.5) - clip.at(times_s - 0.5))[:, [0, 2]]
    doubts = []
    if label != "walk":
        for run in _doubts_where("walk", times_s, norms(travel)[:, 0] > 0.35):
            first, last = hip_centre(clip.at(np.array([run.start_s - 0.5, run.end_s + 0.5])))
            if np.linalg.norm(last - first) > _SHORTEST_WALK_M:
                doubts.append(run)
    if label not in ("wave", "raise_hand") and source not in ORDINARY:
        is_raised = wrists(standard_poses(clip))[..., 1] > _RAISED_HAND_ABOVE_SHOULDER_M
        for run in _doubts_where("raise_hand", times_s, is_raised.sum(axis=1) == 1):
            if run.end_s - run.start_s > _SHORTEST_RAISED_HAND_S:
                doubts.append(run)
    return doubts


def _doubts_where(name: str, times_s: Floats, holds: Bools) -> list[Label]:
    """A doubt about the label `name` for each run of times at which `holds` is true."""
    runs = (times_s[run] for run in find_objects(number_runs(holds)[0]))
    return [Label(name, float(run[0]), float(run[-1]), role="doubt") for run in runs]
