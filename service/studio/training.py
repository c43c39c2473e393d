"""One training run at a time, whose model is put to use when it succeeds."""

import asyncio
from collections.abc import Collection
from dataclasses import asdict, dataclass
from functools import partial
from pathlib import Path
from typing import Any, Literal

from kinesic.models.progress import Progress
from kinesic.models.storage import load_model, save_model
from kinesic.sensors.errors import KinesicError, naming
from kinesic.service.messages import Refusal
from kinesic.service.runtime.service import Service
from kinesic.service.studio.library import Library
from kinesic.service.studio.worker_process import run_in_process


@dataclass
class TrainingState:
    state: Literal["idle", "running", "done", "failed"] = "idle"
    model: str = ""
    detail: str = ""
    progress: float = 0.0
    report: dict[str, Any] | None = None


class Trainer:
    def __init__(self, service: Service, library: Library) -> None:
        self.state = TrainingState()
        self._service = service
        self._library = library

    def start(self, name: str, sustained: Collection[str]) -> None:
        if self.state.state == "running":
            raise Refusal("busy", "a model is being trained already")
        path = self._library.new_model(name)
        if not self._library.takes():
            raise Refusal("no_takes", "record some takes first")
        self.state = TrainingState("running", name, "Starting")
        self._service.spawn(self._run(path, sustained))

    async def _run(self, path: Path, sustained: Collection[str]) -> None:
        def progress(stage: str, done: float) -> None:
            self.state.detail, self.state.progress = stage, done

        try:
            work = partial(_train, self._library.takes_folder, path, sustained)
            report = await run_in_process(work, progress)
            self._service.use_model(await asyncio.to_thread(load_model, path))
            self.state = TrainingState("done", path.stem, "", 1.0, report)
        except KinesicError as error:
            self.state = TrainingState("failed", path.stem, str(error))


def _train(
    takes: Path, path: Path, sustained: Collection[str], progress: Progress
) -> dict[str, Any]:
    from kinesic.models.takes.folder import read_folder
    from kinesic.models.training.teaching.teach import (
        teach,  # Only this process needs scikit-learn.
    )

    model, report = teach(
        read_folder(takes), path.stem, dict.fromkeys(sustained, "sustained"), progress
    )
    with naming(path.parent):
        path.parent.mkdir(parents=True, exist_ok=True)
    save_model(model, path)
    return asdict(report) | {"advice": report.advice()}
