import numpy as np
import pytest
from scipy.io import savemat

from kinesic.models.takes.public_sets import load_set, utkinect_clips
from kinesic.sensors.datasets import florence, intellirehab, machete, msr_action3d, utd_mhad
from kinesic.sensors.errors import KinesicError, RecordingError
from kinesic.sensors.formats.files import open_recording
from kinesic.sensors.layouts import Joint
from tests.factories import STANDING


def travel(clips, joint):
    return np.median([np.ptp(clip.joints[:, joint], axis=0).sum() for clip in clips])


@pytest.mark.parametrize(
    ("load", "folder", "count", "subjects", "right_handed"),
    [
        (msr_action3d.load, "msr-action3d", 557, 10, "high_arm_wave"),
        (utkinect_clips, "utkinect", 199, 10, None),
        (florence.load, "florence3d", 215, 10, "drink"),
        (utd_mhad.load, "utd-mhad", 861, 8, "wave"),
        (lambda folder: load_set("g3d", folder), "g3d", 202, 10, None),
        (machete.load, "machete", 595, 7, "hook_right"),
        (intellirehab.load, "intellirehab", 1434, 22, "shoulder_abduction_right"),
    ],
)
def test_a_data_set_reads_as_published(data, load, folder, count, subjects, right_handed):
    motions = load(data / folder)
    assert (len(motions), len({motion.subject for motion in motions})) == (count, subjects)
    typical = np.median([motion.joints[0] - motion.joints[0, 0] for motion in motions], axis=0)
    assert 0.4 < typical[Joint.HEAD, 1] < 0.9
    assert typical[Joint.KNEE_LEFT, 1] < -0.2
    assert typical[Joint.SHOULDER_RIGHT, 0] > typical[Joint.SHOULDER_LEFT, 0]
    if right_handed:
        clips = [motion for motion in motions if motion.label == right_handed]
        assert travel(clips, Joint.WRIST_RIGHT) > 1.3 * travel(clips, Joint.WRIST_LEFT)


@pytest.mark.parametrize(
    ("file", "name", "frames"),
    [
        ("utkinect/joints_s01_e01.txt", "UTKinect", None),
        ("msr-action3d/a13_s09_e02_skeleton3D.txt", "MSR Action3D", 38),
        ("florence3d/Florence_dataset_WorldCoordinates.txt", "Florence 3D", 4016),
        ("utd-mhad/a1_s1_t1_skeleton.mat", "UTD-MHAD", 48),
    ],
)
def test_a_single_file_is_known_by_its_content(data, tmp_path, file, name, frames):
    copy = tmp_path / "renamed"
    copy.write_bytes((data / file).read_bytes())
    recording = open_recording(copy)
    assert recording.format == name
    assert len(list(recording.frames())) == (frames or copy.read_text().count("\n"))


ROWS = [f"{number} {' '.join(map('{:.2f}'.format, STANDING.ravel()))}\n" for number in (4, 8, 12)]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (ROWS[0] + ROWS[1][:11], "line 2: 3 values, not 61"),
        ("".join(ROWS[:2]) + ROWS[2].replace("2.50", "2.x", 1), "line 3: '2.x' is not a number"),
        ("0.1 0.2 2.5 1\n" * 33, "line 33: the last frame has 13 of 20 joints"),
        ("", "the file is empty"),
    ],
)
def test_a_broken_text_file_is_refused_at_its_line(tmp_path, text, cause):
    (tmp_path / "take.txt").write_text(text)
    with pytest.raises(RecordingError, match=f"take.txt: {cause}"):
        list(open_recording(tmp_path / "take.txt"))


@pytest.mark.parametrize(
    ("variables", "keep", "cause"),
    [
        ({"d_skel": np.ones((20, 3, 50))}, 400, "damaged or cut short"),
        ({"d_skel": np.ones((25, 3, 50))}, None, r"20 joints .* not \(25, 3, 50\)"),
        ({"d_iner": np.ones((50, 6))}, None, "no variable d_skel"),
    ],
)
def test_a_wrong_matlab_file_is_refused(tmp_path, variables, keep, cause):
    path = tmp_path / "take.mat"
    savemat(path, variables)
    path.write_bytes(path.read_bytes()[:keep])
    with pytest.raises(RecordingError, match=cause):
        open_recording(path)


def test_the_wrong_folder_is_named(tmp_path):
    with pytest.raises(KinesicError, match="holds no files named like a1_s1_t1"):
        utd_mhad.load(tmp_path)
