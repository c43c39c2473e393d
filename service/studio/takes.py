"""Record a take from a running stream."""

import asyncio
from contextlib import suppress
from pathlib import Path

from kinesic.sensors.errors import naming
from kinesic.sensors.formats.files import save_recording
from kinesic.sensors.frames import Break, Frame, Header, Recording
from kinesic.service.messages import Refusal
from kinesic.service.runtime.stream import Stream

MAX_TAKE_S = 30
_MOST_FRAMES = 120 * MAX_TAKE_S
_PATIENCE_S = 5


async def record_take(stream: Stream, seconds: float, path: Path) -> None:
    """Save the stream's next `seconds`, on its own clock, or what comes before it breaks."""
    frames: list[Frame] = []
    done = asyncio.Event()

    def collect(entry: Frame | Break) -> None:
        if done.is_set():
            return
        if isinstance(entry, Frame):
            frames.append(entry)
        if frames and (
            isinstance(entry, Break)
            or abs(entry.time_s - frames[0].time_s) >= seconds
            or len(frames) >= _MOST_FRAMES
        ):
            done.set()

    stream.taps.add(collect)
    try:
        with suppress(TimeoutError):
            await asyncio.wait_for(done.wait(), seconds + _PATIENCE_S)
    finally:
        stream.taps.remove(collect)
    if not any(frame.bodies for frame in frames):
        raise Refusal("nobody", "nobody was in view, so nothing was saved")
    with naming(path.parent):
        path.parent.mkdir(parents=True, exist_ok=True)
    take = Recording(Header(frames[0].layout), lambda: iter(frames), "take")
    await asyncio.to_thread(save_recording, take, path)
