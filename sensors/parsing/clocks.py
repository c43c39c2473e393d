"""Times as files write them: dates, durations, or numbers in a unit that must be worked out."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from decimal import Decimal, InvalidOperation
from itertools import pairwise
from statistics import median

from kinesic.sensors.errors import RecordingError

_UNITS_S = {"seconds": 1, "milliseconds": 1e-3, "microseconds": 1e-6, "ticks": 1e-7, "ns": 1e-9}
# Less than tenfold apart at the ends, or microseconds could pass for ticks.
_RATES_HZ = (7, 65)
_UNIX_TIMES_S = (1e9, 4e9)
_DURATION = re.compile(
    r"(?:(?P<days>\d+) days?,? |.*[ T])?(?:(?P<hours>\d+):)?(?P<minutes>\d+):(?P<seconds>\d+)"
    r"(?:[.,:](?P<fraction>\d+))?(?: ?[AP]M)?",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Clock:
    """`seconds` turns a stamp into a time, and raises `ValueError` if it is none."""

    seconds: Callable[[str], float]
    assumption: str = ""
    started_at: datetime | None = None


def parse_number(text: str) -> Decimal:
    """Exactly, because a count of ticks has more digits than a float."""
    with suppress(InvalidOperation):
        number = Decimal(text.strip().replace(",", "."))
        if number.is_finite() and number.adjusted() < 20:
            return number
    raise ValueError(text)


def parse_duration(text: str) -> Decimal:
    """Seconds, from `0 days 00:00:40.129`, `12:30:05.2` or `00:40.1`. A leading date is ignored."""
    match = _DURATION.fullmatch(text.strip()) if len(text) < 60 else None
    if not match:
        raise ValueError(text)
    days, hours, minutes, seconds = (int(part or 0) for part in match.groups()[:4])
    whole = ((days * 24 + hours) * 60 + minutes) * 60 + seconds
    return parse_number(f"{whole}.{match['fraction'] or 0}")


def parse_date(text: str) -> datetime:
    """An ISO date and time. One with no zone is local time, as its writer's was."""
    if ":" not in text:
        raise ValueError(text)
    return datetime.fromisoformat(text.strip().upper())


def _date_seconds(text: str) -> Decimal:
    date = parse_date(text)
    return Decimal(f"{date.replace(tzinfo=date.tzinfo or UTC).timestamp():.6f}")


def parser_for(stamp: str) -> Callable[[str], Decimal] | None:
    for parse in (parse_number, _date_seconds, parse_duration):
        with suppress(ValueError):
            parse(stamp)
            return parse
    return None


def settle_clock(stamps: Sequence[str], unit_s: float | None, rate_hz: float) -> Clock:
    """`stamps` are those of the first frames. `rate_hz` is taken if they only count frames."""
    parse = parser_for(stamps[0])
    if parse is None:
        raise RecordingError(f"{stamps[0][:40]!r} is not a time: give the rate with --fps instead")
    values = [parse(stamp) for stamp in stamps if parser_for(stamp) is parse]
    steps = [float(later - earlier) for earlier, later in pairwise(values) if later > earlier]
    if len(values) > 10 and len(steps) < len(values) / 4:
        raise RecordingError(
            f"its times ({stamps[0][:40]}) stand still or are too coarse to tell frames apart, as "
            "when a spreadsheet has rounded them: give the rate with --fps"
        )
    assumption, started_at = "", None
    if parse is not parse_number:
        unit_s, started_at = 1, parse_date(stamps[0]) if parse is _date_seconds else None
    elif unit_s is None:
        unit_s, assumption = _settle_unit(median(steps) if steps else 1 / rate_hz, rate_hz)

    first_s = float(values[0]) * unit_s
    if parse is parse_number and _UNIX_TIMES_S[0] < first_s < _UNIX_TIMES_S[1]:
        started_at = datetime.fromtimestamp(first_s, UTC)
    # A time that a person could read off the file is kept, so that their labels match it.
    readable = parse is not _date_seconds and unit_s >= 1e-3 and abs(first_s) < 3600
    origin, scale = 0 if readable else values[0], unit_s
    return Clock(
        lambda stamp: round(float(parse(stamp) - origin) * scale, 7), assumption, started_at
    )


def _settle_unit(step: float, rate_hz: float) -> tuple[float, str]:
    if step == 1:
        return 1 / rate_hz, f"the times count frames, {rate_hz:g} a second"
    for name, unit_s in _UNITS_S.items():
        if _RATES_HZ[0] * step * unit_s < 1 < _RATES_HZ[1] * step * unit_s:
            return unit_s, f"times are in {name}, which gives {1 / (step * unit_s):.0f} fps"
    if step < 0.5:
        return 1, "times are in seconds"
    raise RecordingError(f"its times step by {step:g}, in no unit that is clear: give --fps")
