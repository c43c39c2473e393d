import numpy as np
import pytest

from kinesic.models.takes.joining import join
from kinesic.models.tracking.skeleton import REST, standard_joints
from kinesic.models.training.augment.drawn_gestures import drawn_gestures
from kinesic.models.training.augment.key_poses import Key, animate, direction, reaching, with_bones
from kinesic.sensors.layouts import Joint
from tests.factories import action_labels, performed


@pytest.mark.parametrize("wrist", [(0, 0, -0.4), (0.3, 0.3, 0), (-0.1, -0.2, -0.2)])
def test_a_reach_puts_each_wrist_where_it_is_asked_for(wrist):
    joints = standard_joints(reaching(REST, ("left", "right"), wrist))
    right = joints[Joint.WRIST_RIGHT] - joints[Joint.SHOULDER_RIGHT]
    left = joints[Joint.WRIST_LEFT] - joints[Joint.SHOULDER_LEFT]
    np.testing.assert_allclose([right, left * (-1, 1, 1)], [wrist, wrist], atol=1e-6)


def test_level_thighs_lower_the_hips_by_their_length_and_the_feet_stay():
    low = with_bones(REST, ("left", "right"), thigh=direction(90))
    first, *_, last = animate([Key(0, REST), Key(1, low), Key(0.2, low)]).joints
    np.testing.assert_allclose(last[Joint.ANKLE_LEFT], first[Joint.ANKLE_LEFT], atol=1e-6)
    assert first[Joint.HIP_CENTER, 1] - last[Joint.HIP_CENTER, 1] == pytest.approx(0.42)


def test_only_the_takes_labels_are_drawn_and_new_drawings_are_recognised(model):
    clips = drawn_gestures([performed(model, "swipe_left", "jump")], seed=1)
    assert {label.name for clip in clips for label in clip.labels} == {"swipe_left", "jump"}
    stream = join(clips[:6], [2] * 7)
    assert action_labels(model, stream.frames()) == ["swipe_left", "jump"] * 3
