"""The zone, and the limit on players."""

from dataclasses import replace

import numpy as np
import pytest

from kinesic.models.messages import Presence
from kinesic.models.recognizer import Recognizer
from kinesic.models.tracking.room import Zone
from kinesic.sensors.errors import KinesicError
from kinesic.sensors.frames import Body, Frame
from kinesic.sensors.layouts import KINECT_V1
from tests.factories import STANDING, performed, story, together


def test_the_player_keeps_the_only_place_and_it_passes_on_when_they_leave(model):
    player = list(performed(model, "throw").frames("player"))
    wave = performed(model, "wave")
    passer = list(replace(wave, joints=wave.joints - (0, 0, 1)).frames("passer"))
    frames = [player[0], *together(passer[1:], player[1:])]
    frames += [replace(passer[-1], time_s=frames[-1].time_s + i / 30) for i in range(1, 100)]
    reported = story(Recognizer(model, max_players=1).run(frames))
    assert [event for event in reported if event[0] == "passer"] == reported[-2:]
    assert reported[:2] == [("player", 1, "entered"), ("player", 1, "throw")]
    assert reported[-2] == ("passer", 1, "entered")


def test_only_people_in_the_zone_play_and_its_edge_does_not_flicker(model):
    xs = np.concatenate([np.linspace(2, 0.8, 90), 0.9 + 0.2 * np.sin(np.arange(200) / 20)])
    frames = [
        Frame(
            i / 30,
            KINECT_V1,
            (Body("a", STANDING + np.array([x, 0, 0])), Body("far", STANDING + 2)),
        )
        for i, x in enumerate(xs)
    ]
    messages = list(Recognizer(model, zone=Zone(-1, 1, 1.5, 3)).run(frames))
    entered, left = (m for m in messages if isinstance(m, Presence))
    assert (entered.body, left.t) == ("a", frames[-1].time_s)
    assert entered.t == frames[int(np.argmax(xs + 0.1 <= 1))].time_s


def test_a_zone_lies_on_the_floor_however_the_sensor_tilts():
    down = np.radians(30)
    up, ahead = (
        np.array([0, np.cos(down), -np.sin(down)]),
        np.array([0, np.sin(down), np.cos(down)]),
    )
    assert Zone(-1, 1, 1.99, 2.01).holds(2 * ahead - 1.5 * up, up)
    assert not Zone(-1, 1, 1.99, 2.01).holds(2 * ahead - 1.5 * up, None)


@pytest.mark.parametrize("text", ["", "1,2,3", "1,-1,1,2", "a,b,c,d", "nan,1,1,2"])
def test_a_bad_zone_is_refused(text):
    with pytest.raises(KinesicError, match="XMIN,XMAX,ZMIN,ZMAX"):
        Zone.parse(text)
