"""G3D (Bloom, Makris and Argyriou, 2012), as kinesic recordings labelled with action points."""

from pathlib import Path

from kinesic.sensors.datasets.folders import files_like
from kinesic.sensors.formats.files import open_recording
from kinesic.sensors.motion import Motion, motions_in

# These have a point for each step or beat.
REPETITIVE = ("walk", "run", "climb", "wave", "flap", "clap")


def load(folder: Path) -> list[Motion]:
    """The continuous recordings. Each label marks an action's peak."""
    found = files_like(folder, r"(s\d+_\w+)\.jsonl(\.gz)?", "s01_fighting_1.jsonl")
    return [motions_in(open_recording(path), match[1])[0] for path, match in found]
