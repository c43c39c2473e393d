"""Say what someone should do when the sensor cannot see enough of them."""

from collections.abc import Collection
from math import inf

from kinesic.models.tracking.room import Zone
from kinesic.models.tracking.sightings import Sighting, sightings_in
from kinesic.sensors.frames import Frame, View
from kinesic.sensors.layouts import MEDIAPIPE, Joint

_LOOK_EVERY_S = 0.1
_ADVICE_LINGERS_S = 3.0
_SENSOR_RANGE_M = {"depth sensor": 4.5, "camera": 7.0}
_GESTURES_REACH_BELOW_SHOULDERS_M = 0.28
# A Kinect keeps a hand that has left its view just inside the edge.
_SHARE_OF_VIEW_INSIDE_EDGE = 0.95
_WRISTS = (Joint.WRIST_LEFT, Joint.WRIST_RIGHT)
_KNEES = [Joint.KNEE_LEFT, Joint.KNEE_RIGHT]

TOO_DARK = "the picture is too dark: turn on a light, and keep windows out from behind you"
TOO_FAR = "you are too far away: come nearer"
HAND_OUT_OF_VIEW = "your hand went out of view: move back, or keep it nearer to your body"
HANDS_BELOW = (
    "your hands are out of view unless they are high: move back, or tilt the camera down until "
    "your chest is in the picture"
)


def legs_advice(labels: Collection[str]) -> str:
    return f"your legs are out of view: for {', '.join(labels)}, move back until your feet show"


class Framing:
    """Watches how the nearest person stands in a sensor's view. `advice` is empty if all is well.

    `leg_labels` are the labels that the user has asked for and that need the legs.
    """

    def __init__(self, zone: Zone | None = None, leg_labels: Collection[str] = ()) -> None:
        self.advice = ""
        self._zone, self._leg_labels = zone, leg_labels
        self._looked_s = self._given_s = -inf

    def see(self, frame: Frame) -> None:
        if not (frame.view or self._zone) or 0 <= frame.time_s - self._looked_s < _LOOK_EVERY_S:
            return
        self._looked_s, people = frame.time_s, [*next(sightings_in([frame])).values()]
        if advice := self._advice_for(frame, people):
            self.advice, self._given_s = advice, frame.time_s
        elif not 0 <= frame.time_s - self._given_s < _ADVICE_LINGERS_S:
            self.advice = ""

    def _advice_for(self, frame: Frame, people: list[Sighting]) -> str:
        zone, view, up = self._zone, frame.view, frame.floor and frame.floor[:3]
        if view and view.is_dim:
            return TOO_DARK
        inside = [seen for seen in people if not zone or zone.holds(seen.anchor, up)]
        nearest = min(inside or people, key=lambda seen: seen.anchor[2], default=None)
        if zone and nearest and not inside:
            return f"you are outside --zone: {zone.way_in(nearest.anchor)}"
        if not (view and nearest):
            return ""
        _, height_m, distance_m = nearest.anchor
        if distance_m > _SENSOR_RANGE_M["camera" if frame.layout is MEDIAPIPE else "depth sensor"]:
            return TOO_FAR
        if any(_is_beyond_the_edge(nearest, wrist, view) for wrist in _WRISTS):
            return HAND_OUT_OF_VIEW
        if height_m - _GESTURES_REACH_BELOW_SHOULDERS_M < -view.up * distance_m:
            return HANDS_BELOW
        if self._leg_labels and nearest.guessed[_KNEES].all():
            return legs_advice(self._leg_labels)
        return ""


def _is_beyond_the_edge(seen: Sighting, wrist: Joint, view: View) -> bool:
    """Whether a wrist is unseen at the top or a side of the picture. A camera loses it there."""
    across, up, _ = seen.joints[wrist] / max(seen.anchor[2], 0.1)
    share = _SHARE_OF_VIEW_INSIDE_EDGE
    is_inside = abs(across) < share * view.across and up < share * view.up
    return bool(seen.guessed[wrist]) and not is_inside
