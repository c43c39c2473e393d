"""Parse dates and times of day, in the forms that programs and spreadsheets write."""

import re
from contextlib import suppress
from datetime import UTC, datetime, timedelta, timezone
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from dateutil import parser

_DATE_AND_TIME = re.compile(
    r"(?:(?P<days>\d+) days?,? |(?P<date>.*?)[ T_])??(?:(?P<hours>\d+):)?(?P<minutes>\d+):"
    r"(?P<seconds>\d+)(?:[.,:](?P<fraction>\d+))?(?:\s?(?P<half>[AP])\.?M\.?)?"
    r"\s?(?P<zone>Z|UTC|GMT|[+-]\d\d(?::?\d\d)?)?(?P<year> \d{4})?",
    re.IGNORECASE,
)
_DAY_S = 86_400
# A date is complete only if it parses the same with either of these as the default.
_DEFAULTS = datetime(1904, 1, 1), datetime(1908, 3, 3)


class Moment(NamedTuple):
    """A parsed time: `seconds` since midnight or of a duration, and the `date` as written.

    `midnights` has the start of each day that the date can mean. One with no zone is in the
    writer's local time.
    """

    seconds: Decimal
    date: str = ""
    midnights: tuple[datetime, ...] = ()

    @property
    def when(self) -> datetime | None:
        """The date and time, or `None` if the date is missing or ambiguous."""
        if len(self.midnights) != 1:
            return None
        return self.midnights[0] + timedelta(seconds=float(self.seconds))

    def since(self, other: "Moment") -> Decimal:
        """The seconds from `other` to this moment.

        If the dates are ambiguous, the shortest interval is taken. Without dates, a step back of
        over twelve hours means that midnight has passed.
        """
        elapsed_s = self.seconds - other.seconds
        day_gaps = (_aware(a) - _aware(b) for a in self.midnights for b in other.midnights)
        passed_s = _DAY_S if elapsed_s < -_DAY_S / 2 else 0
        return min(
            (elapsed_s + int(gap.total_seconds()) for gap in day_gaps),
            key=abs,
            default=elapsed_s + passed_s,
        )


def parse_moment(text: str) -> Moment:
    """Parse a time with or without a date, or raise `ValueError`.

    Examples are `2024-03-14T12:30:05Z`, `14 Mar 2024 1:30:05.2 PM`, `0 days 00:00:40` and
    `00:40.1`.
    """
    match = _DATE_AND_TIME.fullmatch(text.strip()) if len(text) < 60 else None
    if not match:
        raise ValueError(text)
    days, *clock = (int(match[name] or 0) for name in ("days", "hours", "minutes", "seconds"))
    date = f"{match['date'] or ''}{match['year'] or ''}".strip(" ,")
    if match["hours"] is None and match["fraction"] is None and (date or match["half"]):
        clock = [*clock[1:], 0]  # A time of day that lacks its seconds.
    hours = clock[0]
    if match["half"]:
        hours = hours % 12 + (12 if match["half"] in "Pp" else 0)
    whole_s = ((days * 24 + hours) * 60 + clock[1]) * 60 + clock[2]
    if whole_s > 1e9:
        raise ValueError(text)
    seconds = Decimal(f"{whole_s}.{match['fraction'] or 0}")
    return Moment(seconds, date, midnights(date, match["zone"]))


def doubt_about(moment: Moment) -> str:
    """A warning if the moment's date is ambiguous or unreadable, and otherwise ""."""
    if not moment.date or moment.when:
        return ""
    cause = "may have the day or the month first" if moment.midnights else "cannot be read"
    return (
        f"the date {moment.date} {cause}, so there are no wall-clock times: write it as YYYY-MM-DD"
    )


@lru_cache(maxsize=64)
def midnights(date: str, zone: str | None = None) -> tuple[datetime, ...]:
    """The start of each day that a written date can mean.

    A year of four digits at the start is followed by the month. With dots, the day is first.
    """
    orders = [{"dayfirst": True}, {"dayfirst": False}]
    if re.match(r"\d{4}", date):
        orders = [{"yearfirst": True}]
    elif re.match(r"\d+\. ?\d+\.", date):
        orders = orders[:1]
    elif re.fullmatch(r"\d\d-\d\d-\d\d", date):
        orders.append({"yearfirst": True})
    found = set()
    for order in orders:
        with suppress(ValueError, OverflowError):
            one, other = (parser.parse(date, default=d, ignoretz=True, **order) for d in _DEFAULTS)
            if one == other and 1970 <= one.year < 3000:
                found.add(one.replace(tzinfo=_parse_zone(zone)))
    return tuple(sorted(found))


def _parse_zone(text: str | None) -> timezone | None:
    if text is None or text.isalpha():
        return UTC if text else None
    digits = text[1:].replace(":", "")
    offset = timedelta(hours=int(digits[:2]), minutes=int(digits[2:] or 0))
    return timezone(-offset if text[0] == "-" else offset)


def _aware(moment: datetime) -> datetime:
    """The moment with a time zone: UTC, if it has none."""
    return moment.replace(tzinfo=moment.tzinfo or UTC)
