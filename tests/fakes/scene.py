"""What happens in front of a fake sensor, steered from the test through a folder.

The sensor is plugged in while the file `plugged` exists. It plays `scene.jsonl` once for each
plugging, then shows an empty room. `calls` logs what its driver was asked to do.
"""

import os
import time
from dataclasses import replace
from pathlib import Path

from kinesic.sensors.formats.files import open_recording

FOLDER = Path(os.environ["FAKE_SENSOR"])


def log(call):
    with (FOLDER / "calls").open("a") as calls:
        print(call, file=calls)


def is_set(flag):
    return (FOLDER / flag).exists()


class Scene:
    def __init__(self):
        self._frames = None

    def next_frame(self, timeout_ms):
        if not is_set("plugged"):
            self._frames = None
            time.sleep(timeout_ms / 1000)
            return None
        self._frames = self._frames or self._play()
        time.sleep(1 / 120)
        return next(self._frames)

    def _play(self):
        """The clock starts again with each plugging."""
        for frame in open_recording(FOLDER / "scene.jsonl").frames():
            yield frame
        if is_set("pull at the end"):
            (FOLDER / "pull at the end").unlink()
            (FOLDER / "plugged").unlink()
            self._frames = None
            yield None
        while True:
            frame = replace(frame, time_s=frame.time_s + 1 / 30, bodies=())
            yield frame
