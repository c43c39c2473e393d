"""What each pretrained model learns from."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from pathlib import Path

from kinesic.models.model import Model
from kinesic.models.pretrained.sources import (
    EACH_PUNCH,
    as_takes,
    ignoring_unlabelled_walks,
    relabelled,
    while_raised,
)
from kinesic.models.progress import Progress, silent
from kinesic.models.takes.public_sets import PUBLIC_SETS, as_published
from kinesic.models.takes.reading import unbroken_pieces
from kinesic.models.training.augment.drawn_gestures import drawn_gestures
from kinesic.models.training.settings import TrainingSettings, Variety
from kinesic.models.training.teaching.background import summarise_motion
from kinesic.models.training.train import train
from kinesic.sensors.arrays import Floats
from kinesic.sensors.frames import IGNORED
from kinesic.sensors.motion import Motion


@dataclass(frozen=True)
class Recipe:
    """`labels` renames each source's actions. Those that it leaves out are background."""

    name: str
    description: str
    labels: Mapping[str, Mapping[str, str]]
    settings: TrainingSettings
    edit: Callable[[list[Motion]], list[Motion]] = list

    def takes(self, data: Path, sources: Collection[str] | None = None) -> list[Motion]:
        """From the folder that holds the data sets."""
        takes = []
        for source in sources or self.labels:
            own = [relabelled(take, self.labels[source]) for take in as_takes(data, source)]
            if "walk" in self.settings.kinds and source == "utkinect":
                own = [ignoring_unlabelled_walks(take) for take in own]
            takes += [take for take in own if not _is_all_ignored(take, source)]
        return takes

    def train(self, takes: list[Motion], progress: Progress = silent) -> Model:
        pieces = self.edit([piece for take in takes for piece in unbroken_pieces(take)])
        drawn = [piece for piece in pieces if piece.subject.startswith("drawn")]
        real = [piece for piece in pieces if piece not in drawn]
        model, _ = train(real, self.name, self.settings, progress, drawn)
        used = {take.subject.partition("/")[0] for take in takes}
        credits = tuple(source.credit for name, source in PUBLIC_SETS.items() if name in used)
        card = {"description": self.description, "training_data": credits}
        return model.with_metadata(card=model.metadata.card.model_copy(update=card))


def _is_all_ignored(take: Motion, source: str) -> bool:
    return not PUBLIC_SETS[source].continuous and {label.name for label in take.labels} == {IGNORED}


def _same(names: str) -> dict[str, str]:
    return {name: name for name in names.split()}


def _both_sides(names: str) -> dict[str, str]:
    return _same(" ".join(f"{name}_left {name}_right" for name in names.split()))


def _as(label: str, names: str) -> dict[str, str]:
    return dict.fromkeys(names.split(), label)


def _tidied_and_sketched(takes: list[Motion]) -> list[Motion]:
    """Raising a hand is not yet a wave or a clap, and Florence's clips of those show no more."""
    kept = []
    for take in [*takes, *drawn_gestures(takes)]:
        source, names = take.subject.partition("/")[0], {label.name for label in take.labels}
        if source == "florence3d" and names & {"wave", "clap"}:
            continue
        kept.append(while_raised(take) if names == {"wave"} and source != "g3d" else take)
    return kept


