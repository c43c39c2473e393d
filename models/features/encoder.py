"""The encoder: a learned network that summarises a person's last seconds at each hop."""

from dataclasses import dataclass
from functools import cached_property
from typing import Annotated

import numpy as np
from msgspec import Meta

from kinesic.models.features.affine import Affine
from kinesic.models.tracking.slots import Ring, Slots, Step
from kinesic.sensors.arrays import Floats, sigmoid


@dataclass(frozen=True, eq=False)
class Encoder:
    """The weights of the encoder, a causal convolutional network.

    It is an affine map, residual convolutions of three taps, and an affine map with a sigmoid. Its
    input is a hop's harmonics and then its key-posture votes. `taps` is `(layers, 3, channels,
    channels)`, for the present hop and for those one and two dilations ago.
    """

    entry: Affine
    taps: Floats
    biases: Floats
    dilations: Annotated[tuple[Annotated[int, Meta(ge=1, le=64)], ...], Meta(max_length=16)]
    exit: Affine

    @cached_property
    def transposed_taps(self) -> Floats:
        """Each layer's taps as one matrix. BLAS multiplies a few rows twice as quickly this way."""
        layers, channels = self.biases.shape
        return self.taps.reshape(layers, -1, channels).swapaxes(1, 2).copy()


class RunningEncoder:
    """Runs an encoder for tracked people. It keeps a ring of each layer's latest inputs."""

    def __init__(self, encoder: Encoder, slots: Slots) -> None:
        (layers, channels), reach = encoder.biases.shape, 2 * max(encoder.dilations)
        self._entry, self._exit, self._biases = encoder.entry, encoder.exit, encoder.biases
        self._taps = encoder.transposed_taps
        self._lags = np.outer(encoder.dilations, range(3)).reshape(layers, 1, 1, 3)
        self._rings = [Ring(slots, reach, channels, np.float32) for _ in range(layers)]

    def step(self, step: Step, features: Floats) -> tuple[Floats, Floats]:
        """The last layer's state at each hop, and the outputs."""
        state = self._entry(features.reshape(step.hops.size, -1))
        # Before a person's first hop, they are taken to have held that pose.
        hops = np.maximum(step.hops[..., None] - self._lags, 0)
        places = self._rings[0].places(step.slots[:, None, None], hops).reshape(-1, len(state), 3)
        for layer, ring in enumerate(self._rings):
            ring.write(places[0, :, 0], state)
            drive = (self._taps[layer] @ ring.read(places[layer]).reshape(len(state), -1).T).T
            state += np.maximum(drive + self._biases[layer], 0)
        state = state.reshape(*step.hops.shape, -1)
        return state, sigmoid(self._exit(state))
