"""Teaching on top of a model only adds to what it finds, and background silences it."""

import numpy as np
import pytest

from kinesic.models.messages import Action, ActionEnd
from kinesic.models.model import Model
from kinesic.models.recognizer import Recognizer
from kinesic.models.storage import load_model, save_model
from kinesic.models.takes.folder import Folder, read_folder
from kinesic.models.takes.joining import join
from kinesic.models.takes.public_sets import as_published
from kinesic.models.training.teach import teach
from kinesic.sensors.errors import KinesicError
from kinesic.sensors.frames import BACKGROUND, Label
from tests.factories import acted, action_labels, actions, performed, recording_of, saved, take_of


def real(data, name, teacher):
    """The teacher's clips of a class of UTD-MHAD, and one of everyone else's."""
    clips = [clip for clip in as_published(data, "utd-mhad") if clip.label == name]
    others = [clip for clip in clips if not clip.subject.endswith(teacher)]
    return [clip for clip in clips if clip not in others], others[::4]


def timed(model, motion):
    return [(action.label, action.t) for action in actions(model, motion.frames())]


def test_a_built_in_name_keeps_other_peoples_events_and_delays_none(model, data):
    teachers, others = real(data, "squat", "s02")
    taught, _ = teach(Folder([take_of(clip, "Squat") for clip in teachers[:3]]), "m", base=model)
    assert taught.labels == model.labels
    for take in map(take_of, [teachers[3], *others]):
        (before,), (after,) = timed(model, take), timed(taught, take)
        assert (after[0], after[1] <= before[1]) == ("squat", True)


def test_a_built_in_name_learns_the_teachers_own_way(model):
    chops = [take_of(acted("chop", seed), "kick") for seed in range(3)]
    taught, _ = teach(Folder(chops), "m", base=model)
    show = join(
        [acted("chop", 9), performed(model, "kick", "kick"), acted("chop", 8)], [0, 1, 1, 0]
    )
    messages = list(Recognizer(taught).run(show.frames(), windows=False))
    begun, ended = ([m.id for m in messages if isinstance(m, kind)] for kind in (Action, ActionEnd))
    assert action_labels(taught, show.frames()) == ["kick"] * 4
    assert sorted(begun) == sorted(ended)


def test_a_stroke_is_corrected_under_any_spelling_and_announced_at_its_peak(model, data):
    teachers, others = real(data, "swipe_right", "s02")
    takes = [take_of(clip, "Swipe right") for clip in teachers[:3]]
    taught, _ = teach(Folder(takes), "m", base=model)
    assert taught.labels == model.labels
    # Without the base, which would find most of these by itself.
    alone, delays_s = Model.of(taught.heads[-1]), []
    for take in map(take_of, [teachers[3], *others]):
        delays_s += [action.t - action.peak_t for action in actions(alone, take.frames())]
    assert len(delays_s) >= 6
    assert -0.1 < np.median(delays_s) < 0.3


def test_the_way_back_from_a_taught_swipe_is_no_swipe_of_the_base(model, data):
    teachers, _ = real(data, "swipe_left", "s02")
    taught, _ = teach(Folder([take_of(x, "swipe_left") for x in teachers[:3]]), "m", base=model)
    deaf = model.heads[0].with_calibration(
        "threshold", [2 if g.name == "swipe_left" else g.threshold for g in model.gestures]
    )
    left, right = take_of(teachers[3]), take_of(real(data, "swipe_right", "s02")[0][3])
    (there,), (back,) = actions(model, left.frames()), actions(model, right.frames())
    strokes = [left.cut(0, there.peak_t), right.cut(back.start - 0.2, right.duration_s)]
    there_and_back = list(join(strokes, [0, 0.4, 0]).frames())
    assert action_labels(Model.of(deaf), there_and_back) == ["swipe_right"]
    assert action_labels(Model("m", (deaf, *taught.heads[1:])), there_and_back) == ["swipe_left"]


def test_takes_that_add_to_a_label_are_checked_with_the_base(model, data):
    names = ("hook_left", "hook_right", "uppercut_right", "left_right_left_combo")
    clips = (next(x for x in as_published(data, "machete") if x.label == name) for name in names)
    takes = [take_of(clip, "punch") for clip in clips]
    assert all("punch" in action_labels(model, take.frames()) for take in takes)
    _, report = teach(Folder(takes), "m", base=model)
    assert [(g.name, g.checked, g.recognised) for g in report.gestures] == [("punch", 4, 4)]


def test_a_built_in_name_keeps_its_kind(model):
    with pytest.raises(KinesicError, match="wave is sustained in the base model"):
        teach(Folder([take_of(acted("lasso"), "wave")]), "m", {"Wave": "counted"}, base=model)


def test_a_label_that_no_taught_gesture_resembles_never_waits(model):
    taught, _ = teach(
        Folder([take_of(acted("lasso", n), "lasso") for n in range(3)]), "m", base=model
    )
    show = performed(model, "kick", "squat", "jump")
    assert timed(taught, show) == timed(model, show)


def test_background_alone_silences_a_lookalike_and_not_the_real_thing(model, data, tmp_path):
    # A tennis serve is excused in training, so the shipped model may take it for a throw.
    serves = max(
        (real(data, "tennis_serve", f"s0{number}")[0] for number in range(1, 9)),
        key=lambda takes: sum(bool(timed(model, take_of(clip))) for clip in takes),
    )
    takes = [take_of(clip) for clip in serves]
    assert all(timed(model, take) for take in takes)
    corrected, report = teach(Folder(background=takes[:3]), "m", base=model)
    save_model(corrected, tmp_path / "m")
    corrected = load_model(tmp_path / "m")
    assert (corrected.labels, report.advice()) == (model.labels, [])
    assert [timed(corrected, take) for take in takes] == [[]] * 4
    for throw in map(take_of, real(data, "throw", "nobody")[1]):
        assert timed(corrected, throw) == timed(model, throw)


def test_only_what_is_marked_in_a_recording_is_silenced(model, tmp_path):
    show = performed(model, "kick", "squat")
    kick = next(m for m in Recognizer(model).run(show.frames()) if isinstance(m, ActionEnd))
    entries = [*show.frames(), Label(BACKGROUND, kick.start, kick.end)]
    saved(recording_of(entries), tmp_path / "marked.jsonl")
    corrected, report = teach(read_folder(tmp_path), "m", base=model)
    # The model's own prototype is marked, which is as like a real kick as can be.
    named = [alarm.label for alarm in report.false_alarms]
    assert action_labels(corrected, show.frames()) == [*named, "squat"]
    assert corrected.heads[-1].labels == ("kick",)


def test_background_needs_something_to_correct():
    with pytest.raises(KinesicError, match="no base model"):
        teach(Folder(background=[acted("chop")]), "m")
