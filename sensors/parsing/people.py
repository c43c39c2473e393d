"""Gather rows into frames, and tell people apart where a file gives no ids."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import count, pairwise
from math import dist

from kinesic.sensors.parsing.raw import RawBody, RawRow

_LEAST_BETWEEN_PEOPLE_M = 0.3
_FORGET_PERSON_AFTER_S = 1.0
# Bodies without ids are two people if the rows on each side alternate this often between them.
_NEIGHBOUR_ROWS, _LEAST_ALTERNATIONS = 24, 7


def gather(rows: Iterable[RawRow], together: Callable[[RawRow, RawRow], bool]) -> Iterator[RawRow]:
    """Join one-person rows into frames. A frame ends when one of its people recurs."""
    frame: RawRow | None = None
    for row, around in _with_neighbours(rows):
        if (
            frame
            and row.bodies
            and frame.bodies
            and not row.after_break
            and together(frame, row)
            and all(_are_two_people(body, row.bodies[0], around) for body in frame.bodies)
        ):
            frame.bodies.extend(row.bodies)
        else:
            if frame:
                yield frame
            frame = row
    if frame:
        yield frame


def _with_neighbours(rows: Iterable[RawRow]) -> Iterator[tuple[RawRow, deque[Sequence[float]]]]:
    """Yield each row, with the centres of the bodies without ids in the rows around it."""
    waiting, places = deque[RawRow](), deque[Sequence[float]](maxlen=2 * _NEIGHBOUR_ROWS)
    for row in rows:
        waiting.append(row)
        places.extend(body.centre for body in row.bodies if body.id is None)
        if len(waiting) > _NEIGHBOUR_ROWS:
            yield waiting.popleft(), places
    yield from ((row, places) for row in waiting)


def _are_two_people(one: RawBody, other: RawBody, around: Iterable[Sequence[float]]) -> bool:
    """Whether two bodies are different people.

    Without ids, the evidence is that nearby rows keep alternating between their two places. One
    person whose joints jump does not keep jumping back.
    """
    if one.id is not None:
        return one.id != other.id
    here, there = one.centre, other.centre
    if dist(here, there) < _LEAST_BETWEEN_PEOPLE_M:
        return False
    turns = [
        dist(place, here) < dist(place, there)
        for place in around
        if min(dist(place, here), dist(place, there)) < _LEAST_BETWEEN_PEOPLE_M
    ]
    alternations = sum(a != b for a, b in pairwise(turns))
    return alternations >= min(_LEAST_ALTERNATIONS, max(len(turns) // 2, 1))


class IdAssigner:
    """Assigns ids to bodies that have none, by matching each to the nearest one seen lately."""

    def __init__(self) -> None:
        self._last: dict[str, tuple[float, Sequence[float]]] = {}

    def of(self, bodies: list[RawBody], time_s: float) -> list[str]:
        """Return an id for each of one frame's bodies."""
        if all(body.id is not None for body in bodies):
            return [str(body.id) for body in bodies]
        self._last = {
            name: (seen_s, place)
            for name, (seen_s, place) in self._last.items()
            if abs(time_s - seen_s) < _FORGET_PERSON_AFTER_S
        }
        pairs = [
            (dist(body.centre, there), index, name)
            for index, body in enumerate(bodies)
            for name, (_, there) in self._last.items()
        ]
        names = [""] * len(bodies)
        for _, index, name in sorted(pairs):
            if not names[index] and name not in names:
                names[index] = name
        for index, body in enumerate(bodies):
            if not names[index]:
                names[index] = next(str(n) for n in count(1) if str(n) not in self._last)
            self._last[names[index]] = time_s, body.centre
        return names
