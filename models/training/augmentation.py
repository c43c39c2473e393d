"""Make long, varied training streams out of a few takes."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

import numpy as np

from kinesic.models.takes import transforms
from kinesic.models.takes.joining import join, pose_change_m
from kinesic.models.takes.spans import Doubt, SourceClass, actions_in
from kinesic.models.tracking.pose import RATE_HZ
from kinesic.models.training.settings import TrainingSettings
from kinesic.models.training.variation import Variation
from kinesic.sensors.frames import IGNORED
from kinesic.sensors.motion import Motion

_STREAM_S = 25.0
_MOST_BACKGROUND_COPIES = 12
_LOST_LEGS_SHARE = 0.2
_GLITCHY_SHARE = 0.25
_LONGEST_CLIP_S = 6.0
_SURROUNDINGS_S = 0.8


class Augmentation:
    """Each performance differs in pace, build, manner and side; each stream in view and noise."""

    def __init__(self, takes: Sequence[Motion], settings: TrainingSettings) -> None:
        takes = [transforms.levelled(take) for take in takes]
        self._recordings = [take for take in takes if _is_recording(take)]
        self._clips = [take for take in takes if not _is_recording(take)]
        self._clips += [clip for take in self._recordings for clip in _cut_into_clips(take)]
        self._background = [clip for clip in self._clips if not actions_in(clip)]
        self._settings = settings
        self._rng = np.random.default_rng(settings.seed)
        self._variation = Variation(self._clips, settings, self._rng)

    def streams(self) -> Iterator[Motion]:
        """In a random order, so that any first few are a fair sample."""
        by_subject: dict[str, list[Motion]] = defaultdict(list)
        takes = [*self._recordings, *self._clips]
        for take, copies in zip(takes, self._copies(), strict=True):
            by_subject[take.subject] += [take] * int(copies + self._rng.random())
        batches = [batch for own in by_subject.values() for batch in self._batches(own)]
        for index in self._rng.permutation(len(batches)):
            yield self._filmed(self._joined(batches[index]))
        yield from map(self._filmed, self._frozen())

    def _frozen(self) -> Iterator[Motion]:
        """Poses from the middle of movements, held still: hands together are not yet a clap."""
        moving = [clip for clip in self._clips if not _is_held(clip, self._settings.held)]
        for index in self._rng.integers(
            len(moving), size=self._settings.frozen_poses if moving else 0
        ):
            clip = moving[index]
            pose = clip.joints[self._rng.integers(len(clip.joints))]
            times_s = np.arange(RATE_HZ + 1) / RATE_HZ
            yield Motion(times_s, np.repeat(pose[None], len(times_s), axis=0), (), clip.subject)

    def _copies(self) -> list[float]:
        """Of each recording and each clip, so that every label gets its share from every source."""
        seconds: dict[str, float] = defaultdict(float)
        for take in (*self._recordings, *self._background):
            seconds[_class(take)] += take.duration_s
        # A class's share of the background grows only with the root of its length.
        roots = sum(own_s**0.5 for own_s in seconds.values())
        of_background = {
            name: min(
                60 * self._settings.background_minutes / roots / own_s**0.5, _MOST_BACKGROUND_COPIES
            )
            for name, own_s in seconds.items()
        }
        counts = Counter((a.name, _source(clip)) for clip in self._clips for a in actions_in(clip))
        sources = Counter(name for name, _ in counts)
        each = {key: self._settings.performances / sources[key[0]] / n for key, n in counts.items()}
        return [of_background[_class(take)] for take in self._recordings] + [
            max(each[a.name, _source(clip)] for a in actions)
            if (actions := actions_in(clip))
            else of_background[_class(clip)]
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
        if (chance := rng.random()) < _LOST_LEGS_SHARE:
            names = self._variation.on_legs
            on_legs = [x for x in actions_in(stream) if x.name in names]
            doubts = (Doubt(name, x.start_s, x.end_s) for x in on_legs for name in names)
            stream = replace(
                stream, labels=(*(x for x in stream.labels if x not in on_legs), *doubts)
            )
            if chance < 0.25 * _LOST_LEGS_SHARE:
                stream = transforms.legless(stream)
            elif chance < 0.5 * _LOST_LEGS_SHARE:
                stream = transforms.flailing(stream, rng, rng.uniform(4, 25))
            else:
                stream = transforms.seated(stream, rng, float(rng.choice([0.003, 0.02, 0.05])))
        if rng.random() < _GLITCHY_SHARE:
            stream = transforms.glitching(stream, rng, rng.uniform(0, 0.1))
        return transforms.noisy(stream, rng, rng.uniform(0, 0.005))


def _is_held(clip: Motion, held: Collection[str]) -> bool:
    return any(label.name in held for label in clip.labels)


def _source(take: Motion) -> str:
    """The data set, where a subject is named `data set/person`."""
    return take.subject.rpartition("/")[0]


def _class(take: Motion) -> str:
    return next((x.name for x in take.labels if isinstance(x, SourceClass)), _source(take))


def _is_recording(take: Motion) -> bool:
    if any(isinstance(label, SourceClass) for label in take.labels):
        return False
    return take.duration_s > _LONGEST_CLIP_S and (len(take.labels) != 1 or take.label == IGNORED)


def _cut_into_clips(recording: Motion) -> Iterator[Motion]:
    clips = (recording.around(action, _SURROUNDINGS_S) for action in actions_in(recording))
    return (clip for clip in clips if len(clip.times_s) > 2)
