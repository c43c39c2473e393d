"""The papers' features and classifiers keep scikit-learn's contract."""

import pickle

import numpy as np
import pytest
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.utils import estimator_checks
from sklearn.utils.estimator_checks import parametrize_with_checks

from kinesic.models.estimators import Chi2SvmClassifier, ElmClassifier, MshFeatures, SrpSfaFeatures
from kinesic.models.papers.methods import METHODS
from tests.factories import acted

LABELS = ["lasso", "chop", "point up"] * 4
CLIPS = [acted(name, seed, idle_s=0.2).joints for seed, name in enumerate(LABELS)]
FEATURES = pytest.mark.parametrize("features", [MshFeatures(), SrpSfaFeatures()], ids=repr)


@parametrize_with_checks(
    [
        ElmClassifier(hidden=60),
        ElmClassifier(hidden=60, nodes="sigmoid"),
        Chi2SvmClassifier(),
    ]
)
def test_the_classifiers_keep_the_estimator_contract(estimator, check):
    check(estimator)


@FEATURES
@pytest.mark.parametrize(
    "check",
    [
        "estimator_cloneable",
        "estimator_repr",
        "no_attributes_set_in_init",
        "parameters_default_constructible",
        "get_params_invariance",
        "set_params",
        "do_not_raise_errors_in_init_or_set_params",
        "mixin_order",
        "valid_tag_types",
    ],
)
def test_the_checks_that_need_no_table_as_input(features, check):
    getattr(estimator_checks, f"check_{check}")(type(features).__name__, features)


@FEATURES
def test_features_keep_the_rest_of_the_contract(features):
    before = [clip.copy() for clip in CLIPS]
    with pytest.raises(NotFittedError):
        clone(features).transform(CLIPS)
    rows = clone(features).fit_transform(CLIPS)
    fitted = pickle.loads(pickle.dumps(clone(features).fit(CLIPS)))
    np.testing.assert_allclose(fitted.transform(CLIPS[::-2]), rows[::-2], atol=1e-5)
    assert len(set(fitted.get_feature_names_out())) == rows.shape[1]
    assert all(map(np.array_equal, CLIPS, before))
    with pytest.raises(ValueError, match=r"\(frames, 20, 3\).*\(9, 25, 3\)"):
        fitted.transform([np.ones((9, 25, 3))])


@pytest.mark.parametrize(
    ("name", "steps", "grid"),
    [
        ("msh", (MshFeatures(), ElmClassifier()), {"mshfeatures__softness": [0.1, 0.2]}),
        ("srpsfa", (SrpSfaFeatures(), Chi2SvmClassifier()), {"srpsfafeatures__postures": [5, 9]}),
    ],
)
def test_a_grid_is_searched_with_what_evaluate_runs(name, steps, grid):
    search = GridSearchCV(make_pipeline(*steps), grid, cv=2, scoring="f1_macro").fit(CLIPS, LABELS)
    assert list(search.predict([acted("chop", 99, idle_s=0.2)])) == ["chop"]
    (method,) = METHODS[name]
    assert (type(method.features), type(method.classifier)) == tuple(map(type, steps))
