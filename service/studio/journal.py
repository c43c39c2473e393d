"""Change several files of the data folder together, so that all change or none does."""

import json
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from kinesic.sensors.atomic import replacing
from kinesic.sensors.errors import naming


class Journal:
    """Plans moves of files inside `root`, and then makes them.

    New contents are written first, to a hidden folder, so the moves need no more space. The plan
    is kept there until the last move, so that they can be undone after an error or a kill.
    """

    def __init__(self, root: Path) -> None:
        self._root, self._folder = root, root / ".changing"
        self._plan = self._folder / "moves.json"
        self._moves: list[tuple[Path, Path]] = []

    @contextmanager
    def changing(self) -> Iterator[None]:
        """Make the moves that the block plans, if it succeeds."""
        self.undo_unfinished()
        self._moves = []
        try:
            with naming(self._root):
                self._folder.mkdir()
                yield
                moves = [[str(x.relative_to(self._root)) for x in move] for move in self._moves]
                with replacing(self._plan) as file:
                    file.write(json.dumps(moves).encode())
                for source, target in self._moves:
                    source.rename(target)
                self._plan.unlink()
        finally:
            self.undo_unfinished()

    def move(self, source: Path, target: Path) -> None:
        # In two steps, since the names may differ only in case, which some systems ignore.
        self._moves.append((self._set_aside(source), target))

    def draft_of(self, path: Path) -> Path:
        """The path at which to write the file that is to replace `path`."""
        draft = self._set_aside(path).with_suffix("".join([".new", *path.suffixes]))
        self._moves.append((draft, path))
        return draft

    def undo_unfinished(self) -> None:
        """Undo the moves of a change that did not finish, and delete what it left behind."""
        if self._plan.exists():
            for names in reversed(json.loads(self._plan.read_bytes())):
                source, target = (self._root / name for name in names)
                if target.exists() and not source.exists():
                    target.rename(source)
            self._plan.unlink()
        shutil.rmtree(self._folder, ignore_errors=True)

    def _set_aside(self, path: Path) -> Path:
        aside = self._folder / str(len(self._moves))
        self._moves.append((path, aside))
        return aside
