"""Find a table's columns of ids and of tracking states, whether it is wide or long."""

import re
from collections.abc import Callable, Mapping

from kinesic.sensors.formats.foreign.joint_names import squashed
from kinesic.sensors.formats.foreign.time_columns import values_in
from kinesic.sensors.parsing.raw import tracking_state, visibility_state

_STATE_NAME = re.compile(r"(tracking)?(state|status)|tracking|tracked|c|conf|confidence(level)?")
_VISIBILITY_NAME = re.compile(r"visibility|vis|v")
_ID_NAME = re.compile(r"(body|skeleton|tracking|person|user|player)(id|idx|index)|body|person|id")

StateReader = Callable[[str], int]


def columns_named(names: Mapping[int, str], pattern: str | re.Pattern[str]) -> list[int]:
    return [at for at, name in names.items() if re.fullmatch(pattern, squashed(name))]


def find_id(names: Mapping[int, str], rows: list[list[str]]) -> int | None:
    """Find the column of body ids, given a row for each person in each frame.

    A tracking id is preferred to a slot's index. A column that only numbers the rows is ignored.
    """
    columns = columns_named(names, _ID_NAME)
    columns.sort(key=lambda at: "tracking" not in names[at].lower())
    return next((at for at in columns if len(set(values_in(rows, at))) <= len(rows) / 2), None)


def names_a_state(name: str) -> bool:
    return bool(_STATE_NAME.fullmatch(name) or _VISIBILITY_NAME.fullmatch(name))


def state_reader(name: str, rows: list[list[str]], columns: list[int]) -> StateReader | None:
    """The function that reads tracking states from these columns, or `None` if they hold none.

    Flags and confidences are no states, because their 0 need not mean that a joint is lost.
    """
    if _VISIBILITY_NAME.fullmatch(name):
        return visibility_state
    values = {value.lower() for at in columns for value in values_in(rows, at)}
    numbers = {x.replace(",", ".").rstrip("0").rstrip(".") for x in values if x[-1].isdigit()}
    has_tracked = numbers & {"2", "3"} or "tracked" in values
    return tracking_state if has_tracked and numbers <= {"", "1", "2", "3"} else None
