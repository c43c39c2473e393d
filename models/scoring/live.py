"""The online engine: each new pose updates every window of every body, in one batch."""

from kinesic.models.classifiers.encoder import LiveEncoder
from kinesic.models.features.frames import HARMONICS, FrameFeatures
from kinesic.models.features.windows import WindowBuffer, Windows
from kinesic.models.model import Model, WindowFeatures
from kinesic.sensors.arrays import Floats, Ints


class LiveWindows:
    """A model's windows, for up to `slots` live bodies."""

    def __init__(self, slots: int, model: Model) -> None:
        lengths, self._features = model.metadata.window_frames, model.metadata.features
        self._postures = model.postures
        self._frames = FrameFeatures(slots)
        self._encoder = LiveEncoder(slots, model.encoder) if model.encoder else None
        width = model.encoder.width if model.encoder else HARMONICS.width
        self._means = WindowBuffer(slots, width, Windows.of(lengths, self._features.cells))
        histograms = Windows.of(lengths, self._features.histogram_cells)
        self._votes = WindowBuffer(slots, len(model.postures), histograms)

    def restart(self, slot: int) -> None:
        """Forget a slot's past, for a new body or after a gap."""
        for part in (self._frames, self._encoder, self._means, self._votes):
            if part:
                part.restart(slot)

    def push(self, slots: Ints, joints: Floats, floor_up: Floats | None = None) -> WindowFeatures:
        """Take one frame `(n, 20, 3)` of the bodies in `slots`, and give `(n, lengths, ...)`."""
        harmonics, terms = self._frames.push(slots, joints, floor_up)
        votes = self._postures.votes(terms)
        rows = self._encoder.push(slots, harmonics, votes) if self._encoder else harmonics
        self._means.push(slots, rows)
        self._votes.push(slots, votes)
        means = self._features.with_spread(self._means.means(slots))
        return WindowFeatures(means, self._votes.means(slots))
