"""The recipe for the movements that teaching knows beforehand."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from kinesic.models.model import Model
from kinesic.models.pretrained.everyday import SOURCES
from kinesic.models.pretrained.everyday_takes import published_clips
from kinesic.models.pretrained.left_out import QUIET, Fold
from kinesic.models.takes.spans import trimmed
from kinesic.models.training.augment.drawn_figures import drawn_figures
from kinesic.models.training.embedding_fitter import fit_movements
from kinesic.models.training.known_movements import KnownMovements
from kinesic.sensors.motion import Motion

# Their clips are long, and show no one movement from start to end.
_UNBOUNDED = (*QUIET, "cmu")
# Their clips have no idle ends.
_TRIMMED = ("florence3d", "g3d")
_STRETCH_S = 5.0
_LEAST_FRAMES = 6


def known_movements(data: Path, source: Model, fold: Fold) -> KnownMovements:
    """From the same data as the encoder of `source`, which is that of `fold`."""
    clips, idle = list(drawn_figures()), list[Motion]()
    for name in (name for name in SOURCES if name not in fold.sources):
        for clip in published_clips(data, name):
            if fold.leaves_out(data, clip) or len(clip.times_s) < _LEAST_FRAMES:
                continue
            if name in _UNBOUNDED:
                idle += _stretches(clip)
            else:
                clips.append(clip if name in _TRIMMED else trimmed(clip))
    return fit_movements(source, clips, idle)


def _stretches(clip: Motion) -> Iterator[Motion]:
    for start_s in np.arange(clip.times_s[0], clip.times_s[-1], _STRETCH_S).tolist():
        if len((stretch := clip.cut(start_s, start_s + _STRETCH_S)).times_s) >= _LEAST_FRAMES:
            yield stretch
