"""When two spellings of a label are the same label."""

import re
import unicodedata
from collections.abc import Collection

_SEPARATORS = re.compile(r"[\s_-]+")
# A separator counts only at either end of a label, or between two digits.
_IGNORED_SEPARATOR = re.compile(r"(?<=[^\d_])_(?=.)|(?<=.)_(?=[^\d_])")


def spelled_as(label: str, known: Collection[str]) -> str:
    """The known label that `label` is another spelling of, or else `label` itself.

    Case, spaces, hyphens and underscores make no difference, so `Swipe right` is `swipe_right`.
    An exact match wins, because an older model may hold both spellings.
    """
    if label in known:
        return label
    plain = _normalised(label)
    return next((name for name in known if _normalised(name) == plain), label)


def caseless(text: str) -> str:
    """Fold case and normalise Unicode, as file names are compared on Windows and macOS."""
    return unicodedata.normalize("NFC", text).casefold()


def _normalised(label: str) -> str:
    return _IGNORED_SEPARATOR.sub("", _SEPARATORS.sub("_", caseless(label).strip()))
