"""The online engine: each new pose updates every window of every body, in one batch."""

from kinesic.models.classifiers.encoder import LiveEncoder
from kinesic.models.features.frames import FrameFeatures
from kinesic.models.features.windows import WindowBuffer, Windows
from kinesic.models.model import Model, WindowFeatures, row_width, window_rows
from kinesic.sensors.arrays import Floats, Ints


class LiveWindows:
    """The windows of each part of a model, for up to `slots` live bodies."""

    def __init__(self, slots: int, model: Model) -> None:
        self._latest: list[tuple[Floats, Floats | None]] = []
        self._frames = FrameFeatures(slots)
        self._parts = [_PartWindows(slots, part) for part in model.parts]
        encoders = {part.encoder for part in model.parts if part.encoder}
        self._encoders = {encoder: LiveEncoder(slots, encoder) for encoder in encoders}

    def restart(self, slot: int) -> None:
        """Forget a slot's past, for a new body or after a gap."""
        self._frames.restart(slot)
        for encoder in self._encoders.values():
            encoder.restart(slot)
        for part in self._parts:
            part.restart(slot)

    def push(
        self, slots: Ints, joints: Floats, floor_up: Floats | None = None
    ) -> list[WindowFeatures]:
        """Take one frame `(n, 20, 3)` of the bodies in `slots`, and give `(n, lengths, ...)`."""
        harmonics, terms = self._frames.push(slots, joints, floor_up)
        features, states, self._latest = [], {}, []
        for part in self._parts:
            votes, encoder = part.model.postures.votes(terms), part.model.encoder
            if encoder and encoder not in states:
                states[encoder] = self._encoders[encoder].push(slots, harmonics, votes)
            state = states[encoder] if encoder else None
            rows = window_rows(part.model.metadata, encoder, harmonics, state)
            features.append(part.push(slots, rows, votes))
            self._latest.append((harmonics, state))
        return features

    def phases(self) -> list[Floats | None]:
        """For each part, the chances `(n, labels, PHASES)` of the bodies that were last pushed."""
        pairs = zip(self._parts, self._latest, strict=True)
        return [part.model.phases(*own) if part.model.phases else None for part, own in pairs]


class _PartWindows:
    def __init__(self, slots: int, model: Model) -> None:
        self.model, metadata = model, model.metadata
        lengths, self._features = metadata.window_frames, metadata.features
        width = row_width(metadata, model.encoder)
        self._means = WindowBuffer(slots, width, Windows.of(lengths, self._features.cells))
        histograms = Windows.of(lengths, self._features.histogram_cells)
        self._votes = WindowBuffer(slots, len(model.postures), histograms)

    def restart(self, slot: int) -> None:
        self._means.restart(slot)
        self._votes.restart(slot)

    def push(self, slots: Ints, rows: Floats, votes: Floats) -> WindowFeatures:
        self._means.push(slots, rows)
        self._votes.push(slots, votes)
        means = self._features.with_spread(self._means.means(slots))
        return WindowFeatures(means, self._votes.means(slots))
