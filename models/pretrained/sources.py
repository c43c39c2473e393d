"""The public data sets as training takes, under whatever labels a model gives their actions."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import numpy as np
from scipy.ndimage import find_objects
from scipy.ndimage import label as number_runs

from kinesic.models.features.skeleton import hip_centre, norms
from kinesic.models.training.takes import IGNORED, hop_times, trimmed, with_spans
from kinesic.sensors.datasets import (
    florence,
    g3d,
    intellirehab,
    machete,
    msr_action3d,
    utd_mhad,
    utkinect,
)
from kinesic.sensors.frames import Label
from kinesic.sensors.motion import Motion

_UNLICENSED = "published for research, with no licence stated"


@dataclass(frozen=True)
class Source:
    load: Callable[[Path], list[Motion]]
    credit: str
    continuous: bool = False


SOURCES = {
    "utkinect": Source(
        utkinect.load, f"UTKinect-Action3D (Xia, Chen, Aggarwal, 2012): {_UNLICENSED}", True
    ),
    "g3d": Source(g3d.load, f"G3D (Bloom, Makris, Argyriou, 2012): {_UNLICENSED}", True),
    "msr-action3d": Source(
        msr_action3d.load, f"MSR Action3D (Li, Zhang, Liu, 2010): {_UNLICENSED}"
    ),
    "utd-mhad": Source(utd_mhad.load, f"UTD-MHAD (Chen, Jafari, Kehtarnavaz, 2015): {_UNLICENSED}"),
    "florence3d": Source(
        florence.load,
        "Florence 3D Actions (Seidenari, Varano, Berretti, Del Bimbo, Pala, 2013), as prepared by "
        f"Devanne and by Vemulapalli, Arrate and Chellappa (2014): {_UNLICENSED}",
    ),
    "machete": Source(
        machete.load,
        "Machete (Taranta, Pittman, Maghoumi, Maslych, Moolenaar, LaViola, 2021): MIT licence",
    ),
    "intellirehab": Source(
        intellirehab.load,
        "IntelliRehabDS (Miron, Sadawi, Ismail, Hussain, Grosan, 2021): reported as CC BY 4.0",
    ),
}


@cache
def as_published(data: Path, source: str) -> list[Motion]:
    """With the authors' own labels. Subjects are named after the source, to keep them apart."""
    motions = SOURCES[source].load(data / source)
    return [replace(motion, subject=f"{source}/{motion.subject}") for motion in motions]


@cache
def as_takes(data: Path, source: str) -> list[Motion]:
    """With each label fitted to its movement: idle ends trimmed, and peaks widened."""
    motions = as_published(data, source)
    if SOURCES[source].continuous:
        return [with_spans(motion, g3d.REPETITIVE) for motion in motions]
    return [trimmed(clip) for clip in motions]


def relabelled(take: Motion, names: Mapping[str, str]) -> Motion:
    """Actions that `names` does not mention become background."""
    labels = tuple(replace(x, name=names[x.name]) for x in take.labels if x.name in names)
    return replace(take, labels=labels)


def ignoring_unlabelled_walks(take: Motion) -> Motion:
    """People walk between the actions of a recording, and nobody labelled that."""
    times_s = hop_times(take)
    travel = hip_centre(take.at(times_s + 0.5) - take.at(times_s - 0.5))[:, [0, 2]]
    walking = norms(travel)[:, 0] > 0.3
    for label in take.labels:
        walking &= (times_s < label.start_s) | (times_s > label.end_s)
    runs = (times_s[run] for run in find_objects(number_runs(walking)[0]))
    walks = tuple(Label(IGNORED, run[0], run[-1]) for run in runs if np.ptp(run) > 0.3)
    return replace(take, labels=take.labels + walks)
