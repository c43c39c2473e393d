"""A model, which is a flat list of heads."""

from dataclasses import dataclass
from functools import cached_property
from typing import Annotated

from msgspec import Meta

from kinesic.models.heads.head import Card, Gesture, Head
from kinesic.sensors.arrays import Floats

MAX_HEADS = 8


@dataclass(frozen=True, eq=False)
class Model:
    """Some heads, from the oldest to the most recently taught. No two have the same label.

    Each head names the front end that it was trained on. Heads with the same one share it.
    """

    name: str
    heads: Annotated[tuple[Head, ...], Meta(min_length=1, max_length=MAX_HEADS)]

    @classmethod
    def of(cls, head: Head) -> "Model":
        """A nameless model of one head, to try that head out."""
        return cls("", (head,))

    @cached_property
    def gestures(self) -> tuple[Gesture, ...]:
        return tuple(gesture for head in self.heads for gesture in head.gestures)

    @cached_property
    def labels(self) -> tuple[str, ...]:
        return tuple(gesture.name for gesture in self.gestures)

    @cached_property
    def prototypes(self) -> dict[str, Floats]:
        return {label: poses for head in self.heads for label, poses in head.prototypes.items()}

    @property
    def card(self) -> Card:
        return self.heads[-1].card

    def heads_beneath(self, new: Head) -> list[Head]:
        """This model's heads without the labels of `new`. A head with none left is dropped."""
        replaced = {label.casefold() for label in new.labels}
        heads = []
        for head in self.heads:
            if kept := [label for label in head.labels if label.casefold() not in replaced]:
                heads.append(head.restricted_to(kept))
        return heads
