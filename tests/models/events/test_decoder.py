"""Made-up scores become the right events."""

from dataclasses import replace

import numpy as np
import pytest

from kinesic.models.events.bounds import Bounds, RecentPoses
from kinesic.models.events.decoder import EventDecoder
from kinesic.models.heads.head import Gesture, Scores
from kinesic.models.storage import load_model

GESTURES = (
    Gesture(name="punch", kind="counted", shortest=6, longest=6, threshold=0.5),
    Gesture(name="kick", kind="counted", shortest=6, longest=6, threshold=0.5),
    Gesture(name="wave", kind="sustained", shortest=6, longest=6, threshold=0.5),
)
HEAD = replace(load_model().heads[0], gestures=GESTURES, window_frames=(6,))


class NoJoints(RecentPoses):
    """Made-up scores have no joints to measure, so one limb does everything."""

    def bounds(self, found):
        return Bounds(found.start_s, found.end_s, found.end_s, "right")

    def other_hand_follows(self, punch, time_s):
        return False


def changes_of(punch=(), kick=(), wave=(), head=HEAD, threshold=0.5):
    """Scores are digits, a hop each. Gives (hop, change)."""
    decoder = EventDecoder(head, [threshold] * 3, NoJoints())
    hops = max(map(len, (punch, kick, wave)))
    digits = [[int(d) for d in "".join(row).ljust(hops, "0")] for row in (punch, kick, wave)]
    changes = [
        (hop, change)
        for hop, scores in enumerate(np.array(digits).T / 10)
        for change in decoder.update(hop / 15, Scores(scores[None], scores.tolist(), 0, [], {}))
    ]
    return changes + [(hops, change) for change in decoder.finish()]


def decode(*scores, **options):
    """Gives (hop, label, "start" or "end")."""
    return [
        (hop, found.gesture.name, "end" if ended else "start")
        for hop, (found, ended) in changes_of(*scores, **options)
    ]


@pytest.mark.parametrize(
    ("scores", "expected"),
    [
        ({"punch": "0123443210"}, []),
        ({"punch": "0579750000000000"}, [(6, "punch", "start"), (11, "punch", "end")]),
        ({"punch": "079"}, [(3, "punch", "start"), (3, "punch", "end")]),
        ({"punch": "0660", "kick": "000900000000"}, [(6, "kick", "start"), (11, "kick", "end")]),
        ({"wave": "0990000"}, []),
        ({"wave": "99999911114449999" + "0" * 14}, [(3, "wave", "start"), (28, "wave", "end")]),
        ({"wave": "9" * 150}, [(3, "wave", "start"), (150, "wave", "end")]),
    ],
)
def test_scores_become_events(scores, expected):
    assert decode(**scores) == expected


def test_three_quick_punches_are_three():
    changes = decode(punch="0696000" * 3)
    assert [edge for _, _, edge in changes] == ["start", "end"] * 3


def starts(changes):
    return [label for _, label, edge in changes if edge == "start"]


def changed(*updates):
    pairs = zip(GESTURES, updates, strict=True)
    return replace(HEAD, gestures=[replace(g, **update) for g, update in pairs])


def test_labels_of_different_groups_overlap():
    scores = {"punch": "0670", "kick": "0080", "wave": "99999999"}
    assert starts(decode(**scores)) == ["wave"]
    apart = changed({"group": "arm"}, {"group": "leg"}, {})
    assert starts(decode(**scores, head=apart)) == ["wave", "punch", "kick"]


@pytest.mark.parametrize(("pause", "expected"), [(10, "punch punch"), (35, "punch kick punch")])
def test_a_stroke_that_only_goes_back_is_no_action(pause, expected):
    head, wait = changed({"returns_as": "kick"}, {}, {}), "0" * pause
    changes = decode(punch=f"9{wait}0{wait}9", kick=f"0{wait}9", head=head)
    assert starts(changes) == expected.split()


@pytest.mark.parametrize(("pause", "count"), [(8, 1), (25, 2), (62, 1)])
def test_such_a_stroke_is_taken_more_readily_when_it_has_just_been_done(pause, count):
    changes = decode(punch=f"9{'0' * pause}4000", head=changed({"returns_as": "kick"}, {}, {}))
    assert starts(changes) == ["punch"] * count


@pytest.mark.parametrize(("least_gap_s", "count"), [(0, 2), (0.43, 1)])
def test_a_score_that_stays_high_is_one_action_within_the_least_gap(least_gap_s, count):
    changes = decode(punch="0988888", head=changed({"least_gap_s": least_gap_s}, {}, {}))
    assert starts(changes) == ["punch"] * count


STROKE = {"stroke": "thrust", "hold_s": 0, "least_gap_s": 0.25}
STROKES = changed(STROKE, STROKE, {"group": "hand"})


@pytest.mark.parametrize(
    ("scores", "expected"),
    [
        ({"punch": "0579750"}, [(1, "punch", "start"), (6, "punch", "end")]),
        ({"punch": "07" + "4" * 20 + "70"}, [(1, "punch", "start"), (23, "punch", "end")]),
        ({"punch": "060", "kick": "080"}, [(1, "kick", "start"), (3, "kick", "end")]),
        ({"punch": "09"}, [(1, "punch", "start"), (2, "punch", "end")]),
    ],
)
def test_a_stroke_is_announced_at_once_and_not_again_until_its_score_has_fallen(scores, expected):
    assert decode(**scores, head=STROKES) == expected


@pytest.mark.parametrize(
    ("scores", "expected"),
    [
        ({"punch": "0900090009"}, "punch punch punch"),
        ({"punch": "0909"}, "punch"),
        ({"punch": "09", "kick": "0" * 4 + "9"}, "punch"),
        ({"punch": "09", "kick": "0" * 13 + "9"}, "punch kick"),
    ],
)
def test_one_movement_is_one_stroke(scores, expected):
    assert starts(decode(**scores, head=STROKES)) == expected.split()


@pytest.mark.parametrize(("label", "head"), [("punch", STROKES), ("punch", HEAD), ("wave", HEAD)])
@pytest.mark.parametrize("threshold", [0.25, 0.8])
def test_an_action_s_confidence_is_the_same_at_any_threshold(label, head, threshold):
    def confidences(threshold):
        changes = changes_of(**{label: "0346789999600000"}, head=head, threshold=threshold)
        return [found.confidence for _, (found, ended) in changes if not ended]

    assert confidences(threshold)[0] == confidences(0.5)[0]


@pytest.mark.parametrize(
    ("punch", "threshold", "hops"),
    [("034300", 0.25, [3]), ("034300", 0.5, []), ("067900", 0.8, [3]), ("067700", 0.8, [])],
)
def test_the_threshold_decides_whether_and_when_a_stroke_is_announced(punch, threshold, hops):
    changes = decode(punch, head=STROKES, threshold=threshold)
    assert [hop for hop, _, edge in changes if edge == "start"] == hops
    assert len(changes) == 2 * len(hops)
