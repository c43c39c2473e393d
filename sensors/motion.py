"""One person's movement as arrays: the form that data sets are read into and models learn from."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from kinesic.sensors.arrays import Floats
from kinesic.sensors.frames import Body, Frame, Label, Plane
from kinesic.sensors.layouts import KINECT_V1


@dataclass(frozen=True, eq=False)
class Motion:
    """One person's poses over time, with their labels.

    `joints` is `(frames, 20, 3)` in the common skeleton, and `times_s` strictly increases.
    """

    times_s: Floats
    joints: Floats
    labels: tuple[Label, ...] = ()
    subject: str = ""
    name: str = ""
    floor: Plane | None = None
    # The person's body id in the recording.
    body: str = ""

    @classmethod
    def clip(cls, joints: Floats, rate_hz: float, label: str, subject: str, name: str = "") -> Self:
        """Build a clip of one action from evenly spaced frames, dropping the empty ones."""
        kept = np.flatnonzero(np.nan_to_num(joints).any(axis=(1, 2)))
        times_s = (kept - kept[0]) / rate_hz
        return cls(times_s, joints[kept], (Label(label, 0.0, float(times_s[-1])),), subject, name)

    @property
    def duration_s(self) -> float:
        return float(self.times_s[-1] - self.times_s[0])

    @property
    def label(self) -> str:
        """The action that a clip shows."""
        return self.labels[0].name

    def at(self, times_s: Floats) -> Floats:
        """Poses at any times, interpolated linearly and held beyond either end."""
        position = np.interp(times_s, self.times_s, np.arange(len(self.times_s)))
        before, after = np.floor(position).astype(int), np.ceil(position).astype(int)
        share = (position - before)[:, None, None]
        poses: Floats = self.joints[before] * (1 - share) + self.joints[after] * share
        return poses

    def cut(self, start_s: float, end_s: float) -> Self:
        """The frames between two times, with the parts of the labels that lie between them."""
        inside = (self.times_s >= start_s - 1e-9) & (self.times_s <= end_s + 1e-9)
        labels = tuple(
            replace(label, start_s=max(label.start_s, start_s), end_s=min(label.end_s, end_s))
            for label in self.labels
            if label.start_s <= end_s and label.end_s >= start_s
        )
        return replace(
            self, times_s=self.times_s[inside], joints=self.joints[inside], labels=labels
        )

    def clip_of(self, label: Label) -> Self:
        """Cut one labelled action out of a longer recording."""
        return replace(self, labels=(label,)).cut(label.start_s, label.end_s)

    def around(self, label: Label, margin_s: float) -> Self:
        """Cut out one labelled action with a margin on each side that stops at other labels."""
        others = [other for other in self.labels if other is not label]
        earlier = [other for other in others if other.start_s < label.start_s]
        later = [other for other in others if other.end_s > label.end_s]
        before_s = [min(other.end_s, label.start_s) for other in earlier]
        after_s = [max(other.start_s, label.end_s) for other in later]
        start_s = max([label.start_s - margin_s, *before_s])
        end_s = min([label.end_s + margin_s, *after_s])
        return replace(self, labels=(label,)).cut(start_s, end_s)

    def frames(self, body_id: str = "1") -> Iterator[Frame]:
        for time_s, joints in zip(self.times_s.tolist(), self.joints, strict=True):
            yield Frame(time_s, KINECT_V1, (Body(body_id, joints),), self.floor)
