import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.transform import Rotation

from kinesic.models.features.frames import frame_features
from kinesic.models.features.specification import FeatureSpecification
from kinesic.models.features.windows import WindowHistory, Windows, pyramid
from kinesic.models.scoring.live import BodyMemory, LiveHop
from kinesic.models.storage import load_model
from tests.factories import wandering

FEATURES = FeatureSpecification()
lengths = st.lists(st.integers(4, 30), min_size=1, max_size=3)


def from_scratch(rows, windows):
    """Plain means of slices, with the first row held before the start."""
    past = np.concatenate([np.repeat(rows[:1], windows.reach, axis=0), rows]).astype(float)[::-1]
    return [
        np.concatenate([past[newer:older].mean(axis=0) for older, newer in cells])
        for cells in bounds(windows)
    ]


def bounds(windows):
    """For each length, how many frames back each cell starts and ends."""
    return [
        [tuple(edges[weights != 0].tolist()) for weights in cells]
        for edges, cells in zip(windows.edges, windows.weights, strict=True)
    ]


def test_pyramids_have_the_papers_cells():
    assert len(pyramid(3)) == 1 + 2 + 4
    assert len(pyramid(3, overlapping=True)) == 1 + 3 + 7
    windows = Windows.of([8], pyramid(2, overlapping=True))
    assert bounds(windows) == [[(8, 0), (8, 4), (6, 2), (4, 0)]]


@pytest.mark.parametrize("name", ["everyday", "arcade"], ids=["an encoder", "none"])
@given(lengths, st.integers(1, 90), st.integers(0, 1000))
def test_incremental_features_equal_a_recomputation(name, lengths, frames, seed):
    """Three bodies share the batch, each absent now and then, and one starts afresh."""
    model, rng = load_model(name), np.random.default_rng(seed)
    specification = model.metadata.features
    poses = np.array([wandering(frames, seed + body) for body in range(3)])
    model = model.with_metadata(window_frames=lengths)
    bodies = [BodyMemory(model) for _ in range(3)]
    seen = [[], [], []]
    for frame in range(frames):
        if frame == frames // 2:
            bodies[1], seen[1] = BodyMemory(model), []
        slots = rng.permutation(3)[: 3 if frame == frames - 1 else rng.integers(1, 4)]
        hop = LiveHop(model, [bodies[s] for s in slots], poses[slots, frame], [None] * len(slots))
        (features,) = hop.features(list(range(len(slots))))
        for slot in slots:
            seen[slot].append(poses[slot, frame])

    for row, slot in enumerate(slots):
        (harmonics,), (terms,) = frame_features([np.array(seen[slot])])
        votes = model.postures.votes(terms)
        encoder = model.encoder
        rows = encoder.outputs(encoder.states(harmonics, votes)) if encoder else harmonics
        expected = from_scratch(rows, Windows.of(lengths, specification.cells))
        np.testing.assert_allclose(
            features.means[row], specification.with_spread(np.array(expected)), atol=1e-4
        )
        expected = from_scratch(
            model.postures.votes(terms), Windows.of(lengths, FEATURES.histogram_cells)
        )
        np.testing.assert_allclose(features.histograms[row], expected, atol=1e-5)


@pytest.mark.parametrize("name", ["everyday", "arcade"], ids=["an encoder", "none"])
@given(st.integers(2, 40), st.integers(0, 1000))
def test_a_body_scores_the_same_to_the_bit_in_any_batch(name, size, seed):
    model, poses = load_model(name), np.array([wandering(5, seed + n) for n in range(size)])

    def scored(rows):
        bodies = [BodyMemory(model) for _ in rows]
        for frame in range(5):
            hop = LiveHop(model, bodies, poses[rows, frame], [None] * len(rows))
        return model.scores(hop.features(list(range(len(rows))))), hop.phases()

    row = seed % size
    (alone, own_phases), (together, phases) = scored([row]), scored(list(range(size)))
    assert alone[0].tobytes() == together[row].tobytes()
    assert own_phases[0] == phases[row]


@given(lengths, st.integers(0, 39))
def test_training_takes_the_same_windows(lengths, frame):
    first, second = np.random.default_rng(frame).normal(size=(2, 40, 5))
    windows = Windows.of(lengths, FEATURES.cells)
    history = WindowHistory([first, second], windows)
    taken = history.means(np.full(len(lengths), 40 + frame), np.arange(len(lengths)))
    np.testing.assert_allclose(taken, from_scratch(second[: frame + 1], windows), atol=1e-5)


@given(st.floats(-60, 60), st.floats(-20, 20), st.floats(0.6, 1.3))
def test_place_heading_tilt_and_size_change_nothing(turn, tilt, size):
    poses = wandering(12)
    rotation = Rotation.from_euler("yx", [turn, tilt], degrees=True).as_matrix()
    moved = size * poses @ rotation.T + np.array([1, -0.4, 0.7])
    (plain, changed), _ = frame_features([poses, moved])
    np.testing.assert_allclose(changed, plain, atol=1e-4)
