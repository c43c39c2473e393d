"""Frames in, messages out. Live input, replay and scoring all take this one path."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import count
from math import dist, floor

import numpy as np

from kinesic.models.features.engine import FeatureEngine
from kinesic.models.features.follower import RATE_HZ
from kinesic.models.messages import Recognition
from kinesic.models.model import DEFAULT_SENSITIVITY, Model
from kinesic.models.narrator import Narrator
from kinesic.models.tracks import (
    LONGEST_GAP_S,
    SAME_TIME_S,
    Sighting,
    Track,
    floor_normal,
    is_continuous,
    usable_bodies,
)
from kinesic.models.zone import LEEWAY_M, Zone
from kinesic.sensors.arrays import Floats
from kinesic.sensors.frames import Break, Entry, Frame

HOP_S = 1 / RATE_HZ
MAX_PLAYERS = 16
# A frame that follows the last more closely than this allows is taken for a repeat, and skipped.
MAX_RATE_HZ = 250


class Recognizer:
    """Recognises the actions of everyone in one stream. It has no clock, thread or I/O.

        recognizer = Recognizer(load_model("everyday"))
        for frame in frames:
            for message in recognizer.update(frame):
                print(message)
        print(recognizer.finish())

    `sensitivity` runs from 0 (fewest false events) to 1 (fewest misses). People outside `zone`
    are ignored, and so are those beyond `max_players` until a place is free.
    """

    def __init__(
        self,
        model: Model,
        stream: str = "default",
        sensitivity: float = DEFAULT_SENSITIVITY,
        max_players: int = MAX_PLAYERS,
        zone: Zone | None = None,
    ) -> None:
        self._model = model
        self._stream = stream
        self._thresholds = model.thresholds(sensitivity)
        self._max_players = max_players
        self._zone = zone
        self._engine = FeatureEngine(max_players, model.metadata.window_frames, model.postures)
        self._tracks: dict[str, Track] = {}
        self._narrators: dict[str, Narrator] = {}
        self._last_s: float | None = None
        self._floor_up: Floats | None = None
        # Everyone's hops fall on one grid of times, so that they can share a batch.
        self._first_hop_s = 0.0

    def update(self, frame: Frame, windows: bool = True) -> list[Recognition]:
        """Without `windows`, no `Window` messages are made. All the others are the same."""
        now_s, last_s = frame.time_s, self._last_s
        if last_s is not None and 0 <= now_s - last_s < 1 / MAX_RATE_HZ:
            return []
        messages = []
        if last_s is not None and abs(now_s - last_s) > LONGEST_GAP_S:
            messages += self.finish()
        self._last_s = now_s
        if (normal := floor_normal(frame)) is not None:
            self._floor_up = normal

        for lost in [t for t in self._tracks.values() if abs(now_s - t.seen_s) > LONGEST_GAP_S]:
            messages += self._leave(lost, now_s)
        if not self._tracks:
            self._first_hop_s = now_s
        bodies = {b: seen for b, seen in usable_bodies(frame).items() if self._plays(b, seen)}
        for body, seen in bodies.items():
            if track := self._tracks.get(body):
                messages += self._restart_if_broken(track, seen, now_s)
            elif len(self._tracks) < self._max_players:
                messages.append(self._enter(body, seen, now_s))
        for hop, poses in sorted(self._advance(bodies, now_s).items()):
            messages += self._hop(self._first_hop_s + hop * HOP_S, poses, now_s, windows)
        return messages

    def finish(self) -> list[Recognition]:
        """End all open actions and forget everyone. The recogniser can then be used again."""
        messages = []
        if self._last_s is not None:
            for track in list(self._tracks.values()):
                messages += self._leave(track, self._last_s)
        self._last_s = self._floor_up = None
        return messages

    def run(self, entries: Iterable[Entry]) -> Iterator[Recognition]:
        """All the messages for a whole recording."""
        for entry in entries:
            if isinstance(entry, Frame):
                yield from self.update(entry)
            elif isinstance(entry, Break):
                yield from self.finish()
        yield from self.finish()

    def _plays(self, body: str, seen: Sighting) -> bool:
        leeway_m = LEEWAY_M if body in self._tracks else 0
        return self._zone is None or self._zone.holds(seen.anchor, self._floor_up, leeway_m)

    def _enter(self, body: str, seen: Sighting, now_s: float) -> Recognition:
        taken = {track.player for track in self._tracks.values()}
        player = next(number for number in count(1) if number not in taken)
        track = self._tracks[body] = Track(body, player, now_s, seen, now_s)
        self._engine.restart(track.slot)
        self._narrators[body] = Narrator(self._model, self._thresholds, self._stream, track)
        return self._narrators[body].presence(now_s, entered=True)

    def _leave(self, track: Track, now_s: float) -> list[Recognition]:
        del self._tracks[track.body]
        narrator = self._narrators.pop(track.body)
        return [*narrator.end_actions(now_s), narrator.presence(now_s, entered=False)]

    def _restart_if_broken(self, track: Track, seen: Sighting, now_s: float) -> list[Recognition]:
        """Start a track afresh if it stepped back in time, or jumped as no body can."""
        if is_continuous(now_s - track.seen_s, dist(track.last.anchor, seen.anchor)):
            return []
        messages = self._narrators[track.body].end_actions(track.seen_s)
        track.seen_s = track.since_s = now_s
        self._engine.restart(track.slot)
        return messages

    def _advance(self, bodies: dict[str, Sighting], now_s: float) -> dict[int, dict[str, Floats]]:
        """Move the tracks on, and give each body's pose at each hop that this frame completes."""
        due: dict[int, dict[str, Floats]] = defaultdict(dict)
        last_hop = self._hop_at(now_s)
        for body, track in self._tracks.items():
            if seen := bodies.get(body):
                fresh = track.since_s == now_s
                done = self._hop_at(now_s - 2 * SAME_TIME_S if fresh else track.seen_s)
                for hop in range(done + 1, last_hop + 1):
                    hop_s = self._first_hop_s + hop * HOP_S
                    due[hop][body] = track.pose_at(hop_s, now_s, seen.joints)
                track.seen_s, track.last = now_s, seen
        return due

    def _hop_at(self, time_s: float) -> int:
        return floor((time_s - self._first_hop_s + SAME_TIME_S) * RATE_HZ)

    def _hop(
        self, hop_s: float, poses: dict[str, Floats], now_s: float, windows: bool
    ) -> list[Recognition]:
        slots = np.array([self._tracks[body].slot for body in poses])
        features = self._engine.push(slots, np.array([*poses.values()]), self._floor_up)
        scores = self._model.scores(features)
        best = scores.max(axis=1)
        confidences = self._model.confidences(best).tolist() if windows else []
        messages: list[Recognition] = []
        for index, body in enumerate(poses):
            narrator, own, own_best = self._narrators[body], scores[index], best[index].tolist()
            if windows:
                messages.append(narrator.window(now_s, hop_s, own, own_best, confidences[index]))
            messages += narrator.actions(now_s, hop_s, own, own_best)
        return messages
