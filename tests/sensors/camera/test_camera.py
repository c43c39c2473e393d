"""Real videos of people become frames, and the pose models are fetched safely."""

import shutil
import struct
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from itertools import accumulate
from threading import Thread

import numpy as np
import pytest

from kinesic.models.takes.folder_layout import recording_files
from kinesic.sensors.camera import runtime
from kinesic.sensors.camera.landmarks import spread, steadied
from kinesic.sensors.camera.placing import Placer
from kinesic.sensors.errors import KinesicError
from kinesic.sensors.formats.files import open_recording
from kinesic.sensors.frames import INFERRED
from kinesic.sensors.layouts import MEDIAPIPE, Joint
from kinesic.sensors.parsing.raw import ReadOptions
from tests.factories import action_labels, actions
from tests.landmarks import landmarks_in, padded, pictures_of, placed_clip
from tests.needs import CAMERA, SIGN, SQUATS, need
from tests.serving import free_port, kinesic, labels, patched, recognized, refusal

MP4_START = b"\0\0\0\x18ftypmp42"


@pytest.fixture
def filmed(cv2, pose_models, tmp_path):
    """Saves pictures as a video, and gives its frames."""

    def filmed(pictures, edit=bytes, **options):
        path, size = tmp_path / "clip.mp4", pictures[0].shape[1::-1]
        writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"mp4v"), 15, size)
        for picture in pictures:
            writer.write(np.ascontiguousarray(picture))
        writer.release()
        path.write_bytes(edit(path.read_bytes()))
        return list(open_recording(path, ReadOptions(pose_models=pose_models, **options)).frames())

    return filmed


def poses_in(frames):
    return MEDIAPIPE.to_common(np.array([frame.bodies[0].joints for frame in frames]))


def test_a_video_is_timed_by_its_own_clock_and_its_conversion_gives_the_same(pose_models, tmp_path):
    result = kinesic("convert", SQUATS, out := tmp_path / "a.jsonl", "--pose-models", pose_models)
    assert "Finding people" in result.stderr
    frames = list(open_recording(out).frames())
    assert [round(frame.time_s, 3) for frame in frames[:5]] == [0, 0.032, 0.096, 0.176, 0.24]
    assert labels(recognized(out)) == ["squat", "squat"]
    hips = poses_in(frames)[:, Joint.HIP_CENTER]
    assert 0.3 < np.ptp(hips[:, 1]) < 0.7
    assert 2 < hips[:, 2].min() < hips[:, 2].max() < 4


def test_a_mirrored_video_gives_the_same_sides_with_the_option(cv2, filmed):
    sign = pictures_of(SIGN)[10:40:2]
    mirrored = [picture[:, ::-1] for picture in sign]
    raised = []
    for frames in (filmed(sign), filmed(mirrored, mirrored=True), filmed(mirrored)):
        heights = poses_in(frames)[:, [Joint.WRIST_LEFT, Joint.WRIST_RIGHT], 1]
        raised.append(heights.max(axis=0).argmax())
    assert raised == [1, 1, 0]


def test_a_video_is_turned_as_its_metadata_says(filmed, squats):
    def with_a_quarter_turn(content):
        matrix = content.index(b"tkhd") + 44
        turned = struct.pack(">9i", 0, 2**16, 0, -(2**16), 0, 0, 0, 0, 2**30)
        return content[:matrix] + turned + content[matrix + 36 :]

    on_its_side = [np.rot90(picture) for picture in squats[:4]]
    upright, turned = filmed(squats[:4]), filmed(on_its_side, with_a_quarter_turn)
    np.testing.assert_allclose(poses_in(turned)[..., :2], poses_in(upright)[..., :2], atol=0.1)


def test_two_people_keep_their_ids_and_get_their_own_actions(model, filmed, squats):
    one = [picture[:, 100:420] for picture in squats[::2]]
    frames = filmed([np.hstack([picture, one[0]]) for picture in one])
    assert {tuple(sorted(body.id for body in frame.bodies)) for frame in frames[22:]} == {
        ("1", "2")
    }
    on_the_left = max(frames[-1].bodies, key=lambda body: body.joints[0, 0]).id
    assert {(x.body, x.label) for x in actions(model, frames)} == {(on_the_left, "squat")}


def test_a_curtain_is_nobody_and_a_distant_person_is_somebody(cv2, filmed):
    room = pictures_of(CAMERA / "videos/gmdcsa_s2_adl23_seated_eating.mp4")[:40]
    assert not any(frame.bodies for frame in filmed([picture[:, 384:] for picture in room]))
    distant = [cv2.copyMakeBorder(x, 120, 120, 160, 160, cv2.BORDER_REPLICATE) for x in room]
    assert len(filmed(distant)[-1].bodies) == 1


def test_a_desk_view_has_a_steady_torso_and_guessed_legs():
    need(CAMERA.is_dir(), "the landmarks in ../shared/camera")
    frames, *_ = placed_clip(CAMERA / "landmarks/utd-mhad-desk/a3_s2_t1.jsonl.gz")
    torsos = np.diff(poses_in(frames)[:, [Joint.HIP_CENTER, Joint.SHOULDER_CENTER]], axis=1)
    np.testing.assert_allclose(torsos[:, 0], [(0, 0.47, 0)] * len(frames), atol=0.001)
    assert {state for frame in frames for state in frame.bodies[0].tracking[23:]} == {INFERRED}


@pytest.fixture
def waving():
    """The landmarks of someone at a desk whose right hand is up, and whose left is far below."""
    need(CAMERA.is_dir(), "the landmarks in ../shared/camera")
    return landmarks_in(CAMERA / "landmarks/utd-mhad-desk/a3_s1_t1.jsonl.gz")[0][20][1]


