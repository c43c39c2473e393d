"""The routes that record, delete, train, upload or change the model."""

import asyncio
from functools import partial
from pathlib import Path
from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response
from fastapi.responses import FileResponse
from pydantic import BaseModel, Field
from starlette.requests import ClientDisconnect

from kinesic.models.progress import silent
from kinesic.models.storage import load_model
from kinesic.service.api.guard import require_own_origin
from kinesic.service.messages import Refusal
from kinesic.service.runtime.service import Service
from kinesic.service.studio.library import Library
from kinesic.service.studio.playback import playback
from kinesic.service.studio.takes import MAX_TAKE_S, record_take
from kinesic.service.studio.training import Trainer, TrainingState
from kinesic.service.studio.worker_process import run_in_process

MAX_UPLOAD_BYTES = 100 * 2**20
_STALLED_UPLOAD_S = 30


class NewTake(BaseModel):
    label: str
    stream: str = "default"
    seconds: Annotated[float, Field(ge=1, le=MAX_TAKE_S)] = 4


class ModelChoice(BaseModel):
    name: str


class TrainingOrder(ModelChoice):
    sustained: list[str] = []


def studio_router(service: Service) -> APIRouter:
    library = Library(service.settings.data_folder)
    library.remove_old_uploads()
    router = APIRouter(prefix="/v1", dependencies=[Depends(require_own_origin)])
    for part in (_takes_router, _models_router, _replay_router):
        router.include_router(part(service, library))
    return router


def _takes_router(service: Service, library: Library) -> APIRouter:
    router = APIRouter()

    @router.get("/takes")
    def takes() -> dict[str, list[str]]:
        return {label: list(own) for label, own in library.takes().items()}

    @router.post("/takes", status_code=201)
    async def record(order: NewTake) -> dict[str, str]:
        """Answers when the take has been recorded."""
        label, stream = order.label.strip(), service.streams.get(order.stream)
        path = library.new_take(label)
        if stream is None or stream.is_over:
            raise Refusal("not_found", "no frames are coming on that stream")
        await record_take(stream, order.seconds, path)
        return {"label": label, "take": path.name}

    @router.get("/take")
    def play(label: str, take: str) -> Response:
        played = playback(library.take(label, take), None, None, service.settings, silent)
        return Response(played, media_type="application/json")

    @router.delete("/take", status_code=204)
    def delete(label: str, take: str) -> None:
        library.delete_take(label, take)

    return router


def _models_router(service: Service, library: Library) -> APIRouter:
    router, trainer = APIRouter(), Trainer(service, library)

    @router.get("/models")
    def models() -> list[str]:
        return list(library.models())

    @router.get("/models/{name}")
    def download(name: str) -> FileResponse:
        return FileResponse(library.model(name), filename=library.model(name).name)

    @router.put("/model", status_code=204)
    async def choose(choice: ModelChoice) -> None:
        model = await asyncio.to_thread(load_model, library.model(choice.name))
        service.use_model(model.with_metadata(name=choice.name))

    @router.post("/training", status_code=202)
    async def train(order: TrainingOrder) -> TrainingState:
        trainer.start(order.name, order.sustained)
        return trainer.state

    @router.get("/training")
    async def training() -> TrainingState:
        return trainer.state

    return router


def _replay_router(service: Service, library: Library) -> APIRouter:
    router, busy = APIRouter(), asyncio.Lock()

    @router.post("/replay")
    async def replay(request: Request, name: str = "the file") -> Response:
        """The body is a recording. It is only ever held in memory."""
        if busy.locked():
            raise Refusal("busy", "another recording is being read")
        async with busy:
            upload = Path(name[:200]), await _receive(request)
            work = partial(playback, *upload, service.model, service.settings)
            return Response(await run_in_process(work), media_type="application/json")

    return router


async def _receive(request: Request) -> bytes:
    too_large = Refusal("too_large", f"an upload may be up to {MAX_UPLOAD_BYTES // 2**20} MB")
    if int(request.headers.get("content-length", 0)) > MAX_UPLOAD_BYTES:
        raise too_large
    data, chunks = bytearray(), request.stream()
    try:
        while chunk := await asyncio.wait_for(anext(chunks, b""), _STALLED_UPLOAD_S):
            data += chunk
            if len(data) > MAX_UPLOAD_BYTES:
                raise too_large
    except (ClientDisconnect, TimeoutError):
        raise Refusal("bad_file", "the upload stopped before its end") from None
    return bytes(data)
