"""Gather rows into frames, and tell people apart where a file gives no ids."""

from collections.abc import Callable, Iterable, Iterator
from itertools import count
from math import dist

import numpy as np

from kinesic.sensors.arrays import Floats
from kinesic.sensors.parsing.raw import RawBody, RawRow

# Nobody's centre moves this far in one frame, and no two people stand closer.
_APART_M = 0.3
_FORGET_AFTER_S = 1.0


def centre(joints: Floats) -> list[float]:
    known = joints[np.isfinite(joints).all(axis=1) & joints.any(axis=1)]
    middle: list[float] = known.clip(-1e6, 1e6).mean(axis=0).tolist() if len(known) else [0, 0, 0]
    return middle


def gather(rows: Iterable[RawRow], together: Callable[[RawRow, RawRow], bool]) -> Iterator[RawRow]:
    """Join one-person rows into frames. A frame ends when someone in it comes again."""
    frame: RawRow | None = None
    for row in rows:
        if (
            frame
            and row.bodies
            and frame.bodies
            and not row.after_break
            and together(frame, row)
            and not any(_same_person(body, row.bodies[0]) for body in frame.bodies)
        ):
            frame.bodies.extend(row.bodies)
        else:
            if frame:
                yield frame
            frame = row
    if frame:
        yield frame


def _same_person(one: RawBody, other: RawBody) -> bool:
    if one.id is not None:
        return one.id == other.id
    return dist(centre(one.joints), centre(other.joints)) < _APART_M


class Identities:
    """Numbers the people of a file without ids: each is whoever was last seen nearest."""

    def __init__(self) -> None:
        self._last: dict[str, tuple[float, list[float]]] = {}

    def of(self, bodies: list[RawBody], time_s: float) -> list[str]:
        if all(body.id is not None for body in bodies):
            return [str(body.id) for body in bodies]
        self._last = {
            n: at for n, at in self._last.items() if abs(time_s - at[0]) < _FORGET_AFTER_S
        }
        centres = [centre(body.joints) for body in bodies]
        pairs = [
            (dist(here, there), index, name)
            for index, here in enumerate(centres)
            for name, (_, there) in self._last.items()
        ]
        names: dict[int, str] = {}
        for _, index, name in sorted(pairs):
            if index not in names and name not in names.values():
                names[index] = name
        for index, here in enumerate(centres):
            free = (str(number) for number in count(1) if str(number) not in self._last)
            self._last[names.setdefault(index, next(free))] = time_s, here
        return [names[index] for index in range(len(bodies))]
