"""Serve the web page's files, the JavaScript client, and the user's own page."""

import mimetypes
import os
import stat
from pathlib import Path

from fastapi import APIRouter, Request, Response
from fastapi.responses import FileResponse, PlainTextResponse, RedirectResponse
from fastapi.staticfiles import StaticFiles
from starlette.types import Scope

from kinesic.service.api.typescript import declarations
from kinesic.service.messages import Refusal

_WEB_FOLDER = Path(__file__).parent.parent / "web"
_WEB_FILES = {path.relative_to(_WEB_FOLDER).as_posix(): path for path in _WEB_FOLDER.rglob("*.*")}
_PAGE_HEADERS = {
    # Load nothing from other origins, and forbid framing, which would allow clickjacking.
    "Content-Security-Policy": "default-src 'self'; media-src blob:; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-cache",
}

# Any page may import the client. `Guard` decides which pages may connect.
_CLIENT_HEADERS = {"Access-Control-Allow-Origin": "*", "Cache-Control": "no-cache"}

# Windows' registry often maps .js to text/plain, and browsers refuse to run such scripts.
mimetypes.add_type("text/javascript", ".js")


def page_router() -> APIRouter:
    """Build the router for the page, the gallery, the client and the static files."""
    router = APIRouter(include_in_schema=False)

    @router.get("/")
    async def index() -> FileResponse:
        return await static("index.html")

    @router.get("/gallery")
    async def to_gallery(request: Request) -> RedirectResponse:
        return RedirectResponse(f"gallery/?{request.url.query}".removesuffix("?"))

    @router.get("/gallery/{name:path}")
    async def gallery(name: str) -> FileResponse:
        return await static(f"gallery/{name or 'index.html'}")

    @router.get("/client.js")
    async def client() -> FileResponse:
        return FileResponse(_WEB_FILES["client.js"], headers=_CLIENT_HEADERS)

    @router.get("/client.d.ts")
    async def client_types() -> PlainTextResponse:
        return PlainTextResponse(declarations(), headers=_CLIENT_HEADERS)

    @router.get("/static/{name:path}")
    async def static(name: str) -> FileResponse:
        if name not in _WEB_FILES:
            raise Refusal("not_found", "there is no such file")
        return FileResponse(_WEB_FILES[name], headers=_PAGE_HEADERS)

    return router


class Site(StaticFiles):
    """The folder of `--site`. It serves nothing that is hidden, or that a link leads out to."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder.resolve()
        super().__init__(directory=self._folder, html=True)

    def lookup_path(self, path: str) -> tuple[str, os.stat_result | None]:
        found, status = super().lookup_path(path)
        if status is None:
            return found, status
        target = Path(found).relative_to(self._folder)
        names = *Path(path).parts, *target.parts
        places = (self._folder / place for place in (target, *target.parents) if place.name)
        if any(name.startswith(".") for name in names) or any(map(_is_marked_hidden, places)):
            return "", None
        return found, status

    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers["Cache-Control"] = "no-cache"  # So that an edit shows at the next reload.
        return response


def _is_marked_hidden(path: Path) -> bool:
    """Whether a file has Windows' attribute for hidden files."""
    return bool(getattr(path.stat(), "st_file_attributes", 0) & stat.FILE_ATTRIBUTE_HIDDEN)
