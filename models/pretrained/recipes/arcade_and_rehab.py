"""The recipes for `arcade` and `rehab`."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from kinesic.models.messages import LIMBS
from kinesic.models.model import Model
from kinesic.models.pretrained.recipes.clip_labels import arm_excursions
from kinesic.models.pretrained.recipes.fitting import train
from kinesic.models.pretrained.recipes.head_fitter import RecipeSettings
from kinesic.models.takes import transforms
from kinesic.models.takes.joining import join
from kinesic.models.takes.public_sets import PUBLIC_SETS, as_takes
from kinesic.models.takes.reading import unbroken_pieces
from kinesic.models.takes.spans import SourceClass
from kinesic.sensors.frames import IGNORED
from kinesic.sensors.layouts import Joint
from kinesic.sensors.motion import Motion

_CLIPS_A_PAIRING = 3


@dataclass(frozen=True)
class Recipe:
    """A model of the classes of one `source`. Each other set in `lookalikes` is its background,
    but for the classes named there, which are too like its labels."""

    name: str
    source: str
    lookalikes: Mapping[str, str]
    settings: RecipeSettings
    # The exercises of one arm that both may do, and whether that may be at the same moment.
    paired: Mapping[str, bool] = field(default_factory=dict)

    def takes(self, data: Path, sources: Collection[str] | None = None) -> list[Motion]:
        """From the folder that holds the data sets."""
        takes = []
        for source in sources or (self.source, *self.lookalikes):
            for take in as_takes(data, source):
                if source == self.source:
                    takes.append(_with_true_side(take))
                    continue
                alike = [x for x in take.labels if x.name in self.lookalikes[source].split()]
                if PUBLIC_SETS[source].continuous or not alike:
                    takes.append(
                        replace(take, labels=tuple(replace(x, name=IGNORED) for x in alike))
                    )
        return takes

    def train(self, takes: Sequence[Motion]) -> Model:
        pieces = [piece for take in takes for piece in unbroken_pieces(take)]
        for clip in pieces[::_CLIPS_A_PAIRING]:
            if clip.labels and (exercise := clip.label.rpartition("_")[0]) in self.paired:
                pieces += with_both_arms(clip, together=self.paired[exercise])
        return train(pieces, self.name, self.settings)


def with_both_arms(clip: Motion, together: bool) -> Iterator[Motion]:
    """An exercise of one arm done with both: one rising as the other falls, or `together` too."""
    other = Joint.SHOULDER_RIGHT if clip.label.endswith("_left") else Joint.SHOULDER_LEFT
    action = clip.clip_of(clip.labels[0])
    if len(action.times_s) < 2:
        return
    lag_s = action.duration_s / 2
    runs = [(join([action, action], [0.3, 0, lag_s + 0.3]), lag_s)]
    for first, delay_s in runs + [(clip, 0.0)] * together:
        mirror = transforms.shifted(transforms.mirrored(first), first.times_s[0] + delay_s)
        labels = [replace(x, name=transforms.opposite(x.name)) for x in mirror.labels]
        whole = SourceClass("both arms", float(first.times_s[0]), float(first.times_s[-1]))
        both = transforms.with_arms_of(first, mirror, [other])
        yield replace(both, labels=(*first.labels, *labels, whole))


def _with_true_side(clip: Motion) -> Motion:
    """IntelliRehab's subject 202 mostly uses the other arm than the class's name says."""
    if clip.subject != "intellirehab/202" or "side_tap" in clip.label:
        return clip
    if not clip.label.endswith(("_right", "_left")[int(arm_excursions(clip).argmax())]):
        return clip
    return replace(clip, labels=(replace(clip.labels[0], name=transforms.opposite(clip.label)),))


ARCADE = Recipe(
    "arcade",
    "machete",
    {
        "utkinect": "push pick_up",
        "g3d": "punch_left punch_right kick_left kick_right golf_swing crouch flap",
        "utd-mhad": "boxing push squat baseball_swing",
        "msr-action3d": "forward_punch side_boxing forward_kick side_kick golf_swing",
        "florence3d": "",
        "intellirehab": "side_tap_left side_tap_right",
    },
    RecipeSettings(
        description="Machete's whole-body game gestures.",
        either_side=True,
        performances=120,
        thresholds=(0.4, 0.6),
    ),
)

# Flexion of both shoulders together is an exercise of its own.
_ARM_EXERCISES = {"elbow_flexion": True, "shoulder_abduction": True, "shoulder_flexion": False}
REHAB = Recipe(
    "rehab",
    "intellirehab",
    {
        "utkinect": "",
        "g3d": "flap",
        "utd-mhad": "arm_curl",
        "msr-action3d": "side_kick",
        "florence3d": "",
        "machete": "sidekick_left sidekick_right fly_eagle",
    },
    RecipeSettings(
        description="Rehabilitation exercises, standing or seated, when done in full. "
        "`kinesic reps` counts any.",
        gestures={f"{name}_{side}": {"group": side} for name in _ARM_EXERCISES for side in LIMBS},
        manner_deg=12,
        performances=300,
        sharpness=3.5,
        thresholds=(0.4, 0.6),
    ),
    _ARM_EXERCISES,
)

RECIPES = {recipe.name: recipe for recipe in (ARCADE, REHAB)}
