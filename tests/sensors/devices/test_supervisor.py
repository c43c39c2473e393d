from contextlib import contextmanager
from itertools import islice

import pytest

from kinesic.sensors.devices import supervisor
from kinesic.sensors.devices.device import DeviceError
from kinesic.sensors.devices.supervisor import Silence, Supervisor
from kinesic.sensors.frames import Break, Frame
from kinesic.sensors.layouts import KINECT_V2


class Bench:
    """A device, a stop flag and a clock in one, so that no real time passes."""

    def __init__(self, times_s=(), broken=False):
        self.now_s, self.opened_s, self.times_s, self.broken = 0.0, [], iter(times_s), broken

    @contextmanager
    def connect(self):
        self.opened_s.append(self.now_s)
        if self.broken:
            raise DeviceError("broken")
        yield self

    def read(self, timeout_s):
        self.wait(0.125)
        time_s = next(self.times_s, None)
        return None if time_s is None else Frame(time_s, KINECT_V2)

    def explain_silence(self):
        return "unplugged"

    def is_set(self):
        return self.now_s > 60

    def wait(self, seconds):
        self.now_s += seconds

    def monotonic(self):
        return self.now_s


def supervised(bench, monkeypatch):
    monkeypatch.setattr(supervisor, "time", bench)
    return Supervisor(bench, bench).run()


@pytest.mark.parametrize(
    ("broken", "detail", "opened_s"),
    [
        (True, "broken", [0, 0.5, 1.5, 3.5, 7.5, 15.5, 31.5, 51.5]),
        (False, "unplugged", [0, 10.125, 30.25, 50.375]),
    ],
)
def test_reopening_backs_off_and_the_reason_is_given_once(monkeypatch, broken, detail, opened_s):
    bench = Bench(broken=broken)
    assert list(supervised(bench, monkeypatch)) == [Silence(detail)]
    assert bench.opened_s == opened_s


def test_stale_frames_are_dropped_and_a_restarted_clock_moves_on(monkeypatch):
    arrivals = islice(supervised(Bench([50, 50, 49.5, 51, 0, 1]), monkeypatch), 5)
    assert [getattr(a, "time_s", a) for a in arrivals] == [50, 51, Break(), 51.125, 52.125]
