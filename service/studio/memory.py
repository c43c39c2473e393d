"""State that must survive a restart: the page's choices, and any unfinished training run."""

import logging
from contextlib import suppress
from pathlib import Path

from kinesic.sensors.atomic import replacing
from kinesic.sensors.errors import KinesicError

logger = logging.getLogger(__name__)


class Remembered:
    """A short text, such as a model's name, kept in a small file of the data folder."""

    def __init__(self, path: Path) -> None:
        self._path = path

    def read(self) -> str | None:
        try:
            return self._path.read_text("utf-8", "replace").strip() or None
        except OSError:
            return None

    def write(self, text: str) -> None:
        """Save the text. A failure is only logged, so that the user's request still succeeds."""
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            with replacing(self._path) as file:
                file.write(text.encode())
        except (OSError, KinesicError) as error:
            logger.warning("This will be forgotten at a restart: %s", error)

    def forget(self) -> None:
        with suppress(OSError):
            self._path.unlink()


def chosen_model(data_folder: Path) -> Remembered:
    """The model that was last chosen or trained in the page."""
    return Remembered(data_folder / ".chosen-model")


def chosen_sensitivity(data_folder: Path) -> Remembered:
    """The sensitivity that was last set in the page, with one value of `--sensitivity` a line."""
    return Remembered(data_folder / ".sensitivity")


def unfinished_training(data_folder: Path) -> Remembered:
    """The model that is being trained. If it is set at start-up, training was interrupted."""
    return Remembered(data_folder / ".training")
