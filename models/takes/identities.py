"""Translate between the sensor's body ids and the names of the tracker's people.

A person is named by the first id that the sensor gave them, but the sensor may change it.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from kinesic.models.tracking.tracker import UNSEEN_UNTIL_LEFT_S


@dataclass
class _IdSpan:
    """A span of time in which the sensor gave one person one id."""

    sensor_id: str
    name: str
    first_s: float
    last_s: float

    def shared_s(self, start_s: float, end_s: float) -> float:
        """The length of its overlap with a span, which is negative if they do not overlap."""
        return min(end_s, self.last_s) - max(start_s, self.first_s)


class Identities:
    """Remembers which id each person had, and when. Times must not run backwards."""

    def __init__(self) -> None:
        self._by_id: dict[str, list[_IdSpan]] = defaultdict(list)
        self._by_name: dict[str, list[_IdSpan]] = defaultdict(list)

    def see(self, time_s: float, ids_and_names: Iterable[tuple[str, str]]) -> None:
        """Record the sensor's id and the tracker's name of each person in one frame."""
        for sensor_id, name in ids_and_names:
            spans = self._by_name[name]
            goes_on = spans and time_s - spans[-1].last_s <= UNSEEN_UNTIL_LEFT_S
            if goes_on and spans[-1].sensor_id == sensor_id:
                spans[-1].last_s = time_s
            else:
                spans.append(_IdSpan(sensor_id, name, time_s, time_s))
                self._by_id[sensor_id].append(spans[-1])

    def name_of(self, sensor_id: str, start_s: float, end_s: float) -> str:
        """The name of the person who had this id at that time, or else at the nearest time."""
        span = _nearest_in_time(self._by_id[sensor_id], start_s, end_s)
        return span.name if span else sensor_id

    def id_of(self, name: str, start_s: float, end_s: float) -> str:
        """The id that this person had at that time, or else at the nearest time."""
        span = _nearest_in_time(self._by_name[name], start_s, end_s)
        return span.sensor_id if span else name


def _nearest_in_time(spans: list[_IdSpan], start_s: float, end_s: float) -> _IdSpan | None:
    return max(spans, key=lambda span: span.shared_s(start_s, end_s), default=None)
