"""Vary a take as someone else might perform it: with another pace, build, manner or side."""

from collections.abc import Sequence

import numpy as np

from kinesic.models.takes import transforms
from kinesic.models.takes.joining import pose_change_m
from kinesic.models.takes.labels import actions_in
from kinesic.models.takes.strokes import SWIPES
from kinesic.models.tracking.sightings import anchor
from kinesic.models.tracking.skeleton import norms
from kinesic.models.training.augment.limbs import LimbMixer
from kinesic.models.training.augment.paging import paged
from kinesic.models.training.settings import TrainingSettings
from kinesic.sensors.motion import Motion


class Variation:
    """`clips` are all that is being trained on. Limbs are borrowed from among them."""

    def __init__(
        self, clips: Sequence[Motion], settings: TrainingSettings, rng: np.random.Generator
    ) -> None:
        self._names = {label.name for clip in clips for label in actions_in(clip)}
        self._sustained = {name for name, kind in settings.kinds.items() if kind == "sustained"}
        self._variety = variety = settings.variety
        self._mixer = LimbMixer(clips, variety.limbs, rng) if variety.limbs else None
        self._rng = rng

    def performances(self, take: Motion, whole: bool) -> list[Motion]:
        """The take done once or, sometimes, again and again. A `whole` recording is not edited."""
        if whole:
            return [self._paced(self._styled(take))]
        edited = self._edited(take)
        clip = self._styled(self._mixer.mixed(edited) if self._mixer else edited)
        if (name := _only_action(clip)) and name not in (*self._sustained, *SWIPES):
            action = clip.clip_of(actions_in(clip)[0])
            if (
                self._chance(0.2)
                and len(action.times_s) > 3
                and pose_change_m(action, action) < 0.3
            ):
                return [self._paced(action) for _ in range(self._rng.integers(2, 4))]
        return [self._paced(clip)]

    def _chance(self, share: float) -> bool:
        return self._rng.random() < share

    def _edited(self, clip: Motion) -> Motion:
        rng, variety, name = self._rng, self._variety, _only_action(clip)
        if name in variety.aimed:
            clip = transforms.aimed(clip, rng.normal(0, 18))
        if name in self._sustained:
            on_the_spot = norms(anchor(clip.joints[-1] - clip.joints[0]))[0] < 0.4
            if on_the_spot and self._chance(0.5):
                clip = transforms.prolonged(clip, int(rng.integers(1, 3)), rng.uniform(0.15, 0.35))
            if on_the_spot and name in variety.travelling and self._chance(0.4):
                clip = transforms.travelling(clip, rng.normal((0, 0, -0.4), (0.4, 0, 0.4)))
        elif name in variety.paged and self._chance(0.4):
            clip = paged(clip, rng)
        elif name and name in variety.limbs and self._chance(0.3):
            # With the limb up already, or straight from one action into the next.
            action = actions_in(clip)[0]
            tight = clip.cut(
                action.start_s - rng.uniform(0, 0.3), action.end_s + rng.uniform(0, 0.3)
            )
            clip = tight if len(tight.times_s) > 3 else clip
        if name in (variety.dwelling or self._names - self._sustained) and self._chance(0.2):
            clip = transforms.dwelling(clip, rng.uniform(0.1, 1.0))
        return clip

    def _styled(self, take: Motion) -> Motion:
        rng, variety = self._rng, self._variety
        if self._chance(0.5):
            take = transforms.other_way_round(take, self._names, variety.either_side)
        spread = variety.manner_deg / 50
        take = transforms.exaggerated(take, rng.uniform(1 - spread, 1.12))
        take = transforms.with_swing(take, rng.uniform(1 - 2 * spread, 1 + spread))
        return transforms.restyled(take, rng, variety.manner_deg)

    def _paced(self, take: Motion) -> Motion:
        limits = (self._variety.speeds_of.get(action.name) for action in actions_in(take))
        speeds = next(filter(None, limits), self._variety.speeds)
        speed = float(np.exp(self._rng.uniform(*np.log(speeds))))
        return transforms.at_speed(transforms.unevenly_paced(take, self._rng, 0.2), speed)


def _only_action(clip: Motion) -> str | None:
    actions = actions_in(clip)
    return actions[0].name if len(actions) == 1 else None
