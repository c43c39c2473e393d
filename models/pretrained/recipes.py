"""What each pretrained model learns from."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from pathlib import Path

from kinesic.models.model import Model
from kinesic.models.pretrained.sources import (
    SOURCES,
    as_takes,
    ignoring_unlabelled_walks,
    relabelled,
)
from kinesic.models.training.settings import Progress, TrainingSettings, silent
from kinesic.models.training.takes import IGNORED
from kinesic.models.training.train import train
from kinesic.sensors.motion import Motion


@dataclass(frozen=True)
class Recipe:
    """`labels` renames each source's actions. Those that it leaves out are background."""

    name: str
    description: str
    labels: Mapping[str, Mapping[str, str]]
    settings: TrainingSettings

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
        model = train(takes, self.name, self.settings, progress)
        used = {take.subject.partition("/")[0] for take in takes}
        credits = tuple(source.credit for name, source in SOURCES.items() if name in used)
        card = {"description": self.description, "training_data": credits}
        return model.with_metadata(card=model.metadata.card.model_copy(update=card))


def _is_all_ignored(take: Motion, source: str) -> bool:
    return not SOURCES[source].continuous and {label.name for label in take.labels} == {IGNORED}


def _same(names: str) -> dict[str, str]:
    return {name: name for name in names.split()}


def _as(label: str, names: str) -> dict[str, str]:
    return dict.fromkeys(names.split(), label)


EVERYDAY = Recipe(
    "everyday",
    "Common gestures and movements, with either hand or foot.",
    {
        "utkinect": _same("wave clap throw walk sit_down stand_up") | _as("walk", "carry"),
        "utd-mhad": _same("wave clap throw walk sit_down stand_up")
        | _as(IGNORED, "jog pick_up_and_throw tennis_serve"),
        "msr-action3d": _as("wave", "high_arm_wave two_hand_wave")
        | _as("clap", "hand_clap")
        | _as("throw", "high_throw")
        | _as(IGNORED, "horizontal_arm_wave hammer jogging pick_up_and_throw tennis_serve"),
        "florence3d": _same("wave clap sit_down stand_up"),
        "g3d": _same("wave clap walk") | _as(IGNORED, "run tennis_serve"),
    },
    TrainingSettings(
        kinds=dict.fromkeys(("wave", "clap", "walk"), "sustained"),
        either_side=True,
        performances=250,
    ),
)

RECIPES = {recipe.name: recipe for recipe in (EVERYDAY,)}
