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
from kinesic.models.heads.phases import PHASES, PhaseNetwork
from kinesic.models.pretrained.recipes.crops import (
    ANSWER_HOPS_FROM_PEAK,
    HOPS,
    PROMPT_HOPS_FROM_PEAK,
)
from kinesic.models.pretrained.recipes.definitions import LABELS, STROKES
from kinesic.models.pretrained.recipes.network import EncoderSettings, Network, as_affine
from kinesic.models.pretrained.recipes.pool import Batch, Pool
from kinesic.sensors.arrays import Ints

_PHASE_HIDDEN_NODES = 48
# The class head's inputs are bounded, so it needs larger weights than it starts with.
_CLASS_LOGIT_GAIN = 3.0
# Any one label is wrong in most crops. These keep the network from answering "none" to be safe.
_MISS_WEIGHT = 4.5
_FALSE_LOGIT_ALLOWANCES = torch.tensor([0.5 if label in STROKES else 1.2 for label in LABELS])
_COST_OF_LATE_ANSWER_PER_MISS = 0.35
# A false event in daily life is felt far more often than one for a gesture that looks alike.
_FALSE_EVENT_WEIGHTS = {"ordinary": 4.0, "unknown": 0.6}
# bfloat16 is three times as quick on a processor that has it, and very slow on any other.
_HAS_BFLOAT16 = bool(torch.cpu.get_capabilities().get("avx512_bf16"))
# Muon's Newton-Schulz coefficients (Jordan and others, 2024).
_NEWTON_SCHULZ, _MOMENTUM = (3.4445, -4.775, 2.0315), 0.95


def fit_encoder(
    pool: Pool, crops: Ints, settings: EncoderSettings, seed: int
) -> tuple[Encoder, PhaseNetwork]:
    """Learn an encoder from the pool's crops with these numbers."""
    torch.manual_seed(seed)
    torch.set_num_threads(1)  # The products are small, and models are built side by side.
    rng, sample = np.random.default_rng(seed), pool.inputs[crops[:2000]].astype(float)
    mean, scale = sample.mean(axis=(0, 1)), 1 / (sample.std(axis=(0, 1)) + 0.05)
    mean, scale = mean.astype(np.float32), scale.astype(np.float32)
    network, count = Network(len(mean), settings), len(LABELS)
    class_head = nn.Linear(settings.outputs - count, len(pool.bank.class_names))
    phase_head = nn.Sequential(
        nn.Linear(settings.channels, _PHASE_HIDDEN_NODES),
        nn.ReLU(),
        nn.Linear(_PHASE_HIDDEN_NODES, len(STROKES) * PHASES + 1),
    )
    parameters = [*nn.ModuleList([network, class_head, phase_head]).parameters()]
    trunk = nn.ModuleList([network.entry, *network.layers])
    matrices = [p for p in trunk.parameters() if p.ndim == 2]
    muon = _Muon(matrices, settings.weight_decay)
    rest = [p for p in parameters if all(p is not matrix for matrix in matrices)]
    adam = torch.optim.AdamW(rest, weight_decay=0.01, fused=True)
    for step in range(settings.steps):
        batch = pool.batch(rng.choice(crops, settings.crops))
        inputs = torch.from_numpy(batch.inputs).float().sub_(torch.from_numpy(mean))
        with torch.autocast("cpu", enabled=_HAS_BFLOAT16):
            state, logits = network(inputs.mul_(torch.from_numpy(scale)))
            class_logits = _CLASS_LOGIT_GAIN * class_head(logits[:, ::4, count:].tanh())
            loss = _label_loss(logits[..., :count].float(), batch).mean()
            loss += settings.class_weight * _class_loss(class_logits, batch.targets.classes[:, ::4])
            phase_logits = phase_head(state[:, ::2])
            loss += settings.phase_weight * _class_loss(phase_logits, batch.targets.phases[:, ::2])
        torch.autograd.backward(loss)
        nn.utils.clip_grad_norm_(parameters, 2.0)
        # The rate rises for the first thirtieth, and then falls to nothing.
        rate = settings.learning_rate * min(30 * (step + 1), settings.steps - step) / settings.steps
        adam.param_groups[0]["lr"] = rate
        adam.step()
        adam.zero_grad()
        with torch.autocast("cpu", enabled=_HAS_BFLOAT16):
            muon.step(rate)
    counted = tuple(label for label in LABELS if label in STROKES)
    phases = PhaseNetwork(counted, ("state",), as_affine(phase_head[0]), as_affine(phase_head[2]))
    return network.exported(mean, scale), phases


class _Muon:
    """The Muon optimiser. PyTorch's always works in bfloat16."""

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
            scaled = 0.2 * max(matrix.shape) ** 0.5 * update
            matrix.sub_(scaled + self._weight_decay * matrix, alpha=rate)
            matrix.grad = None


def _label_loss(logits: Tensor, batch: Batch) -> Tensor:
    """Each crop's loss. One high score is enough for an event, so hops are pooled by a soft max."""
    peaks, due, wrong = map(torch.from_numpy, batch.targets[:3])
    worst = logits.masked_fill(~wrong, -1e4).logsumexp(dim=1)
    false = functional.softplus(worst - _FALSE_LOGIT_ALLOWANCES)
    weights = torch.tensor([_FALSE_EVENT_WEIGHTS.get(kind, 1.0) for kind in batch.kinds])

    misses = ((functional.softplus(-logits) * due).sum(dim=1) / (due.sum(dim=1) + 2)).sum(dim=1)
    allowed = logits.masked_fill(wrong, -1e4)
    crop, hop, label = peaks.nonzero().T[..., None]
    for hops, weight in (
        (PROMPT_HOPS_FROM_PEAK, _COST_OF_LATE_ANSWER_PER_MISS),
        (ANSWER_HOPS_FROM_PEAK, 1 - _COST_OF_LATE_ANSWER_PER_MISS),
    ):
        best = allowed[crop, (hop + torch.from_numpy(hops)).clip(max=HOPS - 1), label]
        misses = misses.index_add(0, crop[:, 0], weight * functional.softplus(-best.logsumexp(1)))
    return weights * false.sum(dim=1) + _MISS_WEIGHT * misses


def _class_loss(logits: Tensor, classes: Ints) -> Tensor:
    """The mean cross-entropy, to which hops of the class −1 add nothing."""
    rows, targets = logits.flatten(0, 1), torch.from_numpy(classes.ravel())
    total = functional.cross_entropy(rows, targets, ignore_index=-1, reduction="sum")
    return total / classes.size
