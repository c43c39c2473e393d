"""UTD-MHAD (Chen, Jafari and Kehtarnavaz, 2015): clips of 27 actions, one MATLAB file each."""

from pathlib import Path

from kinesic.sensors.arrays import Floats
from kinesic.sensors.datasets.folders import files_like, one_person, subject_name
from kinesic.sensors.errors import RecordingError, naming
from kinesic.sensors.motion import Motion
from kinesic.sensors.parsing.content import opened
from kinesic.sensors.parsing.raw import RawFile

RATE_HZ = 30
ACTIONS = (
    *("swipe_left", "swipe_right", "wave", "clap", "throw", "cross_arms", "basketball_shot"),
    *("draw_x", "circle_clockwise", "circle_anticlockwise", "draw_triangle", "bowling", "boxing"),
    *("baseball_swing", "tennis_forehand", "arm_curl", "tennis_serve", "push", "knock", "catch"),
    *("pick_up_and_throw", "jog", "walk", "stand_up", "sit_down", "lunge", "squat"),
)
_TO_COMMON_ORDER = [3, 2, 1, 0, *range(4, 20)]


def open_mat(path: Path, data: bytes | None = None) -> RawFile:
    return one_person("UTD-MHAD", _read_poses(path, data), RATE_HZ)


def _read_poses(path: Path, data: bytes | None = None) -> Floats:
    from scipy.io import loadmat  # Slow to import, and the service does not need it.

    try:
        with opened(path, data) as file:
            skeleton = loadmat(file, variable_names=["d_skel"]).get("d_skel")
    except Exception as error:  # SciPy raises a different kind for each way a file is broken.
        raise RecordingError(f"the MATLAB file is damaged or cut short ({error})") from None
    if skeleton is None:
        raise RecordingError(
            "the MATLAB file has no variable d_skel, so it is no UTD-MHAD skeleton"
        )
    if skeleton.ndim != 3 or skeleton.shape[:2] != (20, 3) or skeleton.dtype.kind != "f":
        raise RecordingError(f"d_skel must be 20 joints × 3 × frames, not {skeleton.shape}")
    poses: Floats = skeleton.transpose(2, 0, 1)[:, _TO_COMMON_ORDER].astype(float)
    return poses


def load(folder: Path) -> list[Motion]:
    clips = []
    pattern = r"(a(1?\d|2[0-7])_s(\d+)_t\d+)_skeleton\.mat"
    for path, match in files_like(folder, pattern, "a1_s1_t1_skeleton.mat"):
        with naming(path):
            poses = _read_poses(path)
        action = ACTIONS[int(match[2]) - 1]
        clips.append(Motion.clip(poses, RATE_HZ, action, subject_name(match[3]), match[1]))
    return clips
