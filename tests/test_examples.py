"""The programs in `examples/` run."""

import runpy
import shutil
import sys

import pytest

from kinesic.models.takes.joining import join
from tests.factories import recording_of
from tests.needs import ROOT, need
from tests.posing import SHAPES, held
from tests.serving import eventually, metric


@pytest.mark.parametrize("example", ["subscribe.py", "client.py", "subscribe.mjs"])
def test_the_examples_print_actions(serve, start, show_file, example):
    program = [sys.executable, "-u"]
    if example.endswith(".mjs"):
        need(shutil.which("node"), "Node.js")
        program = ["node", "--experimental-websocket"]
    service = serve("--source", show_file, "--speed", 20)
    client = start(ROOT / "examples" / example, f"ws://{service.address}", program=program)
    assert eventually(lambda: "player 1: wave" in client.stdout)


def test_the_game_is_short_and_can_be_won(serve, start):
    service, game = serve("--poses"), ROOT / "examples/simon_says.py"
    assert len(game.read_text().splitlines()) < 40
    running = start("-u", game, f"ws://{service.address}", program=[sys.executable])
    eventually(lambda: metric(service, "subscribers") == 1)
    shapes = [held(SHAPES[name]) for name in ("t_pose", "hands_up", "lean_left", "lean_right")]
    service.push("hall", recording_of(join(shapes * 4, [0.1] * 17).frames()))
    eventually(lambda: "All done" in running.stdout)


def test_the_emotion_example_beats_chance(data):
    example = runpy.run_path(str(ROOT / "examples/emotion.py"))
    right = example["clips_right"](example["METHODS"]["MSH"], data / "bandai-emotion")
    assert (len(right), right.mean() > 1 / 7) == (77, True)
