"""Put one take's limbs on another's body, so that a gesture holds whatever the rest does."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from kinesic.models.takes import transforms
from kinesic.models.takes.labels import Doubt, SourceClass, actions_in
from kinesic.models.takes.strokes import arm_excursions, arm_reaches
from kinesic.models.tracking.skeleton import SHOULDERS
from kinesic.models.training.settings import Limb
from kinesic.sensors.frames import Label
from kinesic.sensors.motion import Motion

# An arm that moves less than this share of the other takes no part.
_IDLE_SHARE = 0.45


class LimbMixer:
    """`limbs` says what does each label. Labels go wherever their limbs go."""

    def __init__(
        self, clips: Sequence[Motion], limbs: Mapping[str, Limb], rng: np.random.Generator
    ) -> None:
        self._limbs, self._rng, self._clips = limbs, rng, clips
        self._on_legs = [clip for clip in clips if self._uses(clip, "legs")]
        self._with_arms = [clip for clip in clips if self._uses(clip, "arm")]
        self._one_armed = [clip for clip in clips if _idle_arm(clip) is not None]

    def mixed(self, clip: Motion) -> Motion:
        """Often the clip as it is."""
        chance = self._rng.random()
        if self._uses(clip, "legs"):
            if chance < 0.4:
                return self._joined(clip, self._any(self._with_arms, self._clips), (0, 1))
        elif chance < 0.2:
            return self._joined(self._any(self._on_legs, self._clips), clip, (0, 1))
        elif chance < 0.5 and (idle := _idle_arm(clip)) is not None:
            return self._with_other_arm(clip, idle, held=chance < 0.37)
        return clip

    def _with_other_arm(self, clip: Motion, arm: int, held: bool) -> Motion:
        donor = self._any(self._clips if held else self._one_armed)
        if _idle_arm(donor) == arm:
            donor = transforms.other_way_round(donor, self._limbs, either_side=True)
        if held:
            pose, span = self._rng.choice(donor.joints), (0.0, clip.duration_s)
            high = arm_reaches(pose[None])[0, arm, 1] > 0.05
            labels = (Doubt("raise_hand", *span),) if high else ()
            donor = Motion(np.array(span), np.array([pose, pose]), labels)
        return self._joined(clip, donor, (arm,))

    def _joined(self, body: Motion, donor: Motion, arms: Sequence[int]) -> Motion:
        """The shorter of the two falls anywhere within the longer."""
        slack_s = body.duration_s - donor.duration_s
        donor = transforms.shifted(donor, body.times_s[0] + self._rng.random() * slack_s)
        times_s = (body if slack_s >= 0 else donor).times_s
        labels = [x for x in donor.labels if self._limb(x) == "arm"]
        labels += [x for x in body.labels if self._limb(x) in ("legs", "arm")[: 3 - len(arms)]]
        body = replace(body, times_s=times_s, joints=body.at(times_s), labels=tuple(labels))
        return transforms.with_arms_of(body, donor, [SHOULDERS[arm] for arm in arms])

    def _limb(self, label: Label) -> Limb | None:
        return None if isinstance(label, SourceClass) else self._limbs.get(label.name)

    def _uses(self, clip: Motion, limb: Limb) -> bool:
        return any(self._limb(action) == limb for action in actions_in(clip))

    def _any(self, *groups: Sequence[Motion]) -> Motion:
        group = groups[int(self._rng.integers(len(groups)))] or self._clips
        return group[int(self._rng.integers(len(group)))]


def _idle_arm(clip: Motion) -> int | None:
    """0 for the left, 1 for the right, and `None` if both take part."""
    excursions = arm_excursions(clip)
    return int(excursions.argmin()) if excursions.min() < _IDLE_SHARE * excursions.max() else None
