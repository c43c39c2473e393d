"""Decode a video file's pictures, with the times and the shape that its container gives."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from io import SEEK_END
from itertools import count
from math import inf
from typing import IO, NamedTuple, cast

import av
import numpy as np
from av.container import InputContainer
from av.video.reformatter import VideoReformatter

from kinesic.sensors.arrays import Picture
from kinesic.sensors.errors import RecordingError
from kinesic.sensors.parsing.content import opened
from kinesic.sensors.parsing.text import TextFile

MAX_PIXELS = 4096 * 2304
MAX_HOURS = 2
_SHORTEST_GAP_THAT_IS_DAMAGE_S = 0.25
# A decoder holds some pictures back, so a gap may show this long after its error.
_LATEST_GAP_AFTER_ERROR_S = 1.0


class Shot(NamedTuple):
    """One picture of a video, its time, and the share of the file that has been read."""

    picture: Picture
    time_s: float
    done: float


def check_video(file: TextFile) -> None:
    """Raise if a video cannot be opened, or is too large or too long."""
    with _opened_video(file) as (container, _):
        stream = container.streams.video[0]
        if stream.width * stream.height > MAX_PIXELS:
            size = f"{stream.width} × {stream.height}"
            raise RecordingError(f"its {size} pixels are over the limit of 4K")
        # The container's length includes its sound, and may include the time before its start.
        if (container.duration or 0) > MAX_HOURS * 3600 * av.time_base:
            stamps = (x.pts * x.time_base for x in container.demux(stream) if x.pts is not None)
            first_s = next(stamps, 0)
            for stamp_s in stamps:
                _check_length(float(stamp_s - first_s))


def shots(
    file: TextFile, fps: float | None = None, is_wanted: Callable[[float], bool] = lambda _: True
) -> Iterator[Shot]:
    """Yield the pictures whose times are wanted, upright and with square pixels.

    Times start at 0. If a stretch is missing because of damage, a warning gives its times.
    """
    with _opened_video(file) as (container, share_read):
        stream, reformatter, numbers = container.streams.video[0], VideoReformatter(), count()
        stream.thread_count = 1
        first_s: float | None = None
        last_s, damaged_s = 0.0, -inf
        for frame in _decoded_frames(container):
            if frame is None:
                damaged_s = last_s
                continue
            number = next(numbers)
            stamp_s = number / float(stream.guessed_rate or 30) if frame.pts is None else frame.time
            first_s = stamp_s if first_s is None else first_s
            stamp_s -= first_s
            follows_error = last_s - damaged_s < _LATEST_GAP_AFTER_ERROR_S
            if follows_error and stamp_s - last_s > _SHORTEST_GAP_THAT_IS_DAMAGE_S:
                file.warn(f"the video is damaged: {last_s:.1f} to {stamp_s:.1f} s is missing")
            last_s, time_s = stamp_s, number / fps if fps else stamp_s
            _check_length(time_s)
            if is_wanted(time_s):
                width = round(frame.width * min(max(stream.sample_aspect_ratio or 1, 0.25), 4))
                picture = reformatter.reformat(frame, width, format="bgr24").to_ndarray()
                upright = np.ascontiguousarray(np.rot90(picture, round(frame.rotation / 90)))
                yield Shot(upright, round(time_s, 4), share_read())
        if first_s is None:
            raise RecordingError("none of its pictures can be decoded: save it as MP4 with H.264")
        if last_s - damaged_s < _LATEST_GAP_AFTER_ERROR_S:
            _warn_if_cut_short(file, container, last_s)


def _decoded_frames(container: InputContainer) -> Iterator[av.VideoFrame | None]:
    """Yield each decoded picture, and `None` wherever FFmpeg meets an error."""
    packets = container.demux(container.streams.video[0])
    while True:
        try:
            with av.logging.Capture() as errors:
                packet = next(packets, None)
                frames = [] if packet is None else packet.decode()
        except av.FFmpegError:
            yield None
            continue
        if errors:
            yield None
        if packet is None:
            return
        yield from cast(list[av.VideoFrame], frames)


def _warn_if_cut_short(file: TextFile, container: InputContainer, last_s: float) -> None:
    """Warn that a damaged video ends early, unless its stated length says that it does not."""
    stream = container.streams.video[0]
    length_s = (container.duration or 0) / av.time_base
    if stream.duration and stream.time_base:
        length_s = float(stream.duration * stream.time_base)
    if not length_s:
        file.warn(f"the video may be cut short: it was read up to {last_s:.1f} s")
    elif length_s - last_s > _SHORTEST_GAP_THAT_IS_DAMAGE_S:
        file.warn(f"the video is cut short: {last_s:.1f} to {length_s:.1f} s is missing")


@contextmanager
def _opened_video(file: TextFile) -> Iterator[tuple[InputContainer, Callable[[], float]]]:
    """Open a video. Yield it, and a function that returns the share of its bytes read so far.

    FFmpeg is given the open file, so that it cannot take a file's name for a network address.
    """
    av.logging.set_level(av.logging.ERROR)
    av.logging.set_skip_repeated(False)
    with opened(file.path, file.data) as stream:
        size = stream.seek(0, SEEK_END)
        stream.seek(0)
        with _open_container(stream) as container:
            yield container, lambda: stream.tell() / size


def _open_container(stream: IO[bytes]) -> InputContainer:
    unreadable = RecordingError("it is a damaged or unfinished video, or has no pictures")
    try:
        with av.logging.Capture():  # Otherwise FFmpeg's own words would be printed too.
            container = av.open(stream, "r", metadata_errors="replace")
    except av.FFmpegError:
        raise unreadable from None
    if not container.streams.video or not container.streams.video[0].codec_context:
        container.close()
        raise unreadable
    return container


def _check_length(time_s: float) -> None:
    if time_s > MAX_HOURS * 3600:
        raise RecordingError(f"the video is longer than the limit of {MAX_HOURS} hours: split it")
