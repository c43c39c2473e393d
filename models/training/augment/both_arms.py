"""From an exercise of one arm, the same with both: together, or one rising as the other falls."""

from collections.abc import Iterator
from dataclasses import replace

from kinesic.models.takes import transforms
from kinesic.models.takes.joining import join
from kinesic.models.takes.labels import SourceClass
from kinesic.sensors.layouts import Joint
from kinesic.sensors.motion import Motion

_TURNS = 2


def with_both_arms(clip: Motion, together: bool) -> Iterator[Motion]:
    """`clip` shows one action whose name ends in its side. The other arm does its mirror image."""
    other = Joint.SHOULDER_RIGHT if clip.label.endswith("_left") else Joint.SHOULDER_LEFT
    action = clip.clip_of(clip.labels[0])
    if len(action.times_s) < 2:
        return
    lag_s = action.duration_s / 2
    runs = [(join([action] * _TURNS, [0.3, *[0] * (_TURNS - 1), lag_s + 0.3]), lag_s)]
    for own, delay_s in runs + [(clip, 0.0)] * together:
        mirror = transforms.shifted(transforms.mirrored(own), own.times_s[0] + delay_s)
        labels = [replace(x, name=transforms.opposite(x.name)) for x in mirror.labels]
        whole = SourceClass("both arms", float(own.times_s[0]), float(own.times_s[-1]))
        both = transforms.with_arms_of(own, mirror, [other])
        yield replace(both, labels=(*own.labels, *labels, whole))
