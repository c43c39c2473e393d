"""Learn an encoder by gradient descent. It needs PyTorch, from the extra `rebuild`.

Its first outputs learn to find the model's labels. From the rest, a head that is then thrown away
names each data set's own class, so that unknown gestures are told apart and not lumped together.
The network that gives `progress` is learned alongside, from the encoder's state.
"""

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from kinesic.models.features.encoder import Encoder
from kinesic.models.features.front_end import FrontEnd
from kinesic.models.heads.phases import PHASES, PhaseNetwork
from kinesic.models.pretrained.recipes.classes import LABELS, STROKES
from kinesic.models.pretrained.recipes.crops import DUE_HOPS, CropMaker, Crops
from kinesic.models.pretrained.recipes.network import EncoderSettings, Mirror, Network, as_affine
from kinesic.sensors.arrays import Floats, Ints

_PHASE_HIDDEN = 48
# The class head's inputs are bounded, so it needs larger weights than it starts with.
_CLASS_GAIN = 3.0
# Any one label is wrong in most crops. These keep the network from answering "none" to be safe.
_MISS_WEIGHT = 3.0
_LENIENCE = torch.tensor([0.5 if label in STROKES else 1.2 for label in LABELS])
# A wrong label beside a real stroke may also hide the right one, so it costs more, in log odds.
_CONFUSION = 1.0
# Muon's Newton-Schulz coefficients (Jordan and others, 2024).
_NEWTON_SCHULZ, _MOMENTUM = (3.4445, -4.775, 2.0315), 0.95


def fit_encoder(
    maker: CropMaker, front_end: FrontEnd, settings: EncoderSettings, seed: int
) -> tuple[Encoder, PhaseNetwork]:
    """Learn an encoder for a front end that has none yet."""
    torch.manual_seed(seed)
    torch.set_num_threads(1)  # The products are small, and models are built side by side.
    crops = maker.batch(200)
    samples = np.array([_inputs(front_end, crops), _inputs(front_end, crops.mirrored())])
    samples = samples.reshape(2, -1, samples.shape[-1]).astype(float)
    mean, scale = samples.mean(axis=(0, 1)), 1 / (samples.std(axis=(0, 1)) + 0.05)
    mean, scale = mean.astype(np.float32), scale.astype(np.float32)
    network, count = Network(len(mean), settings), len(LABELS)
    mirror = Mirror(network, *samples)
    mirror.tie(lambda weights: weights.data)
    class_head = nn.Linear(settings.outputs - count, maker.class_count)
    phase_head = nn.Sequential(
        nn.Linear(settings.channels, _PHASE_HIDDEN),
        nn.ReLU(),
        nn.Linear(_PHASE_HIDDEN, len(STROKES) * PHASES + 1),
    )
    parameters = [*nn.ModuleList([network, class_head, phase_head]).parameters()]
    matrices = [
        p for layer in (network.entry, *network.layers) for p in layer.parameters() if p.ndim == 2
    ]
    muon = _Muon(matrices, settings.weight_decay)
    rest = [p for p in parameters if all(p is not matrix for matrix in matrices)]
    adam = torch.optim.AdamW(rest, weight_decay=0.01, fused=True)
    for step in range(settings.steps):
        crops = maker.batch(settings.crops)
        state, logits = network(torch.from_numpy((_inputs(front_end, crops) - mean) * scale))
        loss = _label_loss(logits[..., :count], crops).mean()
        class_logits = _CLASS_GAIN * class_head(logits[:, ::4, count:].tanh())
        loss += settings.class_weight * _mistakes(class_logits, crops.classes[:, ::4])
        phase_logits = phase_head(state[:, ::2])
        loss += settings.phase_weight * _mistakes(phase_logits, crops.phases[:, ::2])
        torch.autograd.backward(loss)
        mirror.tie(lambda weights: weights.grad)
        nn.utils.clip_grad_norm_(parameters, 2.0)
        # The rate rises for the first thirtieth, and then falls to nothing.
        rate = settings.learning_rate * min(30 * (step + 1), settings.steps - step) / settings.steps
        adam.param_groups[0]["lr"] = rate
        adam.step()
        adam.zero_grad()
        muon.step(rate)
    counted = tuple(label for label in LABELS if label in STROKES)
    phases = PhaseNetwork(counted, ("state",), as_affine(phase_head[0]), as_affine(phase_head[2]))
    return network.exported(mean, scale), phases


class _Muon:
    """The Muon optimiser. PyTorch's works in bfloat16, which is ten times slower on most CPUs."""

    def __init__(self, matrices: list[nn.Parameter], weight_decay: float) -> None:
        self._velocities = {matrix: torch.zeros_like(matrix) for matrix in matrices}
        self._weight_decay = weight_decay

    @torch.no_grad()
    def step(self, rate: float) -> None:
        first, third, fifth = _NEWTON_SCHULZ
        for matrix, velocity in self._velocities.items():
            assert matrix.grad is not None
            update = matrix.grad.lerp(velocity.lerp_(matrix.grad, 1 - _MOMENTUM), _MOMENTUM)
            update /= update.norm() + 1e-7
            for _ in range(5):  # Each round brings the singular values nearer to 1.
                gram = update @ update.T
                terms = torch.addmm(gram, gram, gram, beta=third, alpha=fifth)
                update = torch.addmm(update, terms, update, beta=first)
            # Scaled to the size of AdamW's updates, so that one rate suits both.
            matrix.sub_(
                0.2 * max(matrix.shape) ** 0.5 * update + self._weight_decay * matrix, alpha=rate
            )
            matrix.grad = None


def _inputs(front_end: FrontEnd, crops: Crops) -> Floats:
    signals = crops.signals(front_end)
    return np.concatenate([signals["harmonics"], signals["votes"]], axis=-1)


def _label_loss(logits: Tensor, crops: Crops) -> Tensor:
    """Each crop's loss. One high score is enough for an event, so hops are pooled by a soft max."""
    wrong = logits.masked_fill(torch.from_numpy(~crops.wrong), -1e4)
    has_stroke = torch.from_numpy(crops.peaks.any(axis=(1, 2)))[:, None]
    lenience = torch.where(has_stroke, _LENIENCE - _CONFUSION, _LENIENCE)
    losses = functional.softplus(wrong.logsumexp(dim=1) - lenience).sum(dim=1)
    crop, hop, label = (index[:, None] for index in crops.peaks.nonzero())
    misses = functional.softplus(-logits[crop, hop + DUE_HOPS, label].logsumexp(dim=1))
    losses = losses.index_add(0, torch.from_numpy(crop[:, 0]), misses, alpha=_MISS_WEIGHT)
    due = torch.from_numpy(crops.due)
    lapses = (functional.softplus(-logits) * due).sum(dim=1) / (due.sum(dim=1) + 2)
    return losses + _MISS_WEIGHT * lapses.sum(dim=1)


def _mistakes(logits: Tensor, classes: Ints) -> Tensor:
    """The mean cross-entropy, to which hops of the class −1 add nothing."""
    targets = torch.from_numpy(classes.ravel())
    total = functional.cross_entropy(
        logits.flatten(0, 1), targets, ignore_index=-1, reduction="sum"
    )
    return total / classes.size
