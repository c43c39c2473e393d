"""Clips of MediaPipe's landmarks, placed in the room as a camera's would be."""

import gzip
import json
from dataclasses import replace

import numpy as np

from kinesic.sensors.camera.landmarks import Landmarks
from kinesic.sensors.camera.placing import Placer, view_of
from kinesic.sensors.frames import Frame
from kinesic.sensors.layouts import MEDIAPIPE
from kinesic.sensors.parsing.text import TextFile


def pictures_of(path):
    from kinesic.sensors.camera.decoding import shots

    return [shot.picture for shot in shots(TextFile(path))]


def landmarks_in(path):
    """The timed landmarks, the header and the label of a recording whose bodies have `image`."""
    with gzip.open(path, "rt") as file:
        header, *lines = map(json.loads, file)
    size, timed = header["picture"], []
    for line in (line for line in lines if line["type"] == "frame" and line["bodies"]):
        image, world = (np.array(line["bodies"][0][key]) for key in ("image", "joints"))
        picture = (image[:, :2] - 0.5) * size / max(size)
        timed.append((line["t"], Landmarks(picture, world, image[:, 2])))
    return timed, header, next((line["label"] for line in lines if line["type"] == "label"), "")


def placed_clip(path):
    """The frames, the label and the subject of such a recording."""
    timed, header, label = landmarks_in(path)
    size, placer = header["picture"], Placer("1")
    frames = [
        Frame(time_s, MEDIAPIPE, (placer.body(seen, time_s, size),), view=view_of(*size))
        for time_s, seen in timed
    ]
    return frames, label, header.get("subject")


def padded(frames):
    """With a second of the first pose before, and of the last after, since clips start abruptly."""
    steps_s = np.arange(1, 16) / 15
    before = [replace(frames[0], time_s=frames[0].time_s - step_s) for step_s in steps_s[::-1]]
    return [*before, *frames, *(replace(frames[-1], time_s=frames[-1].time_s + s) for s in steps_s)]
