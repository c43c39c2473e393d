"""The methods that `kinesic evaluate` offers."""

from dataclasses import replace

from kinesic.models.features.harmonics import ALL_ORDERS
from kinesic.models.papers.method import Fusion
from kinesic.models.papers.msh import PUBLISHED_MSH, Msh, baseline
from kinesic.models.papers.srpsfa import PUBLISHED_SRPSFA, SrpSfa

METHODS: dict[str, Fusion] = {
    "fused": {Msh(): 2 / 3, SrpSfa(): 1 / 3},
    "msh": {Msh(): 1},
    "srpsfa": {SrpSfa(): 1},
    "msh-published": {PUBLISHED_MSH: 1},
    "srpsfa-published": {PUBLISHED_SRPSFA: 1},
    "standard-harmonics": {replace(PUBLISHED_MSH, orders=ALL_ORDERS): 1},
    "linear-svm": {replace(PUBLISHED_MSH, classifier="linear_svm"): 1},
    "sfa": {replace(PUBLISHED_SRPSFA, projection="sfa"): 1},
    "jl": {baseline("joint_locations"): 1},
    "pjd": {baseline("pairwise_differences"): 1},
    "mpv": {baseline("speeds"): 1},
}
