import asyncio

import pytest

from kinesic.sensors.frames import Break, Frame, Label
from kinesic.sensors.layouts import KINECT_V1
from kinesic.sensors.replay import replay


class SkippingLoop(asyncio.SelectorEventLoop):
    """Its clock moves only by sleeping, at once."""

    now = 0.0

    def time(self):
        return self.now

    def call_at(self, when, *arguments, **options):
        self.now = max(self.now, when)
        return super().call_at(when, *arguments, **options)


def arrivals(entries, count, **options):
    async def collect():
        played = replay(entries, **options)
        return [(await anext(played), asyncio.get_running_loop().time()) for _ in range(count)]

    with asyncio.Runner(loop_factory=SkippingLoop) as runner:
        return runner.run(collect())


@pytest.mark.parametrize(("speed", "due"), [(1, [0, 0.5, 0.5, 5.5]), (2, [0, 0.25, 0.25, 2.75])])
def test_frames_come_when_due_and_long_pauses_are_cut(speed, due):
    frames = [Frame(time_s, KINECT_V1) for time_s in (10, 10.5, 3, 86_400)]
    played = arrivals([Label("wave", 0, 1), *frames], 4, speed=speed)
    assert played == list(zip(frames, due, strict=True))


def test_a_loop_breaks_between_passes():
    frame = Frame(0, KINECT_V1)
    assert [entry for entry, _ in arrivals([frame], 3, loop=True)] == [frame, Break(), frame]
