"""Match recognised events with true actions."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from statistics import median
from typing import NamedTuple, Self

from kinesic.models.training.takes import IGNORED
from kinesic.sensors.frames import Label

# An event holds an action point that lies no further than this outside it.
POINT_TOLERANCE_S = 0.333


class Event(NamedTuple):
    label: str
    start_s: float
    end_s: float
    announced_s: float
    confidence: float
    body: str | None = None


@dataclass
class Tally:
    """The outcome on any number of recordings. Add tallies to pool them."""

    hits: list[Event] = field(default_factory=list)
    false_events: list[Event] = field(default_factory=list)
    found: list[Label] = field(default_factory=list)
    missed: list[Label] = field(default_factory=list)
    delays_s: list[float] = field(default_factory=list)
    duration_s: float = 0.0

    def __iadd__(self, other: "Tally") -> Self:
        self.hits += other.hits
        self.false_events += other.false_events
        self.found += other.found
        self.missed += other.missed
        self.delays_s += other.delays_s
        self.duration_s += other.duration_s
        return self

    @staticmethod
    def pooled(tallies: Iterable["Tally"]) -> "Tally":
        total = Tally()
        for tally in tallies:
            total += tally
        return total

    def of(self, *names: str) -> "Tally":
        """The part that concerns some labels."""
        delays_s = zip(self.hits, self.delays_s, strict=True)
        return Tally(
            [event for event in self.hits if event.label in names],
            [event for event in self.false_events if event.label in names],
            [label for label in self.found if label.name in names],
            [label for label in self.missed if label.name in names],
            [delay_s for event, delay_s in delays_s if event.label in names],
            self.duration_s,
        )

    @property
    def precision(self) -> float:
        return len(self.hits) / max(1, len(self.hits) + len(self.false_events))

    @property
    def recall(self) -> float:
        return len(self.found) / max(1, len(self.found) + len(self.missed))

    @property
    def f1(self) -> float:
        return 2 * self.precision * self.recall / (self.precision + self.recall or 1)

    @property
    def false_per_minute(self) -> float:
        return 60 * len(self.false_events) / (self.duration_s or 1)

    @property
    def median_delay_s(self) -> float | None:
        """From an action's true end to its announcement: negative if announced before it ends."""
        return median(self.delays_s) if self.delays_s else None


def match_events(
    events: Sequence[Event], truth: Sequence[Label], duration_s: float, min_iou: float
) -> Tally:
    """An event is a hit if it matches a true action that no earlier event has. Else it is false.

    One event may hold a whole run of action points. A false event that lies mostly in an ignored
    stretch does not count.
    """
    ignored = [label for label in truth if label.name == IGNORED]
    tally = Tally(missed=[label for label in truth if label.name != IGNORED], duration_s=duration_s)
    for event in events:
        own = [t for t in tally.missed if t.name == event.label and _same_body(event, t)]
        matched = [point for point in own if _holds(event, point)]
        best = max(own, key=lambda label: _iou(event, label), default=None)
        if not matched and best and _iou(event, best) >= max(min_iou, 1e-9):
            matched = [best]
        if matched:
            tally.hits.append(event)
            tally.delays_s.append(event.announced_s - matched[0].end_s)
            tally.found += matched
            for label in matched:
                tally.missed.remove(label)
        elif not any(_mostly_in(event, label) for label in ignored):
            tally.false_events.append(event)
    return tally


def _same_body(event: Event, label: Label) -> bool:
    return label.body is None or event.body is None or label.body == event.body


def _shared_s(event: Event, label: Label) -> float:
    return max(0.0, min(event.end_s, label.end_s) - max(event.start_s, label.start_s))


def _iou(event: Event, label: Label) -> float:
    union_s = max(event.end_s, label.end_s) - min(event.start_s, label.start_s)
    return _shared_s(event, label) / (union_s or 1)


def _holds(event: Event, label: Label) -> bool:
    start_s, end_s = event.start_s - POINT_TOLERANCE_S, event.end_s + POINT_TOLERANCE_S
    return label.start_s == label.end_s and start_s <= label.start_s <= end_s


def _mostly_in(event: Event, label: Label) -> bool:
    shorter_s = min(event.end_s - event.start_s, label.end_s - label.start_s)
    return _same_body(event, label) and _shared_s(event, label) > 0.5 * shorter_s
