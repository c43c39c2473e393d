"""The layout of a folder of takes: which files count, folder names, and each label's options."""

import glob
import re
import unicodedata
from collections.abc import Collection, Iterator
from pathlib import Path
from urllib.parse import unquote

from pydantic import BaseModel, ValidationError

from kinesic.models.spelling import caseless
from kinesic.sensors.atomic import replacing
from kinesic.sensors.camera import video
from kinesic.sensors.errors import KinesicError, first_complaint

CHOICES_FILE = ".kinesic.json"
_UNSAFE_PART = re.compile(
    r'[%<>:"/\\|?*]|^\.|[. ]$|^(?=(con|prn|aux|nul|com\d|lpt\d)(\.|$)).', re.IGNORECASE
)
_HIDDEN_PREFIXES = (".", "__")
_SIDE_FILE_SUFFIXES = (".md", ".kinesic", ".png", ".jpg", ".pdf", ".ini", ".db")


def folder_name(label: str) -> str:
    """A label's folder name, which is safe on any system. Unsafe characters become `%XX`."""
    return _UNSAFE_PART.sub(lambda match: f"%{match[0].encode().hex('%').upper()}", label)


def label_name(folder: str) -> str:
    return unquote(readable(folder))


def readable(file_name: str) -> str:
    """A file's name as valid text. Bytes that are not UTF-8 are spelled out, as in `\\xe9`."""
    return file_name.encode(errors="surrogateescape").decode(errors="backslashreplace")


def label_fault(label: str) -> str | None:
    """Why this cannot be a gesture's name, if it cannot."""
    kinds = {unicodedata.category(character) for character in label}
    # Unlike `str.isprintable`, this allows the joiners and spaces that many scripts need.
    is_printable = kinds - {"Cf", "Zs"} and kinds.isdisjoint(("Cc", "Cs", "Zl", "Zp"))
    if not (is_printable and len(label) <= 64 and len(folder_name(label).encode()) <= 255):
        return "a gesture's name must be from 1 to 64 printable characters"
    if label.startswith("_"):
        return "a gesture's name cannot start with _"
    return None


def stored_as(name: str, stored: Collection[str]) -> str:
    """The stored file's name that differs from `name` only in case, or else `name` itself."""
    twins = (other for other in stored if caseless(other) == caseless(name))
    return name if name in stored else next(twins, name)


def recording_files(root: Path) -> Iterator[Path]:
    """Every file but hidden ones, and the notes and pictures that people keep beside their data."""
    for path in sorted(root.rglob("*")):
        hidden = any(part.startswith(_HIDDEN_PREFIXES) for part in path.relative_to(root).parts)
        if path.is_file() and not hidden and not _is_side_file(path):
            yield path


def notes_on_skipped(root: Path) -> Iterator[str]:
    """Yield a note for each skipped folder or broken link that seems meant to hold takes."""
    for path in sorted(root.rglob("*")):
        relative = path.relative_to(root)
        *above, name = relative.parts
        if any(part.startswith(_HIDDEN_PREFIXES) for part in above):
            continue
        shown = readable(relative.as_posix())
        if name.startswith(_HIDDEN_PREFIXES):
            # Tools' folders, such as .git and __MACOSX, have no such files directly in them.
            suffixes = {file.suffix for file in recording_files(path) if file.parent == path}
            if suffixes - {"", ".pyc"}:
                yield f"{shown} is left out: a folder's name cannot start with . or __"
        elif not path.exists():
            yield f"{shown} is left out: it is a link to nothing"


def _is_side_file(path: Path) -> bool:
    if path.suffix.lower() in video.SUFFIXES:  # A video beside its skeletons is the same take.
        twins = path.parent.glob(f"{glob.escape(path.stem)}.*")
        return any(x.suffix.lower() not in video.SUFFIXES and not _is_side_file(x) for x in twins)
    is_note = path.name.upper().startswith(("README", "LICENSE"))
    return is_note or path.suffix.lower() in _SIDE_FILE_SUFFIXES


class Choices(BaseModel):
    """The options that the user ticked for one gesture. They are saved beside its takes."""

    sustained: bool = False
    either_side: bool = False


def read_choices(label_folder: Path) -> Choices:
    path = label_folder / CHOICES_FILE
    try:
        return Choices.model_validate_json(path.read_text("utf-8-sig", "replace"))
    except (FileNotFoundError, NotADirectoryError):
        return Choices()
    except ValidationError as error:
        raise KinesicError(f"{path}: {first_complaint(error)}") from None


def save_choices(choices: Choices, label_folder: Path) -> None:
    label_folder.mkdir(exist_ok=True)
    with replacing(label_folder / CHOICES_FILE) as draft:
        draft.write(choices.model_dump_json().encode())
