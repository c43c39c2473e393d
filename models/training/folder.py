"""A user's own takes: `DIR/<label>/<takes>`, labelled recordings in `DIR`, or both."""

from dataclasses import dataclass, field, replace
from pathlib import Path

from kinesic.models.training.folder_layout import BACKGROUND_FOLDER, label_name, recording_files
from kinesic.models.training.takes import excursions, unbroken_pieces
from kinesic.sensors.errors import KinesicError
from kinesic.sensors.formats.files import NO_OPTIONS, open_recording
from kinesic.sensors.frames import Label, Recording
from kinesic.sensors.importing.raw import ReadOptions
from kinesic.sensors.motion import Motion, motions_in


@dataclass
class Folder:
    """`clips` each show their folder's label. `notes` says which files were left out, and why."""

    clips: list[Motion] = field(default_factory=list)
    recordings: list[Motion] = field(default_factory=list)
    background: list[Motion] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def read_folder(root: Path, options: ReadOptions = NO_OPTIONS) -> Folder:
    if not root.is_dir():
        raise KinesicError(f"{root} is not a folder")
    folder = Folder()
    for path in recording_files(root):
        name, top = path.relative_to(root).as_posix(), path.relative_to(root).parts[0]
        recording = open_recording(path, options)
        if path.parent != root and top != BACKGROUND_FOLDER:
            if take := performance_in(recording, label_name(top)):
                folder.clips.append(replace(take, name=name))
            else:
                folder.notes.append(f"{name} is left out: nobody is in view")
            continue
        people = motions_in(recording, name)
        if top == BACKGROUND_FOLDER:
            folder.background += [replace(person, labels=()) for person in people]
        elif any(person.labels for person in people):
            folder.recordings += _labelled(people)
        else:
            folder.notes.append(f"{name} is left out: it has no labels, nor a label's folder")
    if not folder.clips and not folder.recordings:
        raise KinesicError(
            f"{root} holds no takes in folders named by label, nor labelled recordings"
        )
    return folder


def performance_in(recording: Recording, label: str) -> Motion | None:
    """Of those in view for most of the take, the one who moves most."""
    pieces = [piece for person in motions_in(recording) for piece in unbroken_pieces(person)]
    if not pieces:
        return None
    longest_s = max(piece.duration_s for piece in pieces)
    present = [piece for piece in pieces if piece.duration_s >= 0.7 * longest_s]
    take = max(present, key=lambda piece: max(excursions(piece)))
    return replace(take, labels=(Label(label, float(take.times_s[0]), float(take.times_s[-1])),))


def _labelled(people: list[Motion]) -> list[Motion]:
    """A label that names no body belongs to whoever moves most while it lasts."""

    def effort(person: Motion, label: Label) -> float:
        during = person.cut(label.start_s - 0.5, label.end_s + 0.5)
        return max(excursions(during)) if len(during.times_s) > 1 else -1

    if len(people) == 1:
        return people
    return [
        replace(
            person,
            labels=tuple(
                label
                for label in person.labels
                if label.body or person is max(people, key=lambda other: effort(other, label))
            ),
        )
        for person in people
    ]
