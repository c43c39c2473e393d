"""Who is who: uneven frames in, and each person's joints out at the model's own even rate."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import count
from math import dist, floor
from typing import Literal, NamedTuple

from kinesic.models.tracking.pose import RATE_HZ
from kinesic.models.tracking.sightings import Sighting, floor_normal, usable_bodies
from kinesic.models.tracking.zone import LEEWAY_M, Zone
from kinesic.sensors.arrays import Floats
from kinesic.sensors.frames import Break, Entry, Frame

HOP_S = 1 / RATE_HZ
MAX_PLAYERS = 16
# A frame that follows the last more closely than this allows is taken for a repeat, and skipped.
MAX_RATE_HZ = 250
# Someone unseen for longer has left.
LONGEST_GAP_S = 0.7
# Files round their times, often to a millisecond.
_SAME_TIME_S = 1.5e-3
# Shoulders that move further than this allowance and speed permit are a tracking fault.
_JUMP_M = 0.5
_FASTEST_M_PER_S = 4.0


@dataclass(eq=False)
class Track:
    """One person's unbroken movement, from `since_s` until they were last seen."""

    body: str
    player: int
    since_s: float
    seen_s: float
    last: Sighting

    @property
    def slot(self) -> int:
        """Their row in arrays that hold everyone's state."""
        return self.player - 1

    def leads_to(self, seen: Sighting, now_s: float) -> bool:
        elapsed_s, moved_m = now_s - self.seen_s, dist(self.last.anchor, seen.anchor)
        return elapsed_s > 0 and moved_m <= _JUMP_M + _FASTEST_M_PER_S * elapsed_s

    def joints_at(self, time_s: float, next_s: float, next_joints: Floats) -> Floats:
        """At a time between the last frame seen and the next one."""
        if time_s >= next_s - _SAME_TIME_S:
            return next_joints
        share = (time_s - self.seen_s) / (next_s - self.seen_s)
        return self.last.joints + share * (next_joints - self.last.joints)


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
    """People outside `zone` are ignored, as are those beyond `max_players` until one leaves."""

    def __init__(self, max_players: int = MAX_PLAYERS, zone: Zone | None = None) -> None:
        self.tracks: dict[str, Track] = {}
        self._max_players = max_players
        self._zone = zone
        self._last_s: float | None = None
        self._floor_up: Floats | None = None
        # Everyone's hops fall on one grid of times, so that they can share a batch.
        self._first_hop_s = 0.0

    def update(self, frame: Frame) -> list[Step]:
        now_s, last_s = frame.time_s, self._last_s
        if last_s is not None and 0 <= now_s - last_s < 1 / MAX_RATE_HZ:
            return []
        steps = self.finish() if last_s is not None and abs(now_s - last_s) > LONGEST_GAP_S else []
        self._last_s = now_s
        if (normal := floor_normal(frame)) is not None:
            self._floor_up = normal

        for lost in [t for t in self.tracks.values() if abs(now_s - t.seen_s) > LONGEST_GAP_S]:
            steps.append(TrackChange("left", self.tracks.pop(lost.body), now_s))
        if not self.tracks:
            self._first_hop_s = now_s
        bodies = {b: seen for b, seen in usable_bodies(frame).items() if self._plays(b, seen)}
        for body, seen in bodies.items():
            steps += self._follow(body, seen, now_s)
        return steps + self._hops(bodies, now_s)

    def finish(self) -> list[Step]:
        """Everyone leaves. The tracker can then be used again."""
        tracks, last_s = self.tracks.values(), self._last_s or 0.0
        self.tracks, self._last_s, self._floor_up = {}, None, None
        return [TrackChange("left", track, last_s) for track in tracks]

    def run(self, entries: Iterable[Entry]) -> Iterator[Step]:
        for entry in entries:
            if isinstance(entry, Frame):
                yield from self.update(entry)
            elif isinstance(entry, Break):
                yield from self.finish()
        yield from self.finish()

    def _plays(self, body: str, seen: Sighting) -> bool:
        leeway_m = LEEWAY_M if body in self.tracks else 0
        return self._zone is None or self._zone.holds(seen.anchor, self._floor_up, leeway_m)

    def _follow(self, body: str, seen: Sighting, now_s: float) -> list[TrackChange]:
        """Start a track for a newcomer, or for one who stepped back in time or jumped."""
        known = self.tracks.get(body)
        if known and not known.leads_to(seen, now_s):
            track = self.tracks[body] = Track(body, known.player, now_s, now_s, seen)
            broken = TrackChange("broken", known, known.seen_s)
            return [broken, TrackChange("resumed", track, now_s)]
        if known or len(self.tracks) >= self._max_players:
            return []
        taken = {track.player for track in self.tracks.values()}
        player = next(number for number in count(1) if number not in taken)
        track = self.tracks[body] = Track(body, player, now_s, now_s, seen)
        return [TrackChange("entered", track, now_s)]

    def _hops(self, bodies: dict[str, Sighting], now_s: float) -> list[Step]:
        """Move the tracks on, through each hop that this frame completes."""
        due: dict[float, dict[Track, Floats]] = defaultdict(dict)
        last_hop = self._hop_at(now_s)
        for body, track in self.tracks.items():
            if seen := bodies.get(body):
                fresh = track.since_s == now_s
                done = self._hop_at(now_s - 2 * _SAME_TIME_S if fresh else track.seen_s)
                for hop in range(done + 1, last_hop + 1):
                    hop_s = self._first_hop_s + hop * HOP_S
                    due[hop_s][track] = track.joints_at(hop_s, now_s, seen.joints)
                track.seen_s, track.last = now_s, seen
        return [Hop(hop_s, now_s, due[hop_s], self._floor_up) for hop_s in sorted(due)]

    def _hop_at(self, time_s: float) -> int:
        return floor((time_s - self._first_hop_s + _SAME_TIME_S) * RATE_HZ)
