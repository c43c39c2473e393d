"""A learned causal encoder: from each frame's features to what the last seconds looked like."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from kinesic.models.classifiers.serving import Affine
from kinesic.sensors.arrays import Floats, Ints


@dataclass(frozen=True, eq=False)
class Encoder:
    """An affine map, residual causal convolutions of three taps, and an affine map into 0 to 1.

    Its input is a frame's harmonics and then its key-posture votes. `taps` is
    `(layers, 3, channels, channels)`, for the present frame and for those one and two dilations
    ago. Before a body's first frame, it is taken to have held that frame.
    """

    entry: Affine
    taps: Floats
    biases: Floats
    dilations: tuple[int, ...]
    exit: Affine

    @property
    def width(self) -> int:
        return len(self.exit.offsets)

    @property
    def channels(self) -> int:
        return len(self.entry.offsets)

    def outputs(self, states: Floats) -> Floats:
        # A sigmoid which, unlike one by `exp`, cannot overflow.
        return np.ascontiguousarray(np.tanh(self.exit(states) / 2) / 2 + 0.5)

    def states(self, harmonics: Floats, votes: Floats) -> Floats:
        """The last layer, for a whole sequence at once: `(frames, channels)`."""
        state = self.entry(np.hstack([harmonics, votes], dtype=np.float32))
        frames = np.arange(len(state))
        for taps, bias, dilation in zip(self.taps, self.biases, self.dilations, strict=True):
            past = (state[np.maximum(frames - tap * dilation, 0)] @ taps[tap] for tap in range(3))
            state = state + np.maximum(sum(past, bias), 0)
        return state

    @cached_property
    def past_taps(self) -> Floats:
        """`(layers, 2 * channels, channels)`."""
        return self.taps[:, 1:].reshape(len(self.taps), -1, self.taps.shape[-1]).copy()


class LiveEncoder:
    """The states of `slots` live bodies, a frame at a time, from a ring of each layer's input."""

    def __init__(self, slots: int, encoder: Encoder) -> None:
        self._encoder = encoder
        layers, channels = encoder.biases.shape
        self._capacity = 2 * max(encoder.dilations) + 1
        self._rings = np.zeros((slots, self._capacity, layers, channels), np.float32)
        self._heads = np.full(slots, -1)
        # For each place of the head, the rows of one ring that hold each layer's two past taps.
        ago = np.arange(self._capacity)[:, None, None] - np.outer(encoder.dilations, (1, 2))
        self._past_rows = ago % self._capacity * layers + np.arange(layers)[:, None]
        self._ring_rows = self._capacity * layers * np.arange(slots)[:, None, None]

    def restart(self, slot: int) -> None:
        self._heads[slot] = -1

    def push(self, slots: Ints, harmonics: Floats, votes: Floats) -> Floats:
        encoder, heads = self._encoder, self._heads[slots]
        state = encoder.entry(np.concatenate([harmonics, votes], axis=1, dtype=np.float32))
        for index in np.flatnonzero(heads < 0):
            self._fill(slots[index], state[index])
        heads = self._heads[slots] = (heads + 1) % self._capacity

        # The past does not depend on the present, so all layers' share of it is one product.
        rows = (self._past_rows[heads] + self._ring_rows[slots]).swapaxes(0, 1)
        past = self._rings.reshape(-1, state.shape[1]).take(rows, axis=0)
        drives = past.reshape(len(past), len(slots), -1) @ encoder.past_taps
        drives += encoder.biases[:, None]
        inputs = []
        for drive, present in zip(drives, encoder.taps[:, 0], strict=True):
            inputs.append(state)
            drive += state @ present
            state = state + np.maximum(drive, 0, out=drive)
        self._rings[slots, heads] = np.array(inputs).swapaxes(0, 1)
        return state

    def _fill(self, slot: int, state: Floats) -> None:
        encoder = self._encoder
        for layer, (taps, bias) in enumerate(zip(encoder.taps, encoder.biases, strict=True)):
            self._rings[slot, :, layer] = state
            state = state + np.maximum((state @ taps).sum(axis=0) + bias, 0)
