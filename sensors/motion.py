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
    """`joints` is `(frames, 20, 3)` in the common skeleton, and `times_s` strictly increases."""

    times_s: Floats
    joints: Floats
    labels: tuple[Label, ...] = ()
    subject: str = ""
    name: str = ""
    floor: Plane | None = None
    # The id that a recording has for them.
    body: str = ""

    @classmethod
    def clip(cls, joints: Floats, rate_hz: float, label: str, subject: str, name: str = "") -> Self:
        """Evenly spaced frames that show one action from first to last. Empty ones are dropped."""
        seen = np.flatnonzero(np.nan_to_num(joints).any(axis=(1, 2)))
        times_s = (seen - seen[0]) / rate_hz
        return cls(times_s, joints[seen], (Label(label, 0.0, float(times_s[-1])),), subject, name)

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
        """One labelled action of a longer recording."""
        return replace(self, labels=(label,)).cut(label.start_s, label.end_s)

    def around(self, label: Label, margin_s: float) -> Self:
        """One labelled action with a little of what surrounds it, short of the next one."""
        others = [other for other in self.labels if other is not label]
        before_s = [min(x.end_s, label.start_s) for x in others if x.start_s < label.start_s]
        after_s = [max(x.start_s, label.end_s) for x in others if x.end_s > label.end_s]
        start_s = max([label.start_s - margin_s, *before_s])
        return replace(self, labels=(label,)).cut(start_s, min([label.end_s + margin_s, *after_s]))

    def frames(self, body_id: str = "1") -> Iterator[Frame]:
        for time_s, joints in zip(self.times_s.tolist(), self.joints, strict=True):
            yield Frame(time_s, KINECT_V1, (Body(body_id, joints),), self.floor)
