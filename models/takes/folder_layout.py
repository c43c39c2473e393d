"""How takes lie in a folder: which files count, and how a label becomes a folder's name."""

import re
import unicodedata
from collections.abc import Collection, Iterator
from pathlib import Path
from urllib.parse import unquote

BACKGROUND_FOLDER = "_background"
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
