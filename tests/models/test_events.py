import pytest

from kinesic.models.evaluation.events import Event, match_events
from kinesic.models.evaluation.streams import Labelled, run_model
from kinesic.models.training.takes import IGNORED
from kinesic.models.training.trial import score_streams
from kinesic.sensors.frames import Label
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


def test_scoring_in_bulk_agrees_with_the_live_path(model):
    motion = performed(model, *model.labels)
    live, bulk = (
        run_model(model, Labelled.of(motion)).events,
        score_streams(model, [motion])[0].events(model),
    )
    assert [e.label for e in live] == [e.label for e in bulk] != []
    assert [e[1:5] for e in live] == [pytest.approx(e[1:5], abs=0.002) for e in bulk]
