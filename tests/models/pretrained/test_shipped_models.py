"""The shipped models load and are wired rightly. `test_real_data.py` tests their recognition."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kinesic.models.evaluation.events import Labelled
from kinesic.models.evaluation.streams import run_model
from kinesic.models.messages import Action, ActionEnd
from kinesic.models.pretrained.recipes.classes import TRAINING_SETS
from kinesic.models.recognizer import Recognizer
from kinesic.models.storage import PRETRAINED_FOLDER, load_model
from kinesic.models.takes import transforms
from kinesic.models.takes.joining import join
from kinesic.models.takes.public_sets import CREDITS
from kinesic.sensors.layouts import Joint
from kinesic.sensors.motion import Motion
from tests.factories import STANDING, action_labels, actions, performed, resized, together

NAMES = ["everyday", "arcade", "rehab"]


@pytest.fixture
def rng():
    return np.random.default_rng(0)


@pytest.mark.parametrize("name", NAMES)
def test_a_model_is_small_and_credits_all_the_data_that_it_learned_from(name):
    assert (PRETRAINED_FOLDER / f"{name}.kinesic").stat().st_size < 5e6
    credits = {CREDITS[source] for source in TRAINING_SETS}
    assert set(load_model(name).card.training_data) == credits


@pytest.mark.parametrize("name", ["arcade", "rehab"])
def test_left_means_the_joints_named_left(name):
    model = load_model(name)
    sided = [
        label for label in model.labels if label.endswith("_left") and "cartwheel" not in label
    ]
    assert len(sided) == 4
    for label in sided:
        reach = np.ptp(model.prototypes[label], axis=0).sum(axis=1)
        assert reach.argmax() in (Joint.HAND_LEFT, Joint.ANKLE_LEFT, Joint.FOOT_LEFT), label


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("leg_jitter_m", [None, 0.0, 0.05])
def test_stillness_is_silent_standing_or_seated(name, leg_jitter_m, rng):
    still = Motion(np.arange(900) / 30, STANDING + rng.normal(0, 0.003, (900, 20, 3)))
    if leg_jitter_m is not None:
        still = transforms.seated(still, rng, leg_jitter_m)
    assert action_labels(load_model(name), still.frames()) == []


def test_arm_gestures_need_no_legs(model):
    labels = ["swipe_left", "wave"]
    assert action_labels(model, transforms.legless(performed(model, *labels)).frames()) == labels


@settings(max_examples=10)
@given(st.floats(-60, 60), st.floats(0.6, 1.3), st.floats(-1, 1))
def test_heading_size_and_place_change_no_event(model, turn_deg, size, shift_m):
    motion = performed(model, "swipe_left", "squat")
    changed = resized(transforms.rotated(motion, turn_deg), size)
    changed = replace(changed, joints=changed.joints + shift_m)
    plain, other = (run_model(model, Labelled.of(m)).events for m in (motion, changed))
    assert other == [pytest.approx(event, abs=0.0015) for event in plain] != []


def test_a_long_wave_is_one_action_with_one_end(model):
    clip = Motion.clip(model.prototypes["wave"] + STANDING[0], 15, "wave", "")
    long_wave = join([transforms.prolonged(clip, 8, 0.3)], [1, 2])
    start, end = (
        m for m in Recognizer(model).run(long_wave.frames()) if isinstance(m, Action | ActionEnd)
    )
    assert (start.label, end.id) == ("wave", start.id)
    assert end.end - end.start > 0.85 * (long_wave.labels[0].end_s - long_wave.labels[0].start_s)


def test_stillness_is_silent_at_the_highest_sensitivity(model, rng):
    still = Motion(np.arange(900) / 30, STANDING + rng.normal(0, 0.003, (900, 20, 3)))
    assert action_labels(model, still.frames(), sensitivity=1) == []


def test_six_people_at_once_in_shuffled_slots_each_get_their_own(model, rng):
    labels = ["wave", "clap", "kick", "squat", "throw", "swipe_left"]
    motions = [join([performed(model, label)], [0.1, 3]) for label in labels]
    people = [
        replace(motion, joints=motion.joints + np.array([place, 0, 0])).frames(label)
        for place, (label, motion) in enumerate(zip(labels, motions, strict=True))
    ]
    frames = [replace(f, bodies=tuple(rng.permutation(f.bodies))) for f in together(*people)]
    found = actions(model, frames)
    assert sorted((a.body, a.label) for a in found) == sorted(zip(labels, labels, strict=True))
    assert {action.player for action in found} == set(range(1, 7))
