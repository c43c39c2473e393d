"""Scores MSH, srpSFA, their variants and two peers on trimmed clips.

Usage: uv run --group peers benchmarks/papers.py DATA
"""

import sys
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

from peers import MiniRocket, NearestDtw
from report import publish, show

from kinesic.models.evaluation.accuracy import CLIP_SETS, Evaluator
from kinesic.models.features.harmonics import MODIFIED
from kinesic.models.papers.methods import METHODS, MSH, SIGMOID_ELM, SRPSFA
from kinesic.models.papers.msh import NINE_JOINTS
from kinesic.models.papers.srpsfa import WHOLE_BODY

DATA_SETS = {
    "msr-action3d": "MSR",
    "utkinect": "UTKinect",
    "florence3d": "Florence",
    "utd-mhad": "UTD-MHAD",
    "g3d": "G3D",
}
CLAIMS = {
    "MSH, the paper's claim": ["90.98", "93.0", "86.13", "", "92.89"],
    "srpSFA, the paper's claim": ["96.58", "", "", "", ""],
}


def named(*names):
    return {f"`{name}`": METHODS[name] for name in names}


def changed(method, resampling=None, **changes):
    resampling = replace(method.features.resampling, **resampling or {})
    return {replace(method, features=replace(method.features, resampling=resampling, **changes)): 1}


def without(*names):
    return changed(
        MSH, blocks=tuple(block for block in MSH.features.blocks if block[0] not in names)
    )


TUNED = named("msh", "fused", "srpsfa") | {
    "MiniRocket (aeon)": {MiniRocket(): 1},
    "1-NN DTW (dtaidistance)": {NearestDtw(): 1},
}
AS_PUBLISHED = named("msh-published", "standard-harmonics", "linear-svm", "jl", "pjd", "mpv") | {
    **named("srpsfa-published", "sfa"),
    "no projection": changed(*METHODS["srpsfa-published"], projection="none"),
}
MSH_DEPARTURES = {
    "with only the modified harmonic": changed(MSH, orders=MODIFIED),
    "with the nine joints, not limbs": changed(MSH, directions=NINE_JOINTS),
    "with axes from each frame": changed(MSH, {"axes": "each_frame"}),
    "with frames spaced by time, unfiltered": changed(MSH, {"by_distance": 0, "denoise": False}),
    "without velocities, turns and accelerations": without("turns", "accelerations", "velocities"),
    "without apex, travel and covariance": without("apex_pose", "travel", "covariance"),
    "with 780 sigmoid nodes": {replace(MSH, classifier=SIGMOID_ELM): 1},
    "without varied copies": {replace(MSH, copies=1): 1},
}
SRPSFA_DEPARTURES = {
    "with plain SFA": changed(SRPSFA, projection="sfa"),
    "with no projection": changed(SRPSFA, projection="none"),
    "with one mean and deviation a clip": changed(SRPSFA, channels=("normalised_clip",)),
    "with each joint's offsets alone": changed(SRPSFA, channels=("offsets",)),
    "with one dictionary of 100, for the whole body": changed(
        SRPSFA, parts=(WHOLE_BODY,), postures=100
    ),
    "with hard votes": changed(SRPSFA, softness=0),
}


def accuracies(evaluator, rows):
    """Each row's accuracy on the fixed split, and its mean and deviation over ten splits."""
    for row, methods in rows.items():
        fixed, ten = (evaluator.accuracy(methods, split) for split in ("fixed", "repeated"))
        yield row, f"{100 * fixed.mean:.1f} ({100 * ten.mean:.1f} ± {100 * ten.deviation:.1f})"


def changes(evaluator, name, rows):
    """Each row's accuracy on the fixed split, less that of the tuned method of this name."""
    tuned = evaluator.accuracy(METHODS[name]).mean
    for row, methods in rows.items():
        yield f"`{name}` {row}", f"{100 * (evaluator.accuracy(methods).mean - tuned):+z.1f}"


def columns(evaluator):
    """One data set's cells, as (table, row, cell)."""
    parts = [
        ("as-published", accuracies(evaluator, AS_PUBLISHED)),
        ("tuned", accuracies(evaluator, TUNED)),
        ("departures", changes(evaluator, "msh", MSH_DEPARTURES)),
        ("departures", changes(evaluator, "srpsfa", SRPSFA_DEPARTURES)),
    ]
    return ((table, row, cell) for table, cells in parts for row, cell in cells)


def main(data):
    tables = defaultdict(lambda: defaultdict(list), {"as-published": defaultdict(list, CLAIMS)})
    for name in DATA_SETS:
        for table, row, cell in columns(Evaluator(CLIP_SETS[name](data / name))):
            tables[table][row].append(cell)
            print(f"{name}: {row}: {cell}", file=sys.stderr, flush=True)
    rows = {table: [[row, *cells] for row, cells in x.items()] for table, x in tables.items()}
    for table in ("as-published", "tuned"):
        publish(table, ["% correct", *DATA_SETS.values()], rows[table])
    show(["Change in points", *DATA_SETS.values()], rows["departures"])


if __name__ == "__main__":
    main(Path(sys.argv[1]))