EVERYDAY = Recipe(
    "everyday",
    "Common gestures and movements, with either hand or foot.",
    {
        "utkinect": _same("wave clap throw walk sit_down stand_up")
        | _as("walk", "carry")
        | _as(IGNORED, "push pick_up"),
        "utd-mhad": _same("swipe_left swipe_right wave clap throw walk sit_down stand_up squat")
        | _as(EACH_PUNCH, "boxing")
        | _as(IGNORED, "jog pick_up_and_throw tennis_serve"),
        "msr-action3d": _as("wave", "high_arm_wave two_hand_wave")
        | _as("clap", "hand_clap")
        | _as("throw", "high_throw")
        | _as("punch", "forward_punch side_boxing")
        | _as("kick", "forward_kick side_kick")
        | _as(IGNORED, "horizontal_arm_wave hammer jogging")
        | _as(IGNORED, "pick_up_and_throw tennis_serve"),
        "florence3d": _same("wave clap sit_down stand_up"),
        "g3d": _same("wave clap walk jump")
        | _as("punch", "punch_left punch_right")
        | _as("kick", "kick_left kick_right")
        | _as("squat", "crouch")
        | _as(IGNORED, "run tennis_serve flap"),
        "machete": _as("punch", "hook_left hook_right uppercut_left uppercut_right")
        | _as(EACH_PUNCH, "left_right_left_combo right_left_right_combo")
        | _as("kick", "kick_left kick_right sidekick_left sidekick_right")
        | _as("squat", "duck")
        | _as(IGNORED, "fly_eagle"),
        "intellirehab": {},
    },
    TrainingSettings(
        kinds=dict.fromkeys(("wave", "clap", "walk"), "sustained"),
        styles={"wave": 5, "punch": 4, "clap": 3, "walk": 2, "throw": 2},
        variety=Variety(
            either_side=True,
            manner_deg=12,
            legs_only=("kick", "jump", "squat", "sit_down", "stand_up", "walk"),
            one_arm=("wave", "swipe_left", "swipe_right", "throw", "punch"),
            strokes=("swipe_left", "swipe_right", "throw", "punch"),
            aimed=("punch", "throw"),
            travelling=("walk",),
            backwards=_same("wave clap kick squat punch")
            | {"sit_down": "stand_up", "stand_up": "sit_down"}
            | {"swipe_left": "swipe_right", "swipe_right": "swipe_left"},
        ),
        performances=450,
        background_minutes=120,
        windows=90_000,
        # Smaller than the defaults, for speed. On other data sets it does as well.
        length_ratio=1.6,
        projected=96,
        hidden=1000,
        postures=24,
        sharpness=1.8,
        ridge=0.05,
        thresholds=(0.45, 0.5),
    ),
    _tidied_and_sketched,
)

ARCADE = Recipe(
    "arcade",
    "Machete's whole-body game gestures.",
    {
        "machete": _same("backflip duck fly_eagle golf_swing push")
        | _same("left_right_left_combo right_left_right_combo")
        | _both_sides("cartwheel hook kick sidekick uppercut"),
        "utkinect": _as(IGNORED, "push pick_up"),
        "g3d": _as(IGNORED, "punch_left punch_right kick_left kick_right golf_swing crouch flap"),
        "utd-mhad": _as(IGNORED, "boxing push squat baseball_swing"),
        "msr-action3d": _as(IGNORED, "forward_punch side_boxing forward_kick side_kick golf_swing"),
        "florence3d": {},
        "intellirehab": _as(IGNORED, "side_tap_left side_tap_right"),
    },
    TrainingSettings(variety=Variety(either_side=True), performances=120, thresholds=(0.4, 0.6)),
)

REHAB = Recipe(
    "rehab",
    "Rehabilitation exercises, standing or seated. It counts movements and does not judge them.",
    {
        "intellirehab": _same("shoulder_forward_elevation")
        | _both_sides("elbow_flexion shoulder_flexion shoulder_abduction side_tap"),
        "utkinect": {},
        "g3d": _as(IGNORED, "flap"),
        "utd-mhad": _as(IGNORED, "arm_curl"),
        "msr-action3d": _as(IGNORED, "side_kick"),
        "florence3d": {},
        "machete": _as(IGNORED, "sidekick_left sidekick_right fly_eagle"),
    },
    TrainingSettings(
        variety=Variety(manner_deg=12), performances=300, sharpness=3.5, thresholds=(0.4, 0.6)
    ),
)

# Not Machete, on whose gestures teaching is measured.
BACKGROUND_SOURCES = tuple(name for name in PUBLIC_SETS if name != "machete")


def background_motions(data: Path, sources: Collection[str] = BACKGROUND_SOURCES) -> list[Floats]:
    """What taught models learn to ignore."""
    motions = {name: as_published(data, name) for name in sources}
    clips = [m for name, own in motions.items() if not PUBLIC_SETS[name].continuous for m in own]
    recordings = [m for name, own in motions.items() if PUBLIC_SETS[name].continuous for m in own]
    return summarise_motion(clips, recordings)


RECIPES = {recipe.name: recipe for recipe in (EVERYDAY, ARCADE, REHAB)}
