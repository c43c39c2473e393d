"""The same windows as the live engine's, of whole sequences and in any order."""

from collections.abc import Sequence

import numpy as np

from kinesic.models.classifiers.encoder import Encoder
from kinesic.models.features.windows import WindowHistory
from kinesic.models.model import Metadata, Model, WindowFeatures, window_rows
from kinesic.sensors.arrays import Floats, Ints

_HOPS_A_BATCH = 64


class AllWindows:
    """Windows are numbered `hop * len(lengths) + length`, with hops counted through all streams."""

    def __init__(
        self,
        harmonics: Sequence[Floats],
        votes: Sequence[Floats],
        metadata: Metadata,
        encoder: Encoder | None,
    ) -> None:
        self._lengths, self._features = len(metadata.window_frames), metadata.features
        rows = [
            window_rows(metadata, encoder, own, encoder.states(own, own_votes) if encoder else None)
            for own, own_votes in zip(harmonics, votes, strict=True)
        ]
        self._means, self._votes = map(WindowHistory, (rows, votes), metadata.windows())

    def means(self, windows: Ints) -> Floats:
        return self._features.with_spread(self._means.means(*np.divmod(windows, self._lengths)))

    def histograms(self, windows: Ints) -> Floats:
        return self._votes.means(*np.divmod(windows, self._lengths))

    def at(self, hops: Ints) -> WindowFeatures:
        """`(*hops.shape, lengths, ...)`, as the live engine gives them."""
        windows = hops[..., None] * self._lengths + np.arange(self._lengths)
        return WindowFeatures(self.means(windows), self.histograms(windows))


def sequence_scores(
    model: Model, harmonics: Sequence[Floats], terms: Sequence[Floats]
) -> list[Floats]:
    """From each sequence's frame features, its scores `(hops, lengths, outputs)`."""
    windows = [
        AllWindows(harmonics, [*map(part.postures.votes, terms)], part.metadata, part.encoder)
        for part in model.parts
    ]
    ends = np.cumsum([*map(len, harmonics)])
    batches = np.array_split(np.arange(ends[-1]), ends[-1] // _HOPS_A_BATCH + 1)
    scores = np.concatenate(
        [model.scores([w.at(hops[None]) for w in windows])[0] for hops in batches]
    )
    return list(np.split(scores, ends[:-1]))
