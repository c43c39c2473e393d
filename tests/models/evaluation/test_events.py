"""Events are matched with true actions, and scored."""

from dataclasses import replace

import numpy as np
import pytest

from kinesic.models.evaluation.events import Event, Labelled, match_events
from kinesic.models.evaluation.streams import run_model, score_once
from kinesic.models.takes.transforms import LEGS, rotated
from kinesic.sensors.frames import IGNORED, Break, Label
from tests.factories import performed


def event(start_s, end_s, label="wave", body=None):
    return Event(label, start_s, end_s, end_s + 0.25, 0.9, body)


@pytest.mark.parametrize(
    ("events", "truth", "hits", "false", "missed"),
    [
        ([event(0, 2)], [Label("wave", 1, 2)], 1, 0, 0),
        ([event(0, 2.1)], [Label("wave", 1, 2)], 0, 1, 1),
        ([event(1, 2, "clap")], [Label("wave", 1, 2)], 0, 1, 1),
        ([event(1, 2), event(1, 2)], [Label("wave", 1, 2)], 1, 1, 0),
        ([event(1, 2, body="a")], [Label("wave", 1, 2, "b")], 0, 1, 1),
        ([event(1, 2)], [Label("wave", t, t) for t in (0.7, 1.5, 2.3, 2.4)], 1, 0, 1),
        ([event(1, 2), event(5, 6)], [Label(IGNORED, 0, 3)], 0, 1, 0),
    ],
)
def test_matching(events, truth, hits, false, missed):
    tally = match_events(events, truth, 60, min_iou=0.5)
    assert (len(tally.hits), len(tally.false_events), len(tally.missed)) == (hits, false, missed)


def test_the_figures():
    truth = [Label("wave", start, start + 1) for start in (0, 2, 4, 6)]
    tally = match_events([event(0, 1), event(10, 11)], truth, 30, min_iou=0.5)
    assert (tally.precision, tally.recall, tally.f1) == (0.5, 0.25, pytest.approx(1 / 3))
    assert (tally.false_per_minute, tally.median_delay_s) == (2, 0.25)


def test_an_early_event_does_not_take_the_action_that_a_later_one_needs():
    truth = [Label("wave", 0, 2), Label("wave", 2, 4)]
    assert match_events([event(1.2, 3.5), event(2, 4)], truth, 60, min_iou=0.2).f1 == 1


def test_scoring_once_and_live_agree_through_inferred_legs_a_floor_a_break_and_a_step_back(model):
    tilt = np.radians(50)
    tilted = rotated(performed(model, "kick", "squat", "wave"), tilt_deg=50)
    on_a_floor = list(replace(tilted, floor=(0.0, np.cos(tilt), np.sin(tilt), 2.0)).frames())
    states = tuple(1 if joint in LEGS else 2 for joint in range(20))
    guessed = [
        replace(frame, bodies=(replace(frame.bodies[0], tracking=states),))
        for frame in performed(model, "kick", "throw").frames()
    ]
    clap = list(performed(model, "clap").frames())
    stepping_back = clap[:20] + clap[15:]
    recording = Labelled("", [*on_a_floor[:-60], Break(), *guessed, *stepping_back], (), 0)

    live = run_model(model, recording).events
    once = score_once(model, [recording])[0].outcome(model).events
    assert sorted(event.label for event in live) == ["clap", "kick", "squat", "throw", "wave"]
    assert once == [pytest.approx(event, abs=0.0015) for event in live]
