"""Find models by name: the pretrained ones, those in the data folder, and a `--model` file."""

import re
from pathlib import Path

from kinesic.models.model import Model
from kinesic.models.storage import PRETRAINED_FOLDER, SUFFIX, load_model, pretrained_names
from kinesic.models.takes.folder_layout import folder_name, readable, stored_as
from kinesic.sensors.errors import ModelError
from kinesic.service.messages import STREAM_NAME, Refusal


class Catalogue:
    """Maps model names to their files. No two files are ever listed under one name.

    `given` is the file that `--model` refers to, if any.
    """

    def __init__(self, data_folder: Path, given: Path | None = None) -> None:
        self._folder = data_folder / "models"
        self._given = given

    def taught(self) -> dict[str, Path]:
        """The models in the data folder, by name. A name that clashes gets ` (taught)`."""
        pretrained, paths = pretrained_names(), {}
        for path in sorted(self._folder.glob(f"*{SUFFIX}")):
            name = readable(path.stem)
            paths[f"{name} (taught)" if name in pretrained else name] = path
        return paths

    def paths(self) -> dict[str, Path]:
        """Every model's file, by name."""
        paths = {name: PRETRAINED_FOLDER / f"{name}{SUFFIX}" for name in pretrained_names()}
        paths |= self.taught()
        if self._given and self._given.resolve() not in map(Path.resolve, paths.values()):
            paths[f"{self._given.stem} (--model)"] = self._given
        return paths

    def name_of(self, path: Path) -> str:
        """The name under which a file is listed, or its stem if it is not listed."""
        names = (name for name, file in self.paths().items() if file.resolve() == path.resolve())
        return next(names, path.stem)

    def listed(self, name: str) -> Path:
        """The file of a listed model. It never accepts a path, so the page may supply `name`."""
        if path := self.paths().get(name):
            return path
        raise Refusal("not_found", "there is no such model")

    def path(self, name_or_file: str) -> Path:
        """Resolve a model that is named on the command line to its file.

        A pretrained model's name takes precedence, then a file, then a taught model's name.
        """
        paths = self.paths()
        if name_or_file not in pretrained_names() and Path(name_or_file).is_file():
            return Path(name_or_file)
        if name_or_file not in paths:
            raise ModelError(f"{name_or_file} is neither a file nor a model ({', '.join(paths)})")
        return paths[name_or_file]

    def load(self, name_or_file: str) -> Model:
        return load_model(self.path(name_or_file))

    def new(self, name: str, replacing: bool) -> Path:
        """Check a new model's name, and return the path to save it at. No folder is created."""
        if not re.fullmatch(STREAM_NAME, name) or folder_name(name) != name:
            raise Refusal("bad_name", "a model's name must be letters, digits, - and _, up to 64")
        if name.lower() in pretrained_names():
            raise Refusal("bad_name", f"{name} is a pretrained model: choose another name")
        path = self._folder / f"{stored_as(name, self.taught())}{SUFFIX}"
        if path.exists() and not replacing:
            raise Refusal("exists", f"there is a model called {path.stem} already")
        return path
