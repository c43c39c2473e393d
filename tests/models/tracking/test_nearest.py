"""Who has the turn, with `nearest`."""

from dataclasses import replace

import numpy as np
import pytest

from kinesic.models.recognizer import Recognizer
from kinesic.sensors.motion import Motion
from tests.factories import STANDING, performed, recording_of, saved, story, together
from tests.serving import labels, recognized


def standing(body, *keys):
    """Someone who sways a little, and whose distance from the sensor passes through the keys."""
    times_s = np.arange(0, 12, 1 / 30)
    places = np.zeros((len(times_s), 1, 3))
    places[:, 0, 0] = 0.15 * np.sin(3 * times_s) + {"a": -0.5, "b": 0.5, "c": 0}[body]
    places[:, 0, 2] = np.interp(times_s, *zip(*keys, strict=True)) - STANDING[0, 2]
    return Motion(times_s, STANDING + places).frames(body)


def turns(model, *people, max_players=1):
    messages = Recognizer(model, max_players=max_players, nearest=True).run(together(*people))
    return [(m.body, m.player, m.t) for m in messages if m.type == "body" and m.state == "entered"]


def test_whoever_stays_clearly_nearer_for_a_second_takes_the_place(model):
    visitor = standing("b", (2, 4), (4, 2), (7, 2), (9, 4))
    first, second, third = turns(model, visitor, standing("a", (0, 3)))
    assert [turn[:2] for turn in (first, second, third)] == [("a", 1), ("b", 1), ("a", 1)]
    assert (second[2], third[2]) == pytest.approx((4.3, 9.3), abs=0.15)


@pytest.mark.parametrize(
    "keys",
    [[(0, 3.1), (3, 2.8), (6, 3.2), (9, 2.8)], [(3, 3.5), (3.5, 2.3), (4, 3.5)]],
    ids=["much the same distance", "nearer for a moment"],
)
def test_the_turn_does_not_flicker(model, keys):
    assert turns(model, standing("a", (0, 3)), standing("b", *keys)) == [("a", 1, 0)]


def test_someone_who_walks_past_in_front_does_not_take_the_turn(model):
    times_s = np.arange(0, 4, 1 / 30)
    path = np.stack([times_s - 2, 0 * times_s, 0 * times_s - 1.2], axis=1)
    passer = Motion(times_s, STANDING + path[:, None]).frames("b")
    frames = together(standing("a", (0, 2.5)), passer)
    frames[0] = replace(frames[0], bodies=frames[0].bodies[:1])
    assert turns(model, frames) == [("a", 1, 0)]


def test_of_two_players_the_furthest_gives_way(model):
    people = standing("a", (0, 2)), standing("b", (0, 3)), standing("c", (2, 4), (4, 1.5))
    assert [x[:2] for x in turns(model, *people, max_players=2)] == [("a", 1), ("b", 2), ("c", 2)]


def test_a_nearer_dummy_does_not_keep_the_turn(model):
    dummy = Motion(np.arange(360) / 30, np.tile(STANDING - (0, 0, 1), (360, 1, 1))).frames("c")
    assert [turn[0] for turn in turns(model, standing("a", (0, 3)), dummy)] == ["c", "a"]


def test_a_handover_ends_the_open_action(model):
    waving = performed(model, "wave", "wave", "wave")
    frames = together(waving.frames("a"), standing("b", (2.2, 4), (2.8, 1.5)))
    messages = list(Recognizer(model, max_players=1, nearest=True).run(frames, windows=False))
    assert story(messages)[:4] == [
        ("a", 1, "entered"),
        ("a", 1, "wave"),
        ("a", 1, "left"),
        ("b", 1, "entered"),
    ]
    assert (messages[2].type, messages[2].t) == ("action_end", messages[3].t)


def test_recognize_hears_the_nearer_visitor_and_not_the_bystander_who_came_first(model, tmp_path):
    frames = together(standing("a", (0, 3.5)), performed(model, "kick", "wave").frames("b"))
    frames[0] = replace(frames[0], bodies=frames[0].bodies[:1])
    path = saved(recording_of(frames), tmp_path / "hall.jsonl")
    assert labels(recognized(path, "--max-players", 1)) == []
    assert labels(recognized(path, "--max-players", 1, "--nearest"))[-1] == "wave"
