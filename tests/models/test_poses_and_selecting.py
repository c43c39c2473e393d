"""Poses and choices, on motion whose answer is known and on real people."""

from dataclasses import replace

import numpy as np
import pytest
from scipy.spatial.transform import Rotation

from kinesic.models.interaction.poses import POSES
from kinesic.models.pretrained.recipes.key_poses import (
    BOTH,
    RIGHT,
    Key,
    animate,
    direction,
    reaching,
    with_bones,
)
from kinesic.models.recognizer import Recognizer
from kinesic.models.takes.public_sets import as_published
from kinesic.models.tracking.skeleton import BONE, REST
from kinesic.sensors.errors import KinesicError
from kinesic.sensors.layouts import Joint
from tests.factories import performed, renamed, resized


def changed(**bones):
    pose = REST.copy()
    for name, way in bones.items():
        pose[BONE[name]] = np.divide(way, np.linalg.norm(way))
    return pose


def arms(way):
    left = (-way[0], *way[1:])
    return changed(upper_arm_left=left, forearm_left=left, upper_arm_right=way, forearm_right=way)


SHAPES = {
    "t_pose": arms((1, 0, 0)),
    "hands_up": arms((0.5, 1, 0)),
    "lean_left": changed(torso=(-0.4, 1, 0)),
    "lean_right": changed(torso=(0.4, 1, 0)),
    "crouching": with_bones(
        changed(torso=(0, 1, -0.7)), BOTH, thigh=direction(70), shin=direction(-40)
    ),
    "sitting": with_bones(REST, BOTH, thigh=direction(90)),
    "lying": REST @ Rotation.from_euler("x", 90, degrees=True).as_matrix().T,
}


def held(shape):
    keys = [
        Key(0, REST),
        Key(1, REST),
        Key(0.2, shape),
        Key(2, shape),
        Key(0.2, REST),
        Key(1, REST),
    ]
    return replace(animate(keys), floor=(0, 1, 0, 1))


def said(model, frames, kinds, extras=(), **options):
    return [
        m for m in Recognizer(model, **options).run(list(frames), False, extras) if m.type in kinds
    ]


def posed(model, motion, **options):
    messages = said(model, motion.frames(), ("action", "action_end"), **options)
    return [message for message in messages if message.label in POSES]


@pytest.mark.parametrize("size", [0.6, 1.1])
@pytest.mark.parametrize("name", POSES)
def test_a_pose_is_one_sustained_action_at_any_size(model, name, size):
    action, end = posed(model, resized(held(SHAPES[name]), size), poses=True)
    assert (action.label, end.id) == (name, action.id)
    assert 1 < action.start < 1.25
    assert action.t < 1.2 + 0.3
    assert 3.2 < end.end < 3.45


def test_poses_are_announced_only_if_asked_for_and_end_with_the_stream(model):
    motion = held(SHAPES["t_pose"])
    assert posed(model, motion) == posed(model, motion, poses=True, only=["wave", "lying"]) == []
    cut_off = posed(model, motion.cut(0, 2), poses=True)
    assert [message.type for message in cut_off] == ["action", "action_end"]
    with_its_own = renamed(model, ["t_pose", *model.labels[1:]])
    assert posed(with_its_own, motion, poses=True) == []


def test_a_pose_at_its_limit_does_not_flicker(model):
    near = [Key(0.4, changed(torso=(np.tan(np.radians(x)), 1, 0))) for x in [14, 10] * 5]
    assert len(posed(model, animate([Key(0, REST), *near]), poses=True)) == 2


def test_the_pose_message_gives_place_heading_and_lean(model):
    motion = held(changed(torso=(np.tan(np.radians(20)), 1, 0)))
    hips = motion.joints[0, 0]
    # Seen from above, with y up, a negative angle turns to the person's right.
    turn = Rotation.from_euler("y", -25, degrees=True).as_matrix()
    joints = (motion.joints - hips) @ turn.T + (0.5, 0, 3)
    joints[:, Joint.FOOT_LEFT] = np.nan
    messages = said(model, replace(motion, joints=joints).frames(), ["pose"], ["pose"])
    assert len(messages) == pytest.approx(15 * motion.duration_s, abs=2)
    pose = messages[35]
    assert pose.position == pytest.approx((0.5, 3), abs=0.15)
    assert (pose.heading_deg, *pose.lean_deg) == pytest.approx((25, 20, 0), abs=0.5)
    assert (len(pose.joints), pose.joints["foot_left"], pose.holds) == (20, None, ("lean_right",))
    # Whoever turns to their right brings their left shoulder toward the sensor.
    assert pose.joints["shoulder_left"][2] < pose.joints["shoulder_right"][2]


