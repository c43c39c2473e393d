"""The recogniser gives the same messages whatever way the frames reach it."""

import tracemalloc
from dataclasses import asdict, replace
from itertools import product, zip_longest

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from kinesic.models.engine import Engine
from kinesic.models.heads.svm import Svm
from kinesic.models.interaction.pointer import HandPointer
from kinesic.models.interaction.repetitions import Repetitions
from kinesic.models.messages import Action, ActionEnd, Presence, Window
from kinesic.models.recognizer import Job, Recognizer, recognize_together
from kinesic.models.storage import load_model
from kinesic.sensors.errors import KinesicError, RecordingError
from kinesic.sensors.formats.files import open_recording
from kinesic.sensors.frames import Body, Frame, Label
from kinesic.sensors.layouts import KINECT_V1
from kinesic.service.messages import decode, encode
from kinesic.service.runtime.demo import performance
from tests.factories import (
    STANDING,
    action_labels,
    actions,
    performed,
    recording_of,
    saved,
    together,
)
from tests.needs import ROOT

EXTRAS = ["pointer", "repetition"]
STACKED = ROOT / "tests/released/0.2.0/data/models/on-taught.kinesic"


def test_a_label_that_the_model_lacks_is_refused_in_python(model):
    for options in ({"only": ["salute"]}, {"sensitivities": {"salute": 1}}):
        with pytest.raises(KinesicError, match="no label 'salute'"):
            Recognizer(model, **options)


def test_arrays_are_recognised_and_wrong_units_are_named(model, caplog):
    motion = performed(model, "kick")

    def labels(scale_t=1, scale=1, wrap=lambda joints: joints):
        recognizer, pairs = Recognizer(model), zip(motion.times_s, motion.joints, strict=True)
        updates = (
            recognizer.update_joints(scale_t * t, wrap(scale * x), "kinect-v1") for t, x in pairs
        )
        return [(m.body, m.label) for messages in updates for m in messages if m.type == "action"]

    assert labels() == [("1", "kick")]
    assert labels(wrap=lambda joints: {7: joints.tolist()}) == [("7", "kick")]
    assert not caplog.text
    assert labels(scale_t=1000) == labels(scale=1000) == []
    assert ("not milliseconds" in caplog.text, "must be in metres" in caplog.text) == (True, True)
    with pytest.raises(KinesicError, match=r"shape \(20, 3\), but the layout kinect-v2 needs"):
        Recognizer(model).update_joints(0, motion.joints[0])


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


def assert_same_but_for_rounding(one, other):
    assert len(one) == len(other) > 10
    for first, second in zip(map(asdict, one), map(asdict, other), strict=True):
        for name in first.keys() - {"id"}:
            # An idle window's scores may tie, and its length is then a matter of rounding.
            if not (name == "start" and first["type"] == "window" and first["label"] is None):
                assert first[name] == pytest.approx(second[name], abs=0.011)


def one_hop_at_a_time(model, frames):
    recognizer = Recognizer(model)
    return [m for f in frames for m in recognizer.update(f, True, EXTRAS)] + recognizer.finish()


@pytest.mark.parametrize(
    "name", ["everyday", "arcade", STACKED], ids=["everyday", "arcade", "taught"]
)
def test_one_hop_at_a_time_and_many_at_once_give_the_same_messages(name):
    """One of the two people comes late, and is lost for a while."""
    model = load_model(name)
    first, second = (performed(model, *labels) for labels in (model.labels[:3], model.labels[-3:]))
    frames = together(first.frames("a"), replace(second, joints=second.joints + 1).frames("b"))
    for index in [*range(25), *range(100, 110), *range(200, 240)]:
        frames[index] = replace(frames[index], bodies=frames[index].bodies[:1])
    at_once = list(Recognizer(model).run(frames, True, EXTRAS))
    assert_same_but_for_rounding(one_hop_at_a_time(model, frames), at_once)
    assert sum(isinstance(message, Action) for message in at_once) >= 3


@pytest.mark.parametrize("path", ["msrc12/p01_g12_p3_1.jsonl.gz", "g3d/s01_fighting_1.jsonl"])
def test_they_do_on_real_recordings_too(model, data, path):
    recording = open_recording(data / path)
    at_once = list(Recognizer(model).run(recording, True, EXTRAS))
    assert_same_but_for_rounding(one_hop_at_a_time(model, recording.frames()), at_once)
    assert any(isinstance(message, Action) for message in at_once)


