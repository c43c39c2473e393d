"""Learn an encoder by gradient descent. Only this needs PyTorch, from the extra `rebuild`.

Its first outputs learn to find the model's labels. From the rest, a head that is then thrown away
names each data set's own class, so that unknown gestures are told apart and not lumped together.
"""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from kinesic.models.features.affine import Affine
from kinesic.models.features.encoder import Encoder
from kinesic.models.features.front_end import Signals
from kinesic.models.heads.head import Gesture
from kinesic.models.pretrained.recipes.head_fitter import EncoderSettings
from kinesic.models.takes.spans import Doubt, SourceClass, true_actions
from kinesic.models.training.training_set import TrainingSet
from kinesic.sensors.arrays import Floats, Ints
from kinesic.sensors.frames import IGNORED
from kinesic.sensors.motion import Motion

# Around the end of a counted action: when it must be announced, and when it may be.
_DUE_S, _ALLOWED_S = (-0.1, 0.14), (-0.33, 0.37)
# A sustained one takes this long to show, and as long to be seen to have stopped.
_SETTLING_S = 0.45
_CROPS, _CROP_HOPS = 32, 160
# The first hops of a crop lack their past, so they are not scored.
_WARM_UP_HOPS = 32
# A counted action is due for only a few hops, so those count for more.
_COUNTED_WEIGHT = 4.0
# The class head's inputs are bounded, so it needs larger weights than it starts with.
_CLASS_GAIN = 3.0


class Network(nn.Module):
    """What `Encoder` serves, with dropout and without its last sigmoid."""

    def __init__(self, inputs: int, settings: EncoderSettings) -> None:
        super().__init__()
        channels, self._settings = settings.channels, settings
        self.entry = nn.Linear(inputs, channels)
        self.layers = nn.ModuleList(nn.Linear(3 * channels, channels) for _ in settings.dilations)
        self.exit = nn.Linear(channels, settings.width)

    def forward(self, rows: Tensor) -> Tensor:
        state = self.entry(self._dropped(rows))
        for layer, dilation in zip(self.layers, self._settings.dilations, strict=True):
            held = torch.cat([state[:, :1].expand(-1, 2 * dilation, -1), state], dim=1)
            taps = torch.cat([state, held[:, dilation:-dilation], held[:, : -2 * dilation]], dim=2)
            state = state + self._dropped(torch.relu(layer(taps)))
        logits: Tensor = self.exit(state)
        return logits

    def exported(self, mean: Floats, scale: Floats) -> Encoder:
        """For inputs that are not yet standardised by `(rows - mean) * scale`."""
        arrays = {name: value.numpy().T.copy() for name, value in self.state_dict().items()}
        layers, channels = range(len(self.layers)), self._settings.channels
        weights = scale[:, None] * arrays["entry.weight"]
        return Encoder(
            Affine(weights, arrays["entry.bias"] - mean @ weights),
            np.array([arrays[f"layers.{n}.weight"].reshape(3, channels, channels) for n in layers]),
            np.array([arrays[f"layers.{n}.bias"] for n in layers]),
            self._settings.dilations,
            Affine(arrays["exit.weight"], arrays["exit.bias"]),
        )

    def _dropped(self, values: Tensor) -> Tensor:
        """Whole channels of a crop, since a frame's neighbours would make up for a single one."""
        keep = 1 - self._settings.dropout
        if not self.training:
            return values
        return values * values.new_empty(len(values), 1, values.shape[2]).bernoulli_(keep) / keep


def fit_encoder(data: TrainingSet, settings: EncoderSettings, seed: int) -> Encoder:
    torch.manual_seed(seed)
    torch.set_num_threads(1)  # The products are small, and models are built side by side.
    rows, mean, scale = _standardised(data.signals, settings.hears_votes)
    gestures = data.plan.gestures
    labels = torch.from_numpy(np.concatenate([_label_targets(s, gestures) for s in data.streams]))
    classes = torch.from_numpy(_class_targets(data.streams))
    weights = torch.tensor([_COUNTED_WEIGHT if g.kind == "counted" else 1.0 for g in gestures])

    network = Network(rows.shape[1], settings)
    count = len(gestures)
    nn.init.constant_(network.exit.bias[:count], -4)
    class_head = nn.Linear(settings.width - count, int(classes.max()) + 2)
    parameters = [*network.parameters(), *class_head.parameters()]
    optimisers = _optimisers(parameters, [network.entry, *network.layers], settings)
    # Several times quicker where the processor has it, and far slower where it has not.
    half_precision = torch.ops.mkldnn._is_mkldnn_bf16_supported()
    for step in range(settings.steps):
        hops = torch.randint(len(rows) - _CROP_HOPS, (_CROPS, 1)) + torch.arange(_CROP_HOPS)
        scored = hops[:, _WARM_UP_HOPS:]
        crops = rows[hops] if half_precision else rows[hops].float()
        with torch.autocast("cpu", enabled=half_precision):
            encoded = network(crops)[:, _WARM_UP_HOPS:]
        loss = _label_loss(encoded[..., :count].float(), labels[scored], weights)
        named = classes[scored[:, ::4]]
        logits = _CLASS_GAIN * class_head(encoded[:, ::4, count:][named >= 0].float().tanh())
        mistakes = functional.cross_entropy(logits, named[named >= 0], reduction="sum")
        torch.autograd.backward(loss + settings.class_weight * mistakes / named.numel())
        nn.utils.clip_grad_norm_(parameters, 1.0)
        # The rate rises for the first twentieth, and then falls to nothing.
        rate = settings.learning_rate * min(20 * (step + 1), settings.steps - step) / settings.steps
        for optimiser in optimisers:
            optimiser.param_groups[0]["lr"] = rate
            optimiser.step()
            optimiser.zero_grad()
    return network.exported(mean, scale)


