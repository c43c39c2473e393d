"""Count the times that one joint's angle leaves where it rests and comes back."""

from collections import deque
from math import isnan
from statistics import median
from typing import NamedTuple

from kinesic.models.messages import JointName

# The least movement that counts. A sensor's jitter and a body's sway stay under it.
LEAST_RANGE_DEG: dict[JointName, float] = {"shoulder": 20, "elbow": 30, "hip": 10, "knee": 20}
# A joint that jitters needs this many times its jitter instead.
_TIMES_JITTER, _JITTER_FRAMES = 8, 60
# A repetition must come this share of the way back.
_RETURN_SHARE = 0.6
# Within this share of its range, and at least these degrees, the limb is at one of its ends.
_NEAR_SHARE, _NEAR_DEG = 0.05, 2.0
# Short of its start, it has ended when it has come no nearer for this long.
_SETTLED_S = 0.5
_SHORTEST_S = 0.35
# A limb that stays away for longer has a new place of rest, as when someone sits down.
_LONGEST_S = 30.0
# A slower change of angle is a change of posture.
_RESTING_S = 8.0
_SMOOTHING_S = 0.15
# A repetition in which the joint is unseen or guessed for longer at a time is not counted.
_LONGEST_GAP_S = 0.4


class Sample(NamedTuple):
    """`clipped_deg` is what smoothing took off."""

    time_s: float
    degrees: float
    clipped_deg: float = 0


class Excursion(NamedTuple):
    start: float
    end: float
    peak_deg: float
    range_deg: float
    up_s: float
    hold_s: float
    down_s: float


class RepetitionCounter:
    """Any joint but the shoulder may also rest bent and straighten, as a seated knee does."""

    def __init__(self, joint: JointName) -> None:
        self._least_deg = LEAST_RANGE_DEG[joint]
        self._ways = (1,) if joint == "shoulder" else (1, -1)
        self._jitter_deg, self._frames = 0.0, 0
        self._raw: deque[Sample] = deque()
        self._samples: deque[Sample] = deque()
        # The way that the angle has gone, or 0 at rest. Then its rest, peak and nearest return.
        self._way = 0
        self._rest = self._peak = self._nearest = Sample(0, 0)
        # The lowest and the highest of late, each with the next best after it.
        self._extremes: dict[int, deque[Sample]] = {way: deque() for way in self._ways}

    def update(self, time_s: float, degrees: float) -> Excursion | None:
        if self._raw and time_s - self._raw[-1].time_s > _LONGEST_GAP_S:
            ended = self.finish()
            self.update(time_s, degrees)
            return ended
        if isnan(degrees):
            return None
        sample = self._smoothed(Sample(time_s, degrees))
        self._samples.append(sample)
        if self._way:
            return self._follow(sample)
        self._watch(sample)
        return None

    def finish(self) -> Excursion | None:
        """No more will come for now."""
        ended = self._measured() if self._has_returned() else None
        self._raw.clear()
        self._rest_from([])
        return ended

    def _smoothed(self, sample: Sample) -> Sample:
        """A median, which takes out a glitch and leaves a ramp as it is."""
        self._raw.append(sample)
        while len(self._raw) > 3 and sample.time_s - self._raw[0].time_s > _SMOOTHING_S:
            self._raw.popleft()
        times_s, degrees, _ = zip(*self._raw, strict=True)
        clipped_deg = degrees[len(degrees) // 2] - (middle := median(degrees))
        self._frames = min(self._frames + 1, _JITTER_FRAMES)
        self._jitter_deg += (abs(clipped_deg) - self._jitter_deg) / self._frames
        return Sample((times_s[0] + times_s[-1]) / 2, middle, clipped_deg)

    def _watch(self, sample: Sample) -> None:
        oldest_s = sample.time_s - _RESTING_S
        least_deg = max(self._least_deg, _TIMES_JITTER * self._jitter_deg)
        while self._samples[0].time_s < oldest_s:
            self._samples.popleft()
        for way, extremes in self._extremes.items():
            while extremes and way * (extremes[-1].degrees - sample.degrees) >= 0:
                extremes.pop()
            extremes.append(sample)
            while extremes[0].time_s < oldest_s:
                extremes.popleft()
            if way * (sample.degrees - extremes[0].degrees) >= least_deg:
                self._way, self._rest, self._peak, self._nearest = way, extremes[0], sample, sample

    def _follow(self, sample: Sample) -> Excursion | None:
        out = self._out(sample)
        if self._has_returned():
            near_deg = self._near_deg()
            turned = out - self._out(self._nearest) > max(2 * near_deg, self._least_deg / 2)
            stopped = sample.time_s - self._nearest.time_s > _SETTLED_S
            if out < self._out(self._nearest) - _NEAR_DEG / 2:
                self._nearest = sample
            if turned or stopped or out < near_deg:
                return self._ended()
        elif out > self._out(self._peak):
            self._peak = self._nearest = sample
        elif out < self._out(self._nearest):
            self._nearest = sample
        if sample.time_s - self._samples[0].time_s > _LONGEST_S + _RESTING_S:
            self._rest_from([])
        return None

    def _ended(self) -> Excursion | None:
        ended = self._measured()
        self._rest_from([s for s in self._samples if s.time_s >= self._nearest.time_s])
        return ended

    def _rest_from(self, samples: list[Sample]) -> None:
        self._way, self._samples = 0, deque(samples)
        for extremes in self._extremes.values():
            extremes.clear()
        for sample in samples:
            self._watch(sample)

    def _out(self, sample: Sample) -> float:
        return self._way * (sample.degrees - self._rest.degrees)

    def _near_deg(self) -> float:
        return max(_NEAR_DEG, _NEAR_SHARE * self._out(self._peak))

    def _has_returned(self) -> bool:
        return bool(self._way) and self._out(self._nearest) <= (1 - _RETURN_SHARE) * self._out(
            self._peak
        )

    def _measured(self) -> Excursion | None:
        near_deg, peak_s = self._near_deg(), self._peak.time_s
        own = [s for s in self._samples if self._rest.time_s <= s.time_s <= self._nearest.time_s]
        before = [s for s in own if s.time_s < peak_s and self._out(s) <= near_deg]
        least = self._out(self._nearest) + (near_deg if self._out(self._nearest) > near_deg else 0)
        start_s = before[-1].time_s
        end_s = next(s.time_s for s in own if s.time_s > peak_s and self._out(s) <= least)
        if end_s - start_s < _SHORTEST_S:
            return None
        own = [s for s in own if start_s <= s.time_s <= end_s]
        top = [s for s in own if self._out(s) >= self._out(self._peak) - near_deg]
        # The highest of many noisy samples would be too high.
        held = top[-1].time_s - top[0].time_s > _SETTLED_S
        # A sharp turn gets back what the median took off it, but a glitch does not.
        tip = max(self._out(s) + min(self._way * s.clipped_deg, near_deg) for s in top)
        peak_deg = median(s.degrees for s in top) if held else self._rest.degrees + self._way * tip
        times_s = top[0].time_s - start_s, top[-1].time_s - top[0].time_s, end_s - top[-1].time_s
        return Excursion(
            round(start_s, 3),
            round(end_s, 3),
            round(min(max(peak_deg, 0), 180), 1),
            round(abs(peak_deg - self._rest.degrees), 1),
            *(round(seconds, 2) for seconds in times_s),
        )
