"""Choose who performs a take, when several people are in view."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from kinesic.models.takes.spans import arm_lift_m, excursions
from kinesic.models.tracking.skeleton import SHOULDERS, norms
from kinesic.sensors.frames import Label
from kinesic.sensors.motion import Motion

_LEAST_MOVEMENT_OF_PERFORMER_M = 0.25
_LEAST_SHARE_OF_TAKE_IN_VIEW = 0.7


def performer(people: Sequence[Motion]) -> Motion:
    """The person nearest the sensor among those who move or pose, or else the most active one."""
    if len(people) == 1:
        return people[0]
    efforts_m = {person: max(*excursions(person), arm_lift_m(person) / 2) for person in people}
    acting = [person for person in people if efforts_m[person] >= _LEAST_MOVEMENT_OF_PERFORMER_M]
    return min(acting, key=_sensor_distance_m) if acting else max(people, key=efforts_m.__getitem__)


def performance_in(people: Sequence[Motion], label: str) -> Motion:
    """The performer's motion, labelled from start to end.

    Only people who are in view for most of the take are considered.
    """
    least_s = _LEAST_SHARE_OF_TAKE_IN_VIEW * max(person.duration_s for person in people)
    take = performer([person for person in people if person.duration_s >= least_s])
    return replace(take, labels=(Label(label, float(take.times_s[0]), float(take.times_s[-1])),))


def _sensor_distance_m(person: Motion) -> float:
    return float(np.median(norms(person.joints[:, SHOULDERS].mean(axis=1))))