def test_streams_that_share_an_engine_give_what_each_gives_alone(model):
    """One is at 3 Hz, so that each of its frames brings more hops than a step takes."""
    names = (["wave"], ["kick", "clap"], ["throw"], ["jump"])
    shows = [list(performed(model, *labels).frames()) for labels in names]
    streams = [frames[::step] for frames, step in zip(shows, (1, 1, 10, 2), strict=True)]
    engine = Engine(model, most_hops=2)
    heard = {Recognizer(model, engine=engine): [] for _ in streams}
    for row in zip_longest(*streams):
        jobs = [Job(r, frame, True, EXTRAS) for r, frame in zip(heard, row, strict=True) if frame]
        for job, (messages, _) in zip(jobs, recognize_together(jobs), strict=True):
            heard[job.recognizer] += messages
    for frames, (recognizer, messages) in zip(streams, heard.items(), strict=True):
        assert_same_but_for_rounding(
            messages + recognizer.finish(), one_hop_at_a_time(model, frames)
        )


def test_an_iterator_is_not_read_ahead(model):
    frames = performed(model, "throw", "wave").frames()
    action = next(m for m in Recognizer(model).run(frames) if isinstance(m, Action))
    assert next(frames).time_s == pytest.approx(action.t + 1 / 30, abs=0.001)


def test_people_who_have_left_keep_no_memory(model):
    """One person stays while others come and go, and then everyone has left."""
    recognizer, sizes = Recognizer(model), []
    tracemalloc.start()
    for index in range(480):
        visitor = Body(f"visitor {index // 6}", STANDING + 1 + index // 6 % 2)
        frame = Frame(index / 5, KINECT_V1, (Body("host", STANDING), visitor))
        recognizer.update(frame, True, EXTRAS)
        sizes.append(tracemalloc.get_traced_memory()[0])
    recognizer.finish()
    after = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert sizes[-1] < 1.2 * sizes[240]
    assert after < 0.3 * sizes[240]


def test_the_actions_before_a_damaged_line_are_given(model, tmp_path):
    path = saved(recording_of(performed(model, "punch").frames()), tmp_path / "take.jsonl")
    path.write_text(path.read_text() + "nonsense\n" * 2)
    messages = Recognizer(model).run(open_recording(path))
    assert next(m for m in messages if isinstance(m, Action)).label == "punch"
    with pytest.raises(RecordingError, match="not valid JSON"):
        list(messages)


def test_a_frame_may_hold_numpy_values(model):
    motion = performed(model, "punch")
    frames = [
        replace(frame, time_s=time_s, floor=np.array([0, 1.0, 0, 0.9]))
        for frame, time_s in zip(motion.frames(), motion.times_s, strict=True)
    ]
    messages = [decode(encode(m)) for m in Recognizer(model).run(frames, True, EXTRAS)]
    assert [m.label for m in messages if isinstance(m, Action)] == ["punch"]


def test_extras_cost_nothing_once_nobody_wants_them(model, monkeypatch):
    recognizer, frames = Recognizer(model), list(performed(model, "wave").frames())
    assert any(
        m.type == "pointer" for f in frames[:80] for m in recognizer.update(f, False, EXTRAS)
    )
    for follower, method in product((HandPointer, Repetitions), ("measure", "update")):
        monkeypatch.setattr(follower, method, lambda *_: pytest.fail("it still runs"))
    later = [m for frame in frames[80:] for m in recognizer.update(frame)] + recognizer.finish()
    assert {message.type for message in later}.isdisjoint(EXTRAS)


def test_a_window_shows_no_progress_of_an_action_that_came_before_it_was_wanted(model):
    recognizer, frames = Recognizer(model), list(performed(model, "squat").frames())
    assert any(m.type == "action" for frame in frames[:-4] for m in recognizer.update(frame, False))
    windows = [m for frame in frames[-4:] for m in recognizer.update(frame) if m.type == "window"]
    assert [window.progress for window in windows] == [None, None]


def test_someone_who_is_still_needs_no_svm(model, monkeypatch):
    monkeypatch.setattr(Svm, "__call__", lambda *_: pytest.fail("the SVM was asked"))
    frames = [standing(index / 30, "a") for index in range(90)]
    assert presences(Recognizer(model).run(frames))
