"""Play a recording at the pace at which it was made."""

import asyncio
from collections.abc import AsyncGenerator, Iterable

from kinesic.sensors.frames import Break, Entry, Frame

LONGEST_PAUSE_S = 5.0
_PAUSE_BETWEEN_LOOPS_S = 0.1


async def replay(
    recording: Iterable[Entry], speed: float = 1.0, loop: bool = False
) -> AsyncGenerator[Frame | Break, None]:
    """Yield each frame when it is due. Frames keep their own times, whatever the speed.

    A pause is cut to `LONGEST_PAUSE_S`, because some files hold parts made days apart.
    """
    clock = asyncio.get_running_loop().time
    while True:
        due_s = clock()
        previous_s: float | None = None
        for entry in recording:
            if isinstance(entry, Frame):
                if previous_s is not None:
                    due_s += min(max(entry.time_s - previous_s, 0.0), LONGEST_PAUSE_S) / speed
                previous_s = entry.time_s
                await asyncio.sleep(due_s - clock())
            if isinstance(entry, Frame | Break):
                yield entry
        if not loop:
            return
        yield Break()
        await asyncio.sleep(_PAUSE_BETWEEN_LOOPS_S)
