from dataclasses import replace
from itertools import zip_longest

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from kinesic.models.classifiers.serving import Chi2Svm
from kinesic.models.messages import Action, ActionEnd, Presence, Window
from kinesic.models.recognizer import Recognizer, hop_together
from kinesic.models.storage import load_model
from kinesic.sensors.frames import Body, Frame, Label
from kinesic.sensors.layouts import KINECT_V1
from kinesic.service.runtime.demo import performance
from tests.factories import STANDING, action_labels, actions, performed, together


def standing(time_s, *ids, joints=STANDING):
    return Frame(time_s, KINECT_V1, tuple(Body(body, joints) for body in ids))


def presences(messages):
    return [(m.body, m.player, m.state) for m in messages if isinstance(m, Presence)]


def test_the_demo_performance_is_recognised_label_by_label(model):
    recording = performance(model)
    truth = [entry.name for entry in recording if isinstance(entry, Label)]
    assert action_labels(model, recording) == truth
    assert sorted(truth) == sorted(model.labels)


@pytest.mark.parametrize("rate_hz", [10, 15, 24, 60])
def test_any_uneven_frame_rate_gives_the_same_actions(model, rate_hz):
    motion = performed(model, "throw", "wave")
    steps_s = np.random.default_rng(0).uniform(0.6, 1.4, int(motion.duration_s * rate_hz)) / rate_hz
    resampled = replace(motion, times_s=steps_s.cumsum(), joints=motion.at(steps_s.cumsum()))
    messages = list(Recognizer(model).run(resampled.frames()))
    assert [m.label for m in messages if isinstance(m, Action)] == ["throw", "wave"]
    hops_s = np.diff([m.end for m in messages if isinstance(m, Window)])
    np.testing.assert_allclose(hops_s, 1 / 15, atol=0.003)


def test_repeated_frames_change_nothing(model):
    frames = list(performed(model, "throw").frames())
    once, twice = (actions(model, run) for run in (frames, [f for f in frames for _ in "12"]))
    assert [replace(a, id="") for a in once] == [replace(a, id="") for a in twice] != []


@pytest.mark.parametrize("lost", [0.0, np.nan, np.inf, 1e300])
@pytest.mark.parametrize("share", [0.05, 0.4, 1.0])
@pytest.mark.parametrize("whole_frames", [False, True])
def test_lost_joints_and_frames_invent_no_action(model, lost, share, whole_frames):
    rng = np.random.default_rng(0)
    poses = STANDING + rng.normal(0, 0.002, (300, 20, 3))
    poses[rng.random(300 if whole_frames else (300, 20)) < share] = lost
    frames = [standing(index / 30, "a", joints=pose) for index, pose in enumerate(poses)]
    messages = list(Recognizer(model).run(frames))
    assert not [m for m in messages if isinstance(m, Action)]
    assert all(0 <= m.confidence <= 1 for m in messages if isinstance(m, Window))


def test_time_running_backwards_invents_no_action(model):
    frames = list(performed(model, "throw", "wave").frames())
    backwards = [replace(frame, time_s=-frame.time_s) for frame in frames]
    assert action_labels(model, backwards) == []


def test_a_body_that_teleports_does_not_walk(model):
    places = np.repeat([0, 1.5, 0, 1.5, 0, 1.5], 12)
    frames = [standing(i / 30, "a", joints=STANDING + x) for i, x in enumerate(places)]
    assert action_labels(model, frames) == []


def test_a_huge_jump_in_time_runs_no_hops_for_the_gap(model):
    messages = list(Recognizer(model).run([standing(0, "a"), standing(1e9, "a")]))
    assert sum(isinstance(m, Window) for m in messages) == 2


def test_a_newcomer_gets_the_smallest_free_number(model):
    cast = ["ab"] * 5 + ["b"] * 30 + ["cb"] * 5
    messages = Recognizer(model).run(standing(i / 30, *ids) for i, ids in enumerate(cast))
    assert presences(messages)[:4] == [
        ("a", 1, "entered"),
        ("b", 2, "entered"),
        ("a", 1, "left"),
        ("c", 1, "entered"),
    ]


