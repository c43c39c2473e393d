"""Work out who is who in each frame, and give each person's joints at the model's even rate."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from math import dist, floor, hypot, inf
from operator import itemgetter

from kinesic.models.tracking.pose import RATE_HZ
from kinesic.models.tracking.room import ZONE_LEEWAY_M, Vertical, Zone
from kinesic.models.tracking.sightings import Sighting, sightings_in
from kinesic.models.tracking.track import (
    SAME_TIME_S,
    Hop,
    Liveliness,
    Track,
    TrackChange,
    TrackedFrame,
)
from kinesic.sensors.checks.plausibility import FASTEST_HZ
from kinesic.sensors.frames import Break, Entry, Frame, frames_and_breaks, in_batches

HOP_S = 1 / RATE_HZ
MAX_PLAYERS = 16
UNSEEN_UNTIL_LEFT_S = 0.7
_SAME_PERSON_WITHIN_M = 0.45
_HIDDEN_PLAYER_KEEPS_PLACE_S, _HIDDEN_PLAYER_RETURNS_WITHIN_M = 3.0, 0.7
_STILL_BODY_KEEPS_PLACE_S = 2.5
_LIVELINESS_CHECK_EVERY_HOPS = 5
_CLEARLY_NEARER_M, _STAY_NEARER_TO_TAKE_PLACE_S = 0.3, 1.0
_SIDEWAYS_MOVE_OF_PASSER_BY_M = 0.6


@dataclass(slots=True)
class _Waiting:
    """Someone who waits for a place, and when and where they came nearer than a player."""

    liveliness: Liveliness
    nearer_since_s: float = inf
    nearer_at_x: float = inf

    def has_stayed_nearer(self, seen: Sighting, than_m: float, now_s: float) -> bool:
        """Whether they have been clearly nearer for long enough, and are not just walking past."""
        if _range_m(seen) > than_m - _CLEARLY_NEARER_M:
            self.nearer_since_s = self.nearer_at_x = inf
        elif abs(seen.anchor[0] - self.nearer_at_x) > _SIDEWAYS_MOVE_OF_PASSER_BY_M:
            self.nearer_since_s, self.nearer_at_x = now_s, seen.anchor[0]
        return now_s - self.nearer_since_s >= _STAY_NEARER_TO_TAKE_PLACE_S


class Tracker:
    """Follows the people of one stream.

    People outside `zone` are ignored, as are those beyond `max_players` until a place is free.
    With `nearest`, someone who stays clearly nearer to the sensor takes the furthest one's place.
    """

    def __init__(
        self,
        max_players: int = MAX_PLAYERS,
        zone: Zone | None = None,
        stream: str = "default",
        nearest: bool = False,
    ) -> None:
        self._max_players, self._zone, self._stream = max_players, zone, stream
        self._nearest = nearest
        # These are by the id that the sensor last gave each body.
        self._tracks: dict[str, Track] = {}
        self._waiting: dict[str, _Waiting] = {}
        self._hidden: dict[str, Track] = {}
        self._vertical = Vertical()
        self._last_s: float | None = None
        # Everyone's hops fall on one grid of times, so that they can share a step.
        self._first_hop_s = 0.0

    def run(self, entries: Iterable[Entry]) -> Iterator[TrackedFrame]:
        """Track a whole recording, at whose end everyone leaves."""
        for batch in in_batches(frames_and_breaks(entries)):
            yield from track_together([(self, entry) for entry in batch])

    def update(self, frame: Frame, bodies: dict[str, Sighting]) -> TrackedFrame:
        now_s, last_s = frame.time_s, self._last_s
        if last_s is not None and 0 <= now_s - last_s < 1 / FASTEST_HZ:
            return TrackedFrame(now_s, [], self._known_ids())
        leaps = last_s is not None and abs(now_s - last_s) > UNSEEN_UNTIL_LEFT_S
        changes = self.finish().changes if leaps else []
        self._last_s = now_s
        self._vertical.see_floor(frame.floor)

        gone = [b for b, t in self._tracks.items() if abs(now_s - t.seen_s) > UNSEEN_UNTIL_LEFT_S]
        for body in gone:
            track = self._tracks.pop(body)
            changes.append(TrackChange("left", track, now_s))
            # Someone who is still in view has left the zone.
            if body not in bodies and track.liveliness.has_moved:
                self._hidden[body] = track
        if not self._tracks:
            self._first_hop_s = now_s
        if self._zone:
            bodies = self._in_zone(self._zone, bodies)
        strangers = {
            body: seen
            for body, seen in bodies.items()
            if body not in self._tracks or not self._tracks[body].leads_to(seen, now_s)
        }
        if self._waiting:
            self._waiting = {b: known for b, known in self._waiting.items() if b in strangers}
        if self._nearest:
            strangers = dict(sorted(strangers.items(), key=lambda item: _range_m(item[1])))
        if strangers:
            settled = bodies.keys() - strangers.keys()
            changes += self._assign_tracks(strangers, settled, now_s, frame.has_sure_ids)
        return self._advance_tracks(bodies, TrackedFrame(now_s, changes, self._known_ids()))

    def finish(self) -> TrackedFrame:
        """End every track, as if everyone left. The tracker can then be used again."""
        tracks, last_s = self._tracks.values(), self._last_s or 0.0
        self._tracks, self._waiting, self._hidden = {}, {}, {}
        self._vertical, self._last_s = Vertical(), None
        return TrackedFrame(last_s, [TrackChange("left", track, last_s) for track in tracks])

    def _known_ids(self) -> dict[str, str]:
        """For each id of the sensor's that is not the one to report, the one that is."""
        names = {b: track.body for b, track in self._tracks.items() if track.body != b}
        # A bystander's id may be the one that a player is known by.
        return names | {name: f"{name}/0" for name in names.values() if name not in self._tracks}

    def _in_zone(self, zone: Zone, bodies: dict[str, Sighting]) -> dict[str, Sighting]:
        floor_up = self._vertical.floor_up
        return {
            body: seen
            for body, seen in bodies.items()
            if zone.holds(seen.anchor, floor_up, ZONE_LEEWAY_M if body in self._tracks else 0)
        }

    def _assign_tracks(
        self, strangers: dict[str, Sighting], settled: set[str], now_s: float, ids_are_sure: bool
    ) -> Iterator[TrackChange]:
        """Give each unmatched body a track: a nearby lost one, its own restarted, or a new one."""
        pairs = [
            (dist(track.last.anchor, seen.anchor), body, track)
            for known, track in self._tracks.items()
            for body, seen in strangers.items()
            if known not in settled and now_s > track.seen_s and body not in self._waiting
        ]
        renamed: dict[str, Track] = {}
        for distance_m, body, track in [] if ids_are_sure else sorted(pairs, key=itemgetter(0)):
            is_near = distance_m < _SAME_PERSON_WITHIN_M
            if is_near and body not in renamed and track not in renamed.values():
                renamed[body] = track
                known = next(b for b, other in self._tracks.items() if other is track)
                swap = {known: body, body: known}
                self._tracks = {swap.get(b, b): other for b, other in self._tracks.items()}
        for body, seen in strangers.items():
            if body in renamed:
                continue
            if body in self._tracks:
                yield from self._resume(body, seen, now_s)
            else:
                yield from self._admit(body, seen, now_s, ids_are_sure)

    def _resume(self, body: str, seen: Sighting, now_s: float) -> Iterator[TrackChange]:
        known = self._tracks[body]
        yield TrackChange("broken", known, known.seen_s)
        self._tracks[body] = self._start(known.body, known.player, seen, known.liveliness, now_s)
        yield TrackChange("resumed", self._tracks[body], now_s)

    def _admit(
        self, body: str, seen: Sighting, now_s: float, ids_are_sure: bool
    ) -> Iterator[TrackChange]:
        """Start a newcomer's track, if a place is free or someone must give theirs up."""
        self._hidden = {
            b: t for b, t in self._hidden.items() if now_s - t.seen_s < _HIDDEN_PLAYER_KEEPS_PLACE_S
        }
        returned = None if body in self._waiting else self._pop_returning(body, seen, ids_are_sure)
        liveliness = returned.liveliness if returned else Liveliness(seen)
        waiting = self._waiting.setdefault(body, _Waiting(liveliness))
        tracks = self._tracks
        if len(tracks) + len(self._hidden) >= self._max_players:
            loser = self._giving_way_to(waiting, seen, now_s)
            if loser is None:
                return
            if not self._hidden.pop(loser, None):
                self._waiting[loser] = _Waiting(tracks[loser].liveliness)
                yield TrackChange("left", tracks.pop(loser), now_s)
        del self._waiting[body]
        taken = {track.player for track in (*tracks.values(), *self._hidden.values())}
        player = returned.player if returned else next(n for n in count(1) if n not in taken)
        name = f"{body}/{player}" if any(t.body == body for t in tracks.values()) else body
        tracks[body] = self._start(name, player, seen, waiting.liveliness, now_s)
        yield TrackChange("entered", tracks[body], now_s)

    def _giving_way_to(self, waiting: _Waiting, seen: Sighting, now_s: float) -> str | None:
        """The id of whoever must give their place to this person now, if anyone must."""
        if not waiting.liveliness.see(seen):
            return None
        for body, track in self._tracks.items():
            if not track.liveliness.has_moved and now_s - track.since_s > _STILL_BODY_KEEPS_PLACE_S:
                return body
        if not self._nearest:
            return None
        ranges_m = {b: _range_m(track.last) for b, track in (self._tracks | self._hidden).items()}
        furthest = max(ranges_m, key=ranges_m.__getitem__)
        return furthest if waiting.has_stayed_nearer(seen, ranges_m[furthest], now_s) else None

    def _pop_returning(self, body: str, seen: Sighting, ids_are_sure: bool) -> Track | None:
        """Remove and return the hidden player's track that this newcomer matches, if any."""
        if body not in self._hidden and not ids_are_sure:
            apart_m = {b: dist(track.last.anchor, seen.anchor) for b, track in self._hidden.items()}
            near = [b for b in apart_m if apart_m[b] < _HIDDEN_PLAYER_RETURNS_WITHIN_M]
            body = min(near, key=apart_m.__getitem__, default=body)
        return self._hidden.pop(body, None)

    def _start(
        self, name: str, player: int, seen: Sighting, liveliness: Liveliness, now_s: float
    ) -> Track:
        next_hop = self._hop_at(now_s - 2 * SAME_TIME_S) + 1
        return Track(self._stream, name, player, now_s, now_s, next_hop, seen, liveliness)

    def _advance_tracks(self, bodies: dict[str, Sighting], tracked: TrackedFrame) -> TrackedFrame:
        """Update each track from its sighting, and add every hop that this frame completes."""
        now_s, hops = tracked.time_s, tracked.hops
        last_hop, is_full = self._hop_at(now_s), len(self._tracks) >= self._max_players
        for body, track in self._tracks.items():
            if seen := bodies.get(body):
                track.sides.repair(seen, now_s)
                while track.next_hop <= last_hop:
                    hop_s = self._first_hop_s + track.next_hop * HOP_S
                    hops.append(Hop(track, hop_s, track.joints_at(hop_s, now_s, seen.joints)))
                    track.next_hop += 1
                track.seen_s, track.last = now_s, seen
                tracked.seen[track] = seen
                if is_full or (hops and last_hop % _LIVELINESS_CHECK_EVERY_HOPS == 0):
                    track.liveliness.see(seen)
        if hops:
            hops.sort(key=lambda hop: hop.time_s)
            self._vertical.see_people(track.last for track in self._tracks.values())
        for hop in hops:
            hop.up = hop.track.personal_up.update(hop.track.last, self._vertical.up)
        tracked.up = self._vertical.up
        return tracked

    def _hop_at(self, time_s: float) -> int:
        return floor((time_s - self._first_hop_s + SAME_TIME_S) * RATE_HZ)


def _range_m(seen: Sighting) -> float:
    """How far someone is from the sensor, whatever their height."""
    return hypot(seen.anchor[0], seen.anchor[2])


def track_together(entries: Sequence[tuple[Tracker, Frame | Break]]) -> list[TrackedFrame]:
    """Give each entry to its tracker in turn, with the array work done for all of them at once."""
    sightings = sightings_in(entry for _, entry in entries if isinstance(entry, Frame))
    return [
        tracker.update(entry, next(sightings)) if isinstance(entry, Frame) else tracker.finish()
        for tracker, entry in entries
    ]
