"""Floors on real people's movements. Unlike the prototypes, these test recognition."""

from dataclasses import replace

import pytest

from kinesic.models.evaluation.events import Labelled, Tally
from kinesic.models.evaluation.streams import score_once
from kinesic.models.pretrained.recipes.classes import meaning
from kinesic.models.storage import load_model
from kinesic.models.takes import transforms
from kinesic.models.takes.folder import Folder
from kinesic.models.takes.joining import join, trial_streams
from kinesic.models.takes.public_sets import as_published
from kinesic.models.takes.spans import trimmed
from kinesic.models.training.teach import teach
from kinesic.sensors.datasets import intellirehab, machete
from kinesic.sensors.formats.files import open_recording
from kinesic.sensors.frames import Label
from tests.factories import action_labels, actions

LEG_ACTIONS = {"kick", "jump", "squat", "sit_down", "stand_up", "walk"}


def back_to_back(clips, speed=1.0):
    strokes = [
        transforms.at_speed(clip.clip_of(clip.labels[0]), speed) for clip in map(trimmed, clips)
    ]
    return join(strokes, [1, *[0] * (len(strokes) - 1), 1]).frames()


@pytest.mark.parametrize("speed", [1, 0.4])
def test_ten_arm_raises_without_a_pause_are_ten(data, speed):
    label = "shoulder_abduction_left"
    clips = [
        c
        for c in intellirehab.load(data / "intellirehab")
        if (c.label, c.subject) == (label, "101")
    ]
    assert action_labels(load_model("rehab"), back_to_back(clips[:10], speed)) == [label] * 10


def test_ten_quick_punches_are_ten(model, data):
    hooks = [
        c for c in machete.load(data / "machete") if (c.label, c.subject) == ("hook_right", "u015")
    ]
    assert action_labels(model, back_to_back(hooks * 2, speed=1.3)) == ["punch"] * 10
    assert action_labels(load_model("arcade"), back_to_back(hooks * 2)) == ["hook_right"] * 10


def test_three_punches_by_each_hand_in_turn_are_three(model, data):
    combos = [x for x in as_published(data, "machete") if x.label.endswith("combo")]
    found = [action_labels(model, join([clip], [1, 1]).frames()) for clip in combos]
    assert found.count(["punch"] * 3) >= 0.9 * len(combos) > 60


@pytest.mark.parametrize("seated_s", [0, 1, 3])
def test_each_rise_from_a_chair_is_one_stand_up_however_soon(model, data, seated_s):
    walk = next(x for x in as_published(data, "utkinect") if x.subject == "utkinect/s02")
    down, up = (walk.clip_of(x) for x in walk.labels if x.name in ("sit_down", "stand_up"))
    stands = join([down, up] * 2, [1, seated_s, 1, seated_s, 2])
    assert action_labels(model, stands.frames()) == ["sit_down", "stand_up"] * 2


def test_a_swipe_by_the_other_hand_is_no_way_back(model, data):
    clips = as_published(data, "utd-mhad")
    left = next(x for x in clips if (x.label, x.subject) == ("swipe_left", "utd-mhad/s02"))
    left = transforms.at_speed(left, 1.15)
    first, second = actions(model, join([left, transforms.mirrored(left)], [1, 0.1, 1]).frames())
    assert second.peak_t - first.peak_t < 2
    found = [(action.label, action.side) for action in (first, second)]
    assert found == [("swipe_left", "right"), ("swipe_right", "left")]


def test_real_kinect_v2_files_from_other_rooms(model, recordings):
    assert (
        action_labels(model, open_recording(recordings / "node-kinect2/boxer.json")).count("punch")
        > 1
    )
    for path in (recordings / "headerless-csv").glob("*.csv"):
        assert not LEG_ACTIONS & set(action_labels(model, open_recording(path))), path.name


def tally(model, motions):
    scored = score_once(model, [Labelled.of(motion) for motion in motions])
    return Tally.pooled(recording.outcome(model).tally(0.25) for recording in scored)


@pytest.fixture(scope="module")
def strangers(data):
    """MSRC-12, from whose people and room no shipped model or known movement was learned."""
    return as_published(data, "msrc12")


def test_everyday_keeps_its_published_figures_on_strangers(model, strangers):
    def renamed(label):
        return replace(label, name=meaning("msrc12", label.name).label or "")

    motions = (replace(x, labels=tuple(map(renamed, x.labels))) for x in strangers)
    scored = score_once(model, map(Labelled.of, motions))
    strict, usual, lax = (
        Tally.pooled(recording.outcome(model, level).tally(0.25) for recording in scored)
        for level in (0, 0.5, 1)
    )
    assert (usual.f1 >= 0.83, usual.false_per_minute <= 2) == (True, True)
    assert strict.recall < usual.recall < lax.recall
    assert strict.false_per_minute < usual.false_per_minute < lax.false_per_minute


def test_a_swipe_at_a_webcam_is_found_with_one_confidence_at_any_sensitivity(model, data):
    """The model learned from these recordings, so this guards the path and is no estimate."""
    recording = list(open_recording(data / "slideshow/ws23t20p1_given_swipe_left.jsonl.gz"))
    swipes = [entry.name for entry in recording if isinstance(entry, Label)]
    strict, usual, lax = (actions(model, recording, sensitivity=x) for x in (0.25, 0.5, 1))
    assert [action.label for action in usual] == swipes
    for found in (strict, lax):
        same = {action.confidence for action in found} & {action.confidence for action in usual}
        assert sum(action.confidence in same for action in usual) >= 0.9 * len(swipes)


@pytest.mark.parametrize(("name", "source"), [("arcade", "machete"), ("rehab", "intellirehab")])
def test_a_model_on_the_people_that_it_learned_from(data, name, source):
    """No other public set has these labels, so this guards the path and is no estimate."""
    clips = [trimmed(clip) for clip in as_published(data, source)[::6]]
    assert tally(load_model(name), trial_streams(clips)).f1 >= 0.93


def test_gestures_taught_by_one_person_on_other_people(data):
    """The taught head never saw the others, but the shipped encoder under it did."""
    names = ("hook_left", "hook_right", "kick_right", "duck", "push", "golf_swing")
    clips = [clip for clip in as_published(data, "machete") if clip.label in names]
    takes = [
        replace(take := join([clip], [1, 1]), labels=(Label(clip.label, 0, take.duration_s),))
        for clip in clips
        if clip.subject == "machete/u016" and int(clip.name.split("ex_")[1][0]) < 3
    ]
    taught, _ = teach(Folder(takes), "taught", {})
    others = [trimmed(clip) for clip in clips if clip.subject != "machete/u016"]
    assert tally(taught, trial_streams(others)).f1 >= 0.95
