"""Run coroutines concurrently."""

import asyncio
from collections.abc import Awaitable


async def until_one_ends(*jobs: Awaitable[object]) -> None:
    """Run jobs concurrently, and cancel the rest when the first returns or raises."""
    tasks = [asyncio.ensure_future(job) for job in jobs]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
    for task in done:
        task.result()
