"""G3D (Bloom, Makris and Argyriou, 2012), as kinesic recordings labelled with action points."""

from itertools import groupby
from pathlib import Path

from kinesic.sensors.datasets.folders import files_like
from kinesic.sensors.formats.files import open_recording
from kinesic.sensors.frames import Label
from kinesic.sensors.motion import Motion, motions_in

# These have a point for each step or beat.
REPETITIVE = ("walk", "run", "climb", "wave", "flap", "clap")
_REACH_S = 0.8


def load(folder: Path) -> list[Motion]:
    """The continuous recordings. Each label marks an action's peak."""
    found = files_like(folder, r"(s\d+_\w+)\.jsonl(\.gz)?", "s01_fighting_1.jsonl")
    return [motions_in(open_recording(path), match[1])[0] for path, match in found]


def load_clips(folder: Path) -> list[Motion]:
    """A window around each action point, or around the middle beat of a run. Steering is one."""
    clips = []
    for motion in load(folder):
        for name, group in groupby(motion.labels, key=lambda label: label.name):
            points = list(group)
            for point in [points[len(points) // 2]] if name in REPETITIVE else points:
                action = "steer" if name.startswith("steer") else name
                window = Label(action, point.start_s - _REACH_S, point.end_s + _REACH_S)
                clips.append(motion.clip_of(window))
    return clips
