"""Make long, varied training streams out of a few takes."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from kinesic.models.takes import transforms
from kinesic.models.takes.joining import join, pose_change_m
from kinesic.models.takes.spans import actions_in
from kinesic.models.tracking.pose import RATE_HZ
from kinesic.models.training.settings import TrainingSettings
from kinesic.models.training.variation import Variation
from kinesic.sensors.frames import IGNORED, Label
from kinesic.sensors.motion import Motion
from kinesic.sensors.progress import Progress, reporting, silent

_STREAM_LENGTH_S = 25.0
_MOST_BACKGROUND_COPIES = 12
_CHANCE_OF_LOST_LEGS = 0.2
_CHANCE_OF_GLITCHES = 0.25
_LONGEST_CLIP_S = 6.0
_CLIP_MARGIN_S = 0.8


class Augmentation:
    """Makes varied training streams from takes.

    Each performance differs in pace, build, manner and side. Each stream differs in its tracking
    faults and noise.
    """

    def __init__(self, takes: Sequence[Motion], settings: TrainingSettings) -> None:
        takes = [transforms.levelled(take) for take in takes]
        self._recordings = [take for take in takes if _is_recording(take)]
        self._clips = [take for take in takes if not _is_recording(take)]
        self._clips += [clip for take in self._recordings for clip in _cut_into_clips(take)]
        self._background = [clip for clip in self._clips if not actions_in(clip)]
        self._settings = settings
        self._rng = np.random.default_rng(0)
        self._variation = Variation(self._clips, settings, self._rng)

    def streams(self, progress: Progress = silent) -> Iterator[Motion]:
        """Yield the streams in a random order, so that any first few are a fair sample.

        The frozen poses come last.
        """
        by_subject: dict[str, list[Motion]] = defaultdict(list)
        takes = [*self._recordings, *self._clips]
        for take, copies in zip(takes, self._copy_counts(), strict=True):
            by_subject[take.subject] += [take] * int(copies + self._rng.random())
        batches = [batch for group in by_subject.values() for batch in self._stream_batches(group)]
        for index in reporting(self._rng.permutation(len(batches)), "Varying the takes", progress):
            yield self._with_sensor_faults(self._varied_and_joined(batches[index]))
        yield from map(self._with_sensor_faults, self._frozen_poses())

    def _frozen_poses(self) -> Iterator[Motion]:
        """Yield poses from the middle of movements, held still, as background.

        They teach, for example, that hands held together are not yet a clap.
        """
        held = self._settings.held
        moving = [clip for clip in self._clips if not any(x.name in held for x in clip.labels)]
        count = self._settings.frozen_poses if moving else 0
        for index in self._rng.integers(len(moving), size=count):
            clip = moving[index]
            pose = clip.joints[self._rng.integers(len(clip.joints))]
            times_s = np.arange(RATE_HZ + 1) / RATE_HZ
            yield Motion(times_s, np.repeat(pose[None], len(times_s), axis=0), (), clip.subject)

    def _copy_counts(self) -> list[float]:
        """How many copies to make of each recording and each clip.

        Every label gets its share of performances from every source.
        """
        seconds: dict[str, float] = defaultdict(float)
        for take in (*self._recordings, *self._background):
            seconds[_background_class(take)] += take.duration_s
        # A class's share of the background grows only with the root of its length.
        roots = sum(class_s**0.5 for class_s in seconds.values())
        background_s = 60 * self._settings.background_minutes
        of_background = {
            name: min(background_s / roots / class_s**0.5, _MOST_BACKGROUND_COPIES)
            for name, class_s in seconds.items()
        }
        counts = Counter((a.name, _source(clip)) for clip in self._clips for a in actions_in(clip))
        sources = Counter(name for name, _ in counts)
        copies_per_clip = {
            key: self._settings.performances / sources[key[0]] / count
            for key, count in counts.items()
        }
        copies = [of_background[_background_class(take)] for take in self._recordings]
        for clip in self._clips:
            if actions := actions_in(clip):
                source = _source(clip)
                copies.append(max(copies_per_clip[action.name, source] for action in actions))
            else:
                copies.append(of_background[_background_class(clip)])
        return copies

    def _stream_batches(self, takes: list[Motion]) -> Iterator[list[Motion]]:
        batch: list[Motion] = []
        for index in self._rng.permutation(len(takes)):
            batch.append(takes[index])
            if sum(take.duration_s + 1 for take in batch) > _STREAM_LENGTH_S:
                yield batch
                batch = []
        if batch:
            yield batch

    def _varied_and_joined(self, takes: list[Motion]) -> Motion:
        rng = self._rng
        clips: list[Motion] = []
        pauses_s: list[float] = []
        for take in takes:
            for index, clip in enumerate(self._variation.random_copies(take, _is_recording(take))):
                pause_s = float(rng.choice([0.2, 0.8, 1.5, 4], p=[0.3, 0.35, 0.3, 0.05]))
                pause_s = 0.0 if index else pause_s * rng.uniform(0.6, 1.4)
                if clips:
                    pause_s = max(pause_s, pose_change_m(clips[-1], clip) / 2)
                clips.append(clip)
                pauses_s.append(pause_s)
        return join(clips, [*pauses_s, 1.0])

    def _with_sensor_faults(self, stream: Motion) -> Motion:
        """The stream with noise and, sometimes, lost legs or glitches."""
        rng = self._rng
        chance = rng.random()
        if chance < _CHANCE_OF_LOST_LEGS:
            names = self._variation.on_legs
            on_legs = [x for x in actions_in(stream) if x.name in names]
            others = [x for x in stream.labels if x not in on_legs]
            doubts = [Label(n, x.start_s, x.end_s, role="doubt") for x in on_legs for n in names]
            stream = replace(stream, labels=(*others, *doubts))
            if chance < 0.25 * _CHANCE_OF_LOST_LEGS:
                stream = transforms.legless(stream)
            elif chance < 0.5 * _CHANCE_OF_LOST_LEGS:
                stream = transforms.flailing(stream, rng, rng.uniform(4, 25))
            else:
                stream = transforms.seated(stream, rng, float(rng.choice([0.003, 0.02, 0.05])))
        if rng.random() < _CHANCE_OF_GLITCHES:
            stream = transforms.glitching(stream, rng, rng.uniform(0, 0.1))
        return transforms.noisy(stream, rng, rng.uniform(0, 0.005))


def _source(take: Motion) -> str:
    """The name of a take's data set, from a subject of the form `data set/person`."""
    return take.subject.rpartition("/")[0]


def _background_class(take: Motion) -> str:
    return next((x.name for x in take.labels if x.role == "source_class"), _source(take))


def _is_recording(take: Motion) -> bool:
    """Whether a take is a long, continuous recording, and not a clip of one movement."""
    if any(label.role == "source_class" for label in take.labels):
        return False
    return take.duration_s > _LONGEST_CLIP_S and (len(take.labels) != 1 or take.label == IGNORED)


def _cut_into_clips(recording: Motion) -> Iterator[Motion]:
    clips = (recording.around(action, _CLIP_MARGIN_S) for action in actions_in(recording))
    return (clip for clip in clips if len(clip.times_s) > 2)
