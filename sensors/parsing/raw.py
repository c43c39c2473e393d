"""A file's numbers as it gives them, before anything is assumed."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from kinesic.sensors.arrays import Floats
from kinesic.sensors.checks.anatomy import Space, Units
from kinesic.sensors.checks.axes import Axes
from kinesic.sensors.errors import KinesicError
from kinesic.sensors.frames import INFERRED, NOT_TRACKED, TRACKED, HandState, Plane
from kinesic.sensors.layouts import Layout


@dataclass(frozen=True)
class ReadOptions:
    """What a user can say about a file that does not say it itself."""

    layout: Layout | None = None
    units: Units | None = None
    fps: float | None = None
    axes: Axes | None = None

    def refuse_for(self, what: str) -> None:
        """Raise if any option is given, because it cannot apply to `what`."""
        if given := [name for name, value in vars(self).items() if value is not None]:
            raise KinesicError(f"--{given[0]} says how to read a file, and is no use for {what}")


class RawBody(NamedTuple):
    joints: Floats
    id: str | None = None
    tracking: tuple[int, ...] | None = None
    hands: tuple[HandState, HandState] | None = None


class RawRow(NamedTuple):
    """`stamp` is the time as written. `after_break` marks the start of an appended part."""

    line: int
    stamp: str | None
    bodies: list[RawBody]
    floor: Plane | None = None
    after_break: bool = False


@dataclass(frozen=True)
class RawFile:
    format: str
    layout: Layout
    rows: Callable[[], Iterator[RawRow]]
    # Whether each row is one person, so that several rows may make one frame.
    row_per_body: bool = False
    # Seconds for each unit of a numeric stamp, if the format says.
    stamp_unit_s: float | None = None
    # Frames a second, if there are no stamps.
    rate_hz: float = 30
    started_at: datetime | None = None
    assumptions: tuple[str, ...] = ()
    # Whether the format leaves no doubt about the order of its joints.
    trusted: bool = False
    # Motion capture may have any scale, any origin and any heading.
    from_a_sensor: bool = True
    # If the format leaves no doubt about its units and axes.
    space: Space | None = None


_TRACKING = {
    **dict.fromkeys(("0", "nottracked", "not_tracked", "not tracked", "none"), NOT_TRACKED),
    **dict.fromkeys(("1", "inferred", "low"), INFERRED),
}
_HANDS: dict[str, HandState] = {
    **{name: name for name in ("open", "closed", "lasso")},
    **{"2": "open", "3": "closed", "4": "lasso"},
}


def tracking_state(value: object) -> int:
    """From a number or a name. Azure's confidences of 2 and 3 both mean tracked."""
    return _TRACKING.get(_plain(value), TRACKED)


def visibility_state(value: object) -> int:
    """From MediaPipe's `visibility`. Its newer versions write 0 where they give none."""
    with suppress(ValueError):
        if 0 < float(str(value).replace(",", ".")) < 0.5:
            return INFERRED
    return TRACKED


def body_id(cell: str) -> str | None:
    """Without the `.0` that pandas puts after each id once a column has an empty cell."""
    return re.sub(r"(?<=\d)[.,]0+$", "", cell.strip()) or None


def hand_state(value: object) -> HandState:
    return _HANDS.get(_plain(value))


def _plain(value: object) -> str:
    whole, _, decimals = str(value).strip().lower().replace(",", ".").partition(".")
    return whole if not decimals.strip("0") else str(value)
