"""The methods that `kinesic evaluate` offers."""

from dataclasses import replace

from sklearn.svm import SVC

from kinesic.models.classifiers.elm import ElmClassifier
from kinesic.models.classifiers.svm import Chi2SvmClassifier
from kinesic.models.features.harmonics import ALL_ORDERS
from kinesic.models.papers.method import Estimators, Fusion
from kinesic.models.papers.msh import PUBLISHED_MSH, Block, MshFeatures
from kinesic.models.papers.srpsfa import PUBLISHED_SRPSFA, SrpSfaFeatures

SIGMOID_ELM = ElmClassifier(hidden=780, nodes="sigmoid", sharpness=8, ridge=0.1)
SEARCHED_SVM = Chi2SvmClassifier(C=(1, 10, 100), gamma=(0.25, 4, 1), exact=True)
MSH = Estimators(MshFeatures(), ElmClassifier(hidden=5000, ridge=1e-4), copies=6)
SRPSFA = Estimators(SrpSfaFeatures(), Chi2SvmClassifier(), copies=2)


def _baseline(block: Block) -> Fusion:
    return {Estimators(replace(PUBLISHED_MSH, blocks=((block, 1.0),)), SIGMOID_ELM): 1}


METHODS: dict[str, Fusion] = {
    "fused": {MSH: 0.8, SRPSFA: 0.2},
    "msh": {MSH: 1},
    "srpsfa": {SRPSFA: 1},
    "msh-published": {Estimators(PUBLISHED_MSH, SIGMOID_ELM): 1},
    "srpsfa-published": {Estimators(PUBLISHED_SRPSFA, SEARCHED_SVM): 1},
    "standard-harmonics": {Estimators(replace(PUBLISHED_MSH, orders=ALL_ORDERS), SIGMOID_ELM): 1},
    "linear-svm": {Estimators(PUBLISHED_MSH, SVC(kernel="linear", C=10)): 1},
    "sfa": {Estimators(replace(PUBLISHED_SRPSFA, projection="sfa"), SEARCHED_SVM): 1},
    "jl": _baseline("joint_locations"),
    "pjd": _baseline("pairwise_differences"),
    "mpv": _baseline("speeds"),
}
