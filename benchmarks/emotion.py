"""Scores the papers' methods on telling emotions apart.

Usage: uv run --group peers benchmarks/emotion.py DATA
"""

import runpy
import sys
from pathlib import Path

import numpy as np
from aeon.classification.convolution_based import MiniRocketClassifier
from peers import Peer
from report import publish
from scipy.stats import binomtest
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer

from kinesic.models.estimators import Chi2SvmClassifier
from kinesic.models.papers.srpsfa import PUBLISHED_SRPSFA
from kinesic.sensors.motion import Motion

EXAMPLE = runpy.run_path(str(Path(__file__).parent.parent / "examples/emotion.py"))
EMOTIONS = 7


def series(clips):
    motions = (Motion(np.arange(len(clip)) / 30, clip) for clip in clips)
    return np.array([Peer().describe(motion).blocks[0].T for motion in motions])


methods = EXAMPLE["METHODS"] | {
    "srpSFA's features as published": make_pipeline(PUBLISHED_SRPSFA, Chi2SvmClassifier()),
    "MiniRocket": make_pipeline(FunctionTransformer(series), MiniRocketClassifier(random_state=0)),
}
rows = []
for name, method in methods.items():
    right = EXAMPLE["clips_right"](method, Path(sys.argv[1], "bandai-emotion"))
    low, high = binomtest(int(right.sum()), len(right)).proportion_ci()
    rows.append(
        [name, f"{right.sum()} of {len(right)}", f"{right.mean():.0%}", f"{low:.0%} to {high:.0%}"]
    )
rows.append(["Chance", f"{len(right) // EMOTIONS} of {len(right)}", f"{1 / EMOTIONS:.0%}", ""])
publish("emotion", ["", "Right", "Share", "95% interval"], rows)
