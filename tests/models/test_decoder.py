import numpy as np
import pytest

from kinesic.models.events.decoder import EventDecoder
from kinesic.models.model import Gesture, Metadata

METADATA = Metadata(
    name="test",
    gestures=(
        Gesture(name="punch", kind="counted", shortest=6, longest=6),
        Gesture(name="kick", kind="counted", shortest=6, longest=6),
        Gesture(name="wave", kind="sustained", shortest=6, longest=6),
    ),
    window_frames=(6,),
    svm_share=0,
)


def decode(punch=(), kick=(), wave=()):
    """Scores are digits, a hop each. Gives (hop, label, "start" or "end")."""
    decoder, hops = EventDecoder(METADATA, [0.5] * 3), max(map(len, (punch, kick, wave)))
    digits = [[int(d) for d in "".join(row).ljust(hops, "0")] for row in (punch, kick, wave)]
    changes = [
        (hop, change)
        for hop, scores in enumerate(np.array(digits).T / 10)
        for change in decoder.update(hop / 15, scores[None], scores.tolist())
    ]
    changes += [(hops, change) for change in decoder.finish()]
    return [
        (hop, METADATA.gestures[found.label].name, "end" if ended else "start")
        for hop, (found, ended) in changes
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
