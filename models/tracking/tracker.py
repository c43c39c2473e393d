"""Who is who: uneven frames in, and each person's joints out at the model's own even rate."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import count
from math import dist, floor
from typing import Literal, NamedTuple

from kinesic.models.tracking.pose import RATE_HZ
from kinesic.models.tracking.sides import Sides
from kinesic.models.tracking.sightings import Sighting, usable_bodies
from kinesic.models.tracking.track import SAME_TIME_S, Liveliness, Track
from kinesic.models.tracking.vertical import Vertical
from kinesic.models.tracking.zone import LEEWAY_M, Zone
from kinesic.sensors.arrays import Floats
from kinesic.sensors.checks.plausibility import FASTEST_HZ
from kinesic.sensors.frames import Break, Entry, Frame

HOP_S = 1 / RATE_HZ
MAX_PLAYERS = 16
# Someone unseen for longer has left.
LONGEST_GAP_S = 0.7
# An id that comes within this of where another was just lost is the same person.
_SAME_PLACE_M = 0.45
# A body that has not moved in its first seconds may be furniture.
_LIFELESS_S = 2.5
# While places are free, whether someone has moved is seldom worth a look.
_HOPS_A_LOOK = 5


class TrackChange(NamedTuple):
    """A track begins or ends. After a fault, one is `broken` and the next is `resumed`."""

    state: Literal["entered", "resumed", "broken", "left"]
    track: Track
    time_s: float


class Hop(NamedTuple):
    """Everyone's joints at one tick of the even clock, which the frame at `frame_s` completed."""

    time_s: float
    frame_s: float
    joints: dict[Track, Floats]
    floor_up: Floats | None


Step = TrackChange | Hop


