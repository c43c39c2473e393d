"""A user's own takes: `DIR/<label>/<takes>`, labelled recordings in `DIR`, or both."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from kinesic.models.takes.folder_layout import (
    BACKGROUND_FOLDER,
    Choices,
    label_name,
    read_choices,
    recording_files,
    spelled_as,
)
from kinesic.models.takes.reading import parts_of
from kinesic.models.takes.spans import excursions
from kinesic.sensors.errors import KinesicError
from kinesic.sensors.formats.files import NO_OPTIONS, open_recording
from kinesic.sensors.frames import Label
from kinesic.sensors.motion import Motion
from kinesic.sensors.parsing.raw import ReadOptions


class TakeFile(NamedTuple):
    """One recording in a folder of takes. `label` is that of the `top` folder, if it has one."""

    path: Path
    name: str
    top: Path
    label: str | None


def take_files(root: Path) -> Iterator[TakeFile]:
    if not root.is_dir():
        raise KinesicError(f"{root} is not a folder")
    labels: set[str] = set()
    for path in recording_files(root):
        relative, label = path.relative_to(root), None
        top = root / relative.parts[0]
        if top != path and top.name != BACKGROUND_FOLDER:
            label = spelled_as(label_name(top.name), labels)
            labels.add(label)
        yield TakeFile(path, relative.as_posix(), top, label)


@dataclass
class Folder:
    """A folder's takes as motions. `notes` says which files were left out, and why."""

    clips: list[Motion] = field(default_factory=list)
    recordings: list[Motion] = field(default_factory=list)
    background: list[Motion] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    choices: dict[str, Choices] = field(default_factory=dict)


def read_folder(root: str | Path, options: ReadOptions = NO_OPTIONS) -> Folder:
    folder = Folder()
    for file in take_files(Path(root)):
        parts = parts_of(open_recording(file.path, options), file.name)
        people = [motion for part in parts for motion in part.motions()]
        if file.top.name == BACKGROUND_FOLDER:
            folder.background += [replace(person, labels=()) for person in people]
        elif file.label and people:
            folder.choices.setdefault(file.label, read_choices(file.top))
            folder.clips.append(performance_in(people, file.label))
        elif file.label:
            folder.notes.append(f"{file.name} is left out: nobody is in view")
        elif any(person.labels for person in people):
            folder.recordings += people
        else:
            folder.notes.append(f"{file.name} is left out: it has no labels, nor a label's folder")
    if not folder.clips and not folder.recordings:
        raise KinesicError(
            f"{root} holds no takes in folders named by label, nor labelled recordings"
        )
    return folder


def performance_in(pieces: list[Motion], label: str) -> Motion:
    """The performer's motion, labelled: whoever moves most, of those mostly in view."""
    longest_s = max(piece.duration_s for piece in pieces)
    present = [piece for piece in pieces if piece.duration_s >= 0.7 * longest_s]
    take = max(present, key=lambda piece: max(excursions(piece)))
    return replace(take, labels=(Label(label, float(take.times_s[0]), float(take.times_s[-1])),))
