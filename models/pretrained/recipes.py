"""What `arcade` and `rehab` learn from."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from kinesic.models.messages import LIMBS
from kinesic.models.model import Model
from kinesic.models.takes.public_sets import PUBLIC_SETS, as_takes
from kinesic.models.takes.reading import unbroken_pieces
from kinesic.models.takes.strokes import arm_excursions
from kinesic.models.takes.transforms import opposite
from kinesic.models.training.augment.both_arms import with_both_arms
from kinesic.models.training.settings import TrainingSettings, Variety
from kinesic.models.training.train import train
from kinesic.sensors.frames import IGNORED
from kinesic.sensors.motion import Motion

_CLIPS_A_PAIRING = 3


def with_card(model: Model, description: str, takes: Sequence[Motion]) -> Model:
    used = {take.subject.partition("/")[0] for take in takes}
    credits = tuple(source.credit for name, source in PUBLIC_SETS.items() if name in used)
    card = {"description": description, "training_data": credits}
    return model.with_metadata(card=model.metadata.card.model_copy(update=card))


@dataclass(frozen=True)
class Recipe:
    """A model of the classes of one `source`. Each other set in `lookalikes` is its background,
    but for the classes named there, which are too like its labels."""

    name: str
    description: str
    source: str
    lookalikes: Mapping[str, str]
    settings: TrainingSettings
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
        model, _ = train(pieces, self.name, self.settings)
        return with_card(model, self.description, takes)


def _with_true_side(clip: Motion) -> Motion:
    """IntelliRehab's subject 202 mostly uses the other arm than the class's name says."""
    if clip.subject != "intellirehab/202" or "side_tap" in clip.label:
        return clip
    if not clip.label.endswith(("_right", "_left")[int(arm_excursions(clip).argmax())]):
        return clip
    return replace(clip, labels=(replace(clip.labels[0], name=opposite(clip.label)),))


ARCADE = Recipe(
    "arcade",
    "Machete's whole-body game gestures.",
    "machete",
    {
        "utkinect": "push pick_up",
        "g3d": "punch_left punch_right kick_left kick_right golf_swing crouch flap",
        "utd-mhad": "boxing push squat baseball_swing",
        "msr-action3d": "forward_punch side_boxing forward_kick side_kick golf_swing",
        "florence3d": "",
        "intellirehab": "side_tap_left side_tap_right",
    },
    TrainingSettings(variety=Variety(either_side=True), performances=120, thresholds=(0.4, 0.6)),
)

# Flexion of both shoulders together is an exercise of its own.
_ARM_EXERCISES = {"elbow_flexion": True, "shoulder_abduction": True, "shoulder_flexion": False}
REHAB = Recipe(
    "rehab",
    "Rehabilitation exercises, standing or seated, when done in full. `kinesic reps` counts any.",
    "intellirehab",
    {
        "utkinect": "",
        "g3d": "flap",
        "utd-mhad": "arm_curl",
        "msr-action3d": "side_kick",
        "florence3d": "",
        "machete": "sidekick_left sidekick_right fly_eagle",
    },
    TrainingSettings(
        gestures={f"{name}_{side}": {"group": side} for name in _ARM_EXERCISES for side in LIMBS},
        variety=Variety(manner_deg=12),
        performances=300,
        sharpness=3.5,
        thresholds=(0.4, 0.6),
    ),
    _ARM_EXERCISES,
)

RECIPES = {recipe.name: recipe for recipe in (ARCADE, REHAB)}
