"""Read a video file as a recording of skeletons."""

import re
from collections.abc import Iterator

from kinesic.sensors.camera.pacing import Pace
from kinesic.sensors.camera.runtime import load_libraries
from kinesic.sensors.frames import Frame, Header, Recording
from kinesic.sensors.layouts import MEDIAPIPE
from kinesic.sensors.parsing.raw import SKELETON_OPTIONS, UNMIRRORED, ReadOptions
from kinesic.sensors.parsing.text import TextFile

FORMAT = "video"
SUFFIXES = (".mp4", ".mov", ".m4v", ".mkv", ".webm", ".avi", ".wmv", ".mpg")
_WARN_BELOW_SHARE_WITH_PEOPLE = 2 / 3
_HOW_TO_FILM = "film them upright, facing the camera, and at least a fifth of the picture high"
# The first bytes of MP4 and QuickTime, Matroska and WebM, AVI, WMV and MPEG. Nothing else is given
# to the decoder, which would also follow a playlist to the network.
_VIDEO_SIGNATURE = re.compile(
    rb"\0...(ftyp|moov|wide)|....mdat|\x1a\x45\xdf\xa3|RIFF....AVI |\x30\x26\xb2\x75|\0\0\x01\xba",
    re.DOTALL,
)


def open_video(file: TextFile, options: ReadOptions) -> Recording | None:
    """Open a video as a recording, or return `None` if the file is not a video.

    The people are detected again each time that the recording is read.
    """
    if not _VIDEO_SIGNATURE.match(file.head_bytes):
        return None
    options.refuse("a video", set(SKELETON_OPTIONS) - {"fps"})
    load_libraries()
    from kinesic.sensors.camera.decoding import check_video

    check_video(file)
    assumptions = ["distances are estimated, for a camera that sees 62° across"]
    if not options.mirrored:
        assumptions.append(UNMIRRORED)
    return Recording(Header(MEDIAPIPE), lambda: _frames(file, options), FORMAT, tuple(assumptions))


def _frames(file: TextFile, options: ReadOptions) -> Iterator[Frame]:
    """Yield the skeletons in a video's pictures, and warn at the end if few had people."""
    from kinesic.sensors.camera.decoding import shots
    from kinesic.sensors.camera.people import People

    people, pictures, peopled = People(options), 0, 0
    with options.progress() as progress:
        for picture, time_s, done in shots(file, options.fps, Pace().takes):
            progress(f"Finding people in {file.path.name}", done)
            frame = people.frame(picture, time_s)
            pictures, peopled = pictures + 1, peopled + bool(frame.bodies)
            yield frame
    if not peopled:
        file.warn(f"nobody was found in the video. If there are people in it, {_HOW_TO_FILM}")
    elif peopled < _WARN_BELOW_SHARE_WITH_PEOPLE * pictures:
        share = f"{max(peopled / pictures, 0.01):.0%}"
        file.warn(f"people were found in only {share} of the video. For more, {_HOW_TO_FILM}")
