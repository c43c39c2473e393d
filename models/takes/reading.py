"""From a recording to each person's motion, through the same tracker as live input."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from math import inf

import numpy as np

from kinesic.models.takes.spans import excursions
from kinesic.models.tracking.track import Track
from kinesic.models.tracking.tracker import LONGEST_GAP_S, Tracker
from kinesic.sensors.arrays import Floats
from kinesic.sensors.frames import IGNORED, Break, Entry, Frame, Label, Plane, Recording
from kinesic.sensors.motion import Motion

_LEAST_FRAMES = 3
# An action of which a track holds less than this is ignored there.
_LEAST_SHARE = 0.7


@dataclass
class Part:
    """A stretch of a recording in which the clock runs on, with its own labels."""

    entries: list[Frame | Break] = field(default_factory=list)
    labels: list[Label] = field(default_factory=list)
    first_s: float = inf
    last_s: float = -inf

    def overlaps(self, label: Label) -> bool:
        return label.start_s <= self.last_s and label.end_s >= self.first_s


def parts_of(entries: Iterable[Entry]) -> list[Part]:
    """Split where the clock starts again, as where two recordings were joined in one file.

    A label belongs to the part in which it stands, or else to the nearest that holds its times.
    """
    sections, places = [Part()], []
    for entry in entries:
        if isinstance(entry, Label):
            places.append((len(sections) - 1, entry))
            continue
        if isinstance(entry, Break) or entry.time_s < sections[-1].last_s - LONGEST_GAP_S:
            sections.append(Part())
        section = sections[-1]
        section.entries.append(entry)
        if isinstance(entry, Frame):
            section.first_s, section.last_s = min(section.first_s, entry.time_s), entry.time_s

    for place, label in places:
        nearest = sorted(range(len(sections)), key=lambda index: abs(index - place))
        home = next((index for index in nearest if sections[index].overlaps(label)), place)
        sections[home].labels.append(label)
    parts = sections[:1]
    for section in sections[1:]:
        if section.first_s <= (part := parts[-1]).last_s:
            parts.append(section)
            continue
        part.entries += section.entries
        part.labels += section.labels
        part.first_s = min(part.first_s, section.first_s)
        part.last_s = max(part.last_s, section.last_s)
    return parts


def motions_in(recording: Recording, name: str = "") -> list[Motion]:
    """A motion for each unbroken track, in the order in which they begin."""
    subject = recording.header.subject or ""
    return [
        replace(motion, subject=subject, name=name)
        for part in parts_of(recording)
        for motion in tracked(part.entries, part.labels)
    ]


def unbroken_pieces(motion: Motion) -> list[Motion]:
    """Split where a live track would start afresh."""
    pieces = tracked(motion.frames(), motion.labels)
    return [replace(piece, subject=motion.subject, name=motion.name) for piece in pieces]


def tracked(entries: Iterable[Frame | Break], labels: Iterable[Label]) -> list[Motion]:
    motions = dict(_tracks(entries))
    for label in labels:
        for track in _performers(label, motions):
            own = _as_seen(label, motions[track])
            motions[track] = replace(motions[track], labels=(*motions[track].labels, own))
    return list(motions.values())


def _tracks(entries: Iterable[Frame | Break]) -> Iterator[tuple[Track, Motion]]:
    tracker = Tracker()
    seen: dict[Track, dict[float, Floats]] = defaultdict(dict)
    floors: dict[Track, Plane | None] = {}
    for entry in entries:
        if isinstance(entry, Break):
            tracker.finish()
            continue
        tracker.update(entry)
        for track in tracker.tracks.values():
            seen[track][track.seen_s] = track.last.joints
            floors[track] = entry.floor or floors.get(track)
    for track, poses in seen.items():
        if len(poses) >= _LEAST_FRAMES:
            joints = np.array([*poses.values()])
            yield track, Motion(np.array([*poses]), joints, floor=floors[track], body=track.body)


def _performers(label: Label, motions: dict[Track, Motion]) -> list[Track]:
    """The tracks that a label is about. If it names no body, those of whoever moves most."""

    def effort(track: Track) -> float:
        during = motions[track].cut(label.start_s - 0.5, label.end_s + 0.5)
        return max(excursions(during)) if len(during.times_s) > 1 else -1

    present = [t for t in motions if t.since_s <= label.end_s and t.seen_s >= label.start_s]
    body = label.body
    if body is None and label.name != IGNORED and len({track.body for track in present}) > 1:
        body = max(present, key=effort).body
    return [track for track in present if body in (None, track.body)]


def _as_seen(label: Label, motion: Motion) -> Label:
    """The part of a label within a motion. An action that is cut in two is ignored."""
    start_s = max(label.start_s, float(motion.times_s[0]))
    end_s = min(label.end_s, float(motion.times_s[-1]))
    whole = end_s - start_s >= _LEAST_SHARE * (label.end_s - label.start_s)
    return Label(label.name if whole else IGNORED, start_s, end_s)
