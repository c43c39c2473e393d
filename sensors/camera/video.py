"""Read a video file as a recording of skeletons."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from math import inf
from pathlib import Path
from typing import Any, cast

from kinesic.sensors.arrays import Picture
from kinesic.sensors.camera.runtime import load_libraries
from kinesic.sensors.errors import RecordingError
from kinesic.sensors.frames import Frame, Header, Recording
from kinesic.sensors.layouts import MEDIAPIPE
from kinesic.sensors.parsing.content import opened
from kinesic.sensors.parsing.raw import SKELETON_OPTIONS, ReadOptions
from kinesic.sensors.parsing.text import TextFile

FORMAT = "video"
SUFFIXES = (".mp4", ".mov", ".m4v", ".mkv", ".webm", ".avi", ".wmv", ".mpg")
MAX_PIXELS = 4096 * 2304
MAX_HOURS = 2
# Pictures that come closer together than this are skipped. The models take 15 a second.
_LEAST_STEP_S = 1 / 40
# The first bytes of MP4 and QuickTime, Matroska and WebM, AVI, WMV and MPEG. Nothing else is given
# to the decoder, which would also follow a playlist to the network.
_CONTAINER = re.compile(
    rb"\0...(ftyp|moov|wide)|....mdat|\x1a\x45\xdf\xa3|RIFF....AVI |\x30\x26\xb2\x75|\0\0\x01\xba",
    re.DOTALL,
)


def open_video(file: TextFile, options: ReadOptions) -> Recording | None:
    """Open a video as a recording, or return `None` if the file is not a video.

    The people are detected again each time that the recording is read.
    """
    if not _CONTAINER.match(file.head_bytes):
        return None
    options.refuse("a video", set(SKELETON_OPTIONS) - {"fps"})
    load_libraries()
    with _capture(file.path, file.data):
        pass  # It raises now if the file cannot be read.
    assumptions = ["distances are estimated, for a camera that sees 62° across"]
    if not options.mirrored:
        assumptions.append("the picture is no mirror image (--mirrored changes that)")
    return Recording(Header(MEDIAPIPE), lambda: _frames(file, options), FORMAT, tuple(assumptions))


def _frames(file: TextFile, options: ReadOptions) -> Iterator[Frame]:
    from kinesic.sensors.camera.people import People

    people = People(options)
    with options.progress() as progress:
        for picture, time_s, done in pictures(file, options.fps):
            progress(f"Finding people in {file.path.name}", done)
            yield people.frame(picture, time_s)


def pictures(file: TextFile, fps: float | None = None) -> Iterator[tuple[Picture, float, float]]:
    """Yield each picture, turned upright, with its time and the fraction of the video read."""
    import cv2

    with _capture(file.path, file.data) as capture:
        total, last_s = capture.get(cv2.CAP_PROP_FRAME_COUNT), -inf
        for index in count():
            if not capture.grab():
                break
            time_s = index / fps if fps else capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
            if time_s > MAX_HOURS * 3600:
                raise _too_long()
            is_due = time_s - last_s >= _LEAST_STEP_S
            picture = capture.retrieve()[1] if is_due else None
            if picture is not None:
                last_s = time_s
                yield picture, round(time_s, 4), index / max(total, index + 1)
    if not index:
        raise RecordingError("none of its pictures can be decoded: save it as MP4 with H.264")
    if index < 0.9 * total - 5:
        file.warn(
            f"the video is cut short or damaged after {last_s:.1f} s, and was read up to there"
        )


@contextmanager
def _capture(path: Path, data: bytes | None) -> Iterator[Any]:
    """Open the video with OpenCV, and check its size and length.

    OpenCV is given the open file, so that it cannot take a file's name for a network address.
    """
    import cv2

    with opened(path, data) as stream:
        capture = cv2.VideoCapture(cast(Any, stream), cv2.CAP_FFMPEG, [])
        try:
            if not capture.isOpened():
                raise RecordingError("it is a damaged or unfinished video, or has no pictures")
            width, height, total, rate_hz = map(
                capture.get,
                (
                    cv2.CAP_PROP_FRAME_WIDTH,
                    cv2.CAP_PROP_FRAME_HEIGHT,
                    cv2.CAP_PROP_FRAME_COUNT,
                    cv2.CAP_PROP_FPS,
                ),
            )
            if width * height > MAX_PIXELS:
                raise RecordingError(
                    f"its {width:.0f} × {height:.0f} pixels are over the limit of 4K"
                )
            if total > MAX_HOURS * 3600 * rate_hz > 0:
                raise _too_long()
            capture.set(cv2.CAP_PROP_ORIENTATION_AUTO, 1)
            yield capture
        finally:
            capture.release()


def _too_long() -> RecordingError:
    return RecordingError(f"the video is longer than the limit of {MAX_HOURS} hours: split it")
