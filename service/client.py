"""Subscribe to a service from Python: typed messages, through restarts and dropped connections."""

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
    is_hopeless,
    socket_url,
)
from kinesic.service.messages import Error, Gap, Hello, Message, decode

_RETRY_S = 0.5
_PING_S = 5
_PASSING_REFUSALS = ("too_slow", "too_many_subscribers")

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
    """Yield a service's messages for ever.

        for message in subscribe("ws://127.0.0.1:8765", types=["action"]):
            if isinstance(message, Action):
                print(message.player, message.label)

    After a lost connection it resumes from the last action. What it missed is marked `replayed`,
    and a `Gap` tells of anything that could not be recovered. Without `resume` it asks for nothing
    old, and gives a `Gap` at each reconnection. It raises `ServiceError` if it is refused for good
    or, unless `wait`, if the service is not there at first.
    """
    cursor, complained, was_connected = "", False, False
    while True:
        was_away = was_connected
        url = socket_url(address, "/v1/events", stream=stream, types=",".join(types), after=cursor)
        try:
            for message in _messages(url, token):
                if isinstance(message, Hello | Action | ActionEnd):
                    cursor, wait, complained = message.cursor if resume else "", True, False
                yield message
                if was_away and not resume:
                    yield Gap(dropped=0)
                was_away, was_connected = False, True
        except CONNECTION_ERRORS as error:
            if is_hopeless(error) or not wait:
                raise ServiceError(explain(url, error)) from None
            if not complained:
                logger.info("%s; trying again", explain(url, error))
            complained = True
        time.sleep(_RETRY_S)


def _messages(url: str, token: str | None) -> Iterator[Message]:
    with connect(
        url, additional_headers=bearer(token), proxy=None, ping_interval=_PING_S
    ) as socket:
        for message in filter(None, map(decode, socket)):
            if not isinstance(message, Error):
                yield message
            elif message.code not in _PASSING_REFUSALS:
                raise ServiceError(message.detail)
