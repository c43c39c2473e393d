"""Store takes and labelled recordings in the data folder."""

import re
import shutil
from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from functools import lru_cache
from pathlib import Path
from threading import Lock

from kinesic.models.heads.head import MAX_LABELS
from kinesic.models.spelling import spelled_as
from kinesic.models.takes.folder_layout import (
    CHOICES_FILE,
    Choices,
    folder_name,
    label_fault,
    label_name,
    read_choices,
    readable,
    recording_files,
    save_choices,
    stored_as,
)
from kinesic.sensors.atomic import replacing
from kinesic.sensors.camera import video
from kinesic.sensors.errors import KinesicError
from kinesic.sensors.formats.files import open_recording, save_recording
from kinesic.sensors.frames import BACKGROUND, IGNORED, Label, marked_label
from kinesic.service.messages import Refusal
from kinesic.service.studio.journal import Journal

MAX_LIBRARY_BYTES = 2**30


class Library:
    """The takes and labelled recordings in a data folder.

    Callers refer to them by name, and never give a path. No folder is created until something is
    saved.
    """

    def __init__(self, root: Path) -> None:
        self.root = root
        self.takes_folder = root / "takes"
        self._edit_lock, self._journal = Lock(), Journal(root)

    def recover(self) -> None:
        """Undo a rename that a kill cut short, and delete the uploads that release 0.1.0 left."""
        self._journal.undo_unfinished()
        for folder in self.root.glob(".upload-*"):
            shutil.rmtree(folder, ignore_errors=True)

    def latest_mtime_ns(self) -> int:
        """The latest modification time of the takes folder or anything in it, or 0 without one."""
        paths = [*self.root.glob(self.takes_folder.name), *self.takes_folder.rglob("*")]
        return max((path.lstat().st_mtime_ns for path in paths), default=0)

    def takes(self) -> dict[str, dict[str, Path]]:
        """The paths of the takes, by label and then by name."""
        takes: dict[str, dict[str, Path]] = {}
        for path in recording_files(self.takes_folder):
            if path.parent.parent == self.takes_folder:
                label = spelled_as(label_name(path.parent.name), takes)
                paths = takes.setdefault(label, {})
                name = readable(path.name)
                if name in paths:  # Folders that spell a label differently share it.
                    name = f"{readable(path.parent.name)}/{name}"
                paths[name] = path
        return takes

    def take(self, label: str, name: str) -> Path:
        if path := self.takes().get(label, {}).get(name):
            return path
        raise Refusal("not_found", "there is no such take")

    def new_take(self, label: str) -> Path:
        """Check the label and the free space, and return a new take's path. No folder is made."""
        labels = dict.fromkeys([BACKGROUND, *self.takes()])
        label = spelled_as(label, labels)
        if label not in labels:
            _check_label_name(label)
            if len(labels) > MAX_LABELS:
                detail = f"a model learns up to {MAX_LABELS} gestures: delete one"
                raise Refusal("too_large", detail)
        self.check_room()
        return self.takes_folder / folder_name(label) / f"{datetime.now():%Y%m%d-%H%M%S-%f}.jsonl"

    def delete_take(self, label: str, name: str) -> None:
        """Delete a take. If it was the label's last, delete the label's folder too."""
        path = self.take(label, name)
        path.unlink()
        if not any(recording_files(path.parent)):
            (path.parent / CHOICES_FILE).unlink(missing_ok=True)
            with suppress(OSError):  # The user may keep other files there.
                path.parent.rmdir()

    def rename(self, label: str, new_name: str) -> None:
        """Rename a gesture's folder, and its labels in the labelled recordings, all or nothing."""
        if label not in self._label_folders() or label == BACKGROUND:
            raise Refusal("not_found", "there is no such gesture")
        _check_label_name(new_name)
        with self._edit_lock, self._journal.changing():
            folders = self._label_folders()
            # Folders that spell the label differently are merged.
            twins = {path.parent for path in self.takes().get(label, {}).values()}
            old, new = folders.pop(label), self.takes_folder / folder_name(new_name)
            old = next((folder for folder in twins if _is_same_file(folder, new)), old)
            is_taken = new.exists() and not _is_same_file(old, new)
            if is_taken or spelled_as(new_name, folders) in folders:
                raise Refusal("exists", f"there is a gesture called {new_name} already")
            for path in self.recordings().values():
                names = _labels_in(path, path.stat().st_mtime_ns)
                if any(_renamed(name, label, new_name) != name for name in names):
                    _relabel(path, self._journal.draft_of(path), label, new_name)
            for folder in twins - {old}:
                for path in recording_files(folder):
                    self._journal.move(path, old / f"{folder.name}-{path.name}")
            if old.exists():
                self._journal.move(old, new)

    def recordings(self) -> dict[str, Path]:
        """The labelled recordings' paths, by name. They lie beside the labels' folders."""
        paths = recording_files(self.takes_folder)
        return {readable(path.name): path for path in paths if path.parent == self.takes_folder}

    def recording(self, name: str) -> Path:
        if path := self.recordings().get(name):
            return path
        raise Refusal("not_found", "there is no such recording")

    def check_new_recording(self, name: str, labels: Collection[str], may_replace: bool) -> None:
        """Raise `Refusal` if a recording with this name and these labels cannot be saved."""
        if not set(labels) - {IGNORED}:
            raise Refusal("bad_labels", "give the recording a label first")
        for label in labels:
            if label != IGNORED and not marked_label(label):
                _check_label_name(label)
        path = self._recording_path(name)
        if path.exists() and not may_replace:
            raise Refusal("exists", f"the takes hold a recording called {path.name} already")
        self.check_room()

    def save_recording(self, name: str, content: bytes) -> str:
        """Save a labelled recording, and return the name that it was given."""
        self.check_room(len(content))
        self.takes_folder.mkdir(parents=True, exist_ok=True)
        path = self._recording_path(name)
        with replacing(path) as draft:
            draft.write(content)
        return path.name

    def _recording_path(self, name: str) -> Path:
        """A safe path for an upload, which training won't skip as a hidden file or a README."""
        stem = re.sub(r"\.\w+(\.gz)?$", "", name)
        stem = re.sub(r"[^\w -]+", "-", stem).strip("_- ")[:50]
        if stem.upper() in ("", "README", "LICENSE"):
            stem = "recording"
        return self.takes_folder / stored_as(folder_name(f"{stem}.jsonl"), self.recordings())

    def choices(self) -> dict[str, Choices]:
        """The training options of each gesture that has takes or is in a labelled recording."""
        choices = {}
        for label, folder in self._label_folders().items():
            try:
                choices[label] = read_choices(folder)
            except KinesicError:  # Training reports the error, and the next change repairs it.
                choices[label] = Choices()
        return choices

    def choose(self, label: str, changes: Choices) -> None:
        """Change a gesture's training options. Only the fields set in `changes` change."""
        with self._edit_lock:
            if not (folder := self._label_folders().get(label)):
                raise Refusal("not_found", "there is no such gesture")
            given = changes.model_dump(exclude_unset=True)
            save_choices(self.choices()[label].model_copy(update=given), folder)

    def _label_folders(self) -> dict[str, Path]:
        """Each gesture's folder. It may not exist for one that is only in a recording."""
        takes = self.takes()
        folders = {label: next(iter(paths.values())).parent for label, paths in takes.items()}
        for path in self.recordings().values():
            for label in _labels_in(path, path.stat().st_mtime_ns):
                if not label_fault(label):
                    label_folder = self.takes_folder / folder_name(label)
                    folders.setdefault(spelled_as(label, folders), label_folder)
        return folders

    def check_room(self, more_bytes: int = 0) -> None:
        """Raise `Refusal` if the takes and models, plus `more_bytes`, exceed the size limit."""
        paths = (path for top in ("takes", "models") for path in (self.root / top).rglob("*"))
        if sum(path.lstat().st_size for path in paths) + more_bytes > MAX_LIBRARY_BYTES:
            limit = f"{MAX_LIBRARY_BYTES // 2**30} GB"
            raise Refusal("too_large", f"the data folder may hold {limit}: delete some takes")


