"""A model, which is a flat list of heads."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Annotated

import numpy as np
from msgspec import Meta

from kinesic.models.heads.head import Card, Gesture, Head, Kind
from kinesic.sensors.arrays import Floats

MAX_HEADS = 16


@dataclass(frozen=True, eq=False)
class Model:
    """A list of heads, from the oldest to the latest taught. Several may know the same label.

    Each head names the front end that it was trained on. Heads with the same one share it.
    """

    name: str
    heads: Annotated[tuple[Head, ...], Meta(min_length=1, max_length=MAX_HEADS)]

    def __post_init__(self) -> None:
        if self.heads[0].role == "veto":
            raise ValueError("a veto needs a head before it")

    @classmethod
    def of(cls, head: Head) -> "Model":
        """A nameless model of one head, to try that head out."""
        return cls("", (head,))

    @cached_property
    def announcers(self) -> tuple[Head, ...]:
        """The heads that give events, which are all but the vetoes."""
        return tuple(head for head in self.heads if head.role != "veto")

    @cached_property
    def gestures(self) -> tuple[Gesture, ...]:
        """Each label once, as the oldest head that knows it describes it."""
        by_name: dict[str, Gesture] = {}
        for gesture in (gesture for head in self.announcers for gesture in head.gestures):
            by_name.setdefault(gesture.name, gesture)
        return tuple(by_name.values())

    @cached_property
    def labels(self) -> tuple[str, ...]:
        return tuple(gesture.name for gesture in self.gestures)

    @cached_property
    def kinds(self) -> dict[str, Kind]:
        return {gesture.name: gesture.kind for gesture in self.gestures}

    @cached_property
    def prototypes(self) -> dict[str, Floats]:
        by_label = {
            name: poses for head in self.heads[::-1] for name, poses in head.prototypes.items()
        }
        return {label: by_label[label] for label in self.labels}

    def least_confidences(self, sensitivities: Mapping[str, float]) -> dict[str, float]:
        """Each label's threshold, as the confidence of a window that just reaches it."""
        least: dict[str, float] = {}
        for head in self.announcers:
            confidences = head.confidences(np.array(head.thresholds(sensitivities))).tolist()
            for label, confidence in zip(head.labels, confidences, strict=True):
                least[label] = min(confidence, least.get(label, 1))
        return least

    @property
    def card(self) -> Card:
        """The card of the newest head that gives events, with any later vetoes' descriptions."""
        newest = self.heads[self.heads.index(self.announcers[-1]) :]
        return replace(newest[0].card, description=" ".join(x.card.description for x in newest))
