"""The data folder: `takes/<label>/` and `models/`. Callers name things, and never give a path."""

import re
import shutil
import unicodedata
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from kinesic.models.storage import PRETRAINED_FOLDER, SUFFIX, pretrained_names
from kinesic.models.takes.folder_layout import (
    BACKGROUND_FOLDER,
    folder_name,
    label_name,
    recording_files,
)
from kinesic.service.messages import STREAM_NAME, Refusal

MAX_LIBRARY_BYTES = 2**30


class Library:
    """Nothing is created until something is saved."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.takes_folder = root / "takes"
        self._models_folder = root / "models"

    def remove_old_uploads(self) -> None:
        """Release 0.1.0 left one behind if it was killed while it read it."""
        for folder in self.root.glob(".upload-*"):
            shutil.rmtree(folder, ignore_errors=True)

    def takes(self) -> dict[str, dict[str, Path]]:
        """Each label's takes, by name."""
        takes: dict[str, dict[str, Path]] = {}
        for path in recording_files(self.takes_folder):
            if path.parent.parent == self.takes_folder:
                takes.setdefault(label_name(path.parent.name), {})[path.name] = path
        return takes

    def take(self, label: str, name: str) -> Path:
        if path := self.takes().get(label, {}).get(name):
            return path
        raise Refusal("not_found", "there is no such take")

    def new_take(self, label: str) -> Path:
        """Where to save it. Its folder is not made yet."""
        if not (
            _is_printable(label) and len(label) <= 64 and len(folder_name(label).encode()) <= 255
        ):
            raise Refusal("bad_name", "a gesture's name must be from 1 to 64 printable characters")
        if label.startswith("_") and label != BACKGROUND_FOLDER:
            raise Refusal("bad_name", "a gesture's name cannot start with _")
        self.check_room()
        return self.takes_folder / folder_name(label) / f"{datetime.now():%Y%m%d-%H%M%S-%f}.jsonl"

    def delete_take(self, label: str, name: str) -> None:
        path = self.take(label, name)
        path.unlink()
        with suppress(OSError):  # It still holds other takes.
            path.parent.rmdir()

    def models(self) -> dict[str, Path]:
        pretrained = {name: PRETRAINED_FOLDER / f"{name}{SUFFIX}" for name in pretrained_names()}
        taught = sorted(self._models_folder.glob(f"*{SUFFIX}"))
        return pretrained | {path.stem: path for path in taught if path.stem not in pretrained}

    def model(self, name: str) -> Path:
        if path := self.models().get(name):
            return path
        raise Refusal("not_found", "there is no such model")

    def new_model(self, name: str) -> Path:
        if not re.fullmatch(STREAM_NAME, name) or folder_name(name) != name:
            raise Refusal("bad_name", "a model's name must be letters, digits, - and _, up to 64")
        if name.lower() in pretrained_names():
            raise Refusal("bad_name", f"{name} is a pretrained model: choose another name")
        self.check_room()
        return self._models_folder / f"{name}{SUFFIX}"

    def check_room(self) -> None:
        files = (
            path for top in (self.takes_folder, self._models_folder) for path in top.rglob("*")
        )
        if sum(path.stat().st_size for path in files) > MAX_LIBRARY_BYTES:
            limit = f"{MAX_LIBRARY_BYTES // 2**30} GB"
            raise Refusal("too_large", f"the data folder holds over {limit}: delete some takes")


def _is_printable(label: str) -> bool:
    """Unlike `str.isprintable`, this allows the joiners and spaces that many scripts need."""
    kinds = {unicodedata.category(character) for character in label}
    return bool(kinds - {"Cf", "Zs"}) and kinds.isdisjoint(("Cc", "Cs", "Zl", "Zp"))
