"""Group repetitions into one series for each player and joint, across visits to the view."""

from collections.abc import Iterable
from dataclasses import dataclass
from statistics import median
from typing import NamedTuple

from kinesic.models.interaction.repetitions import Exercise
from kinesic.models.messages import Repetition

# Without a target, a repetition is short if its range is under this share of the median range.
SHORT_SHARE = 0.75


class Counted(NamedTuple):
    """A repetition, its number in the whole series, and whether it fell short."""

    number: int
    repetition: Repetition
    is_short: bool


@dataclass
class Series:
    """One player's repetitions at one joint. `visits` groups them by stay in view."""

    title: str
    visits: list[tuple[Exercise, list[Counted]]]

    @property
    def counted(self) -> list[Counted]:
        """The repetitions of all visits, in order."""
        return [entry for _, counted in self.visits for entry in counted]

    @property
    def short_count(self) -> int:
        return sum(entry.is_short for entry in self.counted)

    def median(self, name: str) -> float:
        """The median of one `Repetition` field, such as `peak_deg`."""
        return float(median(getattr(entry.repetition, name) for entry in self.counted))


def series_of(exercises: Iterable[Exercise], target_deg: float | None) -> list[Series]:
    """Build a series for both sides of each joint at which a player did any repetition."""
    grouped: dict[tuple[int, str, str], list[Exercise]] = {}
    for exercise in exercises:
        grouped.setdefault((exercise.player, exercise.joint, exercise.side), []).append(exercise)
    moved = {
        (player, joint)
        for (player, joint, _), visits in grouped.items()
        if any(visit.repetitions for visit in visits)
    }
    return [
        _series(f"player {player}, {side} {joint}", visits, target_deg)
        for (player, joint, side), visits in grouped.items()
        if (player, joint) in moved
    ]


def _series(title: str, visits: list[Exercise], target_deg: float | None) -> Series:
    """Number the repetitions across visits, and mark those that fell short."""
    ranges_deg = [repetition.range_deg for visit in visits for repetition in visit.repetitions]
    min_range_deg = SHORT_SHARE * median(ranges_deg or [0])
    series, number = Series(title, []), 0
    for visit in visits:
        counted = []
        for repetition in visit.repetitions:
            number += 1
            if target_deg is None:
                is_short = repetition.range_deg < min_range_deg
            else:
                is_short = visit.falls_short(repetition, target_deg)
            counted.append(Counted(number, repetition, is_short))
        series.visits.append((visit, counted))
    return series
