"""The front end: from a person's joints to the signals that a model's heads read."""

import hashlib
from dataclasses import asdict, dataclass, field
from functools import cached_property
from typing import Any, Literal

import msgspec
import numpy as np

from kinesic.models.features.encoder import Encoder, RunningEncoder
from kinesic.models.features.harmonics import HarmonicFeatures, quadratic_terms
from kinesic.models.features.srpsfa import KeyPostures
from kinesic.models.tracking import pose
from kinesic.models.tracking.skeleton import LENGTHS_M
from kinesic.models.tracking.slots import Slots, State, Step
from kinesic.sensors.arrays import Floats
from kinesic.sensors.motion import Motion

HARMONICS = HarmonicFeatures()
_CENTRE_SMOOTHING_HOPS = 45
# How this code computes features. A model records it, since its weights mean nothing otherwise.
FEATURE_SETTINGS: dict[str, Any] = msgspec.json.decode(
    msgspec.json.encode(
        {
            "rate_hz": pose.RATE_HZ,
            "bone_lengths_m": LENGTHS_M.tolist(),
            "heading_memory_s": pose.HEADING_SMOOTHING_S,
            "vertical_memory_s": pose.VERTICAL_SMOOTHING_S,
            "travel_weight": pose.TRAVEL_WEIGHT,
            "centre_memory_frames": _CENTRE_SMOOTHING_HOPS,
            **asdict(HARMONICS),
        }
    )
)

# The MSH harmonics, srpSFA's votes for key postures, and the encoder's state and outputs.
Signal = Literal["harmonics", "votes", "state", "outputs"]
Signals = dict[Signal, Floats]


@dataclass(frozen=True, eq=False)
class FrontEnd:
    """The learned part of the features. Two with the same weights are equal, and are run once."""

    postures: KeyPostures
    encoder: Encoder | None
    settings: dict[str, Any] = field(default_factory=FEATURE_SETTINGS.copy)

    @property
    def widths(self) -> dict[Signal, int]:
        """How many numbers each signal has at a hop."""
        widths: dict[Signal, int] = {"harmonics": HARMONICS.width, "votes": len(self.postures)}
        if self.encoder:
            widths["state"], widths["outputs"] = self.encoder.exit.weights.shape
        return widths

    def signals(self, motion: Motion) -> Signals:
        """The signals `(hops, ...)` of a whole motion that has one frame for each hop."""
        slots = Slots(len(motion.joints))
        running = RunningFrontEnd(self, slots)
        verticals = np.full((1, slots.most_hops, 3), (motion.floor or [np.nan] * 3)[:3])
        signals = running.step(slots.step([0], slots.most_hops), motion.joints[None], verticals)
        return {name: rows[0] for name, rows in signals.items()}

    def __hash__(self) -> int:
        return hash(self._digest)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, FrontEnd) and self._digest == other._digest

    @cached_property
    def _digest(self) -> bytes:
        return hashlib.sha256(msgspec.msgpack.encode(self, enc_hook=np.ndarray.tobytes)).digest()


class RunningFeatures:
    """Computes the features that need no learning, for tracked people."""

    def __init__(self, slots: Slots) -> None:
        self._pose = pose.RunningPose(slots)
        self._centres = State(slots, (20, 3), initial=0)

    def step(self, step: Step, joints: Floats, verticals: Floats) -> tuple[Floats, Floats]:
        """The harmonics, and srpSFA's expansion `(..., 20, 9)` of each joint."""
        poses = self._pose.step(step, joints, verticals)
        # The paper centres each clip. On a stream, each joint's running mean takes that place.
        share = 1 / _CENTRE_SMOOTHING_HOPS
        for person in step.newcomers:
            self._centres.rows[step.slots[person]] = poses.joints[person, 0]
        centres = self._centres.smooth(step, poses.joints, share)
        offsets = (poses.joints - centres) / (1 - share)  # From the centre before this hop.
        return HARMONICS(poses).astype(np.float32), quadratic_terms(offsets)


class RunningFrontEnd:
    """Runs a front end for tracked people."""

    def __init__(self, front_end: FrontEnd, slots: Slots) -> None:
        self._postures = front_end.postures
        self._features = RunningFeatures(slots)
        self._encoder = front_end.encoder and RunningEncoder(front_end.encoder, slots)

    def step(self, step: Step, joints: Floats, verticals: Floats) -> Signals:
        harmonics, terms = self._features.step(step, joints, verticals)
        votes = self._postures.votes(terms).astype(np.float32)
        signals: Signals = {"harmonics": harmonics, "votes": votes}
        if self._encoder:
            features = np.concatenate([harmonics, votes], axis=-1)
            signals["state"], signals["outputs"] = self._encoder.step(step, features)
        return signals
