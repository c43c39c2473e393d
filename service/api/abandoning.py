"""Stop a request's work when its client hangs up."""

from collections.abc import Awaitable
from typing import TypeVar

from fastapi import Request

from kinesic.service.concurrency import until_one_ends
from kinesic.service.messages import Refusal

T = TypeVar("T")


async def unless_abandoned(request: Request, work: Awaitable[T]) -> T:
    """The result of `work`, which is cancelled if the client goes. The body must have been read."""
    results: list[T] = []

    async def finish() -> None:
        results.append(await work)

    async def hang_up() -> None:
        await request.receive()

    await until_one_ends(finish(), hang_up())
    if not results:
        raise Refusal("interrupted", "the request was abandoned")
    return results[0]
