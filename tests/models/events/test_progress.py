"""The gauge behind `progress`, on phases that are made up."""

import numpy as np
import pytest

from kinesic.models.events.progress import Gauge
from kinesic.models.heads.head import Scores
from kinesic.models.heads.phases import Phase


def shown(model, *hops):
    """Each hop gives some labels' chances and shares."""
    gauge = Gauge(model.heads)
    phases = ({label: Phase(*values) for label, values in hop.items()} for hop in hops)
    return [gauge.update([Scores(np.zeros(0), [], 0, [], each)]) for each in phases]


def test_it_waits_until_one_label_is_likely_and_never_falls(model):
    hops = [{"jump": (0.5, 0.1), "squat": (0.45, 0.1)}, {"jump": (0.9, 0.4)}, {"jump": (0.4, 0.3)}]
    assert shown(model, *hops) == [None, ("jump", 0.4), ("jump", 0.4)]


@pytest.mark.parametrize(("between", "last"), [([], None), ([{}], ("punch", 0.5))])
def test_it_shows_another_label_only_after_nothing_was_under_way(model, between, last):
    assert shown(model, {"kick": (0.9, 0.2)}, *between, {"punch": (0.95, 0.5)})[-1] == last
