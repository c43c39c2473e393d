"""The online engine: each new pose updates every window of every body, in one batch."""

from kinesic.models.features.frames import HARMONICS, FrameFeatures
from kinesic.models.features.postures import KeyPostures
from kinesic.models.features.windows import WindowBuffer, Windows
from kinesic.models.model import Metadata, WindowFeatures
from kinesic.sensors.arrays import Floats, Ints


class LiveWindows:
    """A model's windows, for up to `slots` live bodies."""

    def __init__(self, slots: int, metadata: Metadata, postures: KeyPostures) -> None:
        lengths, features = metadata.window_frames, metadata.features
        self._features = features
        self._postures = postures
        self._frames = FrameFeatures(slots)
        self._means = WindowBuffer(slots, HARMONICS.width, Windows.of(lengths, features.cells))
        self._votes = WindowBuffer(
            slots, len(postures), Windows.of(lengths, features.histogram_cells)
        )

    def restart(self, slot: int) -> None:
        """Forget a slot's past, for a new body or after a gap."""
        for part in (self._frames, self._means, self._votes):
            part.restart(slot)

    def push(self, slots: Ints, joints: Floats, floor_up: Floats | None = None) -> WindowFeatures:
        """Take one frame `(n, 20, 3)` of the bodies in `slots`, and give `(n, lengths, ...)`."""
        harmonics, terms = self._frames.push(slots, joints, floor_up)
        self._means.push(slots, harmonics)
        self._votes.push(slots, self._postures.votes(terms))
        means = self._features.with_spread(self._means.means(slots))
        return WindowFeatures(means, self._votes.means(slots))
