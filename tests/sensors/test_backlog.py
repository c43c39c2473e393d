import asyncio

from kinesic.sensors.backlog import BACKLOG_FRAMES, Backlog
from kinesic.sensors.frames import Break, Frame
from kinesic.sensors.layouts import KINECT_V1


def test_old_frames_are_dropped_and_counted_but_a_break_is_kept():
    backlog, frames = Backlog(), [Frame(time_s, KINECT_V1) for time_s in range(100)]
    for entry in (frames[0], Break(), *frames[1:]):
        backlog.put(entry)

    async def read():
        return [await backlog.get() for _ in range(BACKLOG_FRAMES)]

    assert asyncio.run(read()) == [Break(), *frames[1 - BACKLOG_FRAMES :]]
    assert backlog.dropped == 100 - (BACKLOG_FRAMES - 1)
