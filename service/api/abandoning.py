"""Cancel a request's work when its client disconnects."""

import asyncio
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
    task = asyncio.ensure_future(work)
    await until_one_ends(task, request.receive())  # All that is left to receive is a disconnect.
    if task.cancelled():
        raise Refusal("interrupted", "the request was abandoned")
    return task.result()
