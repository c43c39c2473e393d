"""Read a user's folder of takes: `DIR/<label>/<takes>`, labelled recordings in `DIR`, or both."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal, NamedTuple

from kinesic.models.spelling import spelled_as
from kinesic.models.takes.folder_layout import (
    Choices,
    folder_name,
    label_fault,
    label_name,
    notes_on_skipped,
    read_choices,
    readable,
    recording_files,
)
from kinesic.models.takes.performer import performance_in
from kinesic.models.takes.reading import Part, Tracked, parts_of
from kinesic.models.takes.spans import actions_in
from kinesic.sensors.errors import KinesicError
from kinesic.sensors.formats.files import NO_OPTIONS, open_recording
from kinesic.sensors.frames import BACKGROUND, IGNORED, Label, marked_label
from kinesic.sensors.motion import Motion
from kinesic.sensors.parsing.raw import ReadOptions
from kinesic.sensors.progress import Progress, reporting, silent

_CONTEXT_AROUND_BACKGROUND_S = 2.0
_SHARE_THAT_COVERS_WHOLE_FILE = 0.9


class TakeFile(NamedTuple):
    """One recording in a folder of takes. `label` is that of the `top` folder, if it has one."""

    path: Path
    name: str
    top: Path
    label: str | None


def _take_files(root: Path, options: ReadOptions, subjects: Collection[str]) -> list[TakeFile]:
    """The files whose headers name one of the `subjects`, or all files if none is wanted.

    Background that names nobody is everyone's.
    """
    if not root.is_dir():
        raise KinesicError(f"{root} is not a folder")
    files, labels = [], {BACKGROUND}
    for path in recording_files(root):
        relative, label = path.relative_to(root), None
        top = root / relative.parts[0]
        if top != path:
            label = spelled_as(label_name(top.name), labels)
            labels.add(label)
        files.append(TakeFile(path, readable(relative.as_posix()), top, label))
    if not subjects:
        return files
    named = {file: open_recording(file.path, options).header.subject or "" for file in files}
    check_subjects(subjects, set(named.values()))
    return [x for x, who in named.items() if who in subjects or (x.label, who) == (BACKGROUND, "")]


def check_subjects(wanted: Collection[str], present: set[str]) -> None:
    if unknown := set(wanted) - present:
        there = ", ".join(sorted(present - {""})) or "none, as no file names its subject"
        raise KinesicError(f"no recording is of subject {min(unknown)}: there are {there}")


class Take(NamedTuple):
    """One part of a file of takes, as both training and scoring understand it.

    In a `clip`, the one motion is the performer's, and is labelled from start to end.
    """

    kind: Literal["clip", "labelled", "background"]
    file: TakeFile
    part: Part
    tracked: Tracked


def read_takes(
    root: Path,
    options: ReadOptions,
    subjects: Collection[str],
    notes: list[str],
    progress: Progress = silent,
) -> Iterator[Take]:
    """Yield a folder's takes, with one spelling for each label. `notes` gets what is left out."""
    files = _take_files(root, options, subjects)
    spellings = {file.label for file in files if file.label}
    for file in reporting(files, "Reading the takes", progress):
        parts = parts_of(open_recording(file.path, options), file.name)
        is_labelled = any(part.labels for part in parts)
        actions = [x for part in parts for x in part.labels if _is_action(x)]
        if file.label == BACKGROUND:
            yield from (Take("background", file, part, part.tracked()) for part in parts)
        elif file.label and len(actions) <= 1 and all(_covers_file(x, parts) for x in actions):
            yield from _clips_of(file, file.label, parts, notes)
        elif is_labelled:
            for part in parts:
                for index, label in enumerate(part.labels):
                    # The folder's name wins over a file's only label.
                    name = file.label if file.label and actions == [label] else label.name
                    part.labels[index] = replace(label, name=spelled_as(name, spellings))
                    spellings.add(part.labels[index].name)
                yield Take("labelled", file, part, part.tracked())
        else:
            notes.append(f"{file.name} is left out: it has no labels, nor a label's folder")
    notes += notes_on_skipped(root)


def _is_action(label: Label) -> bool:
    return label.name != IGNORED and not marked_label(label.name)


def _covers_file(label: Label, parts: list[Part]) -> bool:
    file_s = sum(max(part.last_s - part.first_s, 0) for part in parts)
    return label.end_s - label.start_s >= _SHARE_THAT_COVERS_WHOLE_FILE * file_s


def _clips_of(file: TakeFile, label: str, parts: list[Part], notes: list[str]) -> Iterator[Take]:
    for part in parts:
        tracked = part.tracked()
        if people := [x for x in tracked.motions if actions_in(x)] or tracked.motions:
            clip = performance_in(people, label)
            yield Take("clip", file, part, replace(tracked, motions=[clip]))
        else:
            notes.append(f"{file.name} is left out: nobody is in view")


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
    root: str | Path,
    options: ReadOptions = NO_OPTIONS,
    subjects: Collection[str] = (),
    progress: Progress = silent,
) -> Folder:
    """Read a folder of takes. With `subjects`, read only the files whose headers name one."""
    root, folder = Path(root), Folder()
    for kind, file, _, tracked in read_takes(root, options, subjects, folder.notes, progress):
        if file.label and file.label not in folder.choices and kind != "background":
            folder.choices[file.label] = read_choices(file.top)
        if kind == "clip":
            folder.clips += tracked.motions
        elif kind == "labelled":
            _add_labelled_recording(folder, tracked)
        elif tracked.motions:
            folder.background += [replace(person, labels=()) for person in tracked.motions]
        else:
            folder.notes.append(f"{file.name} is left out: nobody is in view")
    if not (folder.clips or folder.recordings or folder.background):
        lack = f"{root} holds no takes in folders named by label, nor labelled recordings"
        raise KinesicError(". ".join([lack, *folder.notes[:3]]))
    for label in folder.labels - folder.choices.keys():
        if not label_fault(label):
            folder.choices[label] = read_choices(root / folder_name(label))
    return folder


def _add_labelled_recording(folder: Folder, tracked: Tracked) -> None:
    folder.notes += [f"{note}, so it is left out" for note in tracked.notes]
    if tracked.labels and not any(person.labels for person in tracked.motions):
        return
    for person in tracked.motions:
        marks = {label: name for label in person.labels if (name := marked_label(label.name))}
        for mark, name in marks.items():
            # A mark of one label says nothing of other actions, so it need not stop at them.
            beside = person if name == BACKGROUND else replace(person, labels=())
            background = Label(name, mark.start_s, mark.end_s, role="unwanted")
            context = beside.around(mark, _CONTEXT_AROUND_BACKGROUND_S)
            folder.background.append(replace(context, labels=(background,)))
        others = tuple(label for label in person.labels if label not in marks)
        folder.recordings.append(replace(person, labels=others))
