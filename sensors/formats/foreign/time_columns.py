"""Find a table's clock: the columns whose values give frames a sensible time."""

import re
from collections.abc import Callable, Mapping, Sequence
from datetime import timedelta
from decimal import Decimal
from enum import IntEnum
from functools import partial
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from kinesic.sensors.formats.foreign.joint_names import squashed
from kinesic.sensors.parsing.clocks import (
    EXCEL_DAY_RANGE,
    EXCEL_EPOCH,
    UNITS_S,
    steps_between,
    usual_unit,
)
from kinesic.sensors.parsing.dates import midnights

_TIME_NAME = re.compile(r"time|stamp|tick|date|elapsed|epoch|^(t|ts|ms|secs?|(milli)?seconds)$")
_COUNTER_NAME = re.compile(r"frame(s|no|nr|num|number|id|index|idx|count)?")
# The seconds in each unit that a column's name may end with.
_SUFFIX_S = {"s": 1, "sec": 1, "seconds": 1, "ms": 1e-3, "us": 1e-6, "usec": 1e-6, "ns": 1e-9}
_DATE_CELL = re.compile(r"\d+([-/.])\w+\1\d+|.*[A-Za-z]{3}.*\d{4}")
_WHOLE_NUMBER = re.compile(r"[0-9]{1,12}")


class TimeColumns(NamedTuple):
    """The columns that hold a row's time, and the function that joins their cells into a stamp."""

    columns: tuple[int, ...] = ()
    unit_s: float | None = None
    join: Callable[[Sequence[str]], str] = " ".join

    def stamp(self, cells: list[str]) -> str | None:
        if not self.columns or max(self.columns) >= len(cells):
            return None
        return self.join([cells[at].strip() for at in self.columns])


class _Evidence(IntEnum):
    """How strongly a column looks like a clock, from weakest to strongest."""

    NONE = 0
    COUNTER = 1
    # It is named as a time, but cannot be used. Refusing it is safer than assuming a rate.
    FAULTY = 2
    # It rises steadily at a sensor's rate, under a name that does not say that it is a time.
    STEADY = 3
    CLOCK = 4


def values_in(rows: list[list[str]], at: int) -> list[str]:
    return [row[at].strip() for row in rows if at < len(row) and row[at].strip()]


def find_time(names: Mapping[int, str], rows: list[list[str]]) -> TimeColumns:
    """Choose the columns that hold each row's time. The result has none if there is no clock.

    `names` maps each candidate column to its name, which is "" if it has none.
    """
    all_values = {at: values_in(rows, at) for at in names}
    values = {at: cells for at, cells in all_values.items() if cells}
    ranks = {at: _clock_rank(names[at], cells) for at, cells in values.items()}
    best = max(ranks, key=ranks.__getitem__, default=None)
    if best is not None and ":" in values[best][0] and ranks[best][0] is _Evidence.CLOCK:
        return _with_date(best, {at: cells[0] for at, cells in values.items()}, names)
    for at in values:
        if at + 1 not in values:
            continue
        if digits := _fraction_digits(values[at], values[at + 1], names[at]):
            return TimeColumns((at, at + 1), 1, partial(_seconds_and_fraction, digits))
    if best is None or ranks[best][0] is _Evidence.NONE:
        return TimeColumns()
    words = re.findall(r"[A-Z]?[a-z]+|[A-Z]+", names[best]) or [""]
    return TimeColumns((best,), _SUFFIX_S.get(words[-1].lower()))


def _clock_rank(name: str, values: list[str]) -> tuple[_Evidence, bool, int]:
    """Rank a column as a clock. Higher is better.

    The rank is the evidence, whether the column often rises and never falls, and how many different
    values it has.
    """
    steps = steps_between(values)
    often_rises = sum(step > 0 for step in steps) >= 0.15 * len(values)
    evidence = _clock_evidence(name, values, steps, rises_unnamed=often_rises and not name)
    if evidence is _Evidence.COUNTER:
        return evidence, True, 0
    return evidence, often_rises and min(steps) >= 0, len(set(values))


