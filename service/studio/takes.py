"""Record a take from a running stream. It is saved whole or not at all."""

import asyncio
from math import hypot
from pathlib import Path

from kinesic.models.takes.folder_layout import BACKGROUND_FOLDER
from kinesic.models.tracking.track import Track
from kinesic.models.tracking.tracker import LONGEST_GAP_S, Tracker
from kinesic.sensors.errors import naming
from kinesic.sensors.formats.files import save_recording
from kinesic.sensors.frames import Break, Frame, Header, Recording
from kinesic.service.messages import Refusal
from kinesic.service.runtime.stream import Stream

MAX_TAKE_S = 30
# Frames that come closer together than this add nothing but size.
_LEAST_STEP_S = 1 / 125
_PATIENCE_S = 5


async def collect_take(stream: Stream, seconds: float) -> list[Frame]:
    """The stream's next `seconds`, on its own clock."""
    frames: list[Frame] = []
    arrivals: asyncio.Queue[Frame | Break] = asyncio.Queue()
    stream.taps.add(arrivals.put_nowait)
    try:
        async with asyncio.timeout(_PATIENCE_S) as patience:
            while not frames or frames[-1].time_s - frames[0].time_s < seconds:
                entry = await arrivals.get()
                if frames:
                    _check_unbroken(frames[-1], entry, stream)
                if isinstance(entry, Frame) and (
                    not frames or entry.time_s - frames[-1].time_s >= _LEAST_STEP_S
                ):
                    frames.append(entry)
                    patience.reschedule(asyncio.get_running_loop().time() + _PATIENCE_S)
                elif stream.is_over:
                    raise _interrupted(stream.status.detail)
    except TimeoutError:
        raise _interrupted("the frames stopped") from None
    finally:
        stream.taps.remove(arrivals.put_nowait)
    return frames


def save_take(frames: list[Frame], path: Path) -> None:
    _check_performer(frames, stays=path.parent.name != BACKGROUND_FOLDER)
    with naming(path.parent):
        path.parent.mkdir(parents=True, exist_ok=True)
    save_recording(Recording(Header(frames[0].layout), lambda: iter(frames), "take"), path)


def _check_unbroken(last: Frame, entry: Frame | Break, stream: Stream) -> None:
    if isinstance(entry, Break):
        stopped = stream.status.state != "running"
        raise _interrupted(stream.status.detail if stopped else "the stream started afresh")
    if abs(entry.time_s - last.time_s) > LONGEST_GAP_S:
        raise _interrupted("the frames had a gap")


def _check_performer(frames: list[Frame], stays: bool) -> None:
    """Others may come and go, but whoever is nearest to the sensor at first must stay."""
    distances_m: dict[Track, float] = {}
    for frame in Tracker().run(frames):
        for track, seen in frame.seen.items():
            distances_m.setdefault(track, hypot(*seen.anchor))
    if not distances_m:
        raise Refusal("nobody", "nobody was in view, so nothing was saved")
    early = [track for track in distances_m if track.since_s < frames[0].time_s + LONGEST_GAP_S]
    if stays and not early:
        raise _interrupted("nobody was in view at the start")
    if stays and min(early, key=distances_m.__getitem__).seen_s < frames[-1].time_s - LONGEST_GAP_S:
        raise _interrupted("the performer went out of view")


def _interrupted(cause: str) -> Refusal:
    return Refusal("interrupted", f"the take was not saved: {cause}")
