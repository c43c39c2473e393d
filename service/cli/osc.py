"""`kinesic test-osc`: wire up a patch with no sensor."""

import asyncio
from contextlib import closing
from typing import Annotated

from typer import Argument, Option

from kinesic.sensors.errors import KinesicError
from kinesic.service.publishing.osc import OscOutput, osc_address
from kinesic.service.settings import DEFAULT_STREAM

_LASTS_S = 0.5


def send_test_action(
    target: Annotated[str, Argument(metavar="HOST:PORT")],
    label: str = "wave",
    player: Annotated[int, Option(min=1)] = 1,
    stream: str = DEFAULT_STREAM,
) -> None:
    """Send one made-up action over OSC, and its end."""
    asyncio.run(_send(OscOutput(target), osc_address(stream, player, label)))


async def _send(output: OscOutput, address: str) -> None:
    with closing(output):
        try:
            await output.find_target()
        except OSError as error:
            raise KinesicError(f"{output.name}: {error.strerror}") from None
        output.send_values(address, 1.0)
        await asyncio.sleep(_LASTS_S)
        output.send_values(address, 0.0)
    if output.dropped:
        raise KinesicError(f"{output.name}: the message could not be sent")
    print(f"Sent {address} 1.0, then 0.0. UDP cannot tell whether anyone heard.")
