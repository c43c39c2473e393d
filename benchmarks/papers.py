"""Regenerate the tables of docs/methods.md.

Usage: uv run --group peers benchmarks/papers.py DATA [TABLE ...]
"""

import sys
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

from peers import MiniRocket, NearestDtw
from report import publish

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
CLAIMS = [
    ["MSH, the paper's claim", "90.98", "93.0", "86.13", "", "92.89"],
    ["srpSFA, the paper's claim", "96.58", "", "", "", ""],
]


def named(*names):
    return {f"`{name}`": METHODS[name] for name in names}


def changed(method, resampling=None, **changes):
    resampling = replace(method.features.resampling, **resampling or {})
    return {replace(method, features=replace(method.features, resampling=resampling, **changes)): 1}


def without(*names):
    return changed(
        MSH, blocks=tuple(block for block in MSH.features.blocks if block[0] not in names)
    )


HEADLINE = named("msh-published", "srpsfa-published", "msh", "fused", "srpsfa") | {
    "MiniRocket (aeon)": {MiniRocket(): 1},
    "1-NN DTW (dtaidistance)": {NearestDtw(): 1},
}
AS_PUBLISHED = named("msh-published", "standard-harmonics", "linear-svm", "jl", "pjd", "mpv") | {
    **named("srpsfa-published", "sfa"),
    "no projection": changed(*METHODS["srpsfa-published"], projection="none"),
}
DEPARTURES = {
    "`msh`": {MSH: 1},
    "with only the modified harmonic": changed(MSH, orders=MODIFIED),
    "with the nine joints, not limbs": changed(MSH, directions=NINE_JOINTS),
    "with axes from each frame": changed(MSH, {"axes": "each_frame"}),
    "with frames spaced by time, unfiltered": changed(MSH, {"by_distance": 0, "denoise": False}),
    "without velocities, turns and accelerations": without("turns", "accelerations", "velocities"),
    "without apex, travel and covariance": without("apex_pose", "travel", "covariance"),
    "with 780 sigmoid nodes": {replace(MSH, classifier=SIGMOID_ELM): 1},
    "without varied copies": {replace(MSH, copies=1): 1},
    "`srpsfa`": {SRPSFA: 1},
    "with plain SFA": changed(SRPSFA, projection="sfa"),
    "with no projection": changed(SRPSFA, projection="none"),
    "with one mean and deviation a clip": changed(SRPSFA, channels=("normalised_clip",)),
    "with each joint's offsets alone": changed(SRPSFA, channels=("offsets",)),
    "with one dictionary of 100, for the whole body": changed(
        SRPSFA, parts=(WHOLE_BODY,), postures=100
    ),
    "with hard votes": changed(SRPSFA, softness=0),
}
TABLES = {
    "headline": (HEADLINE, ("fixed", "repeated")),
    "as-published": (AS_PUBLISHED, ("fixed", "repeated")),
    "departures": (DEPARTURES, ("fixed",)),
}


def cell(evaluator, methods, protocols):
    fixed, *repeated = (evaluator.accuracy(methods, protocol) for protocol in protocols)
    spreads = (f" ({100 * each.mean:.1f} ± {100 * each.deviation:.1f})" for each in repeated)
    return f"{100 * fixed.mean:.1f}{''.join(spreads)}"


def main(data, tables):
    cells = defaultdict(list)
    for name in DATA_SETS:
        evaluator = Evaluator(CLIP_SETS[name](data / name))
        for table, (rows, protocols) in tables.items():
            for row, methods in rows.items():
                cells[table, row].append(cell(evaluator, methods, protocols))
                print(f"{name}: {row}: {cells[table, row][-1]}", file=sys.stderr, flush=True)
    for table, (rows, _) in tables.items():
        measured = [[row, *cells[table, row]] for row in rows]
        claims = CLAIMS if table == "headline" else []
        publish("methods.md", table, ["% correct", *DATA_SETS.values()], claims + measured)


if __name__ == "__main__":
    main(Path(sys.argv[1]), {name: TABLES[name] for name in sys.argv[2:] or TABLES})
