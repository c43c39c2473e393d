"""Group repetitions into one series for each player and joint, across visits to the view."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from math import isnan
from statistics import median
from typing import NamedTuple

from kinesic.models.interaction.repetitions import Exercise
from kinesic.models.messages import JointName, Limb, Repetition

SHARE_OF_MEDIAN_RANGE_WHEN_SHORT = 0.75
_WARN_ABOVE_UNSEEN_SHARE = 0.25
_ROUGH_ANGLES_NOTE = (
    "Some angles are rough, and none of those is marked as short: the limb moved toward or away "
    "from the camera. For good angles, film so that it moves across the picture, as from the side."
)


class Counted(NamedTuple):
    """A repetition, its number in the whole series, and whether it fell short."""

    number: int
    repetition: Repetition
    is_short: bool


@dataclass
class Series:
    """One player's repetitions at one joint. `visits` groups them by stay in view."""

    player: int
    side: Limb
    joint: JointName
    visits: list[tuple[Exercise, list[Counted]]]

    @property
    def counted(self) -> list[Counted]:
        """The repetitions of all visits, in order."""
        return [entry for _, counted in self.visits for entry in counted]

    @property
    def short_count(self) -> int:
        return sum(entry.is_short for entry in self.counted)

    @property
    def is_rough(self) -> bool:
        return any(entry.repetition.rough for entry in self.counted)

    def median(self, name: str) -> float:
        """The median of one `Repetition` field, such as `peak_deg`."""
        return float(median(getattr(entry.repetition, name) for entry in self.counted))


def series_of(exercises: Iterable[Exercise], target_deg: float | None) -> list[Series]:
    """Build a series for both sides of each joint at which a player did any repetition."""
    grouped: dict[tuple[int, Limb, JointName], list[Exercise]] = {}
    moved = set()
    for exercise in exercises:
        grouped.setdefault((exercise.player, exercise.side, exercise.joint), []).append(exercise)
        if exercise.repetitions:
            moved.add((exercise.player, exercise.joint))
    return [
        Series(player, side, joint, _numbered(visits, target_deg))
        for (player, side, joint), visits in grouped.items()
        if (player, joint) in moved
    ]


def _numbered(
    visits: list[Exercise], target_deg: float | None
) -> list[tuple[Exercise, list[Counted]]]:
    """Number the repetitions across visits, and mark those that fell short."""
    ranges_deg = [repetition.range_deg for visit in visits for repetition in visit.repetitions]
    least_range_deg = SHARE_OF_MEDIAN_RANGE_WHEN_SHORT * median(ranges_deg or [0])
    numbers = count(1)

    def is_short(visit: Exercise, repetition: Repetition) -> bool:
        if repetition.rough:
            return False
        if target_deg is None:
            return repetition.range_deg < least_range_deg
        return visit.falls_short(repetition, target_deg)

    return [
        (visit, [Counted(next(numbers), x, is_short(visit, x)) for x in visit.repetitions])
        for visit in visits
    ]


def caveats(exercises: Sequence[Exercise]) -> Iterator[str]:
    """Sentences that say what could not be counted or measured well."""
    counted = {exercise.joint for exercise in exercises if exercise.repetitions}
    if not counted:
        yield "No repetitions were found." if exercises else "Nobody was found in the recording."
    unseen = {
        exercise.joint
        for exercise in exercises
        if sum(map(isnan, exercise.degrees)) > _WARN_ABOVE_UNSEEN_SHARE * len(exercise.degrees)
    }
    if names := ", ".join(f"{joint}s" for joint in sorted(unseen - counted)):
        yield f"Not counted, because they were often out of view or only guessed at: the {names}."
    if incomplete := [
        f"{x.incomplete} of player {x.player}'s {x.side} {x.joint}"
        for x in exercises
        if x.incomplete and (x.joint in counted or not counted)
    ]:
        listed = ", ".join(incomplete)
        yield f"Movements that were unfinished or partly unseen are not counted: {listed}."
    if any(repetition.rough for exercise in exercises for repetition in exercise.repetitions):
        yield _ROUGH_ANGLES_NOTE
