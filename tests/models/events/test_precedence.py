"""Two heads that know the same label give one event for one movement."""

from dataclasses import replace

import numpy as np
import pytest

from kinesic.models.events.bounds import RecentPoses
from kinesic.models.events.detection import Change, Detection
from kinesic.models.events.precedence import HeadEvents
from kinesic.models.heads.head import Gesture, Scores


@pytest.mark.parametrize(("later_s", "events"), [(0.2, 1), (0.53, 1), (0.8, 2)])
def test_a_labels_least_gap_holds_across_heads(model, later_s, events):
    squat = Gesture(name="squat", kind="counted", shortest=8, longest=8, hold_s=0, least_gap_s=0.6)
    head = replace(model.heads[0], gestures=(squat,), window_frames=(8,), delays=())
    taught = HeadEvents(head, [0.5], RecentPoses())
    changes = taught.update(1, Scores(np.array([[0.9]]), [0.9], 0, [], {}), [])
    time_s = 1 + later_s
    of_base = Change(Detection(head, 0, time_s - 0.53, time_s, 0.9, time_s), ended=False)
    changes += taught.update(time_s, Scores(np.array([[0.0]]), [0.0], 0, [], {}), [of_base])
    assert sum(not change.ended for change in changes) == events
