"""A Python client that yields a service's messages as typed objects, and reconnects."""

import logging
import time
from collections.abc import Collection, Iterator

from websockets.sync.client import connect

from kinesic.models.messages import Action, ActionEnd
from kinesic.service.connecting import (
    CONNECTION_ERRORS,
    DEFAULT_URL,
    ServiceError,
    bearer,
    explain,
    is_permanent,
    socket_url,
)
from kinesic.service.messages import Error, Gap, Hello, Message, decode

_RETRY_AFTER_S = 0.5
_PING_S = 5
_TEMPORARY_ERRORS = ("too_slow", "too_many_subscribers")

logger = logging.getLogger(__name__)


def subscribe(
    address: str = DEFAULT_URL,
    *,
    stream: str | None = None,
    types: Collection[str] = (),
    token: str | None = None,
    wait: bool = True,
    resume: bool = True,
) -> Iterator[Message]:
    """Yield a service's messages for ever, through restarts and dropped connections.

        for message in subscribe("ws://127.0.0.1:8765", types=["action"]):
            if isinstance(message, Action):
                print(message.player, message.label)

    After a lost connection it resumes from the last action. Missed actions arrive marked
    `replayed`, and a `Gap` reports any that could not be recovered. With `resume=False` it asks
    for no missed actions, and yields a `Gap` at each reconnection.

    Raises `ServiceError` if the service refuses the client permanently. With `wait=False` it also
    raises if the first connection fails.
    """
    cursor, outage_logged, was_connected = "", False, False
    while True:
        is_reconnecting = was_connected
        url = socket_url(address, "/v1/events", stream=stream, types=",".join(types), after=cursor)
        try:
            for message in _messages(url, token):
                if isinstance(message, Hello | Action | ActionEnd):
                    cursor = message.cursor if resume else ""
                    wait = True  # Once the service has answered, always reconnect.
                    outage_logged = False
                yield message
                if is_reconnecting and not resume:
                    yield Gap(dropped=0)
                is_reconnecting, was_connected = False, True
        except CONNECTION_ERRORS as error:
            if is_permanent(error) or not wait:
                raise ServiceError(explain(url, error)) from None
            if not outage_logged:
                logger.warning("%s; trying again", explain(url, error))
            outage_logged = True
        time.sleep(_RETRY_AFTER_S)


def _messages(url: str, token: str | None) -> Iterator[Message]:
    """Yield the messages of one connection. Raises `ServiceError` on a permanent refusal."""
    headers = bearer(token)
    with connect(url, additional_headers=headers, proxy=None, ping_interval=_PING_S) as socket:
        for message in filter(None, map(decode, socket)):
            if not isinstance(message, Error):
                yield message
            elif message.code not in _TEMPORARY_ERRORS:
                raise ServiceError(message.detail)
