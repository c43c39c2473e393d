"""Translate between the sensor's body ids and the names of the tracker's people.

A person is named by the first id that the sensor gave them, but the sensor may change it.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from kinesic.models.tracking.tracker import UNSEEN_UNTIL_LEFT_S


@dataclass
class _Stay:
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
        self._by_id: dict[str, list[_Stay]] = defaultdict(list)
        self._by_name: dict[str, list[_Stay]] = defaultdict(list)

    def see(self, time_s: float, ids_and_names: Iterable[tuple[str, str]]) -> None:
        """Record the sensor's id and the tracker's name of each person in one frame."""
        for sensor_id, name in ids_and_names:
            stays = self._by_name[name]
            goes_on = stays and time_s - stays[-1].last_s <= UNSEEN_UNTIL_LEFT_S
            if goes_on and stays[-1].sensor_id == sensor_id:
                stays[-1].last_s = time_s
            else:
                stays.append(_Stay(sensor_id, name, time_s, time_s))
                self._by_id[sensor_id].append(stays[-1])

    def name_of(self, sensor_id: str, start_s: float, end_s: float) -> str:
        """The name of the person who had this id at that time, or else at the nearest time."""
        stay = _nearest(self._by_id[sensor_id], start_s, end_s)
        return stay.name if stay else sensor_id

    def id_of(self, name: str, start_s: float, end_s: float) -> str:
        """The id that this person had at that time, or else at the nearest time."""
        stay = _nearest(self._by_name[name], start_s, end_s)
        return stay.sensor_id if stay else name


def _nearest(stays: list[_Stay], start_s: float, end_s: float) -> _Stay | None:
    return max(stays, key=lambda stay: stay.shared_s(start_s, end_s), default=None)
