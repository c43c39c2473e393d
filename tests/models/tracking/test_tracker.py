"""Real trackers misbehave, and the same person still does the same thing."""

from dataclasses import replace

import numpy as np
import pytest
from scipy.spatial.transform import Rotation

from kinesic.models.recognizer import Recognizer
from kinesic.models.takes import transforms
from kinesic.models.tracking.skeleton import OTHER_SIDE
from kinesic.sensors.frames import Body, Frame, View
from kinesic.sensors.layouts import AZURE, KINECT_V1, MEDIAPIPE, Joint
from kinesic.sensors.motion import Motion
from tests.factories import (
    STANDING,
    action_labels,
    in_layout,
    performed,
    recording_of,
    story,
    together,
)
from tests.serving import until

LABELS = ["swipe_left", "squat", "wave"]


def test_the_floor_levels_a_sensor_that_is_tilted_too_far_for_the_spine_to_tell(model):
    motion, tilt = transforms.rotated(performed(model, "kick", "wave"), tilt_deg=50), np.radians(50)
    floor = (0.0, np.cos(tilt), np.sin(tilt), 2.0)
    assert action_labels(model, (replace(f, floor=floor) for f in motion.frames())) == [
        "kick",
        "wave",
    ]


def test_legs_that_the_sensor_only_guesses_at_do_not_kick(model):
    def seen(tracked):
        states = tuple(2 if joint < Joint.KNEE_LEFT or joint in tracked else 1 for joint in Joint)
        for frame in performed(model, "kick").frames():
            yield replace(frame, bodies=(replace(frame.bodies[0], tracking=states),))

    assert action_labels(model, seen({Joint.FOOT_LEFT})) == []
    assert action_labels(model, seen({Joint.FOOT_LEFT, Joint.KNEE_LEFT})) == ["kick"]


@pytest.fixture(scope="module")
def motion(model):
    return performed(model, *LABELS)


def still(seconds, place=(0, 0, 0)):
    jitter = np.random.default_rng(0).normal(0, 0.003, (30 * seconds, 20, 3))
    return Motion(np.arange(30 * seconds) / 30, STANDING + place + jitter)