def wrist_heights_m(pictures):
    placer = Placer("1")
    bodies = [placer.body(seen, number / 15, (300, 169)) for number, seen in enumerate(pictures)]
    return np.array([body.joints[16, 1] - body.joints[12, 1] for body in bodies])


def with_right_hand(seen, down, visibility):
    is_hand = np.isin(range(33), [16, 18, 20, 22])
    picture = seen.picture + np.outer(is_hand, (0, down))
    return seen._replace(picture=picture, visibility=np.where(is_hand, visibility, seen.visibility))


def test_a_hidden_hand_stays_where_it_was_last_seen(waving):
    guesses = [with_right_hand(waving, down, visibility=0.1) for down in (0.1, 0.2, 0.05)]
    assert np.ptp(wrist_heights_m([waving, *guesses])) < 0.001


def test_a_hand_below_the_picture_must_show_for_a_moment_to_be_back(waving):
    below, glimpse = with_right_hand(waving, 0.6, 0.1), with_right_hand(waving, 0, 0.95)
    heights_m = wrist_heights_m([below, glimpse, below, *[glimpse] * 5])
    assert (heights_m > -0.2).tolist() == [False] * 5 + [True] * 3
    dimly_seen = with_right_hand(waving, 0, 0.6)
    assert wrist_heights_m([below, *[dimly_seen] * 15])[-1] > -0.2


def test_steadying_takes_away_jitter_and_keeps_a_small_wave(waving):
    def kept(moves_m):
        metres = spread(waving.world[:, :2]) / spread(waving.picture)
        seen = [waving._replace(picture=waving.picture + move_m / metres) for move_m in moves_m]
        steady = accumulate(seen, lambda last, new: steadied(new, last))
        return np.std([x.picture[16, 0] * metres for x in steady][15:]) / np.std(moves_m)

    assert kept(np.random.default_rng(0).normal(0, 0.002, 90)) < 0.5
    assert kept(0.02 * np.sin(2 * np.pi * 2 * np.arange(90) / 15)) > 0.85


@pytest.mark.parametrize(("clip", "label"), [("s1_adl10", "walk"), ("s4_adl19", "sit_down")])
def test_placed_hips_show_what_the_whole_body_does(model, clip, label):
    need(CAMERA.is_dir(), "the landmarks in ../shared/camera")
    frames, *_ = placed_clip(CAMERA / f"landmarks/gmdcsa/{clip}.jsonl.gz")
    assert label in action_labels(model, padded(frames))


def test_a_video_in_a_folder_is_a_take_unless_its_skeletons_lie_beside_it(tmp_path):
    for name in ("1.mp4", "1.jsonl", "2.MOV", "2.jpg"):
        (tmp_path / name).touch()
    assert [path.name for path in recording_files(tmp_path)] == ["1.jsonl", "2.MOV"]


def test_videos_that_cannot_be_read_say_why(pose_models, monkeypatch):
    options = ReadOptions(pose_models=pose_models)
    with pytest.raises(KinesicError, match="damaged or unfinished video"):
        open_recording("a.mp4", options, MP4_START + b"x" * 999)
    with pytest.raises(KinesicError, match="--units does not apply to a video"):
        open_recording(SIGN, ReadOptions(units="mm"))
    with pytest.raises(KinesicError, match="no table"):
        open_recording("a.mp4", options, f"#EXTM3U\nhttp://127.0.0.1:{free_port()}/a.ts\n".encode())
    for limit, cause in (
        ("MAX_PIXELS", "640 × 480 pixels"),
        ("MAX_HOURS", "longer than the limit"),
    ):
        with monkeypatch.context() as patch:
            patch.setattr(f"kinesic.sensors.camera.decoding.{limit}", 1e-4)
            with pytest.raises(KinesicError, match=cause):
                open_recording(SIGN, options)


def test_without_the_extra_the_install_command_is_given(tmp_path):
    (tmp_path / "a.mp4").write_bytes(MP4_START)
    lacking = patched("import sys; sys.modules['cv2'] = None")
    for arguments in (["recognize", tmp_path / "a.mp4"], ["serve", "--source", "webcam"]):
        assert 'pip install ".[camera]"' in refusal(*arguments, program=lacking, timeout=30)


def test_the_models_are_downloaded_once_and_checked(pose_models, tmp_path, monkeypatch):
    (served := tmp_path / "served").mkdir()
    server = ThreadingHTTPServer(
        ("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=served)
    )
    Thread(target=server.serve_forever, daemon=True).start()
    monkeypatch.setattr(runtime, "DOWNLOADS", f"http://127.0.0.1:{server.server_port}/")
    monkeypatch.setattr(runtime, "user_cache_path", lambda *_, **__: tmp_path / "cache")
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    with pytest.raises(KinesicError, match=r"Fetch http.* and http.*, and save .*--pose-models"):
        runtime.model_file(runtime.DETECTOR, None)
    (served := served / "pose_detection").mkdir()
    (served / runtime.DETECTOR).write_text("A captive portal's page")
    with pytest.raises(KinesicError, match="checksum is wrong"):
        runtime.model_file(runtime.DETECTOR, None)
    shutil.copy(pose_models / runtime.DETECTOR, served)
    path = runtime.model_file(runtime.DETECTOR, None)
    server.shutdown()
    server.server_close()
    assert runtime.model_file(runtime.DETECTOR, None) == path
    assert path.read_bytes() == (pose_models / runtime.DETECTOR).read_bytes()
    with pytest.raises(KinesicError, match=f"has no {runtime.LANDMARKER}"):
        runtime.model_file(runtime.LANDMARKER, served)
