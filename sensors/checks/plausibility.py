"""Check a stream of frames for faults that would cause missed or wrong actions."""

import logging
from collections import deque
from collections.abc import Iterable, Iterator
from math import isnan
from statistics import median

import numpy as np

from kinesic.sensors.checks.anatomy import body_fault, has_back_turned
from kinesic.sensors.frames import TRACKED, Body, Break, Entry, Frame, Label
from kinesic.sensors.layouts import Joint, Layout

# The range of frame rates at which actions can be recognised.
SLOWEST_HZ, FASTEST_HZ = 7, 250
_TIME_STEPS_KEPT = 30
_MOST_WARNINGS = 3
_FRAMES_BETWEEN_CHECKS = 10
_POSES_PER_BODY_CHECK, _FRAMES_BETWEEN_BODY_CHECKS = 10, 300
_SIDES_MISNAMED = (
    "left and right seem misnamed, since nobody faces the sensor: they are swapped back, but if x "
    "is negated instead, then left and right in labels are reversed"
)

_CHECKS_UNTIL_NO_HEAD = 3  # Warn after this many checks in a row have found no head.
_NO_HEAD_WARNING = (
    "the head is out of view, and so raised hands are too: step back, or tilt the sensor up"
)

logger = logging.getLogger(__name__)


class Plausibility:
    """Checks frames for implausible times, implausible bodies and a head that is out of view.

    `finding` describes the present fault, and is empty if there is none.
    """

    def __init__(self) -> None:
        self._last_s: float | None = None
        self._steps_s: deque[float] = deque(maxlen=_TIME_STEPS_KEPT)
        self._frames = self._sightings = 0
        self._sample: list[Frame] = []
        self._misnamed = True  # Until someone is seen to face the sensor.
        self._checks_without_head = 0
        self._time_finding = self._body_finding = ""

    @property
    def finding(self) -> str:
        if finding := self._time_finding or self._body_finding:
            return finding
        return _NO_HEAD_WARNING if self._checks_without_head >= _CHECKS_UNTIL_NO_HEAD else ""

    def see(self, entry: Frame | Break) -> bool:
        """Check one entry, and return whether it brought a new finding."""
        if isinstance(entry, Break):
            self._last_s = None
            return False
        before = self.finding
        if self._last_s is not None:
            self._steps_s.append(entry.time_s - self._last_s)
        self._last_s = entry.time_s
        self._frames += 1
        if self._frames % _FRAMES_BETWEEN_CHECKS == 0:
            self._check_times()
            no_heads = entry.bodies and all(_lacks_head(x, entry.layout) for x in entry.bodies)
            self._checks_without_head = self._checks_without_head + 1 if no_heads else 0
        if entry.bodies:
            self._sample_and_check_bodies(entry)
        return self.finding not in ("", before)

    def _check_times(self) -> None:
        if len(self._steps_s) >= _FRAMES_BETWEEN_CHECKS / 2:
            # Keep the first message while the fault lasts, so that jitter is no new finding.
            fault = _time_fault(self._steps_s)
            if not fault or not self._time_finding:
                self._time_finding = fault

    def _sample_and_check_bodies(self, frame: Frame) -> None:
        if self._sightings % _FRAMES_BETWEEN_BODY_CHECKS < _POSES_PER_BODY_CHECK:
            self._sample = [sampled for sampled in self._sample if sampled.layout is frame.layout]
            self._sample.append(frame)
        self._sightings += 1
        if len(self._sample) == _POSES_PER_BODY_CHECK:
            poses = np.array([body.joints for sampled in self._sample for body in sampled.bodies])
            self._misnamed &= not frame.layout.tells_backs and has_back_turned(poses, frame.layout)
            side_fault = _SIDES_MISNAMED if self._misnamed else ""
            self._body_finding = body_fault(poses, frame.layout) or side_fault
            self._sample = []


def checked(entries: Iterable[Entry], name: str, reported: set[str]) -> Iterator[Entry]:
    """Yield the entries unchanged, and log a warning for each of the first few findings.

    `reported` holds the findings that were already logged, and gains the new ones.
    """
    plausibility = Plausibility()
    for entry in entries:
        is_news = not isinstance(entry, Label) and plausibility.see(entry)
        if is_news and plausibility.finding not in reported and len(reported) < _MOST_WARNINGS:
            reported.add(plausibility.finding)
            logger.warning("Warning: %s: %s.", name, plausibility.finding)
        yield entry


def _lacks_head(body: Body, layout: Layout) -> bool:
    """Whether the head is out of view.

    A file may simply have no head, so without tracking states a wrist must be missing too.
    """
    head = layout.sources[0, Joint.HEAD]
    if body.tracking:
        return bool(body.tracking[head] < TRACKED)
    if not isnan(body.joints[head, 0]):
        return False
    wrists = layout.sources[0, [Joint.WRIST_LEFT, Joint.WRIST_RIGHT]]
    return bool(np.isnan(body.joints[wrists]).any())


def _time_fault(steps_s: deque[float]) -> str:
    forward_s = [step_s for step_s in steps_s if step_s > 0]
    if sum(step_s < 0 for step_s in steps_s) > len(steps_s) / 3:
        return "t runs backward: frames must come in the order in which they were made"
    if len(forward_s) < len(steps_s) / 4:
        return "t stands still, or is in whole seconds: give each frame its time, with decimals"
    step_s = median(forward_s)
    if step_s == 1:
        return "t rises by 1 a frame, like a counter: it must be in seconds"
    if step_s > 4:
        return f"t rises by {step_s:.4g} a frame: it must be in seconds, not milliseconds or ticks"
    if step_s > 1 / SLOWEST_HZ:
        return f"only {1 / step_s:.2g} frames come a second: actions need {SLOWEST_HZ} or more"
    if step_s < 0.5 / FASTEST_HZ:
        return f"t rises by only {step_s:.2g} a frame: it must be in seconds"
    return ""
