"""How takes lie in a folder: which files count, what a label's folder is called, and its ticks."""

import re
import unicodedata
from collections.abc import Collection, Iterator
from pathlib import Path
from urllib.parse import unquote

from pydantic import BaseModel, ValidationError

from kinesic.sensors.atomic import replacing
from kinesic.sensors.errors import KinesicError, first_complaint

BACKGROUND_FOLDER = "_background"
CHOICES_FILE = ".kinesic.json"
_UNSAFE = re.compile(
    r'[%<>:"/\\|?*]|^\.|[. ]$|^(?=(con|prn|aux|nul|com\d|lpt\d)(\.|$)).', re.IGNORECASE
)
_NOT_RECORDINGS = (".md", ".kinesic", ".png", ".jpg", ".mp4", ".pdf", ".ini", ".db")


def folder_name(label: str) -> str:
    """Any label as the name of one plain folder, on any system. What is unsafe becomes `%XX`."""
    return _UNSAFE.sub(lambda match: "".join(f"%{byte:02X}" for byte in match[0].encode()), label)


def label_name(folder: str) -> str:
    return unquote(folder)


def spelled_as(label: str, known: Collection[str]) -> str:
    """`Wave` is `wave` if that is known. Windows and macOS would keep them in one folder anyway."""
    if label in known:
        return label
    return next((name for name in known if _plain(name) == _plain(label)), label)


def _plain(label: str) -> str:
    return unicodedata.normalize("NFC", label).casefold()


def recording_files(root: Path) -> Iterator[Path]:
    """Every file but hidden ones, and the notes and pictures that people keep beside their data."""
    for path in sorted(root.rglob("*")):
        hidden = any(part.startswith((".", "__")) for part in path.relative_to(root).parts)
        aside = path.suffix.lower() in _NOT_RECORDINGS or path.stem.upper() in ("README", "LICENSE")
        if path.is_file() and not hidden and not aside:
            yield path


class Choices(BaseModel):
    """The ticks of one gesture. They are kept in its folder, so that they go with the takes."""

    sustained: bool = False
    either_side: bool = False


def read_choices(label_folder: Path) -> Choices:
    path = label_folder / CHOICES_FILE
    try:
        return Choices.model_validate_json(path.read_text("utf-8-sig", "replace"))
    except FileNotFoundError:
        return Choices()
    except ValidationError as error:
        raise KinesicError(f"{path}: {first_complaint(error)}") from None


def save_choices(choices: Choices, label_folder: Path) -> None:
    with replacing(label_folder / CHOICES_FILE) as draft:
        draft.write(choices.model_dump_json().encode())
