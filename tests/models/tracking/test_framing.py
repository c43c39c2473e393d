"""Someone whom the sensor cannot see well is told what to do."""

from dataclasses import replace

import numpy as np
import pytest

from kinesic.models.tracking.framing import Framing
from kinesic.models.tracking.room import Zone
from kinesic.sensors.frames import INFERRED, NOT_TRACKED, TRACKED, Body, Frame, View
from kinesic.sensors.layouts import KINECT_V1, Joint
from tests.factories import STANDING

VIEW = View(0.6, 0.45)
LEGS = dict.fromkeys([*range(13, 16), *range(17, 20)], INFERRED)


def frame(shift=(0, 0, 0), states=None, view=VIEW, time_s=0.0):
    tracking = tuple((states or {}).get(joint, TRACKED) for joint in Joint)
    return Frame(time_s, KINECT_V1, (Body("1", STANDING + np.array(shift), tracking),), view=view)


@pytest.mark.parametrize(
    ("seen", "options", "words"),
    [
        (frame(view=replace(VIEW, is_dim=True)), {}, "too dark"),
        (frame((0, 0, 3)), {}, "too far"),
        (frame(states={Joint.WRIST_LEFT: NOT_TRACKED}), {}, "hand went out of view"),
        (frame((1.3, 0, 0), {Joint.WRIST_RIGHT: INFERRED}), {}, "hand went out of view"),
        (frame((0, -0.75, -1.7)), {}, "tilt the camera down"),
        (frame(states=LEGS), {"leg_labels": ["kick"]}, "for kick, move back"),
        (frame(view=None), {"zone": Zone(0.5, 2, 1, 4)}, "outside --zone: step to your right"),
        (frame(), {"zone": Zone(-1, 1, 1, 2)}, "outside --zone: come nearer"),
    ],
)
def test_each_fault_has_its_advice_which_stays_for_a_moment(seen, options, words):
    framing = Framing(**options)
    framing.see(seen)
    assert words in framing.advice
    for time_s, stays in ((1, True), (4, False)):
        framing.see(Frame(time_s, KINECT_V1, view=VIEW))
        assert (words in framing.advice) == stays


@pytest.mark.parametrize(
    "seen", [frame(), frame(states=LEGS), frame(states={Joint.WRIST_LEFT: INFERRED})]
)
def test_what_does_not_matter_gets_no_advice(seen):
    framing = Framing(Zone(-1, 1, 1, 4))
    framing.see(seen)
    assert framing.advice == ""
