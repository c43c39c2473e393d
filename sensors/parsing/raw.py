"""Types for a file's uninterpreted contents, and the options that say how to read it."""

import re
from collections.abc import Callable, Collection, Hashable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from kinesic.sensors.arrays import Floats
from kinesic.sensors.checks.anatomy import Space, Units
from kinesic.sensors.checks.axes import Axes
from kinesic.sensors.errors import RecordingError
from kinesic.sensors.frames import INFERRED, NOT_TRACKED, TRACKED, HandState, Plane
from kinesic.sensors.layouts import Layout
from kinesic.sensors.progress import Progress, silent

SKELETON_OPTIONS = ("layout", "units", "fps", "axes")
FILE_OPTIONS = (*SKELETON_OPTIONS, "mirrored")
UNMIRRORED = "the picture is no mirror image (--mirrored changes that)"


@dataclass(frozen=True)
class ReadOptions:
    """The user's options for reading a file or a camera, such as its units and frame rate.

    `pose_models` is a folder with the camera's two models. `with progress() as report` gives the
    callback that reports how much of a video has been read.
    """

    layout: Layout | None = None
    units: Units | None = None
    fps: float | None = None
    axes: Axes | None = None
    mirrored: bool = False
    pose_models: Path | None = None
    progress: Callable[[], AbstractContextManager[Progress]] = lambda: nullcontext(silent)

    def refuse(self, what: str, names: Collection[str] = FILE_OPTIONS) -> None:
        """Raise if any of these options is given, because it cannot apply to `what`."""
        if given := [name for name in FILE_OPTIONS if name in names and getattr(self, name)]:
            raise RecordingError(f"--{given[0]} does not apply to {what}: leave it out")


class RawBody(NamedTuple):
    """One person in one row, in the file's units and axes. `centre` is filled in later."""

    joints: Floats
    id: str | None = None
    tracking: tuple[int, ...] | None = None
    hands: tuple[HandState, HandState] | None = None
    centre: Sequence[float] = (0, 0, 0)


class RawRow(NamedTuple):
    """One frame of a file, or one person of a frame, before it is interpreted.

    `stamp` is the time as written. `after_break` marks the start of an appended part.
    """

    line: int
    stamp: str | None
    bodies: list[RawBody]
    floor: Plane | None = None
    after_break: bool = False


@dataclass(frozen=True)
class RawFile:
    """A file's uninterpreted rows, and what its format says about them."""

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
    # The units and axes, if the format leaves no doubt about them.
    space: Space | None = None


_TRACKING_STATES = {
    **dict.fromkeys(("0", "nottracked", "not_tracked", "not tracked", "none"), NOT_TRACKED),
    **dict.fromkeys(("1", "inferred", "low"), INFERRED),
}
_HAND_STATES: dict[str, HandState] = {
    **{name: name for name in ("open", "closed", "lasso")},
    **{"2": "open", "3": "closed", "4": "lasso"},
}


@lru_cache(256, typed=True)
def tracking_state(value: Hashable) -> int:
    """Parse a tracking state from a number or a name. Azure's 2 and 3 both mean tracked."""
    return _TRACKING_STATES.get(_lookup_key(value), TRACKED)


def visibility_state(value: object) -> int:
    """Convert MediaPipe's `visibility` to a tracking state.

    A value of 0 counts as tracked, because newer versions write 0 where they give none.
    """
    with suppress(ValueError):
        if 0 < float(str(value).replace(",", ".")) < 0.5:
            return INFERRED
    return TRACKED


def body_id(cell: str) -> str | None:
    """Parse a body id from a cell, or return `None` if the cell is empty."""
    return without_zero_decimals(cell.strip()) or None


def without_zero_decimals(cell: str) -> str:
    """Strip the `.0` that pandas puts after each whole number once a column has an empty cell."""
    return re.sub(r"^(-?\d+)[.,]0+$", r"\1", cell)


def hand_state(value: object) -> HandState:
    return _HAND_STATES.get(_lookup_key(value))


def _lookup_key(value: object) -> str:
    return without_zero_decimals(str(value).strip().lower())
