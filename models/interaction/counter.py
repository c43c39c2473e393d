"""Count the times that one joint's angle leaves where it rests and comes back."""

from collections import deque
from math import inf, isnan
from operator import itemgetter
from statistics import median
from typing import TypedDict

from kinesic.models.messages import JointName

# The least movement that counts. A sensor's jitter and a body's sway stay under it.
LEAST_RANGE_DEG: dict[JointName, float] = {"shoulder": 20, "elbow": 30, "hip": 10, "knee": 20}
# A joint that jitters needs this many times its jitter instead.
_TIMES_JITTER, _JITTER_FRAMES = 8, 60
# A repetition must come this share of the way back.
_RETURN_SHARE = 0.6
# Within this share of its range, and at least these degrees, the limb is at one of its ends.
_NEAR_SHARE, _NEAR_DEG = 0.05, 2.0
# A repetition that stops short of its starting angle ends after this long without progress.
_SETTLED_S = 0.5
_SHORTEST_S = 0.35
# A limb that stays away for longer has a new place of rest, as when someone sits down.
_LONGEST_S = 30.0
# A slower change of angle is a change of posture.
_RESTING_S = 8.0
_SMOOTHING_S = 0.15
# A repetition in which the joint is unseen or guessed for longer at a time is not counted.
_LONGEST_GAP_S = 0.4

# A time, the smoothed angle, and what smoothing took off. Plain tuples are the quickest to make.
_Sample = tuple[float, float, float]
_degrees = itemgetter(1)


class Measures(TypedDict):
    """The fields of a `repetition` message that describe the movement."""

    start: float
    end: float
    peak_deg: float
    range_deg: float
    up_s: float
    hold_s: float
    down_s: float


