"""Make long, varied training streams out of a few takes."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

import numpy as np

from kinesic.models.features.skeleton import hip_centre, norms
from kinesic.models.training import augment
from kinesic.models.training.joining import join
from kinesic.models.training.settings import TrainingSettings
from kinesic.models.training.takes import IGNORED, excursions
from kinesic.sensors.arrays import Floats
from kinesic.sensors.frames import Label
from kinesic.sensors.motion import Motion

_STREAM_S = 25.0
_MOST_BACKGROUND_COPIES = 6
_SEATED_SHARE = 0.2
_REPEATED_SHARE = 0.2


def actions_in(take: Motion) -> list[Label]:
    return [label for label in take.labels if label.name != IGNORED]


class Rehearsal:
    """Each performance differs in pace, build, manner and side; each stream in view and noise."""

    def __init__(self, takes: Sequence[Motion], settings: TrainingSettings) -> None:
        self._takes = takes
        self._settings = settings
        self._rng = np.random.default_rng(settings.seed)
        self._counts = Counter(label.name for take in takes for label in actions_in(take))
        self._on_legs = _labels_that_need_legs(takes)

    def streams(self) -> list[Motion]:
        by_subject: dict[str, list[Motion]] = defaultdict(list)
        for take, copies in zip(self._takes, self._copies(), strict=True):
            by_subject[take.subject] += [take] * copies
        return [
            self._filmed(self._joined(batch))
            for takes in by_subject.values()
            for batch in self._batches(takes)
        ]

    def _copies(self) -> list[int]:
        """Enough of each take that every label, and the background, gets its share."""
        background_s = sum(take.duration_s for take in self._takes if not actions_in(take))
        of_background = self._settings.background_minutes * 60 / max(background_s, 1)
        wanted = [
            max(
                (self._settings.performances / self._counts[a.name] for a in actions_in(take)),
                default=min(of_background, _MOST_BACKGROUND_COPIES),
            )
            for take in self._takes
        ]
        return [int(count + self._rng.random()) for count in wanted]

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
            for index, clip in enumerate(self._performances(take)):
                pause_s = float(rng.choice([0.2, 0.8, 1.5, 4], p=[0.3, 0.35, 0.3, 0.05]))
                pause_s = 0.0 if index else pause_s * rng.uniform(0.6, 1.4)
                if clips:
                    pause_s = max(pause_s, _change(clips[-1], clip).max() / 2)
                clips.append(clip)
                pauses_s.append(pause_s)
        return join(clips, [*pauses_s, 1.0])

    def _performances(self, take: Motion) -> list[Motion]:
        """The take done once or, sometimes, again and again with no pause."""
        rng, actions = self._rng, actions_in(take)
        if len(take.labels) == len(actions) == 1 and rng.random() < _REPEATED_SHARE:
            action = take.clip_of(actions[0])
            if len(action.times_s) > 3 and _change(action, action).max() < 0.3:
                action = self._styled(action)
                return [self._paced(action) for _ in range(rng.integers(2, 4))]
        return [self._paced(self._styled(take))]

    def _styled(self, take: Motion) -> Motion:
        rng = self._rng
        if rng.random() < 0.5:
            take = augment.other_way_round(take, self._counts, self._settings.either_side)
        take = augment.exaggerated(take, rng.uniform(0.85, 1.12))
        return augment.restyled(take, rng, spread_deg=7)

    def _paced(self, take: Motion) -> Motion:
        speed = float(np.exp(self._rng.uniform(-0.35, 0.4)))
        return augment.at_speed(augment.unevenly_paced(take, self._rng, 0.2), speed)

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
            stream = augment.legless(stream) if hidden else augment.seated(stream, rng, jitter_m)
        return augment.noisy(stream, rng, rng.uniform(0, 0.005))


def _change(before: Motion, after: Motion) -> Floats:
    """How far each joint must move, around the hips, from the end of one take to the next."""
    last, first = before.joints[-1], after.joints[0]
    return np.nan_to_num(norms(first - hip_centre(first) - last + hip_centre(last)))


def _labels_that_need_legs(takes: Sequence[Motion]) -> Collection[str]:
    reaches: dict[str, list[tuple[float, float]]] = defaultdict(list)
    for take in takes:
        for label in actions_in(take):
            if len(reaches[label.name]) < 30 and len(take.clip_of(label).times_s) > 1:
                reaches[label.name].append(excursions(take.clip_of(label)))
    medians = {name: np.median(pairs, axis=0) for name, pairs in reaches.items() if pairs}
    return {name for name, (upper, lower) in medians.items() if lower > max(0.12, 0.55 * upper)}
