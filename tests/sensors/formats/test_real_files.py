import csv
import json

import numpy as np
import pytest

from kinesic.models.interaction.repetitions import measure_exercise
from kinesic.models.tracking.tracker import Tracker
from kinesic.sensors.errors import RecordingError
from kinesic.sensors.formats.files import open_recording
from kinesic.sensors.formats.summary import summarise
from kinesic.sensors.layouts import Joint
from kinesic.sensors.parsing.raw import ReadOptions
from tests.factories import action_labels


@pytest.mark.parametrize(
    ("file", "layout", "bodies", "people", "first_joint"),
    [
        ("headerless-csv/joints.csv", "kinect-v2", 371, 1, (0.07, -0.6, 0.98)),
        ("headerless-csv/Ges02_balancinghands.csv", "kinect-v2", 161, 1, (0.02, -0.35, 2.69)),
        ("headerless-csv/Ges04_comehere.csv", "kinect-v2", 172, 1, None),
        ("headerless-csv/Ges06_chickenwing.csv", "kinect-v2", 160, 1, None),
        ("position-quaternion/exercise.txt", "kinect-v2", 197, 1, (0.31, -0.55, 3.07)),
        ("node-kinect2/boxer.json", "kinect-v2", 355, 1, (-0.18, 0.02, 2.11)),
        ("node-kinect2/dance.json", "kinect-v2", 411, 1, None),
        ("csharp-jsonl/sample.json", "kinect-v2", 120, 1, None),
        ("pykinect2-csv/appended.csv", "kinect-v2", 1845, 2, (0.06, -0.4, 1.68)),
        ("pykinect2-csv/alternating.csv", "kinect-v2", 60, 1, (0.21, -0.41, 1.6)),
        ("azure-csv/positions.csv", "azure", 150, 1, (-0.04, -0.09, 2.22)),
    ],
)
def test_each_gives_its_stated_reading(recordings, file, layout, bodies, people, first_joint):
    recording = open_recording(recordings / file)
    summary = summarise(recording)
    joints = np.array([body.joints for frame in recording.frames() for body in frame.bodies])
    assert (summary.layout, len(joints), summary.people) == (layout, bodies, people)
    assert 23 < summary.rate_hz < 31
    if first_joint:
        np.testing.assert_allclose(joints[0, 0], first_joint, atol=0.006)
    poses = recording.header.layout.to_common(joints)
    assert 0.25 < np.median(poses[:, Joint.HEAD, 1] - poses[:, Joint.HIP_CENTER, 1]) < 0.9


def test_orientations_are_refused(recordings):
    with pytest.raises(RecordingError, match="no positions"):
        open_recording(recordings / "azure-csv/orientations.csv")


def test_clips_of_the_data_sets_open_as_plain_files(data):
    """IntelliRehab's are headerless tables, of people standing, seated and in wheelchairs."""
    for path in sorted((data / "intellirehab/Simplified").iterdir())[::25]:
        first = next(open_recording(path).frames()).bodies[0].joints
        np.testing.assert_array_equal(first.ravel(), np.loadtxt(path, delimiter=",", max_rows=1))


@pytest.mark.parametrize(
    ("file", "layout", "frames", "duration_s", "assumed"),
    [
        ("k2-asset.txt", "kinect-v2", 90, 2.965, ""),
        ("k2-asset-azure.txt", "azure", 60, 1.944, ""),
        ("glitch.csv", "kinect-v2", 199, 6.6, ""),
        ("nite2.csv", "openni", 120, 3.96, "microseconds"),
        ("zero-rows.txt", "kinect-v2", 402, 18.57, "milliseconds"),
        ("long-table.csv", "kinect-v1", 60, 2.0, "31 fps was assumed"),
        ("index-keyed.json", "kinect-v2", 30, 0.967, ""),
        ("openni.bvh", "kinect-v1", 90, 2.967, "--axes=x,y,-z"),
        ("z-up.csv", "kinect-v2", 60, 1.967, "--axes=-x,z,y"),
    ],
)
def test_each_other_kind_gives_its_stated_reading(
    recordings, file, layout, frames, duration_s, assumed
):
    recording = open_recording(recordings / "unread" / file)
    summary = summarise(recording)
    assert (summary.layout, summary.frames, summary.people, summary.gaps) == (layout, frames, 1, 0)
    assert summary.duration_s == pytest.approx(duration_s, abs=0.006)
    assert assumed in " ".join(summary.assumptions)
    joints = np.array([body.joints for frame in recording.frames() for body in frame.bodies])
    pose = np.nanmedian(recording.header.layout.to_common(joints), axis=0)
    assert 0.4 < pose[Joint.HEAD, 1] - pose[Joint.HIP_CENTER, 1] < 0.9
    assert 0.15 < pose[Joint.SHOULDER_RIGHT, 0] - pose[Joint.SHOULDER_LEFT, 0] < 0.45
    assert 0.9 < pose[Joint.HEAD, 2] < 3.5


def test_real_pixels_are_refused(recordings):
    with pytest.raises(RecordingError, match="holds pixel coordinates"):
        open_recording(recordings / "unread/pixels.json")


