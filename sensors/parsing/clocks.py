"""Convert a file's timestamps to seconds: dates, durations, or numbers in an unknown unit."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from decimal import Decimal, InvalidOperation
from functools import lru_cache
from itertools import pairwise
from math import ceil, log10
from statistics import median

from kinesic.sensors.errors import RecordingError
from kinesic.sensors.parsing.dates import doubt_about, parse_moment

UNITS_S = {"seconds": 1, "milliseconds": 1e-3, "microseconds": 1e-6, "ticks": 1e-7, "ns": 1e-9}
UNITS_S["days"] = 86_400
# A spreadsheet counts days from this one. The range is from 1990 to 2100.
EXCEL_EPOCH, EXCEL_DAY_RANGE = datetime(1899, 12, 30), (32_874, 73_051)
# Frame rates. The usual ones span less than tenfold, or microseconds could pass for ticks.
_LOWEST_USUAL_HZ, _HIGHEST_USUAL_HZ = 7, 65
_LOWEST_POSSIBLE_HZ, _HIGHEST_POSSIBLE_HZ = 0.5, 2000
_UNIX_TIME_RANGE_S = (1e9, 4e9)

# A whole number whose thousands separators cannot be a decimal mark, as in 1,000,000 or 1 000.
GROUPED_NUMBER = re.compile(r"\d{1,3}(([.,]\d{3}){2,}|([\s']\d{3})+)")
# Two stamps in a row, such as 967 and 1,000, which show that the mark is no decimal one.
_STEP_INTO_THOUSANDS = re.compile(r"(^| )\d{3} (1[.,]\d{3})( |$)")

StampParser = Callable[[str], float]


@dataclass(frozen=True)
class Clock:
    """The conversion of one file's timestamps to seconds.

    `seconds` converts a stamp, and raises `ValueError` if it is not a time. It is `None` if the
    file has no usable stamps. A `doubt` is an assumption that the user must be warned of.
    """

    seconds: StampParser | None = None
    assumption: str = ""
    doubt: str = ""
    started_at: datetime | None = None


def parse_number(text: str) -> Decimal:
    """Parse a number as a `Decimal`, because a count of ticks has more digits than a float."""
    with suppress(InvalidOperation):
        digits = re.sub(r"\D", "", text) if GROUPED_NUMBER.fullmatch(text.strip()) else text
        number = Decimal(digits.strip().replace(",", "."))
        if number.is_finite() and number.adjusted() < 20:
            return number
    raise ValueError(text)


def parser_for(stamp: str) -> Callable[[str], Decimal] | None:
    """Return a parser for stamps like this one, or `None` if it is not a time.

    Numbers are parsed as they are, and dates or times of day as the seconds since this stamp.
    """
    with suppress(ValueError):
        parse_number(stamp)
        return parse_number
    with suppress(ValueError):
        first = parse_moment(stamp)
        return lambda other: parse_moment(other).since(first)
    return None


def steps_between(stamps: Sequence[str]) -> list[Decimal]:
    """The differences between successive stamps, skipping any of another form than the first."""
    values = []
    if stamps and (read := parser_for(stamps[0])):
        for stamp in stamps:
            with suppress(ValueError):
                values.append(read(stamp))
    return [later - earlier for earlier, later in pairwise(values)]


def settle_clock(stamps: Sequence[str], unit_s: float | None, rate_hz: float) -> Clock:
    """Infer a file's clock from the stamps of its first frames.

    `rate_hz` is used if the stamps only count frames.
    """
    if grouped := _STEP_INTO_THOUSANDS.search(" ".join(stamps)):
        raise RecordingError(
            f"its times seem to have thousands separators, as in {grouped[2]}: save that column as "
            "plain numbers, or give the rate with --fps"
        )
    clock = _infer_clock(stamps, unit_s, rate_hz)
    falls = sum(step < 0 for step in steps_between(stamps))
    if falls < 2:  # A single step back may be a recording that was restarted.
        return clock
    doubt = (
        f"its times run backward {falls} times in the first {len(stamps)} frames, so they may be "
        "only part of a clock (--fps replaces them)"
    )
    return replace(clock, doubt=doubt)


def _infer_clock(stamps: Sequence[str], unit_s: float | None, rate_hz: float) -> Clock:
    read = parser_for(stamps[0])
    if read is None:
        raise RecordingError(f"{stamps[0][:40]!r} is not a time: give the rate with --fps instead")
    steps = [float(step) for step in steps_between(stamps) if step > 0]
    if len(stamps) > 10 and len(steps) < len(stamps) / 4:
        raise RecordingError(
            f"its times ({stamps[0][:40]}) stand still or are too coarse to tell frames apart, as "
            "when a spreadsheet has rounded them: give the rate with --fps"
        )
    # A time that a person could read off the file is kept, so that their labels match it.
    if read is not parse_number:
        first = parse_moment(stamps[0])
        start_s = first.seconds if not first.date and first.seconds < 3600 else 0
        return Clock(
            lambda stamp: round(float(read(stamp) + start_s), 7), "", doubt_about(first), first.when
        )

    step = median(steps) if steps else None
    assumption = doubt = ""
    if unit_s is None or (
        step and not _LOWEST_POSSIBLE_HZ < 1 / (step * unit_s) < _HIGHEST_POSSIBLE_HZ
    ):
        unit_s, assumption, doubt = _settle_unit(step or 1 / rate_hz, rate_hz)
    first_s, scale = float(read(stamps[0])) * unit_s, unit_s
    origin = 0 if unit_s >= 1e-4 and abs(first_s) < 3600 else read(stamps[0])
    return Clock(
        lru_cache(4)(lambda stamp: round(float(read(stamp) - origin) * scale, 7)),
        assumption,
        doubt,
        _start_date(first_s, unit_s),
    )


def _start_date(first_s: float, unit_s: float) -> datetime | None:
    """The date and time of the first stamp, if it is a Unix time or a spreadsheet's."""
    if unit_s == UNITS_S["days"]:
        is_date = EXCEL_DAY_RANGE[0] < first_s / unit_s < EXCEL_DAY_RANGE[1]
        return EXCEL_EPOCH + timedelta(seconds=round(first_s, 3)) if is_date else None
    is_unix = _UNIX_TIME_RANGE_S[0] < first_s < _UNIX_TIME_RANGE_S[1]
    return datetime.fromtimestamp(first_s, UTC) if is_unix else None


