"""Shared by all clients: build a service's URL, send its token, and explain failures."""

from urllib.parse import parse_qsl, urlencode

from pydantic import ValidationError
from websockets.exceptions import InvalidStatus, WebSocketException

from kinesic.sensors.errors import KinesicError
from kinesic.service.messages import MESSAGE, Error
from kinesic.service.settings import DEFAULT_HOST, DEFAULT_PORT, split_address

DEFAULT_URL = f"ws://{DEFAULT_HOST}:{DEFAULT_PORT}"
CONNECTION_ERRORS = (OSError, WebSocketException)


class ServiceError(KinesicError):
    """The service cannot be reached, or it refused the client."""


def socket_url(address: str, path: str, **query: str | None) -> str:
    """Build a websocket URL from an address that a user typed.

    The address may be anything from `host` to a whole `http://` or `ws://` URL. `path` is used if
    it has none. Empty values in `query` are left out.
    """
    url = split_address(address if "://" in address else f"//{address}")
    if not url or url.scheme not in ("", "ws", "wss", "http", "https"):
        raise ServiceError(f"not a service's address, such as {DEFAULT_URL}")
    fields = dict(parse_qsl(url.query)) | {name: value for name, value in query.items() if value}
    return url._replace(
        scheme="wss" if url.scheme in ("wss", "https") else "ws",
        netloc=url.netloc if url.scheme or url.port else f"{url.netloc}:{DEFAULT_PORT}",
        path=url.path if url.path.strip("/") else path,
        query=urlencode(fields, safe=","),
    ).geturl()


def bearer(token: str | None) -> dict[str, str]:
    """The HTTP header that carries a token, or no header if there is no token."""
    return {"Authorization": f"Bearer {token}"} if token else {}


def is_permanent(error: Exception) -> bool:
    """Whether a connection error is one that retrying cannot fix."""
    return isinstance(error, InvalidStatus) and error.response.status_code in (401, 403, 404)


def explain(url: str, error: Exception) -> str:
    """Describe why a connection failed. Omits the URL's query, which may hold the token."""
    address = url.partition("?")[0]
    if isinstance(error, InvalidStatus):
        try:
            refusal = MESSAGE.validate_json(error.response.body)
        except ValidationError:
            return f"{address} is not a kinesic websocket (HTTP {error.response.status_code})"
        return f"{address} refused: {refusal.detail if isinstance(refusal, Error) else refusal}"
    return f"no connection to {address}: {error}"
