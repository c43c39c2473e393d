"""The sets of clips that can be evaluated on."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from kinesic.models.training.folder import read_folder
from kinesic.models.training.takes import IGNORED, with_spans
from kinesic.sensors.datasets import florence, g3d, msr_action3d, utd_mhad, utkinect
from kinesic.sensors.errors import KinesicError
from kinesic.sensors.importing.raw import ReadOptions
from kinesic.sensors.motion import Motion


@dataclass(frozen=True, eq=False)
class Benchmark:
    """With `subsets` of labels, each is a problem of its own, and the accuracy is their mean."""

    clips: list[Motion]
    subsets: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    either_side: bool = True
    notes: tuple[str, ...] = ()


def users_folder(root: Path, options: ReadOptions) -> Benchmark:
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
    subjects = {clip.subject for clip in clips}
    if "" in subjects or len(subjects) < 2:
        counts: Counter[str] = Counter()
        for index, clip in enumerate(clips):
            counts[clip.label] += 1
            clips[index] = replace(clip, subject=f"take {counts[clip.label]}")
        folder.notes.append(
            "The recordings do not name two or more subjects, so takes are split by their order: "
            "the result says nothing about other people."
        )
    return Benchmark(clips, either_side=False, notes=tuple(folder.notes))


BENCHMARKS: dict[str, Callable[[Path], Benchmark]] = {
    "msr-action3d": lambda data: Benchmark(msr_action3d.load(data), msr_action3d.SUBSETS),
    "utkinect": lambda data: Benchmark(utkinect.load_clips(data)),
    "florence3d": lambda data: Benchmark(florence.load(data)),
    "utd-mhad": lambda data: Benchmark(utd_mhad.load(data)),
    "g3d": lambda data: Benchmark(
        g3d.load_clips(data),
        notes=("This copy of G3D is lossy: scores are not comparable with published ones.",),
    ),
}
