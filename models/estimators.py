"""Both papers' features and classifiers, for scikit-learn. They are what `kinesic evaluate` runs.

msh = make_pipeline(MshFeatures(), ElmClassifier())
srpsfa = make_pipeline(SrpSfaFeatures(), Chi2SvmClassifier())
cross_val_score(msh, clips, labels)  # Each clip is an array (frames, 20, 3).
"""

from kinesic.models.classifiers.elm import ElmClassifier
from kinesic.models.classifiers.svm import Chi2SvmClassifier
from kinesic.models.papers.msh import MshFeatures
from kinesic.models.papers.srpsfa import SrpSfaFeatures

__all__ = ["Chi2SvmClassifier", "ElmClassifier", "MshFeatures", "SrpSfaFeatures"]