def test_the_offline_processor_sample_has_its_frames_and_a_warning(recordings, caplog):
    """Its confidences were taken for coordinates when it was made, so it holds no human body."""
    summary = summarise(open_recording(recordings / "unread/offline-processor.json"))
    assert (summary.layout, summary.frames) == ("azure", 20)
    assert "the person is about 20 m tall" in caplog.text


def test_a_real_azure_recording_reads_the_same_in_that_schema(recordings):
    frames = list(open_recording(recordings / "azure-csv/positions.csv").frames())
    millimetres = [(frame.bodies[0].joints * (-1000, -1000, 1000)).tolist() for frame in frames]
    rows = [
        {"bodies": [{"body_id": 1, "joint_positions": joints}], "timestamp_usec": 33333 * number}
        for number, joints in enumerate(millimetres)
    ]
    again = open_recording("x", data=json.dumps({"frames": rows}).encode()).frames()
    for one, other in zip(frames, again, strict=True):
        np.testing.assert_allclose(one.bodies[0].joints, other.bodies[0].joints, atol=1e-6)


def test_forward_kinematics_agree_with_another_parser(recordings):
    """These are pybvh 0.9's positions of the two wrists in the same frame, in centimetres."""
    joints = list(open_recording(recordings / "unread/openni.bvh").frames())[50].bodies[0].joints
    wrists = joints[[Joint.WRIST_LEFT, Joint.WRIST_RIGHT]] * (100, 100, -100)
    np.testing.assert_allclose(wrists, [(-56.3, 37.1, -209.7), (47.9, 34.4, -211.1)], atol=0.06)


@pytest.mark.parametrize(
    ("file", "frames", "duration_s"),
    [
        ("nuitrack-sec-nsec.csv", 150, 4.95),
        ("long-one-name-differs.csv", 24, 23 / 15),
        ("reference-bone.bvh", 40, 1.3),
        ("long-cut.csv", 120, 3.97),
        ("long-no-header.txt", 60, 59 / 30),
        ("nested-list.json", 14, 13 / 30),
        ("no-head-joint.bvh", 60, 59 / 30),
        ("azure.trc", 100, 5.47),
        ("abbreviated.csv", 40, 26),
        ("leaning.trc", 100, 1.65),
        ("midnight.xlsx", 90, 89 / 30),
        ("hidden-sheet.xlsx", 90, 89 / 30),
    ],
)
def test_files_that_are_easy_to_misread(recordings, file, frames, duration_s):
    recording = open_recording(recordings / "wrong" / file)
    times_s = np.array([frame.time_s for frame in recording.frames()])
    assert len(times_s) == frames
    assert (np.diff(times_s) > 0).all()
    assert np.ptp(times_s) == pytest.approx(duration_s, rel=0.02)
    joints = np.array([frame.bodies[0].joints for frame in recording.frames()])
    poses = recording.header.layout.to_common(joints)
    assert 0.25 < np.nanmedian(poses[:, Joint.SHOULDER_LEFT, 1] - poses[:, Joint.HIP_LEFT, 1]) < 0.7
    if file.endswith(".bvh"):
        assert np.abs(np.diff(poses[:, Joint.HIP_CENTER], axis=0)).max() < 0.1


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        ("python-tuples.txt", "tuples as Python prints them"),
        ("zed-nan.json", r"no JSON of this form \(keys: 1763484444932"),
    ],
)
def test_a_refusal_names_the_file_s_form(recordings, file, cause):
    with pytest.raises(RecordingError, match=cause):
        list(open_recording(recordings / "wrong" / file))


@pytest.mark.parametrize(("mirrored", "label"), [(False, "swipe_left"), (True, "swipe_right")])
def test_mediapipes_picture_landmarks_are_lifted(recordings, model, mirrored, label):
    path = recordings / "wrong/picture-landmarks.csv"
    recording = open_recording(path, ReadOptions(mirrored=mirrored))
    assert "picture of shape 16:9" in recording.assumptions[0]
    assert action_labels(model, recording) == [label] * 10


def test_picture_landmarks_give_no_angle_that_needs_depth(recordings):
    """He sweeps his hand across in front of him, with the upper arm toward the camera."""
    recording = open_recording(recordings / "wrong/picture-landmarks.csv")
    exercises = measure_exercise(Tracker().run(recording))
    assert {exercise.joint for exercise in exercises if exercise.repetitions} <= {"elbow"}
    assert len(list(open_recording(recordings / "wrong/mediapipe-L0.csv").frames())) == 30


@pytest.mark.parametrize("delimiter", [";", "\t"])
def test_cells_like_x_y_z_need_no_quotes_beside_another_separator(recordings, tmp_path, delimiter):
    original, resaved = recordings / "pykinect2-csv/alternating.csv", tmp_path / "a.csv"
    with resaved.open("w", newline="") as file:
        rows = csv.reader(original.read_text().splitlines())
        csv.writer(file, delimiter=delimiter).writerows(rows)
    before, after = (
        [frame.bodies[0].joints for frame in open_recording(path).frames()]
        for path in (original, resaved)
    )
    np.testing.assert_array_equal(after, before)
