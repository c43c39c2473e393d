"""What an encoder is taught to say at each hop."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from kinesic.models.model import Gesture
from kinesic.models.takes.labels import Doubt, SourceClass, true_actions
from kinesic.models.training.stream_features import Stream
from kinesic.sensors.arrays import Floats, Ints
from kinesic.sensors.frames import IGNORED

# Around the end of a counted action: when it must be announced, and when it may be.
_DUE_S, _ALLOWED_S = (-0.1, 0.14), (-0.33, 0.37)
# A sustained one takes this long to show, and as long to be seen to have stopped.
_SETTLING_S = 0.45


class Targets(NamedTuple):
    """`labels` is `(hops, labels)`: 1, 0, or NaN for either. `classes` is −1 for none."""

    labels: Floats
    classes: Ints


def encoder_targets(streams: Sequence[Stream], gestures: Sequence[Gesture]) -> Targets:
    names = sorted({x.name for s in streams for x in s.labels if isinstance(x, SourceClass)})
    numbers = {name: number for number, name in enumerate(names)}
    classes = [np.full(len(stream.times_s), -1) for stream in streams]
    for stream, own in zip(streams, classes, strict=True):
        for x in (label for label in stream.labels if isinstance(label, SourceClass)):
            # By its second half, a clip has shown what it is.
            seen = (stream.times_s > (x.start_s + x.end_s) / 2) & (stream.times_s <= x.end_s)
            own[seen] = numbers[x.name]
    labels = np.concatenate([_of_stream(stream, gestures) for stream in streams])
    return Targets(labels, np.concatenate(classes))


def _of_stream(stream: Stream, gestures: Sequence[Gesture]) -> Floats:
    columns = {gesture.name: column for column, gesture in enumerate(gestures)}
    targets = np.zeros((len(stream.times_s), len(gestures)), np.float32)

    def between(start_s: float, end_s: float) -> slice:
        return slice(*np.searchsorted(stream.times_s, (start_s, end_s)))

    for x in stream.labels:
        if x.name == IGNORED or (isinstance(x, Doubt) and x.name in columns):
            targets[between(x.start_s, x.end_s + _SETTLING_S), columns.get(x.name, ...)] = np.nan
    due = []
    for action in true_actions(stream.labels):
        start_s, end_s, column = action.start_s, action.end_s, columns[action.name]
        if gestures[column].kind == "counted":
            allowed = between(end_s + _ALLOWED_S[0], end_s + _ALLOWED_S[1])
            due.append((between(end_s + _DUE_S[0], end_s + _DUE_S[1]), column))
        else:
            allowed = between(start_s, end_s + _SETTLING_S)
            due.append((between(start_s + _SETTLING_S, end_s), column))
        targets[allowed, column] = np.nan
    for hops, column in due:
        targets[hops, column] = 1
    return targets
