"""Train a model in the background, one run at a time, and switch to it on success."""

import asyncio
import os
import time
from collections.abc import Awaitable
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any, Literal, NamedTuple

from threadpoolctl import threadpool_limits

from kinesic.models.model import Model
from kinesic.models.storage import load_model, save_model
from kinesic.models.takes.folder_layout import readable
from kinesic.sensors.errors import KinesicError, naming
from kinesic.sensors.parsing.raw import ReadOptions
from kinesic.sensors.progress import Progress, portion
from kinesic.service.catalogue import Catalogue
from kinesic.service.messages import Refusal
from kinesic.service.runtime.service import Service
from kinesic.service.studio.library import Library
from kinesic.service.studio.memory import chosen_model, unfinished_training
from kinesic.service.studio.worker_process import run_in_process


@dataclass
class TrainingState:
    """The state of the latest training run, and the takes that it used.

    While it is `asking`, the new model would take events from built-in labels, and waits for the
    user to agree. `takes` maps each take's path to its label and its name.
    """

    state: Literal["idle", "running", "asking", "done", "failed"] = "idle"
    model: str = ""
    detail: str = ""
    progress: float = 0.0
    report: dict[str, Any] | None = None
    takes: dict[str, tuple[str, str]] = field(default_factory=dict)


class _Trained(NamedTuple):
    """A new model, where it is to be saved, and the time at which its takes were read."""

    model: Model
    path: Path
    read_ns: int


class Trainer:
    """Trains on the library's takes, and makes the result the service's model."""

    def __init__(self, service: Service, library: Library) -> None:
        self.state = TrainingState()
        self._service = service
        self._library = library
        self._waiting: _Trained | None = None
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
        if not takes and not self._library.recordings():
            raise Refusal("no_takes", "record some takes first")
        self.state = TrainingState("running", path.stem, "Starting", takes=takes)
        self._waiting = None
        self._unfinished.write(path.stem)
        self._service.spawn(self._showing_failure(self._train_and_use(path, base)))

    def answer(self, use: bool) -> None:
        """Use the model that waits for the user to agree, or discard it."""
        if not (trained := self._waiting):
            raise Refusal("not_found", "no new model is waiting")
        self._waiting = None
        if use:
            self.state.state = "running"
            self._service.spawn(self._showing_failure(self._use(trained)))
        else:
            self.state = TrainingState()

    async def _showing_failure(self, job: Awaitable[None]) -> None:
        """Run a job, and show its failure in the state."""
        try:
            await job
        except (KinesicError, Refusal) as error:
            self.state = TrainingState("failed", self.state.model, readable(str(error)))
        self._unfinished.forget()  # This is not reached if the service stops meanwhile.

    async def _train_and_use(self, path: Path, base: Path | None) -> None:
        """Train a model, and use it at once unless it takes events from built-in labels."""

        def progress(stage: str, done: float) -> None:
            self.state.detail, self.state.progress = stage, done

        read_ns = max(time.time_ns(), self._library.latest_mtime_ns())
        pose_models = self._service.settings.pose_models
        work = partial(_train, self._library.takes_folder, pose_models, path.stem, base)
        model, report = await run_in_process(work, progress)
        self._service.check_model(model)  # Before it replaces a file.
        for gesture in report["gestures"]:
            name = gesture["name"]
            if name not in self._service.settings.published(model):
                text = f"{name} is not announced, because the service runs with --only."
                report["advice"].append({"take": None, "text": text})
        self.state = replace(self.state, detail="", progress=1.0, report=report)
        trained = _Trained(model, path, read_ns)
        if report["losses"]:
            self.state.state, self._waiting = "asking", trained
        else:
            await self._use(trained)

    async def _use(self, trained: _Trained) -> None:
        await asyncio.to_thread(_save, trained)
        # As it is stored, so that it gives the same events after a restart.
        self._service.use_model(await asyncio.to_thread(load_model, trained.path), trained.path)
        chosen_model(self._library.root).write(Catalogue(self._library.root).name_of(trained.path))
        self.state.state = "done"


def _train(
    takes: Path, pose_models: Path | None, name: str, base: Path | None, progress: Progress
) -> tuple[Model, dict[str, Any]]:
    """Train a model, and return it with its report. Runs in a worker process."""
    # Only this process needs scikit-learn.
    from kinesic.models.takes.folder import read_folder
    from kinesic.models.training.teach import teach

    base_model = load_model(base) if base else None
    options = ReadOptions(pose_models=pose_models)
    folder = read_folder(takes, options, progress=portion(progress, 0, 0.1))
    with threadpool_limits(1):  # It limits only the libraries that are loaded by now.
        model, report = teach(folder, name, progress=portion(progress, 0.1, 1), base=base_model)
    return model, asdict(report) | {"advice": [*map(asdict, report.advice())]}


def _save(trained: _Trained) -> None:
    """Save a model with the time at which its takes were read, so later edits show it outdated."""
    with naming(trained.path.parent):
        trained.path.parent.mkdir(parents=True, exist_ok=True)
    save_model(trained.model, trained.path)
    with suppress(OSError):  # Some shared disks do not let a file's time be set.
        os.utime(trained.path, ns=(trained.read_ns, trained.read_ns))
