"""Make long, varied training streams out of a few takes."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

import numpy as np

from kinesic.models.takes import transforms
from kinesic.models.takes.joining import join, pose_change_m
from kinesic.models.takes.spans import actions_in, excursions
from kinesic.models.tracking.pose import RATE_HZ
from kinesic.models.training.augment.variation import Variation
from kinesic.models.training.settings import TrainingSettings
from kinesic.sensors.frames import IGNORED
from kinesic.sensors.motion import Motion

_STREAM_S = 25.0
_MOST_BACKGROUND_COPIES = 12
_SEATED_SHARE = 0.2
_GLITCHY_SHARE = 0.25
_FROZEN_POSES = 400
_LONGEST_CLIP_S = 6.0
_SURROUNDINGS_S = 0.8


class Augmentation:
    """Each performance differs in pace, build, manner and side; each stream in view and noise."""

    def __init__(self, takes: Sequence[Motion], settings: TrainingSettings) -> None:
        self._recordings = [take for take in takes if _is_recording(take)]
        self._clips = [take for take in takes if not _is_recording(take)]
        self._clips += [clip for take in self._recordings for clip in _cut_into_clips(take)]
        self._background = [clip for clip in self._clips if not clip.labels]
        self._settings = settings
        self._rng = np.random.default_rng(settings.seed)
        self._variation = Variation(self._clips, settings, self._rng)
        self._on_legs = _labels_that_need_legs(self._clips)

    def streams(self) -> list[Motion]:
        by_subject: dict[str, list[Motion]] = defaultdict(list)
        takes = [*self._recordings, *self._clips]
        for take, copies in zip(takes, self._copies(), strict=True):
            by_subject[take.subject] += [take] * int(copies + self._rng.random())
        batches = [batch for own in by_subject.values() for batch in self._batches(own)]
        return [self._filmed(stream) for stream in (*map(self._joined, batches), *self._frozen())]

    def _frozen(self) -> Iterator[Motion]:
        """Poses from the middle of movements, held still: hands together are not yet a clap."""
        moving = [clip for clip in self._clips if not _is_held(clip, self._settings.held)]
        for index in self._rng.integers(len(moving), size=_FROZEN_POSES if moving else 0):
            clip = moving[index]
            pose = clip.joints[self._rng.integers(len(clip.joints))]
            times_s = np.arange(RATE_HZ + 1) / RATE_HZ
            yield Motion(times_s, np.repeat(pose[None], len(times_s), axis=0), (), clip.subject)

    def _copies(self) -> list[float]:
        """Of each recording and each clip, so that every label gets its share from every source."""
        background_s = sum(take.duration_s for take in (*self._recordings, *self._background))
        wanted_s = 60 * self._settings.background_minutes
        of_background = min(wanted_s / max(background_s, 1), _MOST_BACKGROUND_COPIES)
        counts = Counter((a.name, _source(clip)) for clip in self._clips for a in actions_in(clip))
        sources = Counter(name for name, _ in counts)
        return [of_background] * len(self._recordings) + [
            max(
                (
                    self._settings.performances / sources[a.name] / counts[a.name, _source(clip)]
                    for a in actions_in(clip)
                ),
                default=of_background,
            )
            for clip in self._clips
        ]

    def _batches(self, takes: list[Motion]) -> Iterator[list[Motion]]:
        batch: list[Motion] = []
        for index in self._rng.permutation(len(takes)):
            batch.append(takes[index])
            if sum(take.duration_s + 1 for take in batch) > _STREAM_S:
                yield batch
                batch = []
        if batch:
            yield batch

    def _joined(self, takes: list[Motion]) -> Motion:
        rng = self._rng
        clips: list[Motion] = []
        pauses_s: list[float] = []
        for take in takes:
            for index, clip in enumerate(
                self._variation.performances(take, whole=_is_recording(take))
            ):
                pause_s = float(rng.choice([0.2, 0.8, 1.5, 4], p=[0.3, 0.35, 0.3, 0.05]))
                pause_s = 0.0 if index else pause_s * rng.uniform(0.6, 1.4)
                if clips:
                    pause_s = max(pause_s, pose_change_m(clips[-1], clip) / 2)
                clips.append(clip)
                pauses_s.append(pause_s)
        return join(clips, [*pauses_s, 1.0])

    def _filmed(self, stream: Motion) -> Motion:
        rng = self._rng
        if rng.random() < _SEATED_SHARE:
            labels = tuple(
                replace(label, name=IGNORED) if label.name in self._on_legs else label
                for label in stream.labels
            )
            stream = replace(stream, labels=labels)
            jitter_m = float(rng.choice([0.003, 0.02, 0.05]))
            hidden = rng.random() < 0.3
            stream = (
                transforms.legless(stream) if hidden else transforms.seated(stream, rng, jitter_m)
            )
        if rng.random() < _GLITCHY_SHARE:
            stream = transforms.glitching(stream, rng, rng.uniform(0, 0.1))
        return transforms.noisy(stream, rng, rng.uniform(0, 0.005))


def _is_held(clip: Motion, held: Collection[str]) -> bool:
    return any(label.name in held for label in clip.labels)


def _source(take: Motion) -> str:
    """The data set, where a subject is named `data set/person`."""
    return take.subject.rpartition("/")[0]


def _is_recording(take: Motion) -> bool:
    return take.duration_s > _LONGEST_CLIP_S and (len(take.labels) != 1 or take.label == IGNORED)


def _cut_into_clips(recording: Motion) -> Iterator[Motion]:
    """Each action with a little of what surrounds it, short of the next one."""
    for action in actions_in(recording):
        others = [label for label in recording.labels if label is not action]
        before_s = [min(x.end_s, action.start_s) for x in others if x.start_s < action.start_s]
        after_s = [max(x.start_s, action.end_s) for x in others if x.end_s > action.end_s]
        start_s = max([action.start_s - _SURROUNDINGS_S, *before_s])
        end_s = min([action.end_s + _SURROUNDINGS_S, *after_s])
        clip = replace(recording, labels=(action,)).cut(start_s, end_s)
        if len(clip.times_s) > 2:
            yield clip


def _labels_that_need_legs(takes: Sequence[Motion]) -> Collection[str]:
    reaches: dict[str, list[tuple[float, float]]] = defaultdict(list)
    for take in takes:
        for label in actions_in(take):
            if len(reaches[label.name]) < 30 and len(take.clip_of(label).times_s) > 1:
                reaches[label.name].append(excursions(take.clip_of(label)))
    medians = {name: np.median(pairs, axis=0) for name, pairs in reaches.items() if pairs}
    return {name for name, (upper, lower) in medians.items() if lower > max(0.12, 0.55 * upper)}