def hand(*steps):
    """Each step is the seconds that it takes, and the right wrist's place from its shoulder."""
    return animate([Key(seconds, reaching(REST, RIGHT, place)) for seconds, place in steps])


def choices(model, frames, **options):
    return said(model, frames, ["select"], ["select"], **options)


@pytest.mark.parametrize("seconds", [0.25, 0.6])
@pytest.mark.parametrize(("x", "y"), [(-0.15, 0.1), (0.05, 0), (0.28, -0.1)])
def test_each_push_selects_once_where_the_pointer_rested(model, x, y, seconds):
    home, out = (x, y, -0.2), (x, y + 0.03, -0.39)
    motion = hand(
        (0, home), (1.5, home), *[(seconds, out), (0.15, out), (seconds, home), (1, home)] * 2
    )
    rested = said(model, motion.cut(0, 1.5).frames(), ["pointer"], ["pointer"])[-2]
    selects = choices(model, motion.frames())
    assert [select.by for select in selects] == ["push", "push"]
    for select in selects:
        assert (select.x, select.y) == pytest.approx((rested.x, rested.y), abs=0.04)


def test_dwelling_is_off_by_default_and_selects_once_at_each_place(model):
    one, other = (-0.1, 0, -0.3), (0.2, 0, -0.3)
    frames = list(hand((0, one), (4, one), (0.6, other), (4, other)).frames())
    assert choices(model, frames) == []
    first, second = choices(model, frames, dwell_s=1)
    assert (first.by, first.x < 0.4 < 0.6 < second.x) == ("dwell", True)
    assert first.t == pytest.approx(1.1, abs=0.1)
    shown = said(model, frames[:20], ["pointer"], ["pointer"], dwell_s=1)[-2]
    assert shown.dwell == pytest.approx(0.53, abs=0.1)


def test_closing_an_open_hand_selects_and_a_flicker_does_not(model):
    home = (0.05, 0, -0.3)
    states = ["closed"] * 20 + ["open"] * 20 + ["closed"] + ["open"] * 19 + ["closed"] * 30
    frames = [
        replace(frame, bodies=(replace(frame.bodies[0], hands=(None, state)),))
        for frame, state in zip(hand((0, home), (3, home)).frames(), states, strict=False)
    ]
    (select,) = choices(model, frames)
    assert (select.by, select.t) == ("grip", pytest.approx(2.1, abs=0.05))


def test_real_visitors_select_by_pushing_and_strike_poses(model, data):
    clips = as_published(data, "kinder-gator")

    def count(start, finds):
        return sum(bool(finds(clip)) for clip in clips if clip.label.startswith(start))

    selecting = [count(x, lambda c: choices(model, c.frames())) for x in ("push", "swipe", "wave")]
    assert (selecting[0] >= 9, selecting[1] <= 1, selecting[2] <= 1) == (True, True, True)
    only = {"poses": True, "only": ["hands_up"]}
    assert count("make_the_letter_y", lambda clip: posed(model, clip, **only)) >= 11


def test_arrays_are_recognised_and_wrong_units_are_named(model, caplog):
    motion = performed(model, "kick")

    def labels(scale_t=1, scale=1, wrap=lambda joints: joints):
        recognizer, pairs = Recognizer(model), zip(motion.times_s, motion.joints, strict=True)
        updates = (
            recognizer.update_joints(scale_t * t, wrap(scale * x), "kinect-v1") for t, x in pairs
        )
        return [(m.body, m.label) for messages in updates for m in messages if m.type == "action"]

    assert labels() == [("1", "kick")]
    assert labels(wrap=lambda joints: {7: joints.tolist()}) == [("7", "kick")]
    assert not caplog.text
    assert labels(scale_t=1000) == labels(scale=1000) == []
    assert ("not milliseconds" in caplog.text, "must be in metres" in caplog.text) == (True, True)
    with pytest.raises(KinesicError, match=r"shape \(20, 3\), but the layout kinect-v2 needs"):
        Recognizer(model).update_joints(0, motion.joints[0])
