"""Finding the movement, or the held pose, within a take."""

import pytest

from kinesic.models.takes.folder import Folder
from kinesic.models.takes.joining import join
from kinesic.models.training.segmentation import prepare
from tests.factories import acted, as_take, performed


def test_idle_ends_are_trimmed_however_long():
    (take,) = prepare(Folder([as_take(acted("lasso", idle_s=6), "lasso")]), {}).takes
    assert (take.labels[0].start_s, take.labels[0].end_s) == pytest.approx((6, 8.2), abs=0.2)


@pytest.mark.parametrize(
    ("gesture", "part_s", "kinds", "held"),
    [
        ("point up", (0, 9), {}, True),
        ("point up", (0, 3.3), {}, True),
        ("point up", (1.5, 3.3), {}, True),
        ("point up", (0, 9), {"it": "counted"}, False),
        ("chop", (0, 9), {}, False),
    ],
)
def test_a_held_pose_is_noticed(gesture, part_s, kinds, held):
    take = as_take(acted(gesture).cut(*part_s), "it")
    assert (prepare(Folder([take]), kinds).held == {"it"}) == held


def test_sitting_down_is_no_held_pose(model):
    assert not prepare(
        Folder([as_take(join([performed(model, "sit_down").cut(0, 4)], [1, 3]), "sit")]), {}
    ).held
