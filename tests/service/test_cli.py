import json
import shutil
import socket
import sys

import pytest

from tests.needs import ROOT, need
from tests.serving import eventually, kinesic, recognized, refusal


def test_the_demo_says_what_it_is_and_prints_every_label(start, model):
    demo = start("demo", "--port", 0, "--speed", 20).ready()
    eventually(lambda: all(f"player 1  {label} (" in demo.stdout for label in model.labels))
    assert "synthesised" in demo.stderr
    demo.stop()


def test_listen_prints_what_the_service_says(serve, start, show_file):
    service = serve("--source", show_file, "--speed", 20, "--loop", env={"KINESIC_TOKEN": "t"})
    plain = start("listen", f"http://{service.address}", env={"KINESIC_TOKEN": "t"})
    raw = start("listen", f"ws://{service.address}/v1/events?token=t&types=action", "--json")
    eventually(lambda: "end of wave" in plain.stdout and raw.stdout.count("\n") > 1)
    assert [json.loads(line)["type"] for line in raw.stdout.splitlines()[:2]] == ["hello", "action"]
    assert "give the token" in refusal("listen", service.address)


@pytest.mark.parametrize("example", ["subscribe.py", "client.py", "subscribe.mjs"])
def test_the_examples_print_actions(serve, start, show_file, example):
    program = [sys.executable, "-u"]
    if example.endswith(".mjs"):
        need(shutil.which("node"), "Node.js")
        program = ["node", "--experimental-websocket"]
    service = serve("--source", show_file, "--speed", 20)
    client = start(ROOT / "examples" / example, f"ws://{service.address}", program=program)
    assert eventually(lambda: "player 1: wave" in client.stdout)


def test_a_converted_file_gives_the_same_events(show_file, show_events, tmp_path):
    assert kinesic("convert", show_file, tmp_path / "out.jsonl.gz").returncode == 0
    assert recognized(tmp_path / "out.jsonl.gz") == show_events


def test_models_lists_every_label(model):
    listing = kinesic("models").stdout
    assert all(label in listing for label in ("everyday", *model.labels))


def test_mistakes_get_one_line(show_file, tmp_path):
    assert "missing.csv: No such file" in refusal("recognize", tmp_path / "missing.csv")
    assert "not a kinesic model" in refusal("recognize", show_file, "--model", show_file)
    assert "must end in" in refusal("convert", show_file, tmp_path / "out.xlsx")
    assert "cannot write" in refusal("convert", show_file, tmp_path / "no" / "out.jsonl")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"port {port} is in use" in refusal("serve", "--port", port)
    assert "no connection" in refusal("listen", f"127.0.0.1:{port}")
