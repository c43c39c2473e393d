"""All that one player did with one joint, however often they left the view in between."""

from collections.abc import Iterable
from dataclasses import dataclass
from statistics import median
from typing import NamedTuple

from kinesic.models.interaction.repetitions import Exercise
from kinesic.models.messages import Repetition

# Without a target, a repetition is short if its range is under this share of the usual one.
SHORT_SHARE = 0.75


class Counted(NamedTuple):
    """A repetition, its number in the whole series, and whether it fell short."""

    number: int
    repetition: Repetition
    is_short: bool


@dataclass
class Series:
    """One player's repetitions at one joint. `visits` has those of each stay in view."""

    title: str
    visits: list[tuple[Exercise, list[Counted]]]

    @property
    def counted(self) -> list[Counted]:
        return [each for _, counted in self.visits for each in counted]

    @property
    def shorts(self) -> int:
        return sum(each.is_short for each in self.counted)

    def median(self, name: str) -> float:
        return float(median(getattr(each.repetition, name) for each in self.counted))


def series_of(exercises: Iterable[Exercise], target_deg: float | None) -> list[Series]:
    """Both sides of each joint at which a player did any repetition."""
    grouped: dict[tuple[int, str, str], list[Exercise]] = {}
    for exercise in exercises:
        grouped.setdefault((exercise.player, exercise.joint, exercise.side), []).append(exercise)
    moved = {key[:2] for key, visits in grouped.items() if any(x.repetitions for x in visits)}
    return [
        _series(f"player {player}, {side} {joint}", visits, target_deg)
        for (player, joint, side), visits in grouped.items()
        if (player, joint) in moved
    ]


def _series(title: str, visits: list[Exercise], target_deg: float | None) -> Series:
    ranges_deg = [done.range_deg for visit in visits for done in visit.repetitions]
    least_deg = SHORT_SHARE * median(ranges_deg or [0])
    series, number = Series(title, []), 0
    for visit in visits:
        counted = []
        for done in visit.repetitions:
            number += 1
            if target_deg is None:
                counted.append(Counted(number, done, done.range_deg < least_deg))
            else:
                counted.append(Counted(number, done, visit.falls_short(done, target_deg)))
        series.visits.append((visit, counted))
    return series
