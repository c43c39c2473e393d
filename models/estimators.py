"""Both papers' features and classifiers, for scikit-learn. They are what `kinesic evaluate` runs.

msh = make_pipeline(MshFeatures(), ElmClassifier())
srpsfa = make_pipeline(SrpSfaFeatures(), Chi2SvmClassifier())
cross_val_score(msh, clips, labels)  # Each clip is an array (frames, 20, 3).
"""

from kinesic.models.papers.classifiers import Chi2SvmClassifier, ElmClassifier
from kinesic.models.papers.msh import MshFeatures
from kinesic.models.papers.srpsfa import SrpSfaFeatures

__all__ = ["Chi2SvmClassifier", "ElmClassifier", "MshFeatures", "SrpSfaFeatures"]
