"""Tell emotions apart whatever the action, as in the srpSFA paper's second experiment.

Usage: python emotion.py DATA/bandai-emotion
"""

import sys
from pathlib import Path

import numpy as np
from sklearn.model_selection import LeaveOneGroupOut, cross_val_predict
from sklearn.pipeline import make_pipeline

from kinesic.models.estimators import Chi2SvmClassifier, ElmClassifier, MshFeatures, SrpSfaFeatures
from kinesic.models.people import read_people

METHODS = {
    "srpSFA": make_pipeline(SrpSfaFeatures(), Chi2SvmClassifier()),
    "MSH": make_pipeline(MshFeatures(), ElmClassifier()),
}


def clips_right(method, folder):
    """For each clip, whether its emotion is recognised by a model that never saw its action."""
    paths = sorted(Path(folder).glob("*.jsonl.gz"))
    people = [read_people(path)[0] for path in paths]
    actions = [person.label for person in people]
    # The files are named like set1_bow_not_confident_001.jsonl.gz.
    emotions = np.array([path.name.split("_", 2)[2].rpartition("_")[0] for path in paths])
    clips = [person.joints for person in people]
    predicted = cross_val_predict(method, clips, emotions, groups=actions, cv=LeaveOneGroupOut())
    return predicted == emotions


if __name__ == "__main__":
    for name, method in METHODS.items():
        right = clips_right(method, sys.argv[1])
        print(f"{name}: {right.sum()} of {len(right)}")
