"""`read_people`."""

import numpy as np

from kinesic.models.people import read_people
from kinesic.sensors.frames import Label
from tests.factories import acted, recording_of, saved, together


def test_one_call_reads_each_person_with_their_labels(tmp_path):
    one, other = acted("chop"), acted("chop", 1)
    frames = together(one.frames("a"), type(other)(other.times_s, other.joints + 1).frames("b"))
    path = saved(
        recording_of([*frames[:30], *frames[60:], Label("cut", 2.5, 3, "b")]), tmp_path / "t.csv"
    )
    first, second = read_people(str(path))
    assert [(p.body, len(p.labels)) for p in (first, second)] == [("a", 0), ("b", 1)]
    np.testing.assert_array_equal(first.times_s, [f.time_s for f in frames[:30] + frames[60:]])
    np.testing.assert_array_equal(first.joints[:30], one.joints[:30])
