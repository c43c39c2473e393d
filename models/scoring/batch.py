"""The same windows as the live engine's, of whole sequences and in any order."""

from collections.abc import Sequence

import numpy as np

from kinesic.models.features.postures import KeyPostures
from kinesic.models.features.windows import WindowHistory, Windows
from kinesic.models.model import Metadata, WindowFeatures
from kinesic.sensors.arrays import Floats, Ints


class AllWindows:
    """Windows are numbered `hop * len(lengths) + length`, with hops counted through all streams.

    `harmonics` and `terms` are what `frame_features` gives.
    """

    def __init__(
        self,
        harmonics: Sequence[Floats],
        terms: Sequence[Floats],
        metadata: Metadata,
        postures: KeyPostures,
    ) -> None:
        lengths, self._features = metadata.window_frames, metadata.features
        self._lengths = len(lengths)
        self._means = WindowHistory(harmonics, Windows.of(lengths, self._features.cells))
        votes = [postures.votes(own) for own in terms]
        self._votes = WindowHistory(votes, Windows.of(lengths, self._features.histogram_cells))
        self.count = sum(map(len, votes)) * len(lengths)

    def means(self, windows: Ints) -> Floats:
        return self._features.with_spread(self._means.means(*np.divmod(windows, self._lengths)))

    def histograms(self, windows: Ints) -> Floats:
        return self._votes.means(*np.divmod(windows, self._lengths))

    def features(self, windows: Ints) -> WindowFeatures:
        return WindowFeatures(self.means(windows), self.histograms(windows))
