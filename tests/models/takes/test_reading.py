"""Files reach training and scoring through the same tracker as live input."""

import json
from dataclasses import replace

import numpy as np
import pytest

from kinesic.models.takes.transforms import LEGS
from kinesic.sensors.frames import Break, Label
from kinesic.service.runtime.demo import performance
from tests.factories import acted, motions_in, recording_of, saved
from tests.serving import kinesic

LASSO, CHOP = acted("lasso"), acted("chop")
LABELS = [Label("lasso", 1, 3), Label("chop", 1, 2.5)]


@pytest.mark.parametrize(
    "entries",
    [
        [*LASSO.frames(), LABELS[0], Break(), *CHOP.frames(), LABELS[1]],
        [*LASSO.frames(), LABELS[0], *CHOP.frames(), LABELS[1]],
        [*LASSO.frames(), LABELS[0], Break(), LABELS[1], *CHOP.frames()],
    ],
    ids=["a break", "only a step back", "labels first"],
)
def test_two_recordings_in_one_file_keep_their_own_frames_and_labels(entries):
    first, second = motions_in(recording_of(entries))
    np.testing.assert_array_equal(first.joints, LASSO.joints)
    np.testing.assert_array_equal(second.joints, CHOP.joints)
    assert [*first.labels, *second.labels] == LABELS


def test_labels_at_the_end_reach_back_past_a_break():
    later = replace(CHOP, times_s=CHOP.times_s + LASSO.duration_s + 0.1)
    labels = [LABELS[0], Label("chop", 6, 7)]
    motions = motions_in(recording_of([*LASSO.frames(), Break(), *later.frames(), *labels]))
    assert [motion.labels for motion in motions] == [(label,) for label in labels]


def test_guessed_legs_are_not_learned_from():
    states = tuple(1 if joint in LEGS else 2 for joint in range(20))
    frames = (replace(f, bodies=(replace(f.bodies[0], tracking=states),)) for f in CHOP.frames())
    (motion,) = motions_in(recording_of(frames))
    assert np.isnan(motion.joints).all(axis=(0, 2)).nonzero()[0].tolist() == LEGS


def test_joined_recordings_are_scored_each_against_its_own_labels(model, tmp_path):
    """Each has the other's label, at the very time of the other's action."""
    kick, throw = (list(performance(model, [name])) for name in ("kick", "throw"))
    joined = [*kick[:-1], throw[-1], Break(), *throw[:-1], kick[-1], Break(), *kick]
    saved(recording_of(joined), tmp_path / "joined.jsonl")
    figures = json.loads(kinesic("score", tmp_path, "--json").stdout)
    assert [figures[name] for name in ("hits", "missed", "false_events")] == [1, 2, 2]