@lru_cache(1024)
def _labels_in(path: Path, _mtime_ns: int) -> list[str]:
    """The labels' names in a recording. `_mtime_ns` is only there to renew the cache on an edit."""
    if path.suffix.lower() in video.SUFFIXES:  # A video has no labels, and is slow to read.
        return []
    try:
        return sorted({entry.name for entry in open_recording(path) if isinstance(entry, Label)})
    except KinesicError:  # Training reports the error.
        return []


def _renamed(name: str, old: str, new: str) -> str:
    """Rename `old` to `new` in a label's name, also in the form `_background:old`."""
    marked = marked_label(name)
    if spelled_as(marked or name, [old]) != old:
        return name
    return f"{BACKGROUND}:{new}" if marked else new


def _relabel(path: Path, draft: Path, old: str, new: str) -> None:
    """Copy a recording's file to `draft`, with a gesture renamed."""
    recording = open_recording(path)
    entries = [
        replace(entry, name=_renamed(entry.name, old, new)) if isinstance(entry, Label) else entry
        for entry in recording
    ]
    save_recording(replace(recording, read=entries.__iter__), draft)
    shutil.copymode(path, draft)


def _is_same_file(one: Path, other: Path) -> bool:
    return one.exists() and other.exists() and one.samefile(other)


def _check_label_name(label: str) -> None:
    if fault := label_fault(label):
        raise Refusal("bad_name", f"{fault}: {label[:70]!r}")
