"""A learned causal encoder: from each frame's features to what the last seconds looked like."""

from collections.abc import Sequence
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
        outputs: Floats = np.tanh(self.exit(states) / 2) / 2 + 0.5
        return outputs

    def states(self, harmonics: Floats, votes: Floats) -> Floats:
        """The last layer, for a whole sequence at once: `(frames, channels)`."""
        state = self.entry(np.hstack([harmonics, votes], dtype=np.float32))
        frames = np.arange(len(state))
        for taps, bias, dilation in zip(self.taps, self.biases, self.dilations, strict=True):
            past = (state[np.maximum(frames - tap * dilation, 0)] @ taps[tap] for tap in range(3))
            state = state + np.maximum(sum(past, bias), 0)
        return state

    def next_states(
        self, rings: Sequence["EncoderRing"], harmonics: Floats, votes: Floats
    ) -> Floats:
        """The last layer `(n, 1, channels)`, for one more frame `(n, 1, ...)` of live bodies."""
        state = self.entry(np.concatenate([harmonics, votes], axis=-1, dtype=np.float32))
        inputs = np.empty((len(self.taps), *state.shape), np.float32)
        for row, ring in enumerate(rings):
            if ring.is_empty:
                ring.fill(self._held_inputs(state[row, 0]))
        # The past does not depend on the present, so all layers' share of it is one call.
        past = np.array([ring.past() for ring in rings]).swapaxes(0, 1)
        drives = past.reshape(len(past), len(rings), 1, -1) @ self._past_taps
        drives += self.biases[:, None, None]
        for layer, present in enumerate(self._present_taps):
            inputs[layer], drive = state, drives[layer]
            drive += state @ present
            state += np.maximum(drive, 0, out=drive)
        for row, ring in enumerate(rings):
            ring.push(inputs[:, row, 0])
        return state

    @cached_property
    def past_rows(self) -> list[Ints]:
        """For each place in a ring, the rows `(layers, 2)` that hold each layer's two past taps."""
        capacity, layers = 2 * max(self.dilations) + 1, len(self.taps)
        ago = np.arange(capacity)[:, None, None] - np.outer(self.dilations, (1, 2))
        return list(ago % capacity * layers + np.arange(layers)[:, None])

    def _held_inputs(self, state: Floats) -> Floats:
        """Each layer's input, for a body that has always been as it is."""
        inputs = []
        for taps, bias in zip(self.taps, self.biases, strict=True):
            inputs.append(state)
            state = state + np.maximum((state @ taps).sum(axis=0) + bias, 0)
        return np.array(inputs)

    @cached_property
    def _present_taps(self) -> list[Floats]:
        return [taps[0].copy() for taps in self.taps]

    @cached_property
    def _past_taps(self) -> Floats:
        """`(layers, 1, 2 * channels, channels)`."""
        return self.taps[:, 1:].reshape(len(self.taps), 1, -1, self.taps.shape[-1]).copy()


class EncoderRing:
    """Each layer's latest inputs, for one live body."""

    def __init__(self, encoder: Encoder) -> None:
        self.is_empty = True
        self._rows, self._next = encoder.past_rows, 0
        self._inputs = np.empty((len(self._rows), *encoder.biases.shape), np.float32)
        self._flat = self._inputs.reshape(-1, encoder.channels)

    def fill(self, inputs: Floats) -> None:
        self._inputs[:], self.is_empty = inputs, False

    def past(self) -> Floats:
        """`(layers, 2, channels)`."""
        return self._flat.take(self._rows[self._next], axis=0)

    def push(self, inputs: Floats) -> None:
        self._inputs[self._next] = inputs
        self._next = (self._next + 1) % len(self._rows)
