"""Thresholds are set by the false events in ordinary movement."""

from kinesic.models.evaluation.events import Event, Tally
from kinesic.models.pretrained.recipes.calibration import with_thresholds


def test_the_threshold_is_the_lowest_that_keeps_ordinary_movement_quiet(model):
    scores = [0.52] * 50 + [0.9]

    def in_an_hour(head):
        false = [Event("clap", 0, 1, 1, 0.5) for x in scores if x >= head.gestures[0].threshold]
        return Tally(false_events=false, duration_s=3600)

    assert {x.threshold for x in with_thresholds(model.heads[0], in_an_hour).gestures} == {0.55}