def with_new_ids(frames, every):
    return [
        replace(frame, bodies=(replace(frame.bodies[0], id=str(index // every)),))
        for index, frame in enumerate(frames)
    ]


@pytest.mark.parametrize("max_players", [1, 16])
def test_a_new_id_where_someone_just_was_is_the_same_person(model, motion, max_players):
    messages = Recognizer(model, max_players=max_players).run(with_new_ids(motion.frames(), 17))
    assert story(messages) == [("0", 1, said) for said in ("entered", *LABELS, "left")]


@pytest.mark.parametrize("hidden_s", [0.3, 1.5])
def test_someone_whom_the_camera_knows_for_another_does_not_take_a_hidden_players_number(
    model, hidden_s
):
    frames = [
        replace(
            in_layout(frame, MEDIAPIPE, "passer" if 1 < frame.time_s < 1 + hidden_s else "first"),
            view=View(0.6, 0.45),
        )
        for frame in still(4).frames()
    ]
    players = {(body, player) for body, player, _ in story(Recognizer(model).run(frames))}
    assert players == {("first", 1), ("passer", 2)}


def test_a_new_id_elsewhere_is_someone_else(model):
    later = transforms.shifted(still(1, (1, 0, 0)), 1)
    reported = story(Recognizer(model).run([*still(1).frames("a"), *later.frames("b")]))
    assert reported[:2] == [("a", 1, "entered"), ("b", 2, "entered")]


def test_two_people_keep_their_names_when_their_ids_swap(model, motion):
    frames = together(motion.frames("a"), still(20, (1.2, 0, 0)).frames("b"))
    for index, frame in enumerate(frames):
        if index // 20 % 2:
            one, other = frame.bodies
            frames[index] = replace(frame, bodies=(replace(one, id="b"), replace(other, id="a")))
    assert story(Recognizer(model).run(frames))[2:-2] == [("a", 1, label) for label in LABELS]


def test_skeletons_carry_the_ids_that_actions_do(serve, motion):
    service = serve()
    with service.subscribe("types=skeleton,status") as socket:
        service.push("s", recording_of(with_new_ids(motion.cut(0, 2).frames(), 17)))
        shown = [m for m in until(socket, state="ended") if m["type"] == "skeleton"]
    assert [message["bodies"][0]["id"] for message in shown] == ["0"] * 61


@pytest.mark.parametrize("swapped", [range(10, 14), range(0, 30, 7), range(5, 20), range(30)])
def test_sides_that_are_swapped_briefly_or_throughout_are_put_right(model, motion, swapped):
    wrong = np.isin(np.arange(len(motion.joints)) % 30, swapped)[:, None, None]
    joints = np.where(wrong, motion.joints[:, OTHER_SIDE], motion.joints)
    assert action_labels(model, replace(motion, joints=joints).frames()) == LABELS


def test_someone_who_really_has_their_back_turned_keeps_their_sides(model, motion):
    assert action_labels(model, transforms.rotated(motion, turn_deg=180).frames()) == LABELS


@pytest.mark.parametrize("with_floor", [False, True])
@pytest.mark.parametrize(("axis", "degrees"), [("x", -45), ("x", 65), ("z", 90), ("z", 180)])
def test_the_vertical_is_found_for_any_mounting(model, motion, axis, degrees, with_floor):
    turn = Rotation.from_euler(axis, degrees, degrees=True).as_matrix()
    floor = (*turn[:, 1].tolist(), 1.1) if with_floor else None
    mounted = replace(motion, joints=motion.joints @ turn.T, floor=floor)
    assert action_labels(model, mounted.frames()) == LABELS


def test_a_wall_is_not_taken_for_the_floor(model, motion):
    assert action_labels(model, replace(motion, floor=(1.0, 0, 0, 2)).frames()) == LABELS


def test_a_body_that_never_moved_gives_up_its_place_to_one_that_does(model, motion):
    dummy = still(20, (1, 0, 0.5))
    visitor = transforms.shifted(motion, 3).frames("visitor")
    frames = [*dummy.cut(0, 2.99).frames("dummy"), *together(visitor, dummy.frames("dummy"))]
    reported = story(Recognizer(model, max_players=1).run(frames))
    visit = [("visitor", 1, said) for said in ("entered", *LABELS, "left")]
    assert reported == [("dummy", 1, "entered"), ("dummy", 1, "left"), *visit]


def test_one_still_body_does_not_take_the_place_of_another(model):
    bodies = Body("a", STANDING), Body("b", STANDING + 1)
    frames = (Frame(index / 30, KINECT_V1, bodies) for index in range(90))
    reported = story(Recognizer(model, max_players=1).run(frames))
    assert reported == [("a", 1, "entered"), ("a", 1, "left")]


@pytest.mark.parametrize("spread_deg", [6, 20])
def test_legs_that_only_jitter_neither_kick_nor_walk(model, spread_deg):
    flailing = transforms.flailing(still(30), np.random.default_rng(1), spread_deg)
    assert action_labels(model, flailing.frames()) == []


def turned(motion, axis, degrees):
    hips = motion.joints[0, 0]
    rotation = Rotation.from_euler(axis, degrees, degrees=True).as_matrix()
    return replace(motion, joints=(motion.joints - hips) @ rotation.T + hips)


@pytest.mark.parametrize("new_id", ["1", "2"])
def test_a_hidden_player_keeps_their_place_from_a_passer_by(model, new_id):
    throw = performed(model, "throw")
    frames = [*throw.frames("1")]
    frames += [Frame(frames[-1].time_s + step / 30, KINECT_V1) for step in range(1, 31)]
    frames += transforms.shifted(throw, frames[-1].time_s + 1 / 30).frames(new_id)
    passer = [*still(20, (0, 0, -1)).frames("passer")]
    reported = story(
        Recognizer(model, max_players=1).run([frames[0], *together(frames, passer)[1:]])
    )
    assert reported[-3:] == [(new_id, 1, "entered"), (new_id, 1, "throw"), (new_id, 1, "left")]


def test_a_back_that_the_tracker_really_sees_is_not_taken_for_misnamed_sides(model, motion):
    frames = [in_layout(frame, AZURE) for frame in turned(motion, "y", 180).frames()]
    assert action_labels(model, frames) == LABELS


@pytest.mark.parametrize("floor", [None, (0, 1, 0, 1)])
def test_arm_gestures_count_while_lying_and_after_getting_up(model, floor):
    swipe, squat = (replace(performed(model, name), floor=floor) for name in LABELS[:2])
    lying = turned(swipe, "x", 90)
    assert action_labels(model, lying.frames()) == ["swipe_left"]
    pose = replace(squat, joints=squat.joints[:1])
    rising = [turned(pose, "x", angle).joints for angle in [90] * 300 + [*range(90, 0, -2)]]
    joints = np.concatenate([*rising, squat.joints])
    frames = Motion(np.arange(len(joints)) / 30, joints, floor=floor).frames()
    assert action_labels(model, frames) == ["squat"]
