"""Match recognised events with true actions."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from math import inf
from statistics import median
from typing import NamedTuple, Self

import numpy as np
from scipy.optimize import linear_sum_assignment

from kinesic.models.messages import Action, ActionEnd, Presence, Recognition, Side
from kinesic.models.model import Model
from kinesic.models.spelling import spelled_as
from kinesic.models.takes.spans import true_actions
from kinesic.sensors.frames import IGNORED, Entry, Label
from kinesic.sensors.motion import Motion

_ACTION_POINT_TOLERANCE_S = 0.333
_SIDE_SUFFIX = re.compile(r"[\s_-]+(left|right)$", re.IGNORECASE)


class Event(NamedTuple):
    """One recognised action. It is `cut_short` if it was announced only as the person left.

    `due_s` is when a user expects it: at a counted action's peak, or as a sustained one starts.
    """

    label: str
    start_s: float
    end_s: float
    announced_s: float
    confidence: float
    body: str | None = None
    side: Side = None
    due_s: float = 0.0
    cut_short: bool = False


@dataclass
class Tally:
    """The hits, misses and false events on any number of recordings."""

    hits: list[Event] = field(default_factory=list)
    false_events: list[Event] = field(default_factory=list)
    found: list[Label] = field(default_factory=list)
    missed: list[Label] = field(default_factory=list)
    delays_s: list[float] = field(default_factory=list)
    duration_s: float = 0.0
    excused: list[Event] = field(default_factory=list)

    @classmethod
    def pooled(cls, tallies: Iterable["Tally"]) -> Self:
        total = cls()
        for tally in tallies:
            for name, part in vars(tally).items():
                vars(total)[name] += part
        return total

    def of(self, *names: str) -> "Tally":
        """The part of the tally that concerns these labels."""
        delays_s = zip(self.hits, self.delays_s, strict=True)
        return Tally(
            [event for event in self.hits if event.label in names],
            [event for event in self.false_events if event.label in names],
            [label for label in self.found if label.name in names],
            [label for label in self.missed if label.name in names],
            [delay_s for event, delay_s in delays_s if event.label in names],
            self.duration_s,
            [event for event in self.excused if event.label in names],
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
        """The median time from an action's true end to its announcement.

        It is negative if actions are announced before they end.
        """
        return self._median_s(self.delays_s)

    @property
    def median_peak_delay_s(self) -> float | None:
        """The median time from a peak, or a sustained action's start, to the announcement."""
        return self._median_s([hit.announced_s - hit.due_s for hit in self.hits])

    def _median_s(self, delays_s: Sequence[float]) -> float | None:
        """The median of the hits' delays, or `None` if too many were cut short to know it."""
        pairs = zip(self.hits, delays_s, strict=True)
        middle_s = median([inf if hit.cut_short else delay_s for hit, delay_s in pairs] or [inf])
        return None if middle_s == inf else middle_s


@dataclass(frozen=True)
class Labelled:
    """A recording with its true labels."""

    name: str
    entries: Iterable[Entry]
    truth: Sequence[Label]
    duration_s: float

    @classmethod
    def of(cls, motion: Motion) -> Self:
        return cls(motion.name, list(motion.frames()), motion.labels, motion.duration_s)


@dataclass(frozen=True)
class Outcome:
    """A model's events on one recording, with the true labels to compare them with.

    `unknown` are the true labels that the model lacks.
    """

    name: str
    events: Sequence[Event]
    truth: Sequence[Label]
    duration_s: float
    unknown: frozenset[str] = frozenset()

    @classmethod
    def of(cls, labelled: Labelled, messages: Iterable[Recognition], model: Model) -> Self:
        announced_s: dict[str, float] = {}
        events, departures = [], set()
        for message in messages:
            if isinstance(message, Action):
                announced_s[message.id] = message.t
            elif isinstance(message, ActionEnd):
                timing = message.start, message.end, announced_s.pop(message.id)
                peak_s = message.peak_t if model.kinds.get(message.label) == "counted" else None
                due_s = message.start if peak_s is None else peak_s
                about = message.confidence, message.body, message.side
                events.append(Event(message.label, *timing, *about, due_s))
            elif isinstance(message, Presence) and message.state == "left":
                departures.add((message.body, message.t))
        events = [e._replace(cut_short=(e.body, e.announced_s) in departures) for e in events]
        events.sort(key=lambda event: event.announced_s)
        names = {label.name: _model_label(label.name, model) for label in labelled.truth}
        truth = [replace(x, name=name) for x in labelled.truth if (name := names[x.name])]
        unknown = frozenset(name for name, known in names.items() if not known)
        return cls(labelled.name, events, truth, labelled.duration_s, unknown)

    def tally(self, min_iou: float) -> Tally:
        return match_events(self.events, self.truth, self.duration_s, min_iou)

    def predictions(self, min_iou: float) -> list[tuple[str | None, str | None]]:
        """Pairs of a true label and a predicted one, for a confusion matrix. `None` is no label.

        A missed action is paired with the surest false event that overlaps it.
        """
        tally = self.tally(min_iou)
        pairs: list[tuple[str | None, str | None]] = [(x.name, x.name) for x in tally.found]
        spare = sorted(tally.false_events, key=lambda event: -event.confidence)
        for action in tally.missed:
            over = (e for e in spare if _match_quality(e, replace(action, name=e.label), 0))
            if event := next((e for e in over if e.label != action.name), None):
                spare.remove(event)
            pairs.append((action.name, event.label if event else None))
        return pairs + [(None, event.label) for event in spare]


