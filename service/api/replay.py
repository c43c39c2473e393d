"""The routes that take a whole recording. It is held in memory, and saved only when asked."""

import asyncio
from collections.abc import Callable
from functools import partial
from pathlib import Path

from fastapi import APIRouter, Request, Response
from fastapi.responses import FileResponse
from pydantic import TypeAdapter, ValidationError
from starlette.requests import ClientDisconnect

from kinesic.sensors.errors import first_complaint
from kinesic.sensors.progress import Progress
from kinesic.service.api.abandoning import unless_abandoned
from kinesic.service.messages import Refusal
from kinesic.service.runtime.service import Service
from kinesic.service.studio.labelling import Form, PageLabel, labelled
from kinesic.service.studio.library import Library
from kinesic.service.studio.playback import playback
from kinesic.service.studio.worker_process import run_in_process

MAX_UPLOAD_BYTES = 100 * 2**20
_STALLED_UPLOAD_S = 30
_LABELS = TypeAdapter(list[PageLabel])


def replay_router(service: Service, library: Library) -> APIRouter:
    router, busy, done = APIRouter(), asyncio.Lock(), 0.0

    def note_progress(_: str, share: float) -> None:
        nonlocal done
        done = share

    async def processed(
        request: Request, work: Callable[[bytes], Callable[[Progress], bytes]]
    ) -> bytes:
        if busy.locked():
            raise Refusal("busy", "another recording is being read")
        async with busy:
            note_progress("", 0)
            job = work(await _receive(request))
            return await unless_abandoned(request, run_in_process(job, note_progress))

    @router.get("/replay/progress")
    async def progress() -> dict[str, float]:
        """The share that is done of the video that is being read."""
        return {"done": done if busy.locked() else 0}

    @router.post("/replay")
    async def replay(request: Request, name: str = "the file", mirrored: bool = False) -> Response:
        """The body is a recording or a video."""
        path, model, settings = Path(name[:200]), service.model, service.settings
        played = await processed(
            request, lambda data: partial(playback, path, data, model, settings, mirrored=mirrored)
        )
        return Response(played, media_type="application/json")

    @router.post("/replay/labelled")
    async def relabel(
        request: Request, name: str = "the file", form: Form = "recording"
    ) -> Response:
        """The body is a line of labels in JSON, and then the recording."""
        made = await processed(
            request, lambda data: partial(labelled, Path(name[:200]), *_split(data), form)
        )
        return Response(made, media_type="application/octet-stream")

    @router.post("/replay/takes", status_code=201)
    async def add(request: Request, name: str, replace: bool = False) -> dict[str, str]:
        """The body is as for `/replay/labelled`. The result is saved among the takes."""

        def work(body: bytes) -> Callable[[Progress], bytes]:
            data, labels = _split(body)
            library.check_new_recording(name, [own.label for own in labels], replace)
            return partial(labelled, Path(name[:200]), data, labels, "recording")

        made = await processed(request, work)
        return {"recording": await asyncio.to_thread(library.save_recording, name, made)}

    @router.get("/recording")
    def recording(name: str) -> FileResponse:
        return FileResponse(library.recording(name), media_type="application/octet-stream")

    @router.delete("/recording", status_code=204)
    def delete(name: str) -> None:
        library.recording(name).unlink()

    return router


def _split(body: bytes) -> tuple[bytes, list[PageLabel]]:
    line, _, data = body.partition(b"\n")
    try:
        return data, _LABELS.validate_json(line)
    except ValidationError as error:
        raise Refusal(
            "bad_labels", f"the labels cannot be read: {first_complaint(error)}"
        ) from None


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