def _optimisers(
    parameters: Sequence[Tensor], hidden: Sequence[nn.Module], settings: EncoderSettings
) -> list[torch.optim.Optimizer]:
    """Muon for the hidden layers' matrices, which it learns sooner, and AdamW for the rest."""
    matrices = [p for layer in hidden for p in layer.parameters() if p.ndim == 2]
    rest = [p for p in parameters if all(p is not matrix for matrix in matrices)]
    decay = settings.weight_decay
    return [
        torch.optim.Muon(matrices, weight_decay=decay, adjust_lr_fn="match_rms_adamw"),
        torch.optim.AdamW(rest, weight_decay=decay, fused=True),
    ]


def _standardised(signals: Sequence[Signals], hears_votes: bool) -> tuple[Tensor, Floats, Floats]:
    sample = np.concatenate([np.hstack([s["harmonics"][::10], s["votes"][::10]]) for s in signals])
    sample = sample.astype(np.float32)
    mean, scale = sample.mean(axis=0), 1 / (sample.std(axis=0) + 0.05)
    if not hears_votes:
        scale[signals[0]["harmonics"].shape[1] :] = 0
    parts = ((np.hstack([s["harmonics"], s["votes"]]) - mean) * scale for s in signals)
    return torch.cat([torch.from_numpy(part).bfloat16() for part in parts]), mean, scale


def _label_loss(logits: Tensor, targets: Tensor, weights: Tensor) -> Tensor:
    known = ~targets.isnan()
    losses = functional.binary_cross_entropy_with_logits(
        logits, targets.nan_to_num(), pos_weight=weights, reduction="none"
    )
    return (losses * known).sum(dim=2).mean()


def _class_targets(streams: Sequence[Motion]) -> Ints:
    """For each hop, the number of its data set's own class, or −1."""
    names = sorted({x.name for s in streams for x in s.labels if isinstance(x, SourceClass)})
    numbers = {name: number for number, name in enumerate(names)}
    classes = [np.full(len(stream.times_s), -1) for stream in streams]
    for stream, targets in zip(streams, classes, strict=True):
        for x in (label for label in stream.labels if isinstance(label, SourceClass)):
            # By its second half, a clip has shtargets what it is.
            seen = (stream.times_s > (x.start_s + x.end_s) / 2) & (stream.times_s <= x.end_s)
            targets[seen] = numbers[x.name]
    return np.concatenate(classes)


def _label_targets(stream: Motion, gestures: Sequence[Gesture]) -> Floats:
    """`(hops, labels)`: 1 where a label is due, 0 where it is wrong, and NaN for either."""
    columns = {gesture.name: column for column, gesture in enumerate(gestures)}
    targets = np.zeros((len(stream.times_s), len(gestures)), np.float32)

    def between(start_s: float, end_s: float) -> slice:
        return slice(*np.searchsorted(stream.times_s, (start_s, end_s)))

    for x in stream.labels:
        if x.name == IGNORED or (isinstance(x, Doubt) and x.name in columns):
            targets[between(x.start_s, x.end_s + _SETTLING_S), columns.get(x.name, ...)] = np.nan
    due = []
    for action in true_actions(stream.labels):
        start_s, end_s, column = action.start_s, action.end_s, columns[action.name]
        if gestures[column].kind == "counted":
            allowed = between(end_s + _ALLOWED_S[0], end_s + _ALLOWED_S[1])
            due.append((between(end_s + _DUE_S[0], end_s + _DUE_S[1]), column))
        else:
            allowed = between(start_s, end_s + _SETTLING_S)
            due.append((between(start_s + _SETTLING_S, end_s), column))
        targets[allowed, column] = np.nan
    for hops, column in due:
        targets[hops, column] = 1
    return targets
