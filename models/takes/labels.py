"""The kinds of label that a take can carry, beside its true actions."""

from collections.abc import Iterable
from dataclasses import dataclass

from kinesic.sensors.frames import IGNORED, Label
from kinesic.sensors.motion import Motion


@dataclass(frozen=True, slots=True)
class Doubt(Label):
    """This stretch may or may not show the named action. It is clear about all the others."""


@dataclass(frozen=True, slots=True)
class SourceClass(Label):
    """What a data set's authors call this stretch. An encoder learns to tell all of these apart."""


def true_actions(labels: Iterable[Label]) -> list[Label]:
    return [label for label in labels if type(label) is Label and label.name != IGNORED]


def actions_in(take: Motion) -> list[Label]:
    return true_actions(take.labels)
