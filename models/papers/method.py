"""What a way of classifying clips must offer, and the papers' way: features, then a classifier."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from numpy.typing import NDArray
from sklearn.base import clone

from kinesic.models.classifiers.elm import ElmClassifier
from kinesic.models.classifiers.svm import margin_scores
from kinesic.models.papers.clip_features import ClipFeatures, Description
from kinesic.sensors.arrays import Floats
from kinesic.sensors.motion import Motion

Names = NDArray[Any]


class Method(Protocol):
    @property
    def copies(self) -> int:
        """How many versions of each training clip to learn from, the clip itself included."""

    def describe(self, clip: Motion) -> Description:
        """Depends on this clip alone, so that it can be computed once for all splits."""

    def scores(
        self, training: Sequence[Description], labels: Names, unseen: Sequence[Description]
    ) -> Floats:
        """Train, and give `(unseen, labels in sorted order)`: about 1 for the right one, else 0."""


# Methods whose scores are summed, each with its weight.
Fusion = Mapping[Method, float]


@dataclass(frozen=True, eq=False)
class Estimators:
    """A method that is made of scikit-learn estimators."""

    features: ClipFeatures
    classifier: Any
    copies: int = 1

    def describe(self, clip: Motion) -> Description:
        return self.features.describe(clip)

    def scores(
        self, training: Sequence[Description], labels: Names, unseen: Sequence[Description]
    ) -> Floats:
        features = clone(self.features)
        classifier = clone(self.classifier).fit(features.fit_transform(training), labels)
        if isinstance(classifier, ElmClassifier):
            return classifier.class_scores(features.transform(unseen))
        return margin_scores(classifier.decision_function(features.transform(unseen)))
