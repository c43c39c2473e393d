"""The sets of clips that can be evaluated on."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from kinesic.models.evaluation.splits import names_people, numbered
from kinesic.models.takes.folder import read_folder
from kinesic.models.takes.public_sets import g3d_clips, utkinect_clips
from kinesic.models.takes.spans import with_spans
from kinesic.sensors.datasets import florence, msr_action3d, utd_mhad
from kinesic.sensors.errors import KinesicError
from kinesic.sensors.frames import IGNORED
from kinesic.sensors.motion import Motion
from kinesic.sensors.parsing.raw import ReadOptions


@dataclass(frozen=True, eq=False)
class ClipSet:
    """With `subsets` of labels, each is a problem of its own, and the accuracy is their mean."""

    clips: list[Motion]
    subsets: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    either_side: bool = True
    notes: tuple[str, ...] = ()


def users_folder(root: Path, options: ReadOptions) -> ClipSet:
    folder = read_folder(root, options)
    clips = folder.clips + [
        recording.clip_of(label)
        for recording in map(with_spans, folder.recordings)
        for label in recording.labels
        if label.name != IGNORED
    ]
    clips = [clip for clip in clips if len(clip.times_s) > 1]
    if len({clip.label for clip in clips}) < 2:
        raise KinesicError(f"{root} needs takes of at least two labels")
    if not names_people(clips, least=2):
        clips = numbered(clips)
        folder.notes.append(
            "The recordings do not name two or more subjects, so takes are split by their order: "
            "the result says nothing about other people."
        )
    return ClipSet(clips, either_side=False, notes=tuple(folder.notes))


CLIP_SETS: dict[str, Callable[[Path], ClipSet]] = {
    "msr-action3d": lambda data: ClipSet(msr_action3d.load(data), msr_action3d.SUBSETS),
    "utkinect": lambda data: ClipSet(utkinect_clips(data)),
    "florence3d": lambda data: ClipSet(florence.load(data)),
    "utd-mhad": lambda data: ClipSet(utd_mhad.load(data)),
    "g3d": lambda data: ClipSet(
        g3d_clips(data),
        notes=("This copy of G3D is lossy: scores are not comparable with published ones.",),
    ),
}
