"""Run a service under uvicorn."""

import asyncio
import errno
import gc
import socket
import sys
from contextlib import suppress

import uvicorn
from threadpoolctl import threadpool_limits
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

from kinesic.sensors.errors import KinesicError
from kinesic.service.api.app import create_app
from kinesic.service.runtime.service import Service

if sys.platform == "win32":
    # Windows' default loop closes the listening socket for good on any error in accepting.
    from asyncio import SelectorEventLoop as new_event_loop  # noqa: N813
else:
    from uvloop import new_event_loop

MAX_MESSAGE_BYTES = 128 * 1024
_SEND_BUFFER_BYTES = 128 * 1024


def listen_on(host: str, port: int) -> socket.socket:
    """Open the listening socket.

    It is bound here rather than by uvicorn, so that a failure gives one plain message.
    """
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise KinesicError(f"port {port} is in use: choose another with --port") from None
        raise KinesicError(f"cannot listen on {host}:{port}: {error.strerror}") from None
    # Connections inherit this. asyncio sets it only on sockets that it made itself.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    # By default the kernel would buffer megabytes of stale messages for a stalled subscriber.
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _SEND_BUFFER_BYTES)
    # Senders get no pings, so TCP keepalive is what detects one whose machine has gone.
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
    return listener


class _Protocol(WebSocketsSansIOProtocol):
    def start_keepalive(self) -> None:
        """Ping subscribers, but not senders.

        A sender may never read, or its pong may be queued behind its frames.
        """
        if not self.scope["path"].endswith("/frames"):
            super().start_keepalive()


class Server(uvicorn.Server):
    """A uvicorn server that starts and stops the service with it.

    The service stops before the sockets close, so that subscribers get the ends of open actions.
    """

    def __init__(self, service: Service) -> None:
        config = uvicorn.Config(
            create_app(service),
            lifespan="off",
            log_config=None,
            log_level="warning",  # Below this, uvicorn logs query strings, and so the token.
            access_log=False,
            ws=_Protocol,
            ws_max_size=MAX_MESSAGE_BYTES,
            ws_per_message_deflate=False,
            timeout_graceful_shutdown=3,
        )
        super().__init__(config)
        self._service = service

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        self._service.start()
        await super().startup(sockets)
        gc.freeze()  # Otherwise each full collection scans every import, and stalls a frame.

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        await self._service.stop()
        await super().shutdown(sockets)


def run(service: Service, listener: socket.socket) -> None:
    """Serve on `listener` until the process is interrupted."""
    runner = asyncio.Runner(loop_factory=new_event_loop)
    # The matrices are small: more BLAS threads would only spin and compete with the event loop.
    with threadpool_limits(1), suppress(KeyboardInterrupt), runner:
        runner.run(Server(service).serve([listener]))
