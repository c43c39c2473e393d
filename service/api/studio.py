"""The routes that record, delete, train, upload or change the model."""

import asyncio
import shlex
import subprocess
import sys
from collections.abc import Collection
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Request, Response
from fastapi.responses import FileResponse
from pydantic import BaseModel, Field

from kinesic.models.model import Model
from kinesic.models.spelling import spelled_as
from kinesic.models.storage import DEFAULT_MODEL, load_model
from kinesic.models.takes.folder_layout import Choices, label_name, readable
from kinesic.sensors.progress import silent
from kinesic.service.api.abandoning import unless_abandoned
from kinesic.service.api.guard import refuse_unknown_parameters, require_own_origin
from kinesic.service.api.replay import replay_router
from kinesic.service.catalogue import Catalogue
from kinesic.service.messages import Refusal, State
from kinesic.service.runtime.service import Service
from kinesic.service.runtime.stream import Stream
from kinesic.service.settings import DEFAULT_DATA_FOLDER, DEFAULT_STREAM
from kinesic.service.studio.library import Library
from kinesic.service.studio.memory import chosen_model, chosen_sensitivity
from kinesic.service.studio.playback import playback
from kinesic.service.studio.takes import MAX_TAKE_S, collect_take, save_take
from kinesic.service.studio.training import Trainer, TrainingState


class NewTake(BaseModel, extra="forbid"):
    """A request to record one take of a gesture from a stream."""

    label: str
    stream: str = DEFAULT_STREAM
    seconds: Annotated[float, Field(ge=1, le=MAX_TAKE_S)] = 4


class ChangedChoices(Choices, extra="forbid"):
    """The options of a gesture to change. Those that are left out keep their values."""


class Named(BaseModel, extra="forbid"):
    """The name of a model, or a gesture's new name."""

    name: str


class Answer(BaseModel, extra="forbid"):
    """Whether to use a new model, though it takes events from built-in labels."""

    use: bool


class Sensitivity(BaseModel, extra="forbid"):
    """The sensitivity of one label or, without a `label`, of them all."""

    level: Annotated[float, Field(ge=0, le=1)]
    label: str | None = None


class TrainingOrder(Named):
    """A request to train a model called `name`, which also keeps the labels of `base`."""

    base: str | None = DEFAULT_MODEL
    replace: bool = False


def studio_router(service: Service) -> APIRouter:
    """Build the router for the Teach and Replay tabs. It refuses other web pages."""
    library = Library(service.settings.data_folder)
    library.recover()
    checks = [Depends(require_own_origin), Depends(refuse_unknown_parameters)]
    router = APIRouter(prefix="/v1", dependencies=checks)
    trainer = Trainer(service, library)
    router.include_router(_takes_router(service, library))
    router.include_router(_models_router(service, library, trainer))
    router.include_router(_training_router(service, library, trainer))
    router.include_router(replay_router(service, library))
    return router


def _takes_router(service: Service, library: Library) -> APIRouter:
    router = APIRouter()

    def stream_and_path(order: NewTake, states: Collection[State]) -> tuple[Stream, Path]:
        """Return the stream to record and the take's path. The stream must be in `states`."""
        path = library.new_take(order.label.strip())
        stream = service.streams.get(order.stream)
        if stream is None or stream.status.state not in states:
            raise Refusal("not_found", "no frames are coming, so there is nothing to record")
        return stream, path

    @router.get("/takes")
    def takes() -> dict[str, list[str]]:
        """List the names of each label's takes."""
        return {label: list(names) for label, names in library.takes().items()}

    @router.post("/takes/check", status_code=204)
    async def check(order: NewTake) -> None:
        """Check that a take could be recorded now, before starting a countdown."""
        stream_and_path(order, ["running"])

    @router.post("/takes", status_code=201)
    async def record(order: NewTake, request: Request) -> dict[str, str]:
        """Record a take, and respond once it is saved. Disconnecting earlier discards it."""
        stream, path = stream_and_path(order, ["running", "waiting", "silent"])
        frames = await unless_abandoned(request, collect_take(stream, order.seconds))
        await asyncio.to_thread(save_take, frames, path, service.settings.zone)
        return {"label": label_name(path.parent.name), "take": path.name}

    @router.get("/take")
    def play(label: str, take: str) -> Response:
        """Get a take's frames, for playback in the page."""
        played = playback(library.take(label, take), None, None, service.settings, silent)
        return Response(played, media_type="application/json")

    @router.delete("/take", status_code=204)
    def delete(label: str, take: str) -> None:
        """Delete a take."""
        library.delete_take(label, take)

    @router.patch("/gesture", status_code=204)
    def rename(label: str, change: Named) -> None:
        """Rename a gesture, in its takes and in the labelled recordings."""
        library.rename(label, change.name.strip())

    @router.post("/source/again", status_code=204)
    async def play_again() -> None:
        """Play the recording of `--source` again, once it has ended."""
        service.play_again()

    @router.patch("/choices", status_code=204)
    def choose(label: str, changes: ChangedChoices) -> None:
        """Change a gesture's training options."""
        library.choose(label, changes)

    return router


