"""A user's own takes: `DIR/<label>/<takes>`, labelled recordings in `DIR`, or both."""

from dataclasses import dataclass, field, replace
from pathlib import Path

from kinesic.models.takes.choices import Choices, read_choices
from kinesic.models.takes.folder_layout import (
    BACKGROUND_FOLDER,
    label_name,
    recording_files,
    spelled_as,
)
from kinesic.models.takes.reading import motions_in
from kinesic.models.takes.spans import excursions
from kinesic.sensors.errors import KinesicError
from kinesic.sensors.formats.files import NO_OPTIONS, open_recording
from kinesic.sensors.frames import Label, Recording
from kinesic.sensors.motion import Motion
from kinesic.sensors.parsing.raw import ReadOptions


@dataclass
class Folder:
    """`clips` each show their folder's label. `notes` says which files were left out, and why."""

    clips: list[Motion] = field(default_factory=list)
    recordings: list[Motion] = field(default_factory=list)
    background: list[Motion] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    choices: dict[str, Choices] = field(default_factory=dict)


def read_folder(root: str | Path, options: ReadOptions = NO_OPTIONS) -> Folder:
    if not (root := Path(root)).is_dir():
        raise KinesicError(f"{root} is not a folder")
    folder = Folder()
    for path in recording_files(root):
        name, top = path.relative_to(root).as_posix(), path.relative_to(root).parts[0]
        recording = open_recording(path, options)
        if path.parent != root and top != BACKGROUND_FOLDER:
            label = spelled_as(label_name(top), folder.choices)
            if take := performance_in(recording, label):
                folder.choices.setdefault(label, read_choices(root / top))
                folder.clips.append(replace(take, name=name))
            else:
                folder.notes.append(f"{name} is left out: nobody is in view")
            continue
        people = motions_in(recording, name)
        if top == BACKGROUND_FOLDER:
            folder.background += [replace(person, labels=()) for person in people]
        elif any(person.labels for person in people):
            folder.recordings += people
        else:
            folder.notes.append(f"{name} is left out: it has no labels, nor a label's folder")
    if not folder.clips and not folder.recordings:
        raise KinesicError(
            f"{root} holds no takes in folders named by label, nor labelled recordings"
        )
    return folder


def performance_in(recording: Recording, label: str) -> Motion | None:
    """Of those in view for most of the take, the one who moves most."""
    pieces = motions_in(recording)
    if not pieces:
        return None
    longest_s = max(piece.duration_s for piece in pieces)
    present = [piece for piece in pieces if piece.duration_s >= 0.7 * longest_s]
    take = max(present, key=lambda piece: max(excursions(piece)))
    return replace(take, labels=(Label(label, float(take.times_s[0]), float(take.times_s[-1])),))
