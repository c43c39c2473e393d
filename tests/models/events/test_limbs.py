"""An action's side, on motion whose answer is known."""

import numpy as np
import pytest

from kinesic.models.takes import transforms
from kinesic.sensors.layouts import Joint
from tests.factories import actions, performed
from tests.posing import messages_of


@pytest.mark.parametrize("label", ["punch", "kick", "throw", "wave", "raise_hand"])
def test_the_side_is_the_limb_that_moves(model, label):
    motion = performed(model, label)
    ends = (
        [Joint.ANKLE_LEFT, Joint.ANKLE_RIGHT]
        if label == "kick"
        else [Joint.WRIST_LEFT, Joint.WRIST_RIGHT]
    )
    moved = np.linalg.norm(np.ptp(motion.joints[:, ends], axis=0), axis=1).argmax()
    for version, side in ((motion, moved), (transforms.mirrored(motion), 1 - moved)):
        assert [action.side for action in actions(model, version.frames())] == [
            ("left", "right")[side]
        ]


def test_a_squat_is_done_by_both_peaks_at_its_lowest_and_fills_the_gauge(model):
    squat = performed(model, "squat")
    (end,) = messages_of(model, squat.frames(), "action_end")
    sunk_m = squat.joints[0, Joint.HIP_CENTER, 1] - squat.joints[:, Joint.HIP_CENTER, 1]
    lowest_s = squat.times_s[(sunk_m >= 0.97 * sunk_m.max()).argmax()]
    assert (end.side, end.peak_t) == ("both", pytest.approx(lowest_s, abs=0.15))

    windows = messages_of(model, squat.frames(), "window")
    values = [w.progress.value for w in windows if w.progress and w.progress.label == "squat"]
    assert values == sorted(values)
    assert (values[0] < 0.25, len(set(values)) > 8, values[-1]) == (True, True, 1)
    assert not any(window.progress for window in windows[:10] + windows[-5:])
