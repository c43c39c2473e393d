"""Videos as users really have them, and the rooms in which they film."""

import subprocess
from dataclasses import replace

import numpy as np
import pytest

from kinesic.models.recognizer import Recognizer
from kinesic.sensors.camera.pacing import Pace
from kinesic.sensors.formats.files import open_recording
from kinesic.sensors.parsing.raw import ReadOptions
from tests.factories import action_labels, actions
from tests.landmarks import pictures_of
from tests.needs import CAMERA
from tests.serving import kinesic


@pytest.fixture
def frames_of(pose_models):
    return lambda path: list(open_recording(path, ReadOptions(pose_models=pose_models)).frames())


@pytest.mark.parametrize(
    "name", ["far.mp4", "narrow_pixels.mp4", "long_audio.mkv", "late_clock.mkv"]
)
def test_three_squats_are_found_without_a_word(model, situations, frames_of, caplog, name):
    assert action_labels(model, frames_of(situations / name)) == ["squat"] * 3
    assert caplog.messages == []


@pytest.mark.parametrize("name", ["passer.mp4", "neighbour.mp4"])
def test_a_second_person_is_found_and_the_first_stays_player_1(model, situations, frames_of, name):
    frames = frames_of(situations / name)
    assert max(len(frame.bodies) for frame in frames) == 2
    squats = {round(x.peak_t): x.player for x in actions(model, frames) if x.label == "squat"}
    # The passer-by hides the start of the second squat, which is then missed now and then.
    assert (squats.keys() >= {1, 6}, set(squats.values())) == (True, {1})


@pytest.mark.parametrize(
    ("name", "words"),
    [("cut.mp4", "cut short: 6.2 to 7.1 s is missing"), ("hole.mkv", "damaged: 2.9 to 4.0 s is")],
)
def test_the_seconds_that_are_missing_are_named(situations, caplog, name, words):
    pictures_of(situations / name)
    (warning,) = caplog.messages
    assert words in warning


@pytest.mark.parametrize(
    ("making", "name"),
    [
        ("-ss 3.3 -i control.mp4 -c copy", "trimmed.mp4"),
        ("-i control.mp4 -t 2 -c:v libvpx -deadline realtime -live 1", "browser.webm"),
        ("-i control.mp4 -t 2", "old.avi"),
    ],
)
def test_a_whole_file_whose_length_is_unusual_is_no_damaged_one(situations, caplog, making, name):
    subprocess.run(["ffmpeg", "-v", "error", *making.split(), name], cwd=situations, check=True)
    assert (len(pictures_of(situations / name)) >= 30, caplog.messages) == (True, [])


@pytest.mark.parametrize("command", ["recognize", "reps"])
def test_a_forearm_is_nobody_and_that_is_said(pose_models, command):
    result = kinesic(command, CAMERA / "videos/intel_forearm.mp4", "--pose-models", pose_models)
    assert "nobody was found in the video" in result.stderr
    assert (result.stdout, "guess" in result.stderr) == ("", False)


def test_a_video_that_often_shows_nobody_says_how_often(situations, pose_models):
    making = "-i control.mp4 -vf tpad=stop_duration=5 -preset ultrafast partly.mp4"
    subprocess.run(["ffmpeg", "-v", "error", *making.split()], cwd=situations, check=True)
    result = kinesic("reps", situations / "partly.mp4", "--pose-models", pose_models)
    assert "people were found in only 59% of the video" in result.stderr


def test_knees_that_leave_the_picture_are_not_counted_and_that_is_said(situations, pose_models):
    result = kinesic("reps", situations / "no_shins.mp4", "--pose-models", pose_models)
    assert "knee" not in result.stdout
    assert "out of view or only guessed at: the knees" in result.stderr


def test_someone_who_stands_up_beside_a_chair_is_seen_to(model, frames_of):
    frames = frames_of(CAMERA / "videos/bodypose3d_sit_stand.mp4")
    assert action_labels(model, frames) == ["sit_down", "stand_up"] * 2


@pytest.mark.parametrize("place", [(0.0, 0.3), (0.55, 0.0)], ids=["below", "beside"])
def test_a_hand_outside_the_picture_takes_no_pointer(model, pose_models, place):
    from kinesic.sensors.camera.people import People
    from kinesic.sensors.camera.placing import Placer

    people, seen = People(ReadOptions(pose_models=pose_models)), []
    picture, body = pictures_of(CAMERA / "videos/asl_yes.mkv")[25], Placer.body
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Placer, "body", lambda *x: seen.append(x[1]) or body(*x))
        frame = people.frame(picture, 0)

    def pointers(size):
        placer = Placer("1")
        frames = [
            replace(frame, time_s=time_s, bodies=(placer.body(seen[0], time_s, size),))
            for time_s in np.arange(20) / 15
        ]
        return [x for x in Recognizer(model).run(frames, False, ["pointer"]) if x.type == "pointer"]

    assert pointers((640, 480))
    # The whole person is moved in the picture, until the raised wrist is just outside it.
    wrist = seen[0].picture[16]
    shift = np.where(place, np.multiply(place, (-1, 1.3)) - wrist, 0)
    seen[0] = seen[0]._replace(picture=seen[0].picture + shift)
    assert not pointers((640, 480))


@pytest.mark.parametrize("rate_hz", [10, 15, 20, 24, 25, 29.97, 60, 240])
def test_fifteen_pictures_a_second_are_used_however_many_come(rate_hz):
    times_s = np.array([*filter(Pace().takes, np.arange(0, 20, 1 / rate_hz))])
    assert len(times_s) / 20 == pytest.approx(min(rate_hz, 15), abs=0.1)
    assert np.diff(times_s).max() < 0.11


def test_squats_towards_the_camera_are_counted_as_rough_and_never_short(situations, pose_models):
    options = "--joint", "knee", "--target", 170, "--pose-models", pose_models
    result = kinesic("reps", situations / "control.mp4", *options)
    assert result.stdout.count("3 repetitions, roughly to") == result.stdout.count("; 0 short") == 2
    assert "film so that it moves across the picture" in result.stderr


@pytest.mark.parametrize("command", ["recognize", "reps"])
def test_a_video_is_said_to_be_taken_for_no_mirror_image(pose_models, command):
    arguments = command, CAMERA / "videos/asl_yes.mkv", "--pose-models", pose_models
    assert "no mirror image" in kinesic(*arguments).stderr
    assert "mirror" not in kinesic(*arguments, "--mirrored").stderr
