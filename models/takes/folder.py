"""Read a user's folder of takes: `DIR/<label>/<takes>`, labelled recordings in `DIR`, or both."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from kinesic.models.takes.folder_layout import (
    Choices,
    folder_name,
    label_fault,
    label_name,
    passed_over,
    read_choices,
    readable,
    recording_files,
    spelled_as,
)
from kinesic.models.takes.performer import performance_in
from kinesic.models.takes.reading import Part, parts_of
from kinesic.models.takes.spans import Background, actions_in
from kinesic.sensors.errors import KinesicError
from kinesic.sensors.formats.files import NO_OPTIONS, open_recording
from kinesic.sensors.frames import BACKGROUND, IGNORED
from kinesic.sensors.motion import Motion
from kinesic.sensors.parsing.raw import ReadOptions

# A stretch that is labelled as background is kept with this much of what leads up to it.
_CONTEXT_S = 2.0


class TakeFile(NamedTuple):
    """One recording in a folder of takes. `label` is that of the `top` folder, if it has one."""

    path: Path
    name: str
    top: Path
    label: str | None


def take_files(root: Path) -> Iterator[TakeFile]:
    if not root.is_dir():
        raise KinesicError(f"{root} is not a folder")
    labels = {BACKGROUND}
    for path in recording_files(root):
        relative, label = path.relative_to(root), None
        top = root / relative.parts[0]
        if top != path:
            label = spelled_as(label_name(top.name), labels)
            labels.add(label)
        yield TakeFile(path, readable(relative.as_posix()), top, label)


def subjects_files(root: Path, options: ReadOptions, subjects: Collection[str]) -> list[TakeFile]:
    """The files whose headers name one of the `subjects`, or all files if none is wanted.

    Background that names nobody is everyone's.
    """
    if not subjects:
        return list(take_files(root))
    named = {x: open_recording(x.path, options).header.subject or "" for x in take_files(root)}
    check_subjects(subjects, set(named.values()))
    return [x for x, who in named.items() if who in subjects or (x.label, who) == (BACKGROUND, "")]


def check_subjects(wanted: Collection[str], present: set[str]) -> None:
    if unknown := set(wanted) - present:
        there = ", ".join(sorted(present - {""})) or "none, as no file names its subject"
        raise KinesicError(f"no recording is of subject {min(unknown)}: there are {there}")


@dataclass
class Folder:
    """A folder's takes as motions. `notes` says what was left out, and why."""

    clips: list[Motion] = field(default_factory=list)
    recordings: list[Motion] = field(default_factory=list)
    background: list[Motion] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    choices: dict[str, Choices] = field(default_factory=dict)

    @property
    def labels(self) -> set[str]:
        return {x.name for motion in (*self.clips, *self.recordings) for x in actions_in(motion)}


def read_folder(
    root: str | Path, options: ReadOptions = NO_OPTIONS, subjects: Collection[str] = ()
) -> Folder:
    """Read a folder of takes. With `subjects`, read only the files whose headers name one."""
    root, folder = Path(root), Folder()
    for file in subjects_files(root, options, subjects):
        _add(folder, file, parts_of(open_recording(file.path, options), file.name))
    folder.notes += passed_over(root)
    if not (folder.clips or folder.recordings or folder.background):
        lack = f"{root} holds no takes in folders named by label, nor labelled recordings"
        raise KinesicError(". ".join([lack, *folder.notes[:3]]))
    for label in folder.labels - folder.choices.keys():
        if not label_fault(label):
            folder.choices[label] = read_choices(root / folder_name(label))
    return folder


def _add(folder: Folder, file: TakeFile, parts: list[Part]) -> None:
    tracked_parts = [part.tracked() for part in parts]
    people = [motion for tracked in tracked_parts for motion in tracked.motions]
    names = [x.name for tracked in tracked_parts for x in tracked.labels if x.name != IGNORED]
    if file.label and not people:
        folder.notes.append(f"{file.name} is left out: nobody is in view")
    elif file.label == BACKGROUND:
        folder.background += [replace(person, labels=()) for person in people]
    elif file.label and len(names) <= 1:
        if file.label not in folder.choices:
            folder.choices[file.label] = read_choices(file.top)
        labelled = [person for person in people if actions_in(person)]
        folder.clips.append(performance_in(labelled or people, file.label))
    elif any(tracked.labels for tracked in tracked_parts):
        folder.notes += [
            f"{note}, so it is left out" for tracked in tracked_parts for note in tracked.notes
        ]
        if any(person.labels for person in people):
            for person in people:
                _add_recording(folder, person)
    else:
        folder.notes.append(f"{file.name} is left out: it has no labels, nor a label's folder")


def _add_recording(folder: Folder, person: Motion) -> None:
    marked = [label for label in person.labels if label.name == BACKGROUND]
    for label in marked:
        background = Background(BACKGROUND, label.start_s, label.end_s)
        folder.background.append(replace(person.around(label, _CONTEXT_S), labels=(background,)))
    others = tuple(label for label in person.labels if label not in marked)
    folder.recordings.append(replace(person, labels=others))
