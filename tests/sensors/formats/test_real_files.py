import numpy as np
import pytest

from kinesic.sensors.errors import RecordingError
from kinesic.sensors.formats.files import open_recording
from kinesic.sensors.formats.summary import summarise
from kinesic.sensors.layouts import Joint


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
