"""Vary a take as someone else might: with another pace, build, manner or side."""

from collections.abc import Collection, Sequence

import numpy as np

from kinesic.models.takes import transforms
from kinesic.models.takes.joining import pose_change_m
from kinesic.models.takes.spans import actions_in
from kinesic.models.tracking.sightings import anchor
from kinesic.models.tracking.skeleton import norms
from kinesic.models.training.settings import TrainingSettings
from kinesic.sensors.layouts import Joint
from kinesic.sensors.motion import Motion

_SHOULDERS = [Joint.SHOULDER_LEFT, Joint.SHOULDER_RIGHT]
_WRISTS = [Joint.WRIST_LEFT, Joint.WRIST_RIGHT]


class Variation:
    """`clips` are all that is being trained on. Arms are borrowed from among them."""

    def __init__(
        self, clips: Sequence[Motion], settings: TrainingSettings, rng: np.random.Generator
    ) -> None:
        self._clips = clips
        self._background = [clip for clip in clips if not clip.labels]
        self._names = {label.name for clip in clips for label in actions_in(clip)}
        self._sustained = {name for name, kind in settings.kinds.items() if kind == "sustained"}
        self._variety = settings.variety
        self._rng = rng

    def performances(self, take: Motion, whole: bool) -> list[Motion]:
        """The take done once or, sometimes, again and again. A `whole` recording is not edited."""
        if whole:
            return [self._paced(self._styled(take))]
        clip = self._styled(self._with_other_arms(self._edited(take)))
        if self._is(clip, self._names - self._sustained) and self._chance(0.2):
            action = clip.clip_of(clip.labels[0])
            if len(action.times_s) > 3 and pose_change_m(action, action) < 0.3:
                return [self._paced(action) for _ in range(self._rng.integers(2, 4))]
        return [self._paced(clip)]

    def _chance(self, share: float) -> bool:
        return self._rng.random() < share

    def _any(self, clips: Sequence[Motion]) -> Motion:
        return clips[int(self._rng.integers(len(clips)))]

    def _is(self, clip: Motion, names: Collection[str]) -> bool:
        return len(clip.labels) == 1 and clip.label in names

    def _edited(self, clip: Motion) -> Motion:
        rng, variety = self._rng, self._variety
        if variety.backwards and {x.name for x in clip.labels} <= set(variety.backwards):
            clip = transforms.backwards(clip, variety.backwards) if self._chance(0.3) else clip
        if clip.labels and clip.label in variety.aimed:
            clip = transforms.aimed(clip, rng.normal(0, 22))
        if self._is(clip, self._sustained):
            on_the_spot = norms(anchor(clip.joints[-1] - clip.joints[0]))[0] < 0.4
            if on_the_spot and self._chance(0.5):
                clip = transforms.prolonged(clip, int(rng.integers(1, 3)), rng.uniform(0.15, 0.35))
            if on_the_spot and clip.label in variety.travelling and self._chance(0.4):
                clip = transforms.travelling(clip, rng.normal((0, 0, -0.4), (0.4, 0, 0.4)))
        elif self._is(clip, variety.strokes) and self._chance(0.35):
            clip = self._stroke(clip)
        elif self._is(clip, self._names) and self._chance(0.15):
            clip = transforms.dwelling(clip, rng.uniform(0.1, 0.7))
        return clip

    def _stroke(self, clip: Motion) -> Motion:
        """Without raising the arm first or lowering it after."""
        action = clip.clip_of(clip.labels[0])
        height = np.nan_to_num(action.joints[:, _WRISTS, 1] - action.joints[:, _SHOULDERS, 1])
        raised_s = action.times_s[height.max(axis=1) > self._rng.uniform(-0.3, -0.1)]
        return action.cut(raised_s[0], raised_s[-1]) if len(raised_s) > 6 else clip

    def _with_other_arms(self, clip: Motion) -> Motion:
        """Change what the label does not depend on, so that the model does not come to."""
        variety = self._variety
        if not self._background or self._chance(0.5):
            return clip
        if self._is(clip, variety.legs_only):
            donor = self._any(self._background)
            return transforms.with_arms_of(clip, donor, _SHOULDERS)
        if self._is(clip, variety.one_arm) or (variety.one_arm and not clip.labels):
            arms = clip.joints[:, _WRISTS] - clip.joints[:, _SHOULDERS]
            idler = _SHOULDERS[int(np.argmin(np.nan_to_num(norms(arms - arms[0])).max(axis=0)))]
            donor = self._any(self._clips)
            return transforms.with_arms_of(clip, donor.cut(*donor.times_s[:2]), [idler])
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
        speed = float(np.exp(self._rng.uniform(-0.35, 0.4)))
        return transforms.at_speed(transforms.unevenly_paced(take, self._rng, 0.2), speed)
