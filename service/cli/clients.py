"""The commands for testing a connection: `listen` and `test-osc`."""

import asyncio
from contextlib import closing, suppress
from typing import Annotated

from typer import Argument, Option

from kinesic.sensors.errors import KinesicError
from kinesic.service.cli import options
from kinesic.service.cli.printing import describe
from kinesic.service.client import subscribe
from kinesic.service.connecting import DEFAULT_URL
from kinesic.service.messages import encode
from kinesic.service.publishing.osc import OscOutput, osc_address
from kinesic.service.settings import DEFAULT_STREAM

_DEFAULT_TYPES = "action,action_end,body,status"
_TEST_ACTION_S = 0.5


def listen(
    url: Annotated[str, Argument(help="The service's address.")] = DEFAULT_URL,
    stream: Annotated[str | None, Option(help="Only this stream.")] = None,
    types: Annotated[
        str | None, Option(help="Message types, with commas.", show_default=_DEFAULT_TYPES)
    ] = None,
    token: options.Token = None,
    as_json: options.AsJson = False,
) -> None:
    """Subscribe to a service and print its messages."""
    if types is None:
        types = "" if "types=" in url else _DEFAULT_TYPES
    messages = subscribe(url, stream=stream, types=types.split(","), token=token, wait=False)
    with suppress(KeyboardInterrupt):
        for message in messages:
            print(encode(message) if as_json else describe(message))


def send_test_action(
    target: Annotated[str, Argument(metavar="HOST:PORT")],
    label: str = "wave",
    player: Annotated[int, Option(min=1)] = 1,
    stream: str = DEFAULT_STREAM,
) -> None:
    """Send a test action and its end over OSC."""
    asyncio.run(_send_start_and_end(OscOutput(target), osc_address(stream, player, label)))


async def _send_start_and_end(output: OscOutput, address: str) -> None:
    with closing(output):
        try:
            await output.find_target()
        except OSError as error:
            raise KinesicError(f"{output.name}: {error.strerror}") from None
        output.send_values(address, 1.0)
        await asyncio.sleep(_TEST_ACTION_S)
        output.send_values(address, 0.0)
    if output.dropped:
        raise KinesicError(f"{output.name}: the message could not be sent")
    print(f"Sent {address} 1.0, then 0.0. UDP cannot tell whether anyone heard.")
