"""Case, spaces, hyphens and underscores make one name."""

import pytest

from kinesic.models.spelling import spelled_as
from tests.factories import action_labels, performed, renamed


@pytest.mark.parametrize(
    "typed", ["swipe right", "Swipe-Right", " SWIPE  right", "SwipeRight", "swipe\u00a0right"]
)
def test_any_spelling_finds_the_label(typed):
    assert spelled_as(typed, ["swipe_left", "swipe_right"]) == "swipe_right"


@pytest.mark.parametrize(
    ("typed", "other"), [("background", "_background"), ("1-2", "12"), ("zoom-", "zoom")]
)
def test_a_separator_that_means_something_is_kept(typed, other):
    assert spelled_as(typed, [other]) == typed


def test_the_recogniser_takes_any_spelling_and_tells_two_stored_ones_apart(model):
    show = list(performed(model, "sit_down", "stand_up").frames())
    options = {"only": ["Stand up"], "sensitivities": {"sit-down": 0.4}}
    assert action_labels(model, show, **options) == ["stand_up"]
    both = renamed(model, [label.replace("sit_down", "stand up") for label in model.labels])
    assert action_labels(both, show) == ["stand up", "stand_up"]
    assert action_labels(both, show, only=["stand_up"]) == ["stand_up"]
