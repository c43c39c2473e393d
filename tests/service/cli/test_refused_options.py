"""An option that cannot apply is refused by name, and is never silently ignored."""

import pytest
import typer

from kinesic.service.cli.app import app
from tests.factories import acted, recording_of, saved
from tests.sensors.formats import forms
from tests.serving import refusal

OF_SKELETON_FILES = ["--axes=-x,y,z", "--layout=openni", "--units=cm", "--mirrored"]
OF_LIVE_SENSORS = ["--axes=-x,y,z", "--layout=openni", "--units=cm", "--fps=20", "--speed=2"]
REFUSED = {
    "serve": [*OF_LIVE_SENSORS, "--loop", "--mirrored", "--nearest", "--osc-extras=pointer"],
    "serve --source take.jsonl": OF_SKELETON_FILES,
    "serve --source demo": [*OF_SKELETON_FILES, "--fps=20"],
    "serve --source kinect": [*OF_LIVE_SENSORS, "--loop", "--mirrored"],
    "serve --source webcam": [*OF_LIVE_SENSORS, "--loop"],
    "record out.jsonl --source kinect": OF_LIVE_SENSORS,
    "forward ws://127.0.0.1:1 --source kinect": [*OF_LIVE_SENSORS, "--loop"],
    "recognize take.jsonl": [*OF_SKELETON_FILES, "--nearest"],
    "reps take.jsonl --json": [*OF_SKELETON_FILES, "--nearest", "--csv"],
    "convert table.csv out.jsonl": [*OF_SKELETON_FILES[1:], "--replace-labels"],
    "inspect take.jsonl": OF_SKELETON_FILES,
    "train takes --output mine.kinesic": OF_SKELETON_FILES[:1],
    "evaluate folder --data takes": OF_SKELETON_FILES[:1],
    "score takes": OF_SKELETON_FILES[:1],
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    root, frames = tmp_path_factory.mktemp("options"), list(acted("chop").frames())
    for name in ("take.jsonl", "takes/chop/1.jsonl"):
        saved(recording_of(frames), root / name)
    (root / "table.csv").write_text(forms.TABLES["names and seconds"](frames))
    return root


@pytest.mark.parametrize(("line", "option"), [(x, y) for x in REFUSED for y in REFUSED[x]])
def test_an_option_that_cannot_apply_is_refused_by_name(folder, line, option):
    settings = {"env": {"KINESIC_PORT": 0, "KINESIC_DATA_DIR": folder}, "cwd": folder}
    assert option.partition("=")[0] in refusal(*line.split(), option, **settings, timeout=60)


def test_each_of_serve_s_options_is_a_variable():
    options = typer.main.get_command(app).commands["serve"].params
    for option in (x for x in options if x.name != "run"):  # It reads its own.
        assert option.envvar == "KINESIC" + option.opts[0][1:].upper().replace("-", "_")
