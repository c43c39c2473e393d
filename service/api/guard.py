"""Access control for the service, because people's movements are personal data."""

import re
import secrets

from starlette.requests import HTTPConnection, Request
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

from kinesic.service.messages import Refusal, encode
from kinesic.service.settings import Settings, is_loopback, split_address

_PUBLIC_PATHS = re.compile(r"/|/healthz|/readyz|/client\.(js|d\.ts)|/(static|gallery|app)(/.*)?")
_HTTP_STATUS_OF_CODE = {
    "bad_token": 401,
    "bad_host": 403,
    "bad_origin": 403,
    "not_found": 404,
    "busy": 409,
    "exists": 409,
    "too_large": 413,
    "bad_request": 422,
}
# The replay routes accept larger uploads, and enforce their own limit.
MAX_REQUEST_BYTES = 64 * 1024


class Guard:
    """Middleware that checks each request's `Host`, `Origin`, token and size, websockets too."""

    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self._app = app
        self._settings = settings

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        app = self._app
        if scope["type"] != "lifespan":
            try:
                self._check(HTTPConnection(scope))
            except Refusal as refusal:
                app = refusal_response(refusal)
        await app(scope, receive, send)

    def _check(self, request: HTTPConnection) -> None:
        # DNS rebinding: a site that points its name at 127.0.0.1 would pass the origin check.
        host = request.headers.get("host", "")
        if is_loopback(self._settings.host) and not _is_this_machine(f"//{host}"):
            raise Refusal("bad_host", "this service answers only to localhost and 127.0.0.1")

        origin = request.headers.get("origin", "")
        if not (is_trusted(request, self._settings) or _is_this_machine(origin)):
            raise Refusal("bad_origin", "this page's origin is not allowed: see --allow-origin")

        is_public = _PUBLIC_PATHS.fullmatch(request.scope["path"])
        if not (is_public or has_token(request, self._settings)):
            raise Refusal("bad_token", "give the token as a bearer header or as ?token=")

        size = int(request.headers.get("content-length", 0))
        unbounded = size > MAX_REQUEST_BYTES or "transfer-encoding" in request.headers
        if unbounded and not request.scope["path"].startswith("/v1/replay"):
            detail = f"a request may be up to {MAX_REQUEST_BYTES} bytes, unchunked"
            raise Refusal("too_large", detail)


def has_token(request: HTTPConnection, settings: Settings) -> bool:
    """Whether a request has the service's token, or needs none."""
    scheme, _, bearer = request.headers.get("authorization", "").partition(" ")
    given = bearer if scheme.lower() == "bearer" else request.query_params.get("token", "")
    return not settings.token or secrets.compare_digest(given.encode(), settings.token.encode())


def is_trusted(request: HTTPConnection, settings: Settings) -> bool:
    """Whether a request is from a program, the service's own page, or one of `--allow-origin`."""
    allowed = [origin.lower().rstrip("/") for origin in settings.allowed_origins]
    return request.headers.get("origin") in (None, *allowed) or _is_own_origin(request)


def refusal_response(refusal: Refusal) -> Response:
    """The HTTP response for a refusal: its `error` message, with a matching status."""
    status = _HTTP_STATUS_OF_CODE.get(refusal.message.code, 400)
    return Response(encode(refusal.message), status, media_type="application/json")


async def require_own_origin(request: Request) -> None:
    """Refuse a request that comes from any web page but the service's own.

    Other pages on this machine may subscribe, but not write. Programs send no `Origin`, and pass.
    """
    if "origin" in request.headers and not _is_own_origin(request):
        raise Refusal("bad_origin", "only the service's own page may do this")


async def refuse_unknown_parameters(request: Request) -> None:
    """Refuse unknown query parameters, so that a misspelt one is not silently ignored."""
    known = {field.alias for field in request.scope["route"].dependant.query_params}
    if unknown := set(request.query_params) - known - {"token"}:
        raise Refusal("bad_request", f"this route has no parameter {min(unknown)[:40]!r}")


def _is_own_origin(request: HTTPConnection) -> bool:
    host = request.headers.get("host")
    return request.headers.get("origin") in (f"http://{host}", f"https://{host}")


def _is_this_machine(address: str) -> bool:
    url = split_address(address)
    return bool(url and is_loopback(url.hostname))
