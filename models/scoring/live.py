"""The online engine: each new pose updates every window of a body, for many bodies at once.

Arrays run through the bodies first and keep an axis after that, so that each product is made for
one body alone. Its numbers are then the same to the last bit, whoever shares its batch.
"""

from collections.abc import Iterable, Sequence

import numpy as np

from kinesic.models.classifiers.encoder import EncoderRing
from kinesic.models.classifiers.phases import Phase
from kinesic.models.features.frames import FrameMemory, next_features
from kinesic.models.features.windows import WindowRing, Windows, cell_means
from kinesic.models.model import Model, WindowFeatures, row_width, window_rows
from kinesic.sensors.arrays import Floats


class BodyMemory:
    """All that a model keeps of one unbroken track."""

    def __init__(self, model: Model) -> None:
        parts = model.parts
        self.frames = FrameMemory()
        self.encoders = {part.encoder: EncoderRing(part.encoder) for part in parts if part.encoder}
        self.means = [WindowRing(p.windows[0], row_width(p.metadata, p.encoder)) for p in parts]
        self.votes = [WindowRing(part.windows[1], len(part.postures)) for part in parts]


class LiveHop:
    """Moves bodies on by one frame `(n, 20, 3)`. `means` has `(n, lengths, ...)` for each part."""

    def __init__(
        self,
        model: Model,
        bodies: Sequence[BodyMemory],
        joints: Floats,
        floors_up: Iterable[Floats | None],
    ) -> None:
        self._parts, self._bodies = model.parts, bodies
        harmonics, terms = next_features([body.frames for body in bodies], joints, floors_up)
        self._harmonics = harmonics = harmonics[:, None]
        self._states: dict[object, Floats] = {}
        self.means: list[Floats] = []
        for index, part in enumerate(self._parts):
            votes, encoder = part.postures.votes(terms[:, None]), part.encoder
            if encoder and encoder not in self._states:
                rings = [body.encoders[encoder] for body in bodies]
                self._states[encoder] = encoder.next_states(rings, harmonics, votes)
            rows = window_rows(part.metadata, encoder, harmonics, self._states.get(encoder))
            rows = rows.astype(float, copy=False)
            for row, body in enumerate(bodies):
                body.means[index].push(rows[row, 0])
                body.votes[index].push(votes[row, 0])
            means = _means([body.means[index] for body in bodies], part.windows[0])
            self.means.append(part.metadata.features.with_spread(means))

    def features(self, rows: list[int]) -> list[WindowFeatures]:
        """For each part, of some of the bodies."""
        return [
            WindowFeatures(
                self.means[index].take(rows, axis=0),
                _means([self._bodies[row].votes[index] for row in rows], part.windows[1]),
            )
            for index, part in enumerate(self._parts)
        ]

    def phases(self) -> list[tuple[Phase | None, ...]]:
        """For each body, one for each part."""
        by_part = (
            part.phases.likeliest(self._harmonics, self._states.get(part.encoder))
            if part.phases
            else [None] * len(self._bodies)
            for part in self._parts
        )
        return list(zip(*by_part, strict=True))


def _means(rings: list[WindowRing], windows: Windows) -> Floats:
    return cell_means(np.array([ring.edge_sums() for ring in rings]), windows.weights)
