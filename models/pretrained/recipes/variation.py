"""The further ways in which `everyday`'s takes are varied, since its gestures are known."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from kinesic.models.pretrained.recipes.classes import LIMB_OF
from kinesic.models.pretrained.recipes.strokes import (
    SWIPES,
    arm_excursions,
    arm_reaches,
    sweep,
    swipe_span,
)
from kinesic.models.takes import transforms
from kinesic.models.takes.spans import Doubt, SourceClass, actions_in, hop_times, standard_poses
from kinesic.models.tracking.skeleton import SHOULDERS
from kinesic.models.training.settings import TrainingSettings
from kinesic.models.training.variation import Variation, is_on_the_spot
from kinesic.sensors.frames import Label
from kinesic.sensors.motion import Motion

# For the labels that their speed tells apart, as it does a punch from a push.
_SPEEDS = {"push": (0.6, 1.15), "punch": (0.7, 1.5), "kick": (0.7, 1.5), "jump": (0.8, 1.25)}
_SPEEDS |= dict.fromkeys((*SWIPES, "throw", "wave", "clap", "squat"), (0.55, 1.6))
# An arm that moves less than this share of the other takes no part.
_IDLE_SHARE = 0.45
# A swipe's return that takes this many times as long is plainly no swipe.
_PLAINLY_SLOWER = 1.45


class EverydayVariation(Variation):
    """Also aims, repeats and crops actions, and puts one take's limbs on another's body.

    So a gesture holds whatever the other limbs do. Labels go wherever their limbs go.
    """

    on_legs = tuple(name for name, limb in LIMB_OF.items() if limb == "legs")
    _unrepeated = SWIPES

    def __init__(
        self, clips: Sequence[Motion], settings: TrainingSettings, rng: np.random.Generator
    ) -> None:
        super().__init__(clips, settings, rng)
        self._with_legs = [clip for clip in clips if _uses(clip, "legs")]
        self._with_arms = [clip for clip in clips if _uses(clip, "arm")]
        self._one_armed = [clip for clip in clips if _idle_arm(clip) is not None]

    def _edited(self, clip: Motion, name: str | None) -> Motion:
        rng = self._rng
        if name in ("punch", "throw", "push"):
            clip = transforms.aimed(clip, rng.normal(0, 18))
        if name in SWIPES and self._chance(0.4):
            clip = paged(clip, rng)
        elif name and name not in self._sustained and self._chance(0.3):
            # With the limb up already, or straight from one action into the next.
            action = actions_in(clip)[0]
            tight = clip.cut(
                action.start_s - rng.uniform(0, 0.3), action.end_s + rng.uniform(0, 0.3)
            )
            clip = tight if len(tight.times_s) > 3 else clip
        if name in (*self._sustained, "squat", "push"):  # No other counted action pauses.
            clip = super()._edited(clip, name)
        if name == "walk" and is_on_the_spot(clip) and self._chance(0.4):
            clip = transforms.travelling(clip, rng.normal((0, 0, -0.4), (0.4, 0, 0.4)))
        return self._mixed(clip)

    def _speeds(self, take: Motion) -> tuple[float, float]:
        limits = (_SPEEDS.get(action.name) for action in actions_in(take))
        return next(filter(None, limits), self._settings.speeds)

    def _mixed(self, clip: Motion) -> Motion:
        """Sometimes with the arms or the legs of another clip."""
        chance = self._rng.random()
        if _uses(clip, "legs"):
            if chance < 0.4:
                return self._joined(clip, self._any(self._with_arms, self._clips), (0, 1))
        elif chance < 0.2:
            return self._joined(self._any(self._with_legs, self._clips), clip, (0, 1))
        elif chance < 0.5 and (idle := _idle_arm(clip)) is not None:
            return self._with_other_arm(clip, idle, held=chance < 0.37)
        return clip

    def _with_other_arm(self, clip: Motion, arm: int, held: bool) -> Motion:
        donor = self._any(self._clips if held else self._one_armed)
        if _idle_arm(donor) == arm:
            donor = transforms.other_way_round(donor, LIMB_OF, either_side=True)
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
        labels = [x for x in donor.labels if _limb(x) == "arm"]
        labels += [x for x in body.labels if _limb(x) in ("legs", "arm")[: 3 - len(arms)]]
        body = replace(body, times_s=times_s, joints=body.at(times_s), labels=tuple(labels))
        return transforms.with_arms_of(body, donor, [SHOULDERS[arm] for arm in arms])

    def _any(self, *groups: Sequence[Motion]) -> Motion:
        group = groups[int(self._rng.integers(len(groups)))] or self._clips
        return group[int(self._rng.integers(len(group)))]


def _limb(label: Label) -> str | None:
    return None if isinstance(label, SourceClass) else LIMB_OF.get(label.name)


def _uses(clip: Motion, limb: str) -> bool:
    return any(_limb(action) == limb for action in actions_in(clip))


def _idle_arm(clip: Motion) -> int | None:
    """0 for the left, 1 for the right, and `None` if both take part."""
    excursions = arm_excursions(clip)
    return int(excursions.argmin()) if excursions.min() < _IDLE_SHARE * excursions.max() else None


def paged(clip: Motion, rng: np.random.Generator) -> Motion:
    """One swipe made into several with the arm kept up, as when paging through slides."""
    name = actions_in(clip)[0].name
    _, first, last = sweep(standard_poses(clip), name)
    if last - first < 2:
        return clip
    start_s, end_s = hop_times(clip)[[first, last]].tolist()
    stroke_s = end_s - start_s
    # Pairs of a time in the new clip, and the time in the old one that is shown then.
    knots = [(float(clip.times_s[0]),) * 2, (start_s, start_s)]
    labels: list[Label] = []

    def go(seconds: float, to_s: float) -> tuple[float, float]:
        knots.append((knots[-1][0] + seconds, to_s))
        return knots[-2][0], knots[-1][0]

    for again in range(rng.integers(1, 4)):
        if again:
            go(rng.uniform(0.05, 0.7), end_s)
            slowness = rng.uniform(0.9, 2.6)
            back = go(stroke_s * slowness, start_s)
            if slowness < _PLAINLY_SLOWER:  # Only the decoder can tell, from the last event.
                labels.append(Doubt(transforms.opposite(name), *swipe_span(*back)))
        go(rng.uniform(0.05, 0.7 if again else 1.5), start_s)
        labels.append(Label(name, *swipe_span(*go(stroke_s, end_s))))
    go(rng.uniform(0.3, 1.0), end_s)
    go(float(clip.times_s[-1]) - end_s + 0.01, float(clip.times_s[-1]))
    new_s, old_s = np.transpose(knots)
    times_s = np.arange(new_s[0], new_s[-1], 1 / 30)
    joints = clip.at(np.interp(times_s, new_s, old_s))
    return replace(clip, times_s=times_s, joints=joints, labels=tuple(labels))
