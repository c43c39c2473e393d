import pickle
import runpy

import numpy as np
import pytest
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.utils import estimator_checks

from kinesic.models.estimators import Chi2SvmClassifier, ElmClassifier, MshFeatures, SrpSfaFeatures
from kinesic.models.papers.methods import METHODS
from kinesic.models.people import read_people
from kinesic.sensors.frames import Label
from tests.factories import acted, recording_of, saved, together
from tests.needs import ROOT

LABELS = ["lasso", "chop", "point up"] * 4
CLIPS = [acted(name, seed, idle_s=0.2).joints for seed, name in enumerate(LABELS)]
FEATURES = pytest.mark.parametrize("features", [MshFeatures(), SrpSfaFeatures()], ids=repr)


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


def test_one_call_reads_each_person_with_their_labels(tmp_path):
    one, other = acted("chop"), acted("chop", 1)
    frames = together(one.frames("a"), type(other)(other.times_s, other.joints + 1).frames("b"))
    path = saved(
        recording_of([*frames[:30], *frames[60:], Label("cut", 2.5, 3, "b")]), tmp_path / "t.csv"
    )
    first, second = read_people(str(path))
    assert [(p.body, len(p.labels)) for p in (first, second)] == [("a", 0), ("b", 1)]
    np.testing.assert_array_equal(first.times_s, [f.time_s for f in frames[:30] + frames[60:]])
    np.testing.assert_array_equal(first.joints[:30], one.joints[:30])


def test_the_emotion_example_beats_chance(data):
    example = runpy.run_path(str(ROOT / "examples/emotion.py"))
    right = example["clips_right"](example["METHODS"]["MSH"], data / "bandai-emotion")
    assert (len(right), right.mean() > 1 / 7) == (77, True)
