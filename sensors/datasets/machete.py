"""Machete's Kinect v2 clips (Taranta et al., 2021): 17 whole-body game gestures."""

import struct
from pathlib import Path

import numpy as np

from kinesic.sensors.arrays import Floats
from kinesic.sensors.datasets.folders import files_like
from kinesic.sensors.errors import RecordingError, naming
from kinesic.sensors.frames import Label
from kinesic.sensors.layouts import KINECT_V2
from kinesic.sensors.motion import Motion

_N_JOINTS = 21  # Kinect v2 without hand tips and thumbs.


def load(folder: Path) -> list[Motion]:
    clips = []
    for path, _ in files_like(folder, r"ex_\d+_\w+", "Sub_u015/duck/ex_0_moderate"):
        with naming(path):
            times_s, poses = _times_and_poses(path.read_bytes())
        gesture, subject = path.parent.name, path.parent.parent.name.removeprefix("Sub_")
        label = Label(gesture, 0.0, float(times_s[-1]))
        name = f"{subject}/{gesture}/{path.name}"
        clips.append(Motion(times_s, KINECT_V2.to_common(poses), (label,), subject, name))
    return clips


def _times_and_poses(data: bytes) -> tuple[Floats, Floats]:
    try:
        offset = 1 + data[0]  # The gesture's name, after its length.
        _speed, count, width = struct.unpack_from("<3i", data, offset)
        rows = np.frombuffer(data, "<f4", count * width, offset + 12).reshape(count, _N_JOINTS, 3)
        times_s = np.frombuffer(data, "<f4", count, offset + 12 + rows.nbytes + 4).astype(float)
    except (IndexError, ValueError, struct.error):
        raise RecordingError("not a Machete clip, or cut short") from None
    is_frame = rows.any(axis=(1, 2))  # The recorder polled at 90 Hz, with zeros between frames.
    poses = np.full((is_frame.sum(), len(KINECT_V2), 3), np.nan)
    poses[:, :_N_JOINTS] = rows[is_frame]
    return times_s[is_frame] - times_s[is_frame][0], poses
