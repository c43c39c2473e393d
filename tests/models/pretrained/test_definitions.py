"""The labels' definitions: what they draw, which movements meet them, and their words."""

import numpy as np
import pytest

from kinesic.models.events.strokes import wrists
from kinesic.models.pretrained.recipes.definitions import DEFINITIONS, LABELS
from kinesic.models.pretrained.recipes.drawing import drawn_gestures, drawn_others, following
from kinesic.models.pretrained.recipes.everyday_takes import meanings
from kinesic.models.pretrained.recipes.matching import labels_met
from kinesic.models.takes.spans import actions_in
from kinesic.models.tracking.skeleton import REST
from kinesic.sensors.layouts import Joint
from tests.key_poses import RIGHT, Key, animate, reaching
from tests.needs import ROOT


@pytest.fixture(scope="module")
def drawings():
    clips = drawn_gestures(40, seed=1)
    return {label: [clip for clip in clips if clip.label == label] for label in LABELS}


@pytest.mark.parametrize("place", [(0, 0, 0.4), (0.3, 0.3, 0), (-0.1, -0.2, 0.2)])
def test_each_wrist_goes_where_its_path_leads(place):
    path = np.array([place], float)
    left, right = wrists(following("hands", path, path, np.random.default_rng(0)))[0]
    np.testing.assert_allclose([left * (-1, 1, -1), right * (1, 1, -1)], [place] * 2, atol=1e-6)


def test_the_feet_stay_while_the_hips_sink_and_leave_the_floor_in_a_jump():
    path = np.array([(0, -0.1, 0), (0, -0.4, -0.2), (0, 0.3, 0)])
    ankles = following("hips", path, path, np.random.default_rng(0))[:, Joint.ANKLE_LEFT]
    np.testing.assert_allclose(ankles - ankles[0], [(0, 0, 0), (0, 0, 0), (0, 0.3, 0)], atol=0.005)


@pytest.mark.parametrize("label", LABELS)
def test_most_drawings_of_a_label_meet_its_definition(drawings, label):
    assert np.mean([label in labels_met(clip) for clip in drawings[label][:20]]) >= 0.5


def test_drawn_swipes_cover_their_range_from_short_to_long(drawings):
    lengths_m = []
    for clip in drawings["swipe_left"]:
        stroke = next(label for label in clip.labels if label.role == "to_peak")
        across = wrists(clip.cut(stroke.start_s, stroke.end_s).joints)[:, 1, 0]
        lengths_m.append(across.max() - across[-1])
    assert 0.15 < min(lengths_m) < 0.3
    assert 0.6 < max(lengths_m) <= 0.8


def test_other_drawings_show_no_label_and_few_are_in_doubt():
    clips = drawn_others(5)
    assert not any(map(actions_in, clips))
    assert np.mean([any(x.role == "doubt" for x in clip.labels) for clip in clips]) < 0.3


@pytest.mark.parametrize(
    ("height_m", "far_m", "seconds", "is_met"),
    [(0, 0.5, 0.5, True), (0, 0.1, 0.5, False), (0, 0.5, 4, False), (-0.44, 0.4, 0.5, False)],
)
def test_a_sweep_is_a_swipe_only_within_the_ranges(height_m, far_m, seconds, is_met):
    ahead_m = 0.3 if height_m == 0 else 0.1
    out, across = (reaching(REST, RIGHT, (x, height_m, -ahead_m)) for x in (0.2, 0.2 - far_m))
    sweep = [Key(0.6, out), Key(0.3, out), Key(seconds, across), Key(0.3, across)]
    clip = animate([Key(0, REST), Key(0.5, REST), *sweep, Key(0.6, REST)])
    assert ("swipe_left" in labels_met(clip)) == is_met


def test_a_real_class_that_meets_a_definition_is_excused_and_another_is_not(data):
    found = meanings(data, "ui-prmd")
    assert found["standing_active_straight_leg_raise"].excused == ("kick",)
    assert found["standing_shoulder_extension"].excused == ()


def test_the_shipped_model_and_the_manual_have_the_words_of_the_definitions(model):
    manual = (ROOT / "docs/models.md").read_text("utf-8")
    for gesture in model.gestures:
        assert gesture.how == " ".join(way.described() for way in DEFINITIONS[gesture.name].ways)
        assert f"| `{gesture.name}` | {gesture.kind} | {gesture.how} |" in manual