class RepetitionCounter:
    """Follows one joint's angle. Any but the shoulder may also rest bent and straighten."""

    def __init__(self, joint: JointName) -> None:
        self._least_deg, self._may_straighten = LEAST_RANGE_DEG[joint], joint != "shoulder"
        self._jitter_deg, self._frames = 0.0, 0
        self._raw_s: list[float] = []
        self._raw_deg: list[float] = []
        self._rest_from([])

    def update(self, time_s: float, degrees: float) -> Measures | None:
        """Take one frame's angle, or NaN. Gives the repetition that it ends, if any."""
        raw_s, raw_deg = self._raw_s, self._raw_deg
        ended = self.finish() if raw_s and time_s - raw_s[-1] > _LONGEST_GAP_S else None
        if isnan(degrees):
            return ended
        raw_s.append(time_s)
        raw_deg.append(degrees)
        while len(raw_s) > 3 and time_s - raw_s[0] > _SMOOTHING_S:
            del raw_s[0], raw_deg[0]
        # A median takes out a glitch, and leaves a ramp as it is.
        ordered, middle = sorted(raw_deg), len(raw_deg) // 2
        smooth_deg = (ordered[middle] + ordered[~middle]) / 2
        clipped_deg = raw_deg[middle] - smooth_deg
        if self._frames < _JITTER_FRAMES:
            self._frames += 1
        self._jitter_deg += (abs(clipped_deg) - self._jitter_deg) / self._frames
        sample = (raw_s[0] + time_s) / 2, smooth_deg, clipped_deg
        self._samples.append(sample)
        if self._way:
            return self._follow(sample)
        if not self._calm_from_deg <= smooth_deg <= self._calm_to_deg:
            self._watch(sample)
        elif time_s - self._samples[0][0] > 2 * _RESTING_S:
            self._forget_before(sample[0] - _RESTING_S)
        return ended

    def finish(self) -> Measures | None:
        """No more angles will come for now. Gives the repetition that was ending, if any."""
        ended = self._measured() if self._way and self._has_returned() else None
        self._raw_s.clear()
        self._raw_deg.clear()
        self._rest_from([])
        return ended

    def _rest_from(self, samples: list[_Sample]) -> None:
        # The way that the angle has gone: 1, −1, or 0 while it rests.
        self._way = 0
        self._samples: deque[_Sample] = deque()
        self._lowest_deg, self._highest_deg = inf, -inf
        # Between these two, an angle is no new extreme and begins no repetition.
        self._calm_from_deg, self._calm_to_deg = inf, -inf
        for sample in samples:
            self._samples.append(sample)
            self._watch(sample)

    def _forget_before(self, time_s: float) -> None:
        while self._samples[0][0] < time_s:
            self._samples.popleft()

    def _watch(self, sample: _Sample) -> None:
        """At rest, notice when the angle leaves the lowest or highest of the last seconds."""
        time_s, degrees, _ = sample
        self._forget_before(time_s - _RESTING_S)
        lowest_deg, highest_deg = min(self._lowest_deg, degrees), max(self._highest_deg, degrees)
        least_deg = max(self._least_deg, _TIMES_JITTER * self._jitter_deg)
        may_fall_deg = self._least_deg if self._may_straighten else inf
        if degrees - lowest_deg >= least_deg or highest_deg - degrees >= max(
            least_deg, may_fall_deg
        ):
            # The extremes may be older than the samples, so look them up again.
            lowest = min(reversed(self._samples), key=_degrees)
            highest = max(reversed(self._samples), key=_degrees)
            lowest_deg, highest_deg = lowest[1], highest[1]
            if self._may_straighten and highest_deg - degrees >= least_deg:
                self._leave(highest, sample, way=-1)
            elif degrees - lowest_deg >= least_deg:
                self._leave(lowest, sample, way=1)
        self._lowest_deg, self._highest_deg = lowest_deg, highest_deg
        self._calm_from_deg = max(lowest_deg, highest_deg - may_fall_deg)
        self._calm_to_deg = min(highest_deg, lowest_deg + self._least_deg)

    def _leave(self, rest: _Sample, sample: _Sample, way: int) -> None:
        self._way, self._rest_deg = way, rest[1]
        self._peak_s = self._nearest_s = sample[0]
        self._peak_out = self._nearest_out = way * (sample[1] - rest[1])

    def _follow(self, sample: _Sample) -> Measures | None:
        """Away from rest, track the peak and the nearest return. `out` is degrees from rest."""
        time_s, out = sample[0], self._way * (sample[1] - self._rest_deg)
        if self._has_returned():
            near_deg = self._near_deg()
            turned = out - self._nearest_out > max(2 * near_deg, self._least_deg / 2)
            stopped = time_s - self._nearest_s > _SETTLED_S
            if out < self._nearest_out - _NEAR_DEG / 2:
                self._nearest_s, self._nearest_out = time_s, out
            if turned or stopped or out < near_deg:
                ended = self._measured()
                self._rest_from([s for s in self._samples if s[0] >= self._nearest_s])
                return ended
        elif out > self._peak_out:
            self._peak_s = self._nearest_s = time_s
            self._peak_out = self._nearest_out = out
        elif out < self._nearest_out:
            self._nearest_s, self._nearest_out = time_s, out
        if time_s - self._samples[0][0] > _LONGEST_S + _RESTING_S:
            self._rest_from([])
        return None

    def _near_deg(self) -> float:
        return max(_NEAR_DEG, _NEAR_SHARE * self._peak_out)

    def _has_returned(self) -> bool:
        return self._nearest_out <= (1 - _RETURN_SHARE) * self._peak_out

    def _measured(self) -> Measures | None:
        near_deg, peak_s, way = self._near_deg(), self._peak_s, self._way
        # Each time, how far out the angle was then, and what smoothing took off that.
        path: deque[_Sample] = deque()
        for start_s, degrees, clipped_deg in reversed(self._samples):
            path.appendleft((start_s, way * (degrees - self._rest_deg), way * clipped_deg))
            if start_s < peak_s and path[0][1] <= near_deg:
                break
        back = self._nearest_out + (near_deg if self._nearest_out > near_deg else 0)
        end_s = next(t for t, out, _ in path if t > peak_s and out <= back)
        if end_s - start_s < _SHORTEST_S:
            return None
        top = [s for s in path if s[1] >= self._peak_out - near_deg and s[0] <= end_s]
        first_s, last_s = top[0][0], top[-1][0]
        if last_s - first_s > _SETTLED_S:  # The highest of many noisy samples would be too high.
            range_deg = median(out for _, out, _ in top)
        else:  # A sharp turn gets back what the median took off it, but a glitch does not.
            range_deg = max(out + min(clipped, near_deg) for _, out, clipped in top)
        return Measures(
            start=round(start_s, 3),
            end=round(end_s, 3),
            peak_deg=round(min(max(self._rest_deg + way * range_deg, 0.0), 180.0), 1),
            range_deg=round(abs(range_deg), 1),
            up_s=round(first_s - start_s, 2),
            hold_s=round(last_s - first_s, 2),
            down_s=round(end_s - last_s, 2),
        )
