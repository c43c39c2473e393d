"""The encoder as a PyTorch network, which is the form in which it is trained."""

from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn

from kinesic.models.features.affine import Affine
from kinesic.models.features.encoder import Encoder
from kinesic.models.pretrained.recipes.definitions import LABELS
from kinesic.sensors.arrays import Floats

# The labels' outputs are served at half their log odds, so that the sigmoid loses less of them.
LABEL_TEMPERATURE = 2.0


@dataclass(frozen=True)
class EncoderSettings:
    """The encoder's size, and the settings for training it."""

    channels: int = 112
    dilations: tuple[int, ...] = (1, 2, 4, 8, 6, 1)
    outputs: int = 48
    steps: int = 8000
    crops: int = 32
    learning_rate: float = 2e-3
    weight_decay: float = 0.1
    dropout: float = 0.08
    # The weights in the loss of predicting a clip's class in its data set, and a stroke's phase.
    class_weight: float = 0.6
    phase_weight: float = 0.5


class Network(nn.Module):
    """The trainable form of `Encoder`, with dropout and without the last sigmoid."""

    def __init__(self, inputs: int, settings: EncoderSettings) -> None:
        super().__init__()
        channels, self._settings = settings.channels, settings
        self.entry = nn.Linear(inputs, channels)
        self.layers = nn.ModuleList(nn.Linear(3 * channels, channels) for _ in settings.dilations)
        self.exit = nn.Linear(channels, settings.outputs)
        nn.init.constant_(self.exit.bias[: len(LABELS)], -6)

    def forward(self, rows: Tensor) -> tuple[Tensor, Tensor]:
        """The last layer's state, and the outputs' log odds."""
        state = self.entry(self._dropped(rows))
        for layer, dilation in zip(self.layers, self._settings.dilations, strict=True):
            held = torch.cat([state[:, :1].expand(-1, 2 * dilation, -1), state], dim=1)
            taps = torch.cat([state, held[:, dilation:-dilation], held[:, : -2 * dilation]], dim=2)
            state = state + self._dropped(torch.relu(layer(taps)))
        return state, self.exit(state)

    def exported(self, mean: Floats, scale: Floats) -> Encoder:
        """Convert to an `Encoder`, with the standardisation `(rows - mean) * scale` folded in."""
        entry, last = as_affine(self.entry), as_affine(self.exit)
        layers = [as_affine(layer) for layer in self.layers]
        weights, channels = scale[:, None] * entry.weights, self._settings.channels
        last.weights[:, : len(LABELS)] /= LABEL_TEMPERATURE
        last.offsets[: len(LABELS)] /= LABEL_TEMPERATURE
        return Encoder(
            Affine(weights, entry.offsets - mean @ weights),
            np.array([layer.weights.reshape(3, channels, channels) for layer in layers]),
            np.array([layer.offsets for layer in layers]),
            self._settings.dilations,
            last,
        )

    def _dropped(self, values: Tensor) -> Tensor:
        """Apply dropout to whole channels of a crop.

        Dropping a single frame would do little, since its neighbours would make up for it.
        """
        keep = 1 - self._settings.dropout
        if not self.training:
            return values
        return values * (values.new_empty(len(values), 1, values.shape[2]).bernoulli_(keep) / keep)


def as_affine(layer: nn.Module) -> Affine:
    return Affine(*(values.detach().numpy().T.copy() for values in layer.parameters()))