def _models_router(service: Service, library: Library, trainer: Trainer) -> APIRouter:
    router, catalogue = APIRouter(), Catalogue(library.root, service.model_path)

    @router.get("/models")
    def models() -> list[str]:
        """List the names of the available models."""
        return list(catalogue.paths())

    @router.get("/models/{name}")
    def download(name: str) -> FileResponse:
        """Download a model's file."""
        path = catalogue.listed(name)
        return FileResponse(path, filename=path.name)

    @router.put("/model", status_code=204)
    async def choose(choice: Named) -> None:
        """Switch the service to another model, and remember the choice for the next start."""
        path = catalogue.listed(choice.name)
        model = await asyncio.to_thread(load_model, path)
        service.use_model(Model(path.stem, model.heads), path)
        await asyncio.to_thread(chosen_model(library.root).write, choice.name)

    @router.put("/sensitivity", status_code=204)
    async def set_sensitivity(wanted: Sensitivity) -> None:
        """Change the sensitivity, and remember it for the next start."""
        level, by_label = wanted.level, {}
        if wanted.label is not None:
            label = spelled_as(wanted.label, service.model.labels)
            if label not in service.model.labels:
                raise Refusal("not_found", "the model has no such label")
            level = service.settings.sensitivity
            by_label = {**service.settings.sensitivities, label: wanted.level}
        service.use_settings(replace(service.settings, sensitivity=level, sensitivities=by_label))
        lines = [str(level), *(f"{name}={value}" for name, value in by_label.items())]
        await asyncio.to_thread(chosen_sensitivity(library.root).write, "\n".join(lines))

    @router.delete("/models/{name}", status_code=204)
    async def delete(name: str) -> None:
        """Delete a taught model. If it is in use, the default one takes its place."""
        if not (path := catalogue.taught().get(name)):
            raise Refusal("not_found", "only a model that was taught here can be deleted")
        if service.model_path and catalogue.name_of(service.model_path) == name:
            await choose(Named(name=DEFAULT_MODEL))
        path.unlink()
        if trainer.state.state == "done" and trainer.state.model == path.stem:
            trainer.state = TrainingState()

    return router


def _training_router(service: Service, library: Library, trainer: Trainer) -> APIRouter:
    router, catalogue = APIRouter(), Catalogue(library.root, service.model_path)

    def command_for(name: str) -> str:
        """The shell command that serves a taught model."""
        words = ["kinesic", "serve", "--source", service.likely_source, "--model", name]
        if library.root != DEFAULT_DATA_FOLDER:
            words += ["--data-dir", readable(str(library.root.absolute()))]
        return subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(words)

    @router.get("/studio")
    def studio() -> dict[str, Any]:
        """Get everything that the Teach tab shows.

        `model` is the name under which the model in use is listed. The `outdated` models were
        trained before the takes last changed.
        """
        takes, taught, changed_ns = library.takes(), catalogue.taught(), library.latest_mtime_ns()
        return {
            "takes": {label: list(names) for label, names in takes.items()},
            "recordings": list(library.recordings()),
            "choices": library.choices(),
            "training": trainer.state,
            "models": list(catalogue.paths()),
            "taught": list(taught),
            "outdated": [name for name, x in taught.items() if x.lstat().st_mtime_ns < changed_ns],
            "commands": {name: command_for(name) for name in taught},
            "model": service.model_path and catalogue.name_of(service.model_path),
        }

    @router.post("/training", status_code=202)
    async def train(order: TrainingOrder) -> TrainingState:
        """Start training a model on the takes. The service switches to it if that succeeds."""
        base = catalogue.listed(order.base) if order.base else None
        trainer.start(catalogue.new(order.name, order.replace), base)
        return trainer.state

    @router.post("/training/answer", status_code=204)
    async def answer(given: Answer) -> None:
        """Use or discard the new model, while the training's state is `asking`."""
        trainer.answer(given.use)

    @router.get("/training")
    async def training() -> TrainingState:
        """Get the state of the latest training run."""
        return trainer.state

    return router
