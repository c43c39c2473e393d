"""Read each person's motion out of a recording, through the same tracker as live input."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from math import inf

import numpy as np

from kinesic.models.takes.identities import Identities
from kinesic.models.takes.spans import excursions
from kinesic.models.tracking.room import Zone
from kinesic.models.tracking.track import Track
from kinesic.models.tracking.tracker import UNSEEN_UNTIL_LEFT_S, Tracker
from kinesic.sensors.arrays import Floats
from kinesic.sensors.frames import IGNORED, Break, Frame, Header, Label, Plane, Recording
from kinesic.sensors.motion import Motion

_LEAST_FRAMES_IN_MOTION = 3
_LEAST_SHARE_OF_ACTION_IN_VIEW = 0.7


@dataclass
class Part:
    """A stretch of a recording in which the clock does not restart, with its labels."""

    name: str
    header: Header
    entries: list[Frame | Break] = field(default_factory=list)
    labels: list[Label] = field(default_factory=list)
    first_s: float = inf
    last_s: float = -inf

    def overlaps(self, label: Label) -> bool:
        return label.start_s <= self.last_s and label.end_s >= self.first_s

    def tracked(self, zone: Zone | None = None) -> "Tracked":
        return _track_people(self.entries, self.labels, self.header.subject or "", self.name, zone)


@dataclass
class Tracked:
    """The result of tracking one part of a recording.

    `motions` has a labelled motion for each unbroken track, in the order in which they begin.
    `labels` are all the labels, with the tracker's names for people in place of the sensor's ids.
    `notes` names each label that is on no motion, and says why.
    """

    motions: list[Motion]
    labels: list[Label]
    notes: list[str]
    identities: Identities

    def people(self) -> list[Motion]:
        """Each person's tracks as one motion, with gaps where they were not followed."""
        by_body = defaultdict(list)
        for motion in self.motions:
            by_body[motion.body].append(motion)
        return [*map(merged_tracks, by_body.values())]


def parts_of(recording: Recording, name: str = "") -> list[Part]:
    """Split a recording where its clock restarts, as where two were joined in one file.

    A label belongs to the part in which it stands, or else to the nearest that holds its times.
    """
    sections, places = [Part(name, recording.header)], []
    for entry in recording:
        if isinstance(entry, Label):
            places.append((len(sections) - 1, entry))
            continue
        if isinstance(entry, Break) or entry.time_s < sections[-1].last_s - UNSEEN_UNTIL_LEFT_S:
            sections.append(Part(name, recording.header))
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
        part = parts[-1]
        if section.first_s <= part.last_s:
            parts.append(section)
            continue
        part.entries += section.entries
        part.labels += section.labels
        part.first_s = min(part.first_s, section.first_s)
        part.last_s = max(part.last_s, section.last_s)
    return parts


def unbroken_pieces(motion: Motion) -> list[Motion]:
    """Split a motion wherever a live track would start afresh."""
    return _track_people(list(motion.frames()), motion.labels, motion.subject, motion.name).motions


def merged_tracks(pieces: Sequence[Motion]) -> Motion:
    """One person's tracks as one motion, with gaps where they were not followed."""
    times_s, firsts = np.unique(np.concatenate([p.times_s for p in pieces]), return_index=True)
    joints = np.concatenate([piece.joints for piece in pieces])[firsts]
    labels = tuple(label for piece in pieces for label in piece.labels)
    return replace(pieces[0], times_s=times_s, joints=joints, labels=labels)


def _track_people(
    entries: Sequence[Frame | Break],
    labels: Iterable[Label],
    subject: str,
    name: str,
    zone: Zone | None = None,
) -> Tracked:
    identities = Identities()
    poses: dict[Track, dict[float, Floats]] = defaultdict(dict)
    floors: dict[Track, Plane | None] = {}
    for entry, frame in zip(entries, Tracker(zone=zone).run(entries), strict=False):
        identities.see(frame.time_s, frame.ids_and_names())
        for track, seen in frame.seen.items():
            poses[track][frame.time_s] = seen.joints
            if isinstance(entry, Frame) and entry.floor:
                floors[track] = entry.floor
    motions = {}
    for track, by_time in poses.items():
        if len(by_time) >= _LEAST_FRAMES_IN_MOTION:
            times_s, joints = np.array([*by_time]), np.array([*by_time.values()])
            floor = floors.get(track)
            motions[track] = Motion(times_s, joints, (), subject, name, floor, track.body)
    named, notes = [], []
    for label in labels:
        body = label.body and identities.name_of(label.body, label.start_s, label.end_s)
        named.append(replace(label, body=body))
        parts = {t: _clipped_to(label, motions[t]) for t in _performers(named[-1], motions)}
        for track, part in parts.items():
            motions[track] = replace(motions[track], labels=(*motions[track].labels, part))
        if label.name != IGNORED and all(part.name == IGNORED for part in parts.values()):
            cause = "it is only partly in view" if parts else _why_unseen(label, motions.values())
            notes.append(f"{name} has {label.name} at {label.start_s:g} s, but {cause}")
    return Tracked(list(motions.values()), named, notes, identities)


def _why_unseen(label: Label, motions: Collection[Motion]) -> str:
    if not motions:
        return "nobody is in view"
    first_s = min(motion.times_s[0] for motion in motions)
    last_s = max(motion.times_s[-1] for motion in motions)
    if label.end_s < first_s or label.start_s > last_s:
        return f"its skeletons run from {first_s:g} to {last_s:g} s"
    return f"no body {label.body} is in view then" if label.body else "nobody is in view then"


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


def _clipped_to(label: Label, motion: Motion) -> Label:
    """The part of a label within a motion. An action that is cut in two is ignored."""
    start_s = max(label.start_s, float(motion.times_s[0]))
    end_s = min(label.end_s, float(motion.times_s[-1]))
    whole = end_s - start_s >= _LEAST_SHARE_OF_ACTION_IN_VIEW * (label.end_s - label.start_s)
    return Label(label.name if whole else IGNORED, start_s, end_s)