def _clock_evidence(
    name: str, values: list[str], steps: list[Decimal], rises_unnamed: bool
) -> _Evidence:
    rises, falls = [float(step) for step in steps if step > 0], sum(step < 0 for step in steps)
    named_as_time, is_time_of_day = _TIME_NAME.search(squashed(name)), ":" in values[0]
    named_as_counter = _COUNTER_NAME.fullmatch(squashed(name))
    counts_by_one = rises and set(steps) <= {0, 1} and not is_time_of_day
    allowed_falls = 0.02 * len(values) + (1 if named_as_time else 0)
    if rises and not counts_by_one and falls <= allowed_falls:
        if named_as_time or is_time_of_day or rises_unnamed:
            return _Evidence.CLOCK
        if name and not named_as_counter and _is_steady(rises, len(steps)):
            return _Evidence.STEADY
    if named_as_time and (steps or len(set(values)) > 1):
        return _Evidence.FAULTY
    if named_as_counter or (counts_by_one and rises_unnamed):
        return _Evidence.COUNTER
    return _Evidence.NONE


def _is_steady(rising: list[float], steps: int) -> bool:
    """Whether many of the rising steps are near their median, which fits a sensor's rate."""
    usual = median(rising)
    near = sum(usual / 3 < step < 3 * usual for step in rising)
    return near >= max(5, 0.4 * steps) and usual_unit(usual) is not None


def _fraction_digits(wholes: list[str], fractions: list[str], name: str) -> int | None:
    """The number of digits in `fractions`, if two columns are seconds and their fraction.

    ROS writes times in this way. The evidence is that the fraction falls back exactly when the
    seconds rise.
    """
    if len(wholes) != len(fractions) or not all(map(_WHOLE_NUMBER.fullmatch, wholes + fractions)):
        return None
    rows = pairwise(zip(map(int, wholes), map(int, fractions), strict=True))
    steps = [(later[0] - earlier[0], later[1] - earlier[1]) for earlier, later in rows]
    within = [fraction for whole, fraction in steps if whole == 0 and fraction]
    across = [fraction for whole, fraction in steps if whole == 1]
    if not within or min(within) < 0 or max(across, default=-1) >= 0:
        return None
    unit = usual_unit(median(within))
    if unit is None or not (across or re.search("sec(ond)?s?$", squashed(name))):
        return None
    digits = len(str(round(1 / UNITS_S[unit]))) - 1
    return digits if max(map(int, fractions)) < 10**digits else None


def _seconds_and_fraction(digits: int, cells: Sequence[str]) -> str:
    return f"{cells[0]}.{cells[1].zfill(digits)}"


def _with_date(time: int, firsts: Mapping[int, str], names: Mapping[int, str]) -> TimeColumns:
    """Join a time-of-day column with the columns of its date and of AM or PM, if there are any."""
    halves = [at for at, cell in firsts.items() if cell.upper() in ("AM", "PM")][:1]
    for at, cell in firsts.items() if re.match(r"\d+:", firsts[time]) else ():
        is_serial = bool(re.search("dat(e|um)|day", names[at].lower()) and _excel_date(cell))
        if is_serial or (_DATE_CELL.fullmatch(cell) and ":" not in cell and midnights(cell)):
            return TimeColumns((at, time, *halves), join=_date_and_time)
    return TimeColumns((time, *halves))


def _date_and_time(cells: Sequence[str]) -> str:
    return " ".join([_excel_date(cells[0]) or cells[0], *cells[1:]])


def _excel_date(cell: str) -> str | None:
    """The date that a spreadsheet's serial number stands for."""
    if _WHOLE_NUMBER.fullmatch(cell) and EXCEL_DAY_RANGE[0] < int(cell) < EXCEL_DAY_RANGE[1]:
        return (EXCEL_EPOCH + timedelta(days=int(cell))).date().isoformat()
    return None
