"""Read a file to arrays of times and joints, one person at a time."""

from collections import defaultdict
from dataclasses import replace
from pathlib import Path

import numpy as np

from kinesic.models.takes.reading import parts_of, tracked
from kinesic.sensors.formats.files import NO_OPTIONS, open_recording
from kinesic.sensors.motion import Motion
from kinesic.sensors.parsing.raw import ReadOptions


def read_people(path: str | Path, options: ReadOptions = NO_OPTIONS) -> list[Motion]:
    """Everyone in a recording of any supported format, in the order in which they appear.

        for person in read_people("take.csv"):
            print(person.body, person.times_s.shape, person.joints.shape, person.labels)

    Where a file's clock starts again, everyone in it is listed anew.
    """
    recording, people = open_recording(path, options), []
    for part in parts_of(recording):
        pieces = defaultdict(list)
        for piece in tracked(part.entries, part.labels):
            pieces[piece.body].append(piece)
        people += [_joined(own) for own in pieces.values()]
    return [
        replace(p, subject=recording.header.subject or "", name=Path(path).name) for p in people
    ]


def _joined(pieces: list[Motion]) -> Motion:
    times_s, firsts = np.unique(np.concatenate([p.times_s for p in pieces]), return_index=True)
    joints = np.concatenate([piece.joints for piece in pieces])[firsts]
    labels = tuple(label for piece in pieces for label in piece.labels)
    return replace(pieces[0], times_s=times_s, joints=joints, labels=labels)
