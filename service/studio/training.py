"""Train a model in the background, one run at a time, and switch to it on success."""

import asyncio
from dataclasses import asdict, dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any, Literal

from kinesic.models.storage import load_model, save_model
from kinesic.models.takes.folder_layout import readable
from kinesic.sensors.errors import KinesicError, naming
from kinesic.sensors.parsing.raw import ReadOptions
from kinesic.sensors.progress import Progress
from kinesic.service.catalogue import Catalogue
from kinesic.service.messages import Refusal
from kinesic.service.runtime.service import Service
from kinesic.service.studio.library import Library
from kinesic.service.studio.memory import chosen_model, unfinished_training
from kinesic.service.studio.worker_process import run_in_process


@dataclass
class TrainingState:
    """The state of the latest training run, and the data that it used.

    `takes` maps each take's path to its label and its name.
    """

    state: Literal["idle", "running", "done", "failed"] = "idle"
    model: str = ""
    detail: str = ""
    progress: float = 0.0
    report: dict[str, Any] | None = None
    takes: dict[str, tuple[str, str]] = field(default_factory=dict)
    recordings: list[str] = field(default_factory=list)


class Trainer:
    """Trains on the library's takes, and makes the result the service's model."""

    def __init__(self, service: Service, library: Library) -> None:
        self.state = TrainingState()
        self._service = service
        self._library = library
        self._unfinished = unfinished_training(library.root)
        if name := self._unfinished.read():
            detail = f"the service stopped while it was training {name}. Press Train again"
            self.state = TrainingState("failed", name, detail)

    def start(self, path: Path, base: Path | None) -> None:
        """Start training the model to be saved at `path`. It also keeps the labels of `base`."""
        if self.state.state == "running":
            raise Refusal("busy", "a model is being trained already")
        self._library.check_room()
        takes = {
            readable(take.relative_to(self._library.takes_folder).as_posix()): (label, name)
            for label, paths in self._library.takes().items()
            for name, take in paths.items()
        }
        recordings = list(self._library.recordings())
        if not takes and not recordings:
            raise Refusal("no_takes", "record some takes first")
        self.state = TrainingState("running", path.stem, "Starting", 0, None, takes, recordings)
        self._unfinished.write(path.stem)
        self._service.spawn(self._run(path, base))

    async def _run(self, path: Path, base: Path | None) -> None:
        def progress(stage: str, done: float) -> None:
            self.state.detail, self.state.progress = stage, done

        try:
            pose_models = self._service.settings.pose_models
            work = partial(_train, self._library.takes_folder, pose_models, path, base)
            report = await run_in_process(work, progress)
            model = await asyncio.to_thread(load_model, path)
            self._service.use_model(model, path)
            published = self._service.settings.published(model)
            for gesture in report["gestures"]:
                name = gesture["name"]
                if name not in published:
                    text = f"{name} is not announced, because the service runs with --only."
                    report["advice"].append({"take": None, "text": text})
            chosen_model(self._library.root).write(Catalogue(self._library.root).name_of(path))
            self.state = replace(self.state, state="done", detail="", progress=1.0, report=report)
        except (KinesicError, Refusal) as error:
            self.state = TrainingState("failed", path.stem, readable(str(error)))
        self._unfinished.forget()  # This is not reached if the service stops meanwhile.


def _train(
    takes: Path, pose_models: Path | None, path: Path, base: Path | None, progress: Progress
) -> dict[str, Any]:
    """Train and save a model, and return its report. Runs in a worker process."""
    # Only this process needs scikit-learn.
    from kinesic.models.takes.folder import read_folder
    from kinesic.models.training.teach import teach

    base_model = load_model(base) if base else None
    folder = read_folder(takes, ReadOptions(pose_models=pose_models))
    model, report = teach(folder, path.stem, progress=progress, base=base_model)
    with naming(path.parent):
        path.parent.mkdir(parents=True, exist_ok=True)
    save_model(model, path)
    return asdict(report) | {"advice": [*map(asdict, report.advice())]}
