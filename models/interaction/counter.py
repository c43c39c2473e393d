"""Count repetitions at one joint: each time its angle leaves its resting value and returns."""

from array import array
from bisect import bisect_left
from math import inf, isnan
from statistics import median
from typing import TypedDict

from kinesic.models.messages import JointName

# The least movement that counts. A sensor's jitter and a body's sway stay under it.
LEAST_RANGE_DEG: dict[JointName, float] = {"shoulder": 20, "elbow": 30, "hip": 10, "knee": 20}
_LEAST_RATIO_OF_RANGE_TO_JITTER = 8
_JITTER_SMOOTHING_FRAMES = 60
_LEAST_BENT_REST_DEG = 40
_LEAST_SHARE_OF_WAY_BACK = 0.6
_TOLERANCE_AS_SHARE_OF_RANGE, _LEAST_TOLERANCE_DEG = 0.05, 2.0
_STILL_TO_COUNT_AS_PAUSE_S = 0.5
_SHORTEST_REPETITION_S = 0.35
_LONGEST_REPETITION_S = 30.0
_LOOK_BACK_FOR_REST_S = 8.0
_MEDIAN_FILTER_S = 0.15
_LONGEST_UNSEEN_S = 0.4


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
    """Finds the repetitions in one joint's angle, a frame at a time.

    Any joint but the shoulder may also rest bent, and straighten for each repetition.
    `incomplete` is the number of movements that were unfinished or partly unseen.
    """

    def __init__(self, joint: JointName) -> None:
        self._least_deg, self._may_straighten = LEAST_RANGE_DEG[joint], joint != "shoulder"
        self.incomplete = 0
        self._jitter_deg, self._frames = 0.0, 0
        self._gap_end_s = -inf
        self._raw_s: list[float] = []
        self._raw_deg: list[float] = []
        # Each sample's time, its smoothed angle, and what smoothing took off. As arrays, they
        # take a tenth of the memory, which matters to the processor's cache in a crowd.
        self._times_s, self._degrees, self._residual_deg = array("d"), array("d"), array("d")
        # The direction in which the angle has gone: 1, −1, or 0 while it rests.
        self._direction, self._rest_deg = 0, 0.0
        self._lowest_deg, self._highest_deg, self._look_again_s = inf, -inf, -inf
        self._peak_s = self._peak_out = self._nearest_s = self._nearest_out = 0.0

    def update(self, time_s: float, degrees: float) -> Measures | None:
        """Add one frame's angle, or NaN. Returns the repetition that it ends, if any."""
        raw_s, raw_deg = self._raw_s, self._raw_deg
        ended = self._lose_sight() if raw_s and time_s - raw_s[-1] > _LONGEST_UNSEEN_S else None
        if isnan(degrees):
            return ended
        if not raw_s:
            self._gap_end_s = time_s
        raw_s.append(time_s)
        raw_deg.append(degrees)
        while len(raw_s) > 3 and time_s - raw_s[0] > _MEDIAN_FILTER_S:
            del raw_s[0], raw_deg[0]
        # A median takes out a glitch, and leaves a ramp as it is.
        ordered, middle = sorted(raw_deg), len(raw_deg) // 2
        smooth_deg = (ordered[middle] + ordered[~middle]) / 2
        residual_deg = raw_deg[middle] - smooth_deg
        if self._frames < _JITTER_SMOOTHING_FRAMES:
            self._frames += 1
        self._jitter_deg += (abs(residual_deg) - self._jitter_deg) / self._frames
        return self._add_sample((raw_s[0] + time_s) / 2, smooth_deg, residual_deg) or ended

    def finish(self) -> Measures | None:
        """Forget the joint's movement. Returns the repetition that was ending, if any."""
        ended = self._lose_sight()
        self.incomplete += bool(self._direction)
        self._rest_from(inf)
        return ended

    def _lose_sight(self) -> Measures | None:
        """End a repetition that has come back. Any other is followed on, to keep its rest known."""
        self._raw_s.clear()
        self._raw_deg.clear()
        if not (self._direction and self._has_returned()):
            return None
        ended = self._measured()
        self._rest_from(inf)
        return ended

    def _add_sample(self, time_s: float, degrees: float, residual_deg: float) -> Measures | None:
        """Add a smoothed angle, and what smoothing took off. Returns any repetition that ends."""
        self._times_s.append(time_s)
        self._degrees.append(degrees)
        self._residual_deg.append(residual_deg)
        if self._direction:
            return self._follow(time_s, self._direction * (degrees - self._rest_deg))
        if degrees < self._lowest_deg:
            self._lowest_deg = degrees
        if degrees > self._highest_deg:
            self._highest_deg = degrees
        has_moved = self._highest_deg - self._lowest_deg >= self._least_deg
        if (has_moved and self._direction_from_rest(degrees)) or time_s >= self._look_again_s:
            self._look_back(time_s, degrees)
        return None

    def _direction_from_rest(self, degrees: float) -> int:
        """The direction in which the angle has left its rest: 1 up, −1 down, or 0 if it has not."""
        least_deg = max(self._least_deg, _LEAST_RATIO_OF_RANGE_TO_JITTER * self._jitter_deg)
        rests_bent = self._may_straighten and self._highest_deg >= _LEAST_BENT_REST_DEG
        if rests_bent and self._highest_deg - degrees >= least_deg:
            return -1
        return 1 if degrees - self._lowest_deg >= least_deg else 0

    def _look_back(self, time_s: float, degrees: float) -> None:
        """Drop samples too old to be the resting angle, and check whether the angle has left it."""
        self._forget_before(time_s - _LOOK_BACK_FOR_REST_S)
        self._look_again_s = time_s + _LOOK_BACK_FOR_REST_S
        self._lowest_deg, self._highest_deg = min(self._degrees), max(self._degrees)
        self._direction = self._direction_from_rest(degrees)
        self._rest_deg = self._lowest_deg if self._direction == 1 else self._highest_deg
        self._peak_s = self._nearest_s = time_s
        self._peak_out = self._nearest_out = abs(degrees - self._rest_deg)

    def _forget_before(self, time_s: float) -> None:
        count = bisect_left(self._times_s, time_s)
        del self._times_s[:count], self._degrees[:count], self._residual_deg[:count]

    def _rest_from(self, time_s: float) -> None:
        """Return to the resting state, and replay the samples from this time on."""
        self._forget_before(time_s)
        samples = list(zip(self._times_s, self._degrees, self._residual_deg, strict=True))
        self._forget_before(inf)
        self._direction, self._look_again_s = 0, -inf
        for sample in samples:
            self._add_sample(*sample)

    def _follow(self, time_s: float, out: float) -> Measures | None:
        """Track the peak and the return of a repetition under way. `out` is degrees from rest."""
        if self._has_returned():
            near_deg = self._tolerance_deg()
            turned = out - self._nearest_out > max(2 * near_deg, self._least_deg / 2)
            stopped = time_s - self._nearest_s > _STILL_TO_COUNT_AS_PAUSE_S
            if out < self._nearest_out - _LEAST_TOLERANCE_DEG / 2:
                self._nearest_s, self._nearest_out = time_s, out
            if turned or stopped or out < near_deg:
                ended = self._measured()
                self._rest_from(self._nearest_s)
                return ended
        elif out > self._peak_out:
            self._peak_s = self._nearest_s = time_s
            self._peak_out = self._nearest_out = out
        elif out < self._nearest_out:
            self._nearest_s, self._nearest_out = time_s, out
        if time_s - self._times_s[0] > _LONGEST_REPETITION_S + _LOOK_BACK_FOR_REST_S:
            self._rest_from(inf)
        return None

    def _tolerance_deg(self) -> float:
        return max(_LEAST_TOLERANCE_DEG, _TOLERANCE_AS_SHARE_OF_RANGE * self._peak_out)

    def _has_returned(self) -> bool:
        return self._nearest_out <= (1 - _LEAST_SHARE_OF_WAY_BACK) * self._peak_out

    def _measured(self) -> Measures | None:
        """Measure the repetition that has just ended, unless it was too short or partly unseen."""
        near_deg, peak_s, way = self._tolerance_deg(), self._peak_s, self._direction
        # Each time, how far out the angle was then, and what smoothing took off that.
        path = []
        for index in reversed(range(len(self._times_s))):
            start_s, out = self._times_s[index], way * (self._degrees[index] - self._rest_deg)
            path.append((start_s, out, way * self._residual_deg[index]))
            if start_s < peak_s and out <= near_deg:
                break
        path.reverse()
        back = self._nearest_out + (near_deg if self._nearest_out > near_deg else 0)
        end_s = next(t for t, out, _ in path if t > peak_s and out <= back)
        if end_s - start_s < _SHORTEST_REPETITION_S:
            return None
        if start_s < self._gap_end_s <= end_s:
            self.incomplete += 1
            return None
        least_out = self._peak_out - near_deg
        top = [(t, out, residual) for t, out, residual in path if out >= least_out and t <= end_s]
        first_s, last_s = top[0][0], top[-1][0]
        if last_s - first_s > _STILL_TO_COUNT_AS_PAUSE_S:
            # The highest of many noisy samples would be too high.
            range_deg = median(out for _, out, _ in top)
        else:  # A sharp turn gets back what the median took off it, but a glitch does not.
            range_deg = max(out + min(residual, near_deg) for _, out, residual in top)
        return Measures(
            start=round(start_s, 3),
            end=round(end_s, 3),
            peak_deg=round(min(max(self._rest_deg + way * range_deg, 0.0), 180.0), 1),
            range_deg=round(abs(range_deg), 1),
            up_s=round(first_s - start_s, 2),
            hold_s=round(last_s - first_s, 2),
            down_s=round(end_s - last_s, 2),
        )