def test_each_event_names_the_person_who_acted(model):
    people = [performed(model, label).frames(label) for label in ("wave", "clap")]
    found = actions(model, together(*people))
    assert sorted((action.body, action.label) for action in found) == [("clap",) * 2, ("wave",) * 2]


@given(st.integers(0, 10_000))
def test_every_action_ends_and_everyone_leaves_whatever_the_stream(model, seed):
    rng = np.random.default_rng(seed)
    frames, offset_s = [], 0.0
    for frame in performed(model, "wave", "throw").frames():
        offset_s += rng.choice([0, -0.3, 0.5, 50], p=[0.988, 0.004, 0.004, 0.004])
        bodies = frame.bodies if rng.random() < 0.9 else ()
        frames.append(replace(frame, time_s=frame.time_s + offset_s, bodies=bodies))
    messages = list(Recognizer(model).run(frames[: rng.integers(50, len(frames))]))

    begun = [m.id for m in messages if isinstance(m, Action)]
    ends = [m for m in messages if isinstance(m, ActionEnd)]
    assert sorted(begun) == sorted({m.id for m in ends})
    assert all(m.start <= m.end <= m.t for m in ends)
    states = [state for _, _, state in presences(messages)]
    assert states == ["entered", "left"] * (len(states) // 2)


def test_doing_without_windows_changes_no_other_message(model):
    def said(windows):
        recognizer, frames = Recognizer(model), performed(model, "kick", "wave").frames()
        return [m for frame in frames for m in recognizer.update(frame, windows)]

    def gist(messages):
        return [replace(m, id="") if hasattr(m, "id") else m for m in messages]

    others = [message for message in said(True) if not isinstance(message, Window)]
    assert gist(said(False)) == gist(others)
    assert [m.label for m in others if isinstance(m, Action)] == ["kick", "wave"]


def without_ids(messages):
    return [replace(m, id="") if isinstance(m, Action | ActionEnd) else m for m in messages]


def test_streams_that_are_scored_together_give_what_each_gives_alone(model):
    """One is at 3 Hz, so that each of its frames brings several hops, and one has another model."""
    shows = [
        performed(model, *names) for names in (["wave"], ["kick", "clap"], ["throw"], ["jump"])
    ]
    frames = [list(show.frames())[::step] for show, step in zip(shows, (1, 1, 10, 2), strict=True)]
    models = [model, model, model, load_model("arcade")]
    recognizers, heard = [Recognizer(own) for own in models], [[] for _ in models]
    for row in zip_longest(*frames):
        for recognizer, frame in zip(recognizers, row, strict=True):
            if frame:
                recognizer.take(frame)
        hop_together(recognizers)
        for recognizer, own in zip(recognizers, heard, strict=True):
            own += recognizer.collect()
    for own_model, own_frames, recognizer, own in zip(
        models, frames, recognizers, heard, strict=True
    ):
        alone = Recognizer(own_model).run(own_frames)
        assert without_ids(own + recognizer.finish()) == without_ids(alone) != []


@pytest.mark.parametrize("sensitivity", [0.2, 0.5, 0.9])
def test_leaving_out_the_svm_for_someone_idle_changes_no_action(model, sensitivity):
    frames = list(performance(model).frames())
    full, sparing = (
        without_ids(Recognizer(model, sensitivity=sensitivity).run(frames, windows))
        for windows in (True, False)
    )
    assert sparing == [message for message in full if not isinstance(message, Window)]
    assert len(sparing) > 10


def test_someone_who_is_still_needs_no_svm(model, monkeypatch):
    monkeypatch.setattr(Chi2Svm, "__call__", lambda *_: pytest.fail("the SVM was asked"))
    frames = [standing(index / 30, "a") for index in range(90)]
    assert presences(Recognizer(model).run(frames, windows=False))
