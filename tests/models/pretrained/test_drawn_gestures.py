"""The gestures that are drawn by code for training."""

import numpy as np
import pytest

from kinesic.models.pretrained.recipes.drawn_gestures import drawn_gestures
from kinesic.models.pretrained.recipes.key_poses import (
    Key,
    animate,
    direction,
    reaching,
    with_bones,
)
from kinesic.models.takes.joining import join
from kinesic.models.takes.spans import actions_in
from kinesic.models.tracking.skeleton import REST, standard_joints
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


def test_each_drawing_is_labelled_by_its_stroke_and_new_ones_are_recognised(model):
    clips = drawn_gestures([performed(model, "jump")], seed=1, each=4, others=0)
    wanted = [[action.name for action in actions_in(clip)] for clip in clips]
    found = [action_labels(model, join([clip], [1, 1]).frames()) for clip in clips]
    assert len({name for names in wanted for name in names}) == 12
    assert np.mean([labels == names for labels, names in zip(found, wanted, strict=True)]) > 0.8
