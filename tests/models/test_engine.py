"""The engine gives the same features for one hop as for many, and they are the stated ones."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.transform import Rotation

from kinesic.models.features.front_end import RunningFrontEnd
from kinesic.models.features.windows import RunningWindows, WindowLayout, cell_edges, level, pyramid
from kinesic.models.tracking.slots import Slots, State
from kinesic.models.training.training_set import StoredWindows
from kinesic.sensors.motion import Motion
from tests.factories import wandering

LAYOUT = WindowLayout(((-0.8, -0.25), (-0.25, 0.0), *level(6)), spread_cells=6)
lengths = st.lists(st.integers(4, 30), min_size=1, max_size=3)
seeds = st.integers(0, 1000)


@pytest.fixture(scope="module")
def front_end(model):
    return model.heads[0].front_end


def from_scratch(rows, lengths):
    """Plain means of slices and their spread, with the first row held before the start."""
    past = np.concatenate([np.repeat(rows[:1], 99, axis=0), rows])[::-1]
    windows = []
    edges, places = cell_edges(lengths, LAYOUT.cells)
    for starts, ends in edges[:, places]:
        means = np.array([past[b:a].mean(axis=0) for a, b in zip(starts, ends, strict=True)])
        spread = 4 * np.abs(means[2:] - means[2:].mean(axis=0)).mean(axis=0)
        windows.append([*means.ravel(), *spread])
    return windows


def random_steps(rng, slots, people, hops):
    """Steps of random people and sizes until all have done `hops`, each with its array index."""
    done = np.zeros(people, int)
    while len(waiting := np.flatnonzero(done < hops)):
        chosen = rng.permutation(waiting)[: rng.integers(1, len(waiting) + 1)]
        count = min(rng.integers(1, slots.most_hops + 1), hops - done[chosen].max())
        step = slots.step(chosen.tolist(), count)
        yield step, (chosen[:, None], step.hops)
        done[chosen] += count


def test_pyramids_have_the_papers_cells():
    assert len(pyramid(3)) == 1 + 2 + 4
    assert len(pyramid(3, overlapping=True)) == 1 + 3 + 7
    (edges,), places = cell_edges([8], pyramid(2, overlapping=True))
    starts, ends = edges[places].tolist()
    assert (starts, ends) == ([8, 8, 6, 4], [0, 4, 2, 0])


@given(lengths, st.integers(1, 9), seeds)
def test_running_windows_equal_a_recomputation(lengths, most_hops, seed):
    rng, slots = np.random.default_rng(seed), Slots(most_hops)
    rows, windows = rng.normal(size=(3, 90, 2)), RunningWindows(slots, lengths, LAYOUT, 2)
    for step, index in random_steps(rng, slots, 3, 90):
        windows.add(step, rows[index])
        means = windows.means(step.slots[:, None, None], step.hops[..., None])
        for hop in (0, -1):
            expected = from_scratch(rows[index[0][0, 0], : step.hops[0, hop] + 1], lengths)
            np.testing.assert_allclose(means[0, hop], expected, atol=1e-5)


@given(lengths, st.integers(0, 39))
def test_training_takes_the_same_windows(lengths, hop):
    first, second = np.random.default_rng(hop).normal(size=(2, 40, 5))
    numbers = (40 + hop) * len(lengths) + np.arange(len(lengths))
    taken = StoredWindows([first, second], lengths, LAYOUT).means(numbers)
    np.testing.assert_allclose(taken, from_scratch(second[: hop + 1], lengths), atol=1e-5)


@given(st.integers(1, 40), seeds)
def test_smoothing_many_hops_at_once_is_smoothing_them_in_turn(hops, seed):
    rng, slots = np.random.default_rng(seed), Slots(hops)
    targets, shares = rng.normal(size=hops), rng.choice([0.02, 0.5, 1], hops)
    targets[rng.random(hops) < 0.3] = np.nan
    state, value, expected = State(slots, (), initial=7), 7, []
    for target, share in zip(targets, shares, strict=True):
        value += 0 if np.isnan(target) else share * (target - value)
        expected.append(value)
    smooth = state.smooth(slots.step([0], hops), targets[None], shares[None])
    np.testing.assert_allclose(smooth[0], expected, atol=1e-12)


@given(st.integers(1, 20), seeds)
def test_the_signals_are_the_same_however_the_hops_are_cut_into_steps(front_end, most_hops, seed):
    """Three people lose joints and the floor at random, in slots that others have used."""
    rng, slots = np.random.default_rng(seed), Slots(most_hops)
    joints = np.array([wandering(50, seed + person) for person in range(3)])
    joints[rng.random((3, 50, 20)) < 0.05] = np.nan
    verticals = np.where(rng.random((3, 50, 1)) < 0.5, np.nan, (0, 1, 0.2))
    roomy = Slots(50)
    whole = RunningFrontEnd(front_end, roomy).step(roomy.step(range(3), 50), joints, verticals)
    running = RunningFrontEnd(front_end, slots)
    running.step(slots.step("ab", 1), joints[:2, -1:], verticals[:2, -1:])
    slots.release("a")
    for step, index in random_steps(rng, slots, 3, 50):
        for name, rows in running.step(step, joints[index], verticals[index]).items():
            np.testing.assert_allclose(rows, whole[name][index], atol=2e-4, rtol=2e-4)


@given(st.floats(-60, 60), st.floats(-20, 20), st.floats(0.6, 1.3))
def test_place_heading_tilt_and_size_change_nothing(front_end, turn, tilt, size):
    poses, times_s = wandering(12), np.arange(12) / 15
    rotation = Rotation.from_euler("yx", [turn, tilt], degrees=True).as_matrix()
    moved = size * poses @ rotation.T + np.array([1, -0.4, 0.7])
    plain, changed = (front_end.signals(Motion(times_s, joints)) for joints in (poses, moved))
    np.testing.assert_allclose(changed["harmonics"], plain["harmonics"], atol=1e-4)
