"""The frame features of augmented streams, which are too many to keep in any larger form."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np

from kinesic.models.features.frames import frame_features
from kinesic.models.features.postures import KeyPostures
from kinesic.models.features.srpsfa import fit_key_postures, fit_projection
from kinesic.models.takes.spans import hop_times
from kinesic.models.tracking.skeleton import REST, measure, unit
from kinesic.sensors.arrays import Floats
from kinesic.sensors.frames import Label
from kinesic.sensors.motion import Motion

_STREAMS_A_BATCH = 300


@dataclass(frozen=True, eq=False)
class Stream:
    """One row a hop."""

    subject: str
    labels: Sequence[Label]
    times_s: Floats
    harmonics: Floats
    votes: Floats


def with_features(
    motions: Iterable[Motion], postures: KeyPostures | int, seed: int
) -> tuple[list[Stream], KeyPostures]:
    """Given a number of key postures, these are learned from the first motions."""
    rng, remaining, streams = np.random.default_rng(seed), iter(motions), []
    while batch := list(islice(remaining, _STREAMS_A_BATCH)):
        joints = [motion.at(hop_times(motion)) for motion in batch]
        floors = [np.tile(floor_for(own, rng), (len(own), 1)) for own in joints]
        harmonics, terms = frame_features(joints, floors)
        if isinstance(postures, int):
            some = [own[:100] for own in terms[:: len(terms) // 100 + 1]]
            projection = fit_projection(some)
            postures = fit_key_postures(np.concatenate(some), projection, postures, softness=1.0)
        for motion, own, own_terms in zip(batch, harmonics, terms, strict=True):
            votes = postures.votes(own_terms).astype(np.float32)
            streams.append(Stream(motion.subject, motion.labels, hop_times(motion), own, votes))
    assert isinstance(postures, KeyPostures)
    return streams, postures


def floor_for(joints: Floats, rng: np.random.Generator) -> Floats:
    """Half the streams get a floor, a little off the spine as a real one is. The rest get none."""
    if rng.random() < 0.5:
        return np.full(3, np.nan)
    torso = np.nan_to_num(measure(joints[::5])[0][:, 0]).sum(axis=0)
    return unit(unit(torso + 1e-6 * REST[0]) + rng.normal(0, 0.1, 3))