def _model_label(name: str, model: Model) -> str | None:
    """The model's name for a true label, or `None` if the model lacks it.

    A model with `punch` is right about `punch_left`. An action that it lacks is background.
    """
    known = (*model.labels, IGNORED)
    spellings = (spelled_as(text, known) for text in (name, _SIDE_SUFFIX.sub("", name)))
    return next((label for label in spellings if label in known), None)


def match_events(
    events: Sequence[Event], truth: Sequence[Label], duration_s: float, min_iou: float
) -> Tally:
    """Pair events with true actions one to one, as many as can be. An event left over is false.

    A hit also finds the other action points that it holds, such as the beats of one wave. A false
    event that lies mostly in an ignored or doubtful stretch is excused.
    """
    actions = true_actions(truth)
    doubts = [label for label in truth if label not in actions]
    fits = np.array([_match_quality(e, action, min_iou) for e in events for action in actions])
    fits = fits.reshape(len(events), len(actions))
    # Any pair is worth more than all differences of fit together.
    worth = np.where(fits > 0, len(events) + 1, 0) + fits
    pairs = {e: a for e, a in zip(*linear_sum_assignment(-worth), strict=True) if fits[e, a]}
    points = np.array([action.start_s == action.end_s for action in actions], dtype=bool)
    found = {*pairs.values(), *np.flatnonzero(points & fits[list(pairs)].any(axis=0))}
    unmatched = [event for index, event in enumerate(events) if index not in pairs]
    excused = [event for event in unmatched if any(_excuses(doubt, event) for doubt in doubts)]
    return Tally(
        [events[index] for index in pairs],
        [event for event in unmatched if event not in excused],
        [action for index, action in enumerate(actions) if index in found],
        [action for index, action in enumerate(actions) if index not in found],
        [events[event].announced_s - actions[action].end_s for event, action in pairs.items()],
        duration_s,
        excused,
    )


def _match_quality(event: Event, action: Label, min_iou: float) -> float:
    """How well an event matches a true action, from 0 (not at all) to 1."""
    if action.name != event.label or not _same_body(event, action):
        return 0
    if _contains_point(event, action):
        return 1 / (1 + abs(action.start_s - event.start_s))
    iou = _iou(event, action)
    return iou if iou >= min_iou else 0


def _same_body(event: Event, label: Label) -> bool:
    return label.body is None or event.body is None or label.body == event.body


def _shared_s(event: Event, label: Label) -> float:
    return max(0.0, min(event.end_s, label.end_s) - max(event.start_s, label.start_s))


def _iou(event: Event, label: Label) -> float:
    union_s = max(event.end_s, label.end_s) - min(event.start_s, label.start_s)
    return _shared_s(event, label) / (union_s or 1)


def _contains_point(event: Event, label: Label) -> bool:
    """Whether the label is an action point that lies within the event, or nearly."""
    start_s = event.start_s - _ACTION_POINT_TOLERANCE_S
    end_s = event.end_s + _ACTION_POINT_TOLERANCE_S
    return label.start_s == label.end_s and start_s <= label.start_s <= end_s


def _excuses(label: Label, event: Event) -> bool:
    """Whether an ignored or doubtful stretch overlaps a false event enough to excuse it."""
    if label.name not in (IGNORED, event.label):
        return False
    shorter_s = min(event.end_s - event.start_s, label.end_s - label.start_s)
    return _same_body(event, label) and _shared_s(event, label) > 0.5 * shorter_s
