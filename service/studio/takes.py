"""Record a take from a running stream. It is saved whole or not at all."""

import asyncio
from dataclasses import replace
from pathlib import Path

from kinesic.models.tracking.room import Zone
from kinesic.models.tracking.tracker import UNSEEN_UNTIL_LEFT_S
from kinesic.sensors.errors import naming
from kinesic.sensors.formats.files import save_recording
from kinesic.sensors.frames import BACKGROUND, Break, Frame, Header, Recording
from kinesic.service.messages import Refusal
from kinesic.service.runtime.stream import Stream

MAX_TAKE_S = 30
_LEAST_FRAME_GAP_S = 1 / 125
_FRAME_TIMEOUT_S = 5


async def collect_take(stream: Stream, seconds: float) -> list[Frame]:
    """Collect the next `seconds` of a stream's frames, as timed by the stream's own clock.

    Raises `Refusal` if the frames stop, restart or have a gap.
    """
    frames: list[Frame] = []
    arrivals: asyncio.Queue[Frame | Break] = asyncio.Queue()
    stream.taps.add(arrivals.put_nowait)
    try:
        async with asyncio.timeout(_FRAME_TIMEOUT_S) as timeout:
            while not frames or frames[-1].time_s - frames[0].time_s < seconds:
                entry = await arrivals.get()
                if frames:
                    _check_unbroken(frames[-1], entry, stream)
                if isinstance(entry, Frame) and (
                    not frames or entry.time_s - frames[-1].time_s >= _LEAST_FRAME_GAP_S
                ):
                    frames.append(entry)
                    timeout.reschedule(asyncio.get_running_loop().time() + _FRAME_TIMEOUT_S)
                elif stream.is_over:
                    raise _interrupted(stream.status.detail)
    except TimeoutError:
        raise _interrupted("the frames stopped") from None
    finally:
        stream.taps.remove(arrivals.put_nowait)
    return frames


def save_take(frames: list[Frame], path: Path, zone: Zone | None) -> None:
    """Save a take with only its performer. A background take keeps everyone in the zone."""
    # These import SciPy, which would slow the start of a service that never records.
    from kinesic.models.takes.performer import performer
    from kinesic.models.takes.reading import Part

    header = Header(frames[0].layout)
    tracked = Part("", header, list(frames)).tracked(zone)
    people = tracked.motions
    if not people:
        raise Refusal("nobody", "nobody was in view, so nothing was saved")
    if path.parent.name != BACKGROUND:
        start_ends_s = frames[0].time_s + UNSEEN_UNTIL_LEFT_S
        present_at_start = [person for person in people if person.times_s[0] < start_ends_s]
        if not present_at_start:
            raise _interrupted("nobody was in view at the start")
        people = [performer(present_at_start)]
        if people[0].times_s[-1] < frames[-1].time_s - UNSEEN_UNTIL_LEFT_S:
            raise _interrupted("the performer went out of view")

    def without_others(frame: Frame) -> Frame:
        time_s = frame.time_s
        ids = {tracked.identities.id_of(person.body, time_s, time_s) for person in people}
        return replace(frame, bodies=tuple(body for body in frame.bodies if body.id in ids))

    with naming(path.parent):
        path.parent.mkdir(parents=True, exist_ok=True)
    save_recording(Recording(header, lambda: map(without_others, frames), "take"), path)


def _check_unbroken(last: Frame, entry: Frame | Break, stream: Stream) -> None:
    if isinstance(entry, Break):
        stopped = stream.status.state != "running"
        raise _interrupted(stream.status.detail if stopped else "the stream started afresh")
    if abs(entry.time_s - last.time_s) > UNSEEN_UNTIL_LEFT_S:
        raise _interrupted("the frames had a gap")


def _interrupted(cause: str) -> Refusal:
    return Refusal("interrupted", f"the take was not saved: {cause}")
