"""The takes in the data folder. Callers name things, and never give a path."""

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
    spelled_as,
)
from kinesic.sensors.atomic import replacing
from kinesic.sensors.camera import video
from kinesic.sensors.errors import KinesicError
from kinesic.sensors.formats.files import open_recording, save_recording
from kinesic.sensors.frames import BACKGROUND, IGNORED, Entry, Label
from kinesic.service.messages import Refusal

MAX_LIBRARY_BYTES = 2**30


class Library:
    """Nothing is created until something is saved."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.takes_folder = root / "takes"
        self._choosing = Lock()

    def remove_old_uploads(self) -> None:
        """Release 0.1.0 left one behind if it was killed while it read it."""
        for folder in self.root.glob(".upload-*"):
            shutil.rmtree(folder, ignore_errors=True)

    def takes(self) -> dict[str, dict[str, Path]]:
        """Each label's takes, by name."""
        takes: dict[str, dict[str, Path]] = {}
        for path in recording_files(self.takes_folder):
            if path.parent.parent == self.takes_folder:
                own = takes.setdefault(spelled_as(label_name(path.parent.name), takes), {})
                name = readable(path.name)
                own[f"{readable(path.parent.name)}/{name}" if name in own else name] = path
        return takes

    def take(self, label: str, name: str) -> Path:
        if path := self.takes().get(label, {}).get(name):
            return path
        raise Refusal("not_found", "there is no such take")

    def new_take(self, label: str) -> Path:
        """Where to save it. Its folder is not made yet."""
        labels = dict.fromkeys([BACKGROUND, *self.takes()])
        if (label := spelled_as(label, labels)) not in labels:
            _check_name(label)
            if len(labels) > MAX_LABELS:
                raise Refusal(
                    "too_large", f"a model learns up to {MAX_LABELS} gestures: delete one"
                )
        self.check_room()
        return self.takes_folder / folder_name(label) / f"{datetime.now():%Y%m%d-%H%M%S-%f}.jsonl"

    def delete_take(self, label: str, name: str) -> None:
        path = self.take(label, name)
        path.unlink()
        if not any(recording_files(path.parent)):
            (path.parent / CHOICES_FILE).unlink(missing_ok=True)
            with suppress(OSError):  # The user keeps something else there.
                path.parent.rmdir()

    def rename(self, label: str, new_name: str) -> None:
        """Rename a gesture's folder, and its labels in the labelled recordings."""
        with self._choosing:
            folders = self._label_folders()
            if label not in folders or label == BACKGROUND:
                raise Refusal("not_found", "there is no such gesture")
            _check_name(new_name)
            old, new = folders.pop(label), self.takes_folder / folder_name(new_name)
            if spelled_as(new_name, folders) in folders or (
                new.exists() and not _is_same(old, new)
            ):
                raise Refusal("exists", f"there is a gesture called {new_name} already")
            for path in self.recordings().values():
                if spelled_as(label, names := _labels_in(path, path.stat().st_mtime_ns)) in names:
                    _relabel(path, label, new_name)
            # Folders whose names differ only in case hold one gesture.
            for folder in {path.parent for path in self.takes().get(label, {}).values()} - {old}:
                for path in list(recording_files(folder)):
                    path.rename(old / f"{folder.name}-{path.name}")
            if old.exists():
                old.rename(new)

    def recordings(self) -> dict[str, Path]:
        """The labelled ones, which lie beside the labels' folders."""
        paths = recording_files(self.takes_folder)
        return {readable(path.name): path for path in paths if path.parent == self.takes_folder}

    def recording(self, name: str) -> Path:
        if path := self.recordings().get(name):
            return path
        raise Refusal("not_found", "there is no such recording")

    def check_new_recording(self, name: str, labels: Collection[str], may_replace: bool) -> None:
        if not set(labels) - {IGNORED}:
            raise Refusal("bad_labels", "give the recording a label first")
        for label in set(labels) - {IGNORED, BACKGROUND}:
            _check_name(label)
        if (path := self._recording_path(name)).exists() and not may_replace:
            raise Refusal("exists", f"the takes hold a recording called {path.name} already")
        self.check_room()

    def save_recording(self, name: str, content: bytes) -> str:
        self.check_room(len(content))
        self.takes_folder.mkdir(parents=True, exist_ok=True)
        with replacing(path := self._recording_path(name)) as draft:
            draft.write(content)
        return path.name

    def _recording_path(self, name: str) -> Path:
        """Under a name that is safe, and that is not passed over as a hidden file or a note."""
        stem = re.sub(r"[^\w -]+", "-", re.sub(r"\.\w+(\.gz)?$", "", name)).strip("_- ")[:50]
        stem = stem if stem.upper() not in ("", "README", "LICENSE") else "recording"
        return self.takes_folder / spelled_as(folder_name(f"{stem}.jsonl"), self.recordings())

    def choices(self) -> dict[str, Choices]:
        """The ticks of each gesture that has takes, or that a labelled recording shows."""
        choices = {}
        for label, folder in self._label_folders().items():
            try:
                choices[label] = read_choices(folder)
            except KinesicError:  # Training names the fault, and a new tick mends it.
                choices[label] = Choices()
        return choices

    def choose(self, label: str, changes: Choices) -> None:
        """Only the fields that are given change."""
        with self._choosing:
            if not (folder := self._label_folders().get(label)):
                raise Refusal("not_found", "there is no such gesture")
            given = changes.model_dump(exclude_unset=True)
            save_choices(self.choices()[label].model_copy(update=given), folder)

    def _label_folders(self) -> dict[str, Path]:
        folders = {label: next(iter(own.values())).parent for label, own in self.takes().items()}
        for path in self.recordings().values():
            for label in _labels_in(path, path.stat().st_mtime_ns):
                label_folder = self.takes_folder / folder_name(label)
                folders.setdefault(spelled_as(label, folders), label_folder)
        return folders

    def check_room(self, more_bytes: int = 0) -> None:
        paths = (path for top in ("takes", "models") for path in (self.root / top).rglob("*"))
        if sum(path.lstat().st_size for path in paths) + more_bytes > MAX_LIBRARY_BYTES:
            limit = f"{MAX_LIBRARY_BYTES // 2**30} GB"
            raise Refusal("too_large", f"the data folder may hold {limit}: delete some takes")


@lru_cache(1024)
def _labels_in(path: Path, _changed_ns: int) -> list[str]:
    """The gestures in a labelled recording. It is read again only when it has changed."""
    if path.suffix.lower() in video.SUFFIXES:  # It has no labels, and is slow to read.
        return []
    try:
        names = {entry.name for entry in open_recording(path) if isinstance(entry, Label)}
    except KinesicError:  # Training names the fault.
        return []
    return sorted(name for name in names if not label_fault(name))


def _relabel(path: Path, old: str, new: str) -> None:
    def renamed(entry: Entry) -> Entry:
        is_old = isinstance(entry, Label) and spelled_as(entry.name, [old]) == old
        return replace(entry, name=new) if isinstance(entry, Label) and is_old else entry

    recording = open_recording(path)
    entries = [*map(renamed, recording)]
    save_recording(replace(recording, read=entries.__iter__), path)


def _is_same(one: Path, other: Path) -> bool:
    return one.exists() and one.samefile(other)


def _check_name(label: str) -> None:
    if fault := label_fault(label):
        raise Refusal("bad_name", f"{fault}: {label[:70]!r}")