def usual_unit(step: float) -> str | None:
    """The name of the time unit in which this step between frames gives a sensor's usual rate."""
    for name, unit_s in UNITS_S.items():
        if _LOWEST_USUAL_HZ < 1 / (step * unit_s) < _HIGHEST_USUAL_HZ:
            return name
    return None


def _settle_unit(step: float, rate_hz: float) -> tuple[float, str, str]:
    """Guess the stamps' unit from their step. Return it in seconds, an assumption and a doubt."""
    if step == 1:
        return 1 / rate_hz, f"the times count frames, {rate_hz:g} a second", ""
    if name := usual_unit(step):
        unit_s = UNITS_S[name]
        return unit_s, f"times are in {name}, which gives {1 / step / unit_s:.0f} fps", ""
    if 1e-3 < step < 0.5:
        return 1, "times are in seconds", ""
    if step <= 6 and step == int(step):
        doubt = f"its times step by {step:g}, and were taken to count frames, {rate_hz:g} a second"
        return 1 / rate_hz, "", f"{doubt} (--fps changes that)"
    unit_s = 10.0 ** -ceil(log10(step * _LOWEST_USUAL_HZ))
    rate_hz = 1 / (step * unit_s)
    doubt = (
        f"its times step by {step:g} in no clear unit: {rate_hz:.0f} fps was assumed, though "
        f"it may be {rate_hz / 10:.2g} or {10 * rate_hz:.0f} (--fps changes that)"
    )
    return unit_s, "", doubt
