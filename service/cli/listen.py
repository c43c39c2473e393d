"""`kinesic listen`."""

from contextlib import suppress
from typing import Annotated

from typer import Argument, Option

from kinesic.service.cli import options
from kinesic.service.cli.printing import describe
from kinesic.service.client import subscribe
from kinesic.service.connecting import DEFAULT_URL
from kinesic.service.messages import encode

_USUAL_TYPES = "action,action_end,body,status"


def listen(
    url: Annotated[str, Argument(help="The service's address.")] = DEFAULT_URL,
    stream: Annotated[str | None, Option(help="Only this stream.")] = None,
    types: Annotated[
        str | None, Option(help="Message types, with commas.", show_default=_USUAL_TYPES)
    ] = None,
    token: options.Token = None,
    as_json: options.AsJson = False,
) -> None:
    """Subscribe to a service and print what it says."""
    if types is None:
        types = "" if "types=" in url else _USUAL_TYPES
    with suppress(KeyboardInterrupt):
        for message in subscribe(
            url, stream=stream, types=types.split(","), token=token, wait=False
        ):
            print(encode(message) if as_json else describe(message))
