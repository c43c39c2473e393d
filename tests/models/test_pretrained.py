"""The shipped models, as users meet them. Their accuracy on strangers is a benchmark's job."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kinesic.models.evaluation.events import Labelled
from kinesic.models.evaluation.streams import run_model
from kinesic.models.messages import Action, ActionEnd
from kinesic.models.recognizer import Recognizer
from kinesic.models.storage import PRETRAINED_FOLDER, load_model
from kinesic.models.takes import transforms
from kinesic.models.takes.joining import join
from kinesic.models.takes.spans import trimmed
from kinesic.sensors.datasets import intellirehab, machete
from kinesic.sensors.formats.files import open_recording
from kinesic.sensors.frames import Label
from kinesic.sensors.layouts import Joint
from kinesic.sensors.motion import Motion
from kinesic.service.runtime.demo import performance
from tests.factories import STANDING, action_labels, actions, performed, resized, together

NAMES = ["everyday", "arcade", "rehab"]
LEG_ACTIONS = {"kick", "jump", "squat", "sit_down", "stand_up", "walk"}


@pytest.fixture
def rng():
    return np.random.default_rng(0)


@pytest.mark.parametrize("name", NAMES)
def test_a_model_is_small_credits_its_data_and_knows_its_own_prototypes(name):
    model = load_model(name)
    assert (PRETRAINED_FOLDER / f"{name}.kinesic").stat().st_size < 5e6
    assert len(model.card.training_data) == 18
    (head,) = model.heads
    assert (head.front_end, bool(head.svm)) == (load_model().heads[0].front_end, True)
    recording = performance(model)
    assert action_labels(model, recording) == [x.name for x in recording if isinstance(x, Label)]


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


@pytest.mark.parametrize(
    "change",
    [
        lambda motion, _: transforms.rotated(motion, turn_deg=30, tilt_deg=-20),
        lambda motion, _: resized(motion, 0.7),
        lambda motion, _: transforms.at_speed(motion, 0.7),
        lambda motion, _: transforms.at_speed(motion, 1.4),
        lambda motion, _: transforms.legless(motion),
        lambda motion, rng: transforms.seated(motion, rng, jitter_m=0.04),
    ],
    ids=["turned and tilted", "small", "slow", "quick", "no legs", "seated"],
)
def test_arm_gestures_hold_under_change(model, change, rng):
    labels = ["swipe_left", "wave", "swipe_right", "clap"]
    assert action_labels(model, change(performed(model, *labels), rng).frames()) == labels


@settings(max_examples=10)
@given(st.floats(-60, 60), st.floats(0.6, 1.3), st.floats(-1, 1))
def test_heading_size_and_place_change_no_event(model, turn_deg, size, shift_m):
    motion = performed(model, "swipe_left", "squat")
    changed = resized(transforms.rotated(motion, turn_deg), size)
    changed = replace(changed, joints=changed.joints + shift_m)
    plain, other = (run_model(model, Labelled.of(m)).events for m in (motion, changed))
    assert other == [pytest.approx(event, abs=0.0015) for event in plain] != []


def test_the_floor_levels_a_sensor_that_is_tilted_too_far_for_the_spine_to_tell(model):
    motion, tilt = transforms.rotated(performed(model, "kick", "wave"), tilt_deg=50), np.radians(50)
    floor = (0.0, np.cos(tilt), np.sin(tilt), 2.0)
    assert action_labels(model, (replace(f, floor=floor) for f in motion.frames())) == [
        "kick",
        "wave",
    ]


def test_a_mirror_swaps_the_swipes(model):
    assert action_labels(model, transforms.mirrored(performed(model, "swipe_left")).frames()) == [
        "swipe_right"
    ]


def test_a_long_wave_is_one_action_with_one_end(model):
    clip = Motion.clip(model.prototypes["wave"] + STANDING[0], 15, "wave", "")
    long_wave = join([transforms.prolonged(clip, 8, 0.3)], [1, 2])
    start, end = (
        m for m in Recognizer(model).run(long_wave.frames()) if isinstance(m, Action | ActionEnd)
    )
    assert (start.label, end.id) == ("wave", start.id)
    assert end.end - end.start > 0.85 * (long_wave.labels[0].end_s - long_wave.labels[0].start_s)


def test_sensitivity_trades_misses_for_false_events(model):
    faint = [
        transforms.exaggerated(performed(model, *model.labels), 0.5).frames() for _ in range(2)
    ]
    strict, lax = (actions(model, f, sensitivity=s) for f, s in zip(faint, (0, 1), strict=True))
    assert len(strict) < len(lax)


@pytest.mark.parametrize("sensitivity", [0, 1])
def test_at_either_end_of_the_scale_each_label_fires_and_stillness_does_not(
    model, sensitivity, rng
):
    found = action_labels(model, performance(model), sensitivity=sensitivity)
    assert set(found) == set(model.labels)
    still = Motion(np.arange(900) / 30, STANDING + rng.normal(0, 0.003, (900, 20, 3)))
    assert action_labels(model, still.frames(), sensitivity=sensitivity) == []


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


def back_to_back(clips, speed=1.0):
    strokes = [
        transforms.at_speed(clip.clip_of(clip.labels[0]), speed) for clip in map(trimmed, clips)
    ]
    return join(strokes, [1, *[0] * (len(strokes) - 1), 1]).frames()


@pytest.mark.parametrize("speed", [1, 0.4])
def test_ten_arm_raises_without_a_pause_are_ten(data, speed):
    label = "shoulder_abduction_left"
    clips = [
        c
        for c in intellirehab.load(data / "intellirehab")
        if (c.label, c.subject) == (label, "101")
    ]
    assert action_labels(load_model("rehab"), back_to_back(clips[:10], speed)) == [label] * 10


def test_ten_quick_punches_are_ten(model, data):
    hooks = [
        c for c in machete.load(data / "machete") if (c.label, c.subject) == ("hook_right", "u015")
    ]
    assert action_labels(model, back_to_back(hooks * 2, speed=1.3)) == ["punch"] * 10
    assert action_labels(load_model("arcade"), back_to_back(hooks * 2)) == ["hook_right"] * 10


def test_real_kinect_v2_files_from_other_rooms(model, recordings):
    assert (
        action_labels(model, open_recording(recordings / "node-kinect2/boxer.json")).count("punch")
        > 1
    )
    for path in (recordings / "headerless-csv").glob("*.csv"):
        assert not LEG_ACTIONS & set(action_labels(model, open_recording(path))), path.name


def test_legs_that_the_sensor_only_guesses_at_do_not_kick(model):
    def seen(tracked):
        states = tuple(2 if joint < Joint.KNEE_LEFT or joint in tracked else 1 for joint in Joint)
        for frame in performed(model, "kick").frames():
            yield replace(frame, bodies=(replace(frame.bodies[0], tracking=states),))

    assert action_labels(model, seen({Joint.FOOT_LEFT})) == []
    assert action_labels(model, seen({Joint.FOOT_LEFT, Joint.KNEE_LEFT})) == ["kick"]
