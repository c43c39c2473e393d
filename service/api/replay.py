"""The routes that recognise, label and store whole recordings.

An upload is held in memory, and is saved only when the client asks for that.
"""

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
_LABELS_PARSER = TypeAdapter(list[PageLabel])


def replay_router(service: Service, library: Library) -> APIRouter:
    """Build the router for uploads and labelled recordings. It reads one upload at a time."""
    router = APIRouter()
    busy = asyncio.Lock()
    done = 0.0

    def note_progress(_: str, share: float) -> None:
        nonlocal done
        done = share

    async def processed(
        request: Request, make_job: Callable[[bytes], Callable[[Progress], bytes]]
    ) -> bytes:
        """Receive an upload, and run the job that `make_job` builds from it in a subprocess."""
        if busy.locked():
            raise Refusal("busy", "another recording is being read")
        async with busy:
            note_progress("", 0)
            job = make_job(await _receive(request))
            return await unless_abandoned(request, run_in_process(job, note_progress))

    @router.get("/replay/progress")
    async def progress() -> dict[str, float]:
        """Get the progress of the video that is being read, from 0 to 1."""
        return {"done": done if busy.locked() else 0}

    @router.post("/replay")
    async def replay(request: Request, name: str = "the file", mirrored: bool = False) -> Response:
        """Recognise the actions in the recording or video that is the request's body."""
        path, model, settings = Path(name[:200]), service.model, service.settings
        played = await processed(
            request, lambda data: partial(playback, path, data, model, settings, mirrored=mirrored)
        )
        return Response(played, media_type="application/json")

    @router.post("/replay/labelled")
    async def relabel(
        request: Request, name: str = "the file", form: Form = "recording"
    ) -> Response:
        """Replace a recording's labels, and return the recording or a table of the labels.

        The body is one line of JSON with the labels, followed by the recording.
        """
        content = await processed(
            request, lambda data: partial(labelled, Path(name[:200]), *_split_labels(data), form)
        )
        return Response(content, media_type="application/octet-stream")

    @router.post("/replay/takes", status_code=201)
    async def add(request: Request, name: str, replace: bool = False) -> dict[str, str]:
        """Replace a recording's labels, and save it among the takes.

        The body is the same as for `/replay/labelled`.
        """

        def make_job(body: bytes) -> Callable[[Progress], bytes]:
            data, labels = _split_labels(body)
            library.check_new_recording(name, [span.label for span in labels], replace)
            return partial(labelled, Path(name[:200]), data, labels, "recording")

        content = await processed(request, make_job)
        return {"recording": await asyncio.to_thread(library.save_recording, name, content)}

    @router.get("/recording")
    def recording(name: str) -> FileResponse:
        """Download a labelled recording that is saved among the takes."""
        return FileResponse(library.recording(name), media_type="application/octet-stream")

    @router.delete("/recording", status_code=204)
    def delete(name: str) -> None:
        """Delete a labelled recording from the takes."""
        library.recording(name).unlink()

    return router


def _split_labels(body: bytes) -> tuple[bytes, list[PageLabel]]:
    """Split a request's body into the recording and the labels on its first line."""
    line, _, data = body.partition(b"\n")
    try:
        return data, _LABELS_PARSER.validate_json(line)
    except ValidationError as error:
        detail = f"the labels cannot be read: {first_complaint(error)}"
        raise Refusal("bad_labels", detail) from None


async def _receive(request: Request) -> bytes:
    """Read a request's body. Refuses one that is too large, stalls or is cut off."""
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
