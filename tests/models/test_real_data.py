"""Floors on real people's movements. Unlike the prototypes, these test recognition."""

from dataclasses import replace

import pytest

from kinesic.models.evaluation.events import Labelled, Tally
from kinesic.models.evaluation.streams import score_once
from kinesic.models.storage import load_model
from kinesic.models.takes.folder import Folder
from kinesic.models.takes.joining import join, trial_streams
from kinesic.models.takes.public_sets import as_published
from kinesic.models.takes.spans import trimmed
from kinesic.models.training.teach import teach
from kinesic.sensors.formats.files import open_recording
from kinesic.sensors.frames import Label
from tests.factories import motions_in


def tally(model, motions):
    scored = score_once(model, [Labelled.of(motion) for motion in motions])
    return Tally.pooled(own.outcome(model).tally(0.25) for own in scored)


def test_everyday_on_people_and_a_room_that_it_never_saw(model, data):
    names = {"duck": "squat", "push_right": "swipe_right"}
    motions = [
        replace(m, labels=tuple(replace(x, name=names.get(x.name, x.name)) for x in m.labels))
        for path in sorted((data / "msrc12").glob("p0[1-5]_*"))
        for m in motions_in(open_recording(path))
    ]
    result = tally(model, motions)
    assert len(result.found + result.missed) > 150
    assert result.f1 >= 0.74
    assert result.false_per_minute <= 2.2


@pytest.mark.parametrize(("name", "source"), [("arcade", "machete"), ("rehab", "intellirehab")])
def test_a_model_on_the_people_that_it_learned_from(data, name, source):
    """No other public set has these labels, so this guards the path and is no estimate."""
    clips = [trimmed(clip) for clip in as_published(data, source)[::6]]
    assert tally(load_model(name), trial_streams(clips)).f1 >= 0.93


def test_gestures_taught_by_one_person_on_other_people(data):
    names = ("hook_left", "hook_right", "kick_right", "duck", "push", "golf_swing")
    clips = [clip for clip in as_published(data, "machete") if clip.label in names]
    takes = [
        replace(take := join([clip], [1, 1]), labels=(Label(clip.label, 0, take.duration_s),))
        for clip in clips
        if clip.subject == "machete/u016" and int(clip.name.split("ex_")[1][0]) < 3
    ]
    taught, _ = teach(Folder(takes), "taught", {})
    others = [trimmed(clip) for clip in clips if clip.subject != "machete/u016"]
    assert tally(taught, trial_streams(others)).f1 >= 0.85
