"""Keep a sensor running unattended: notice silence, and reopen it with back-off."""

import time
from collections.abc import Generator, Iterator
from dataclasses import dataclass, replace
from threading import Event

from kinesic.sensors.devices.device import Connection, Device, DeviceError
from kinesic.sensors.frames import Break, Frame

SILENCE_S = 2.0
_READ_TIMEOUT_S = 0.1
# Each wait before reopening doubles until a frame comes. A Kinect takes seconds to start, so
# silence is borne for longer than an outright failure.
_REOPEN_AFTER_SILENCE_S, _REOPEN_AFTER_FAILURE_S, _LONGEST_REOPEN_WAIT_S = 10.0, 0.5, 20.0
_STEP_BACK_THAT_IS_A_RESTART_S = 1.0
_STUCK_CLOCK_ADVICE = "frames come, but the sensor's clock stands still: replug it"


@dataclass(frozen=True)
class Silence:
    """A notice that no frames are coming. `detail` gives the likely reason and what to do."""

    detail: str


class Supervisor:
    """Reads a device, and reopens it when it fails or falls silent.

    Health is judged by the age of the last frame, because a driver's flags are not reliable.
    """

    def __init__(self, device: Device, stop: Event) -> None:
        self._device = device
        self._stop = stop
        self._wait_factor = 1.0
        self._clock = _SteadyClock()
        self._silence: Silence | None = None

    def run(self) -> Generator[Frame | Break | Silence, None, None]:
        """Yield fresh frames, and each new reason for their absence, until stopped."""
        while not self._stop.is_set():
            try:
                with self._device.connect() as connection:
                    yield from self._read_until_silent(connection)
            except DeviceError as error:
                yield from self._report_if_new(str(error))
                self._stop.wait(self._backed_off_s(_REOPEN_AFTER_FAILURE_S))
            self._wait_factor = min(2 * self._wait_factor, 1024)

    def _read_until_silent(self, connection: Connection) -> Iterator[Frame | Break | Silence]:
        fresh_s, stale = time.monotonic(), 0
        while not self._stop.is_set():
            frame = connection.read(_READ_TIMEOUT_S)
            entries = None
            if frame is not None:
                stale += 1
                entries = self._clock.admit(frame, after_silence=self._silence is not None)
            if entries:
                fresh_s, self._wait_factor, self._silence = time.monotonic(), 1.0, None
                stale = 0
                yield from entries
            elif (age_s := time.monotonic() - fresh_s) > SILENCE_S:
                reason = _STUCK_CLOCK_ADVICE if stale > 10 else connection.explain_silence()
                yield from self._report_if_new(reason)
                if age_s > self._backed_off_s(_REOPEN_AFTER_SILENCE_S):
                    return

    def _report_if_new(self, detail: str) -> Iterator[Silence]:
        if self._silence != Silence(detail):
            self._silence = Silence(detail)
            yield self._silence

    def _backed_off_s(self, first_s: float) -> float:
        return min(first_s * self._wait_factor, _LONGEST_REOPEN_WAIT_S)


class _SteadyClock:
    """Keeps frame times rising, by adding an offset whenever the sensor's clock restarts."""

    def __init__(self) -> None:
        self._last_s: float | None = None
        self._last_wall_s = 0.0
        self._offset_s = 0.0

    def admit(self, frame: Frame, after_silence: bool) -> list[Frame | Break]:
        """Return the frame with its corrected time, after a `Break` if the clock restarted.

        A stale or repeated frame gives an empty list.
        """
        entries: list[Frame | Break] = []
        if self._last_s is not None and frame.time_s <= self._last_s:
            behind_s = self._last_s - frame.time_s
            if behind_s <= (0 if after_silence else _STEP_BACK_THAT_IS_A_RESTART_S):
                return []
            self._offset_s += behind_s + max(time.monotonic() - self._last_wall_s, 0.001)
            entries.append(Break())
        self._last_s, self._last_wall_s = frame.time_s, time.monotonic()
        return [*entries, replace(frame, time_s=round(frame.time_s + self._offset_s, 7))]
