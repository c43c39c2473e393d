"""The takes in the data folder. Callers name things, and never give a path."""

import re
import shutil
import unicodedata
from collections.abc import Collection
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from kinesic.models.heads.head import MAX_LABELS
from kinesic.models.takes.folder_layout import (
    BACKGROUND_FOLDER,
    CHOICES_FILE,
    Choices,
    folder_name,
    label_name,
    read_choices,
    recording_files,
    save_choices,
    spelled_as,
)
from kinesic.sensors.atomic import replacing
from kinesic.sensors.frames import IGNORED
from kinesic.service.messages import Refusal

MAX_LIBRARY_BYTES = 2**30


class Library:
    """Nothing is created until something is saved."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.takes_folder = root / "takes"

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
                own[f"{path.parent.name}/{path.name}" if path.name in own else path.name] = path
        return takes

    def take(self, label: str, name: str) -> Path:
        if path := self.takes().get(label, {}).get(name):
            return path
        raise Refusal("not_found", "there is no such take")

    def new_take(self, label: str) -> Path:
        """Where to save it. Its folder is not made yet."""
        _check_name(label)
        labels = dict.fromkeys([BACKGROUND_FOLDER, *self.takes()])
        if (label := spelled_as(label, labels)) not in labels:
            if label.startswith("_"):
                raise Refusal("bad_name", "a gesture's name cannot start with _")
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

    def recordings(self) -> dict[str, Path]:
        """The labelled ones, which lie beside the labels' folders."""
        return {
            p.name: p for p in recording_files(self.takes_folder) if p.parent == self.takes_folder
        }

    def recording(self, name: str) -> Path:
        if path := self.recordings().get(name):
            return path
        raise Refusal("not_found", "there is no such recording")

    def check_new_recording(self, name: str, labels: Collection[str], may_replace: bool) -> None:
        if not set(labels) - {IGNORED}:
            raise Refusal("bad_labels", "give the recording a label first")
        for label in set(labels) - {IGNORED}:
            _check_name(label)
            if label.startswith("_"):
                raise Refusal("bad_name", f"a gesture's name cannot start with _, as {label} does")
        if (path := self._recording_path(name)).exists() and not may_replace:
            raise Refusal("exists", f"the takes hold a recording called {path.name} already")
        self.check_room()

    def save_recording(self, name: str, content: bytes) -> str:
        self.takes_folder.mkdir(parents=True, exist_ok=True)
        with replacing(path := self._recording_path(name)) as draft:
            draft.write(content)
        return path.name

    def _recording_path(self, name: str) -> Path:
        """Under a name that is safe, and that is not passed over as a hidden file or a note."""
        stem = re.sub(r"[^\w -]+", "-", re.sub(r"\.\w+(\.gz)?$", "", name)).strip("_- ")[:50]
        stem = stem if stem.upper() not in ("", "README", "LICENSE") else "recording"
        return self.takes_folder / spelled_as(folder_name(f"{stem}.jsonl"), self.recordings())

    def choose(self, label: str, changes: Choices) -> None:
        """Only the fields that are given change."""
        if not (own := self.takes().get(label)):
            raise Refusal("not_found", "there is no such gesture")
        given = changes.model_dump(exclude_unset=True)
        save_choices(choices_of(own).model_copy(update=given), _folder_of(own))

    def check_room(self) -> None:
        files = (path for top in ("takes", "models") for path in (self.root / top).rglob("*"))
        if sum(path.stat().st_size for path in files) > MAX_LIBRARY_BYTES:
            limit = f"{MAX_LIBRARY_BYTES // 2**30} GB"
            raise Refusal("too_large", f"the data folder holds over {limit}: delete some takes")


def choices_of(takes: dict[str, Path]) -> Choices:
    """For the takes of one label."""
    return read_choices(_folder_of(takes))


def _check_name(label: str) -> None:
    if not (_is_printable(label) and len(label) <= 64 and len(folder_name(label).encode()) <= 255):
        raise Refusal("bad_name", "a gesture's name must be from 1 to 64 printable characters")


def _folder_of(takes: dict[str, Path]) -> Path:
    return next(iter(takes.values())).parent


def _is_printable(label: str) -> bool:
    """Unlike `str.isprintable`, this allows the joiners and spaces that many scripts need."""
    kinds = {unicodedata.category(character) for character in label}
    return bool(kinds - {"Cf", "Zs"}) and kinds.isdisjoint(("Cc", "Cs", "Zl", "Zp"))
