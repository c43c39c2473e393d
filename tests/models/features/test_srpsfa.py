import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from kinesic.models.features import srpsfa
from kinesic.models.features.harmonics import quadratic_terms
from tests.factories import wandering

seeds = st.integers(0, 10_000)


def centred_sequences(seed):
    terms = [quadratic_terms(wandering(30, seed + offset) - 1) for offset in range(3)]
    return [sequence - sequence.mean(axis=(0, 1)) for sequence in terms]


@pytest.mark.parametrize("kind", ["srpsfa", "sfa"])
@given(seeds)
def test_outputs_have_zero_mean_unit_variance_and_no_correlation(kind, seed):
    sequences = centred_sequences(seed)
    outputs = np.concatenate(sequences).reshape(-1, 9) @ srpsfa.fit_projection(sequences, kind)
    np.testing.assert_allclose(outputs.mean(axis=0), 0, atol=1e-8)
    np.testing.assert_allclose(outputs.T @ outputs / len(outputs), np.eye(8), atol=1e-6)


@given(seeds)
def test_no_other_whitened_projection_costs_less(seed):
    sequences = centred_sequences(seed)
    scatter = srpsfa.speed_scatter(np.concatenate([np.diff(s, axis=0) for s in sequences]))
    best = srpsfa.fit_projection(sequences, outputs=3)
    rotation = np.linalg.qr(np.random.default_rng(seed).normal(size=(9, 9)))[0]
    other = (srpsfa.fit_projection(sequences, "sfa", outputs=9) @ rotation)[:, :3]
    assert np.trace(best.T @ scatter @ best) <= np.trace(other.T @ scatter @ other)


def test_the_edge_sum_is_the_papers_laplacian_form():
    speeds = np.random.default_rng(0).normal(size=(4, 20, 9))
    expected = np.zeros((9, 9))
    for nodes in speeds:
        scales = np.linalg.norm(nodes - nodes[srpsfa._scale_neighbours()], axis=1)
        weights = np.zeros((20, 20))
        for i, j in srpsfa.EDGES:
            squared = np.sum((nodes[i] - nodes[j]) ** 2)
            weights[i, j] = weights[j, i] = np.exp(-squared / (2 * scales[i] * scales[j]))
        expected += nodes.T @ (np.diag(weights.sum(axis=1)) - weights) @ nodes
    np.testing.assert_allclose(srpsfa.speed_scatter(speeds), expected, atol=1e-8)


@pytest.mark.parametrize("softness", [0, 0.5])
def test_a_frame_votes_most_for_its_nearest_posture(softness):
    sequences = centred_sequences(0)
    postures = srpsfa.fit_key_postures(sequences[0], srpsfa.fit_projection(sequences), 6, softness)
    projected = (sequences[0] @ postures.projection).reshape(30, 1, -1)
    nearest = np.linalg.norm(projected - postures.centres, axis=2).argmin(axis=1)
    votes = postures.votes(sequences[0])
    np.testing.assert_array_equal(votes.argmax(axis=1), nearest)
    np.testing.assert_allclose(votes.sum(axis=1), 1)
    assert (votes.max(axis=1).min() > 0.999) == (softness == 0)
