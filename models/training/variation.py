"""Vary a take as someone else might perform it: with another pace, build, manner or side."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from functools import cached_property

import numpy as np

from kinesic.models.takes import transforms
from kinesic.models.takes.joining import pose_change_m
from kinesic.models.takes.spans import actions_in, needs_legs
from kinesic.models.tracking.skeleton import SHOULDERS, norms
from kinesic.models.training.settings import TrainingSettings
from kinesic.sensors.motion import Motion


class Variation:
    """Varies takes in ways that suit any gesture. `clips` are all the training clips."""

    def __init__(
        self, clips: Sequence[Motion], settings: TrainingSettings, rng: np.random.Generator
    ) -> None:
        self._clips, self._settings, self._rng = clips, settings, rng
        self._names = {label.name for clip in clips for label in actions_in(clip)}
        self._sustained = {name for name, kind in settings.kinds.items() if kind == "sustained"}

    @cached_property
    def on_legs(self) -> Collection[str]:
        """The labels that cannot be seen without the legs."""
        by_label: dict[str, list[Motion]] = defaultdict(list)
        for take in self._clips:
            for label in actions_in(take):
                if len(by_label[label.name]) < 30:
                    clip = take.clip_of(label)
                    if len(clip.times_s) > 1:
                        by_label[label.name].append(clip)
        return [name for name, clips in by_label.items() if clips and needs_legs(clips)]

    def random_copies(self, take: Motion, is_long_recording: bool) -> list[Motion]:
        """One randomly varied copy of a take or, sometimes, two or three of its action in a row."""
        if is_long_recording:
            return [self._at_random_pace(self._in_random_style(take))]
        clip = self._in_random_style(self._maybe_lengthened(take))
        if (name := _only_action(clip)) and name not in self._sustained:
            action = clip.clip_of(actions_in(clip)[0])
            long_enough = len(action.times_s) > 3
            if self._chance(0.2) and long_enough and pose_change_m(action, action) < 0.3:
                return [self._at_random_pace(action) for _ in range(self._rng.integers(2, 4))]
        return [self._at_random_pace(clip)]

    def _chance(self, share: float) -> bool:
        return self._rng.random() < share

    def _maybe_lengthened(self, clip: Motion) -> Motion:
        """Sometimes prolong a sustained action, or pause a counted one at its furthest."""
        rng, name = self._rng, _only_action(clip)
        if name in self._sustained:
            if _is_on_the_spot(clip) and self._chance(0.5):
                return transforms.prolonged(clip, int(rng.integers(1, 3)), rng.uniform(0.15, 0.35))
        elif name and self._chance(0.2):
            return transforms.dwelling(clip, rng.uniform(0.1, 1.0))
        return clip

    def _in_random_style(self, take: Motion) -> Motion:
        rng, settings = self._rng, self._settings
        if self._chance(0.5):
            take = transforms.mirrored_if_valid(take, self._names, settings.either_side)
        spread = settings.manner_deg / 50
        take = transforms.exaggerated(take, rng.uniform(1 - spread, 1.12))
        take = transforms.with_scaled_swing(take, rng.uniform(1 - 2 * spread, 1 + spread))
        return transforms.restyled(take, rng, settings.manner_deg)

    def _at_random_pace(self, take: Motion) -> Motion:
        speed = float(np.exp(self._rng.uniform(*np.log(self._settings.speeds))))
        return transforms.at_speed(transforms.unevenly_paced(take, self._rng, 0.2), speed)


def _is_on_the_spot(clip: Motion) -> bool:
    moved = (clip.joints[-1] - clip.joints[0])[list(SHOULDERS)].mean(axis=0)
    return bool(norms(moved)[0] < 0.4)


def _only_action(clip: Motion) -> str | None:
    actions = actions_in(clip)
    return actions[0].name if len(actions) == 1 else None
