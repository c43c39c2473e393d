"""The served ELM and SVM agree with their mathematics."""

import numpy as np
import pytest
from sklearn.kernel_approximation import AdditiveChi2Sampler
from sklearn.linear_model import Ridge
from sklearn.metrics.pairwise import rbf_kernel

from kinesic.models.features.affine import Affine
from kinesic.models.heads.elm import (
    Elm,
    Projection,
    RadialLayer,
    fit_discriminant,
    normal_equations,
    ridge_solution,
)
from kinesic.models.heads.svm import Svm, chi2_map, fit_decision


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def test_the_served_elm_is_least_squares_on_a_radial_layer(rng):
    rows, targets, unseen = rng.normal(size=(80, 5)), rng.random((80, 2)), rng.normal(size=(9, 5))
    layer, unseen_layer = (rbf_kernel(x, rows[:20], gamma=0.3**2) for x in (rows, unseen))
    weights, centres = rng.uniform(0.5, 2, 80), 0.3 * rows[:20]
    ridge = Ridge(0.1, fit_intercept=False).fit(layer, targets, weights)
    sums = normal_equations(RadialLayer(centres), 0.3 * rows, targets, weights)
    fitted = ridge_solution(sums, 0.1 * np.eye(20))
    served = Elm(Projection((Affine(0.3 * np.eye(5), np.zeros(5)),), False), centres, fitted)
    np.testing.assert_allclose(served([unseen]), ridge.predict(unseen_layer), atol=1e-8)


def test_the_chi2_map_is_scikit_learns(rng):
    histograms = rng.dirichlet(np.ones(10), 5)
    histograms[0, 0] = 0
    expected = AdditiveChi2Sampler(sample_steps=2).fit_transform(histograms)
    np.testing.assert_allclose(chi2_map(histograms), expected, atol=1e-5)


def test_the_svm_tells_histograms_apart_and_rejects_background(rng):
    labels = rng.integers(-1, 2, 900)
    histograms = np.array([rng.dirichlet(1 + 20 * np.eye(3)[label]) for label in labels])
    shown = labels[:, None] == [0, 1]
    scores = Svm(False, 1, fit_decision(histograms[:600], None, shown[:600]))(histograms[600:], [])
    np.testing.assert_array_equal(scores > 0.5, shown[600:])


def test_the_projection_prefers_what_separates_labels_to_what_merely_varies(rng):
    labels = rng.integers(0, 2, 500)
    rows = np.column_stack([rng.normal(0, 10, 500), labels + rng.normal(0, 0.1, 500)])
    noisy, telling = np.abs(fit_discriminant(rows, labels, 1, 1e-4).weights[:, 0])
    assert telling > 100 * noisy
