"""Find a table's clock, by its column's name or by what the column holds."""

import re
from collections.abc import Mapping
from statistics import median
from typing import NamedTuple

from kinesic.sensors.formats.foreign.joint_names import squashed
from kinesic.sensors.parsing.clocks import steps_between, usual_unit
from kinesic.sensors.parsing.dates import midnights

_TIME = re.compile(r"time|stamp|tick|date|elapsed|epoch|^(t|ts|ms|sec|secs|seconds|milliseconds)$")
_COUNTER = re.compile(r"frame(s|no|nr|num|number|id|index|idx|count)?")
_UNITS_S = {"s": 1, "sec": 1, "seconds": 1, "ms": 1e-3, "us": 1e-6, "usec": 1e-6, "ns": 1e-9}
_DATE = re.compile(r"\d+([-/.])\w+\1\d+|.*[A-Za-z]{3}.*\d{4}")


class TimeColumns(NamedTuple):
    """A stamp is these cells in order: perhaps a date, the time, and perhaps AM or PM."""

    columns: tuple[int, ...] = ()
    unit_s: float | None = None

    def stamp(self, cells: list[str]) -> str | None:
        if not self.columns or max(self.columns) >= len(cells):
            return None
        return " ".join(cells[at].strip() for at in self.columns)


def values_in(rows: list[list[str]], at: int) -> list[str]:
    return [row[at].strip() for row in rows if at < len(row) and row[at].strip()]


def find_time(names: Mapping[int, str], rows: list[list[str]]) -> TimeColumns:
    """`names` are the columns that hold nothing else. One with no name has an empty one."""
    ranks = {at: _rank(name, values_in(rows, at)) for at, name in names.items()}
    best = max(ranks, key=ranks.__getitem__, default=None)
    if best is None or not ranks[best][0]:
        return TimeColumns()
    words = re.findall(r"[A-Z]?[a-z]+|[A-Z]+", names[best]) or [""]
    firsts = {at: own[0] for at in names if (own := values_in(rows, at))}
    if ":" not in firsts.get(best, ""):
        return TimeColumns((best,), _UNITS_S.get(words[-1].lower()))
    dates = [
        at
        for at, cell in firsts.items()
        if _DATE.fullmatch(cell) and ":" not in cell and midnights(cell)
    ]
    halves = [at for at, cell in firsts.items() if cell.upper() in ("AM", "PM")]
    is_alone = re.match(r"\d+:", firsts[best]) is not None
    return TimeColumns((*dates[:is_alone], best, *halves[:1]))


def _rank(name: str, values: list[str]) -> tuple[int, int]:
    """A clock comes before one that cannot be used, which is refused, and that before a counter."""
    steps = steps_between(values)
    rising, is_named = [step for step in steps if step > 0], _TIME.search(squashed(name))
    runs_on = sum(step < 0 for step in steps) <= 0.02 * len(values) + bool(is_named)
    is_counter = bool(rising) and set(steps) <= {0, 1} and ":" not in values[0]
    if rising and runs_on and not is_counter and (is_named or ":" in values[0] or not name):
        # A time in whole seconds rises seldom, and is then refused as too coarse.
        if is_named or ":" in values[0] or len(rising) >= 0.15 * len(values):
            return 4, len(rising)
    elif rising and runs_on and not is_counter and not _COUNTER.fullmatch(squashed(name)):
        usual = median(rising)
        steady = sum(usual / 3 < step < 3 * usual for step in rising) >= max(5, 0.4 * len(steps))
        return 3 * (steady and usual_unit(float(usual)) is not None), len(rising)
    if is_named and (steps or len(set(values)) > 1):
        return 2, len(set(values))
    return int(
        bool(_COUNTER.fullmatch(squashed(name)))
        or (is_counter and not name and len(rising) > 0.15 * len(values))
    ), 0
