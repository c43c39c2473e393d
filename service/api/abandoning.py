"""Cancel a request's work when its client disconnects."""

from collections.abc import Awaitable
from typing import TypeVar

from fastapi import Request

from kinesic.service.concurrency import until_one_ends
from kinesic.service.messages import Refusal

T = TypeVar("T")


async def unless_abandoned(request: Request, work: Awaitable[T]) -> T:
    """Await `work` and return its result, or cancel it if the client disconnects first.

    The request's body must have been read already.
    """
    results: list[T] = []

    async def finish() -> None:
        results.append(await work)

    async def until_disconnected() -> None:
        await request.receive()

    await until_one_ends(finish(), until_disconnected())
    if not results:
        raise Refusal("interrupted", "the request was abandoned")
    return results[0]
