"""Poses, on motion whose answer is known."""

from dataclasses import replace

import numpy as np
import pytest
from scipy.spatial.transform import Rotation

from kinesic.models.interaction.poses import POSES
from kinesic.models.tracking.skeleton import REST
from kinesic.sensors.layouts import Joint
from tests.factories import renamed, resized
from tests.key_poses import Key, animate
from tests.posing import SHAPES, changed, held, messages_of, posed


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
    messages = messages_of(model, replace(motion, joints=joints).frames(), "pose")
    assert len(messages) == pytest.approx(15 * motion.duration_s, abs=2)
    pose = messages[35]
    assert pose.position == pytest.approx((0.5, 3), abs=0.15)
    assert (pose.heading_deg, *pose.lean_deg) == pytest.approx((25, 20, 0), abs=0.5)
    assert (len(pose.joints), pose.joints["foot_left"], pose.holds) == (20, None, ("lean_right",))
    # Whoever turns to their right brings their left shoulder toward the sensor.
    assert pose.joints["shoulder_left"][2] < pose.joints["shoulder_right"][2]
