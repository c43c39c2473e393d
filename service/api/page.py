"""Serve the web page's files and the JavaScript client."""

import mimetypes
from pathlib import Path

from fastapi import APIRouter
from fastapi.responses import FileResponse, PlainTextResponse

from kinesic.service.api.typescript import declarations
from kinesic.service.messages import Refusal

_FOLDER = Path(__file__).parent.parent / "web"
_FILES = {path.relative_to(_FOLDER).as_posix(): path for path in _FOLDER.rglob("*.*")}
_HEADERS = {
    # Load nothing from other origins, and forbid framing, which would allow clickjacking.
    "Content-Security-Policy": "default-src 'self'; media-src blob:; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-cache",
}

# Any page may import the client. `Guard` decides which pages may connect.
_SHARED_HEADERS = {"Access-Control-Allow-Origin": "*", "Cache-Control": "no-cache"}

# Windows' registry often maps .js to text/plain, and browsers refuse to run such scripts.
mimetypes.add_type("text/javascript", ".js")


def page_router() -> APIRouter:
    """Build the router for the page, the gallery, the client and the static files."""
    router = APIRouter(include_in_schema=False)

    @router.get("/")
    async def index() -> FileResponse:
        return await static("index.html")

    @router.get("/gallery")
    async def gallery() -> FileResponse:
        return await static("gallery.html")

    @router.get("/client.js")
    async def client() -> FileResponse:
        return FileResponse(_FILES["client.js"], headers=_SHARED_HEADERS)

    @router.get("/client.d.ts")
    async def client_types() -> PlainTextResponse:
        return PlainTextResponse(declarations(), headers=_SHARED_HEADERS)

    @router.get("/static/{name:path}")
    async def static(name: str) -> FileResponse:
        if name not in _FILES:
            raise Refusal("not_found", "there is no such file")
        return FileResponse(_FILES[name], headers=_HEADERS)

    return router