class Tracker:
    """People outside `zone` are ignored, as are those beyond `max_players` until a place is free.

    `tracks` are by the id that the sensor now gives each.
    """

    def __init__(self, max_players: int = MAX_PLAYERS, zone: Zone | None = None) -> None:
        self.tracks: dict[str, Track] = {}
        self.took_the_last_frame = False
        self._max_players = max_players
        self._zone = zone
        self._waiting: dict[str, Liveliness] = {}
        self._vertical = Vertical()
        self._last_s: float | None = None
        # Everyone's hops fall on one grid of times, so that they can share a batch.
        self._first_hop_s = 0.0

    @property
    def up(self) -> Floats | None:
        return self._vertical.up

    def update(self, frame: Frame) -> list[Step]:
        now_s, last_s = frame.time_s, self._last_s
        self.took_the_last_frame = last_s is None or not 0 <= now_s - last_s < 1 / FASTEST_HZ
        if not self.took_the_last_frame:
            return []
        steps = self.finish() if last_s is not None and abs(now_s - last_s) > LONGEST_GAP_S else []
        self._last_s = now_s
        self._vertical.see_floor(frame.floor)

        for body in [b for b, t in self.tracks.items() if abs(now_s - t.seen_s) > LONGEST_GAP_S]:
            steps.append(TrackChange("left", self.tracks.pop(body), now_s))
        if not self.tracks:
            self._first_hop_s = now_s
        bodies = {b: seen for b, seen in usable_bodies(frame).items() if self._plays(b, seen)}
        strangers = {b: seen for b, seen in bodies.items() if not self._goes_on(b, seen, now_s)}
        self._waiting = {b: own for b, own in self._waiting.items() if b in strangers}
        if strangers:
            steps += self._place(strangers, bodies.keys() - strangers.keys(), now_s)
        return steps + self._hops(bodies, now_s)

    def finish(self) -> list[Step]:
        """Everyone leaves. The tracker can then be used again."""
        tracks, last_s = self.tracks.values(), self._last_s or 0.0
        self.tracks, self._waiting, self._vertical, self._last_s = {}, {}, Vertical(), None
        return [TrackChange("left", track, last_s) for track in tracks]

    def run(self, entries: Iterable[Entry]) -> Iterator[Step]:
        for entry in entries:
            if isinstance(entry, Frame):
                yield from self.update(entry)
            elif isinstance(entry, Break):
                yield from self.finish()
        yield from self.finish()

    def with_known_ids(self, frame: Frame) -> Frame:
        names = {b: track.body for b, track in self.tracks.items() if track.body != b}
        if not names:
            return frame
        # A bystander's id may be the one that a player is known by.
        names |= {name: f"{name}/0" for name in names.values() if name not in self.tracks}
        return replace(
            frame, bodies=tuple(replace(b, id=names.get(b.id, b.id)) for b in frame.bodies)
        )

    def _plays(self, body: str, seen: Sighting) -> bool:
        leeway_m = LEEWAY_M if body in self.tracks else 0
        return self._zone is None or self._zone.holds(
            seen.anchor, self._vertical.floor_up, leeway_m
        )

    def _goes_on(self, body: str, seen: Sighting, now_s: float) -> bool:
        return body in self.tracks and self.tracks[body].leads_to(seen, now_s)

    def _place(self, strangers: dict[str, Sighting], settled: set[str], now_s: float) -> list[Step]:
        """Each is someone known under another id, or is known but has jumped, or is a newcomer."""
        pairs = [
            (dist(track.last.anchor, seen.anchor), body, track)
            for known, track in self.tracks.items()
            for body, seen in strangers.items()
            if known not in settled and now_s > track.seen_s and body not in self._waiting
        ]
        renamed: dict[str, Track] = {}
        for distance_m, body, track in sorted(pairs, key=lambda pair: pair[0]):
            if distance_m < _SAME_PLACE_M and body not in renamed and track not in renamed.values():
                renamed[body] = track
                known = next(b for b, other in self.tracks.items() if other is track)
                self.tracks = {
                    {known: body, body: known}.get(b, b): t for b, t in self.tracks.items()
                }
        steps: list[Step] = []
        for body, seen in strangers.items():
            if body not in renamed:
                steps += (self._resume if body in self.tracks else self._admit)(body, seen, now_s)
        return steps

    def _resume(self, body: str, seen: Sighting, now_s: float) -> list[TrackChange]:
        known = self.tracks[body]
        track = self.tracks[body] = replace(known, since_s=now_s, seen_s=now_s, sides=Sides())
        return [TrackChange("broken", known, known.seen_s), TrackChange("resumed", track, now_s)]

    def _admit(self, body: str, seen: Sighting, now_s: float) -> list[TrackChange]:
        """With no place free, one who moves takes that of a body which never has."""
        liveliness, changes = self._waiting.setdefault(body, Liveliness(seen)), []
        if len(self.tracks) >= self._max_players:
            unmoved = {b: t for b, t in self.tracks.items() if not t.liveliness.has_moved}
            lifeless = [b for b, track in unmoved.items() if now_s - track.since_s > _LIFELESS_S]
            if not (liveliness.see(seen) and lifeless):
                return []
            changes.append(TrackChange("left", self.tracks.pop(lifeless[0]), now_s))
        del self._waiting[body]
        taken = {track.player for track in self.tracks.values()}
        player = next(number for number in count(1) if number not in taken)
        name = f"{body}/{player}" if any(t.body == body for t in self.tracks.values()) else body
        track = self.tracks[body] = Track(name, player, now_s, now_s, seen, liveliness)
        return [*changes, TrackChange("entered", track, now_s)]

    def _hops(self, bodies: dict[str, Sighting], now_s: float) -> list[Step]:
        """Move the tracks on, through each hop that this frame completes."""
        due: dict[float, dict[Track, Floats]] = defaultdict(dict)
        last_hop, is_full = self._hop_at(now_s), len(self.tracks) >= self._max_players
        for body, track in self.tracks.items():
            if seen := bodies.get(body):
                seen, fresh = track.sides.corrected(seen, now_s), track.since_s == now_s
                done = self._hop_at(now_s - 2 * SAME_TIME_S if fresh else track.seen_s)
                for hop in range(done + 1, last_hop + 1):
                    hop_s = self._first_hop_s + hop * HOP_S
                    due[hop_s][track] = track.joints_at(hop_s, now_s, seen.joints)
                track.seen_s, track.last = now_s, seen
                if is_full or (due and last_hop % _HOPS_A_LOOK == 0):
                    track.liveliness.see(seen)
        if not due:
            return []
        self._vertical.see_people(track.last for track in self.tracks.values())
        return [Hop(hop_s, now_s, due[hop_s], self._vertical.up) for hop_s in sorted(due)]

    def _hop_at(self, time_s: float) -> int:
        return floor((time_s - self._first_hop_s + SAME_TIME_S) * RATE_HZ)
