"""The ways of classifying clips that `kinesic evaluate` offers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from numpy.typing import NDArray
from sklearn.base import clone
from sklearn.svm import SVC

from kinesic.models.features.harmonics import ALL_ORDERS
from kinesic.models.papers.classifiers import Chi2SvmClassifier, ElmClassifier, margin_scores
from kinesic.models.papers.clip_features import ClipFeatures, Description
from kinesic.models.papers.msh import PUBLISHED_MSH, Block, MshFeatures
from kinesic.models.papers.srpsfa import PUBLISHED_SRPSFA, SrpSfaFeatures
from kinesic.sensors.arrays import Floats
from kinesic.sensors.progress import Progress

Names = NDArray[Any]


@dataclass(frozen=True, eq=False)
class Method:
    """Features and a classifier. It learns from `copies` versions of each training clip."""

    features: ClipFeatures
    classifier: Any
    copies: int = 1

    def scores(
        self,
        training: Sequence[Description],
        labels: Names,
        unseen: Sequence[Description],
        progress: Progress,
    ) -> Floats:
        """Train, and score the unseen clips as `(clips, labels in sorted order)`.

        The right label scores about 1.
        """
        progress("Learning the features", 0)
        features = clone(self.features)
        rows = features.fit_transform(training)
        progress("Fitting the classifier", 0.4)
        classifier = clone(self.classifier).fit(rows, labels)
        progress("Testing", 0.8)
        if isinstance(classifier, ElmClassifier):
            return classifier.class_scores(features.transform(unseen))
        return margin_scores(classifier.decision_function(features.transform(unseen)))


# Methods whose scores are summed, each with its weight.
Fusion = Mapping[Method, float]

SIGMOID_ELM = ElmClassifier(hidden=780, nodes="sigmoid", sharpness=8, ridge=0.1)
SEARCHED_SVM = Chi2SvmClassifier(C=(1, 10, 100), gamma=(0.25, 4, 1), exact=True)
MSH = Method(MshFeatures(), ElmClassifier(hidden=5000, ridge=1e-4), copies=6)
SRPSFA = Method(SrpSfaFeatures(), Chi2SvmClassifier(), copies=2)


def _baseline(block: Block) -> Fusion:
    return {Method(replace(PUBLISHED_MSH, blocks=((block, 1.0),)), SIGMOID_ELM): 1}


METHODS: dict[str, Fusion] = {
    "fused": {MSH: 0.8, SRPSFA: 0.2},
    "msh": {MSH: 1},
    "srpsfa": {SRPSFA: 1},
    "msh-published": {Method(PUBLISHED_MSH, SIGMOID_ELM): 1},
    "srpsfa-published": {Method(PUBLISHED_SRPSFA, SEARCHED_SVM): 1},
    "standard-harmonics": {Method(replace(PUBLISHED_MSH, orders=ALL_ORDERS), SIGMOID_ELM): 1},
    "linear-svm": {Method(PUBLISHED_MSH, SVC(kernel="linear", C=10)): 1},
    "sfa": {Method(replace(PUBLISHED_SRPSFA, projection="sfa"), SEARCHED_SVM): 1},
    "jl": _baseline("joint_locations"),
    "pjd": _baseline("pairwise_differences"),
    "mpv": _baseline("speeds"),
}
