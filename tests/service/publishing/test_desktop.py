"""Keys and the mouse, as a real window gets them."""

import signal
import subprocess
import sys
from importlib.util import find_spec

import numpy as np
import pytest

from kinesic.sensors.formats.native import to_line
from tests.factories import actions, recording_of
from tests.needs import ROOT, need
from tests.posing import SHAPES, choices, held
from tests.serving import eventually, lines_of, patched, refusal, until

SCREEN = (800, 600)


def test_a_real_window_gets_taps_holds_and_clicks(serve, desktop, visitors, model):
    env, got = desktop
    keys = ["swipe_left=right", "swipe_right=ctrl+s", "hands_up=space"]
    service = serve(*(f"--key={binding}" for binding in keys), "--mouse", env=env)
    for name in ("swipe_left", "swipe_right", "push"):
        service.push(name, recording_of(visitors[name].frames()))
        eventually(lambda: all(x["state"] == "ended" for x in service.http("/v1/streams")[1]))
    eventually(lambda: len(got()) == 7)
    (select, *_), (*typed, (kind, place)) = (
        choices(model, visitors["push"].frames()),
        sorted(got(), key=lambda event: event[0] == "ButtonPress"),
    )
    tapped = [("KeyPress", "Right"), ("KeyRelease", "Right"), ("KeyPress", "Control_L")]
    assert typed == [*tapped, ("KeyPress", "s"), ("KeyRelease", "s"), ("KeyRelease", "Control_L")]
    assert kind == "ButtonPress"
    assert place == pytest.approx(np.multiply((select.x, select.y), SCREEN), abs=2)

    # The key is released when the sender goes, and then when the service stops.
    raised = visitors["hands_up"]
    up_s = next(x.t for x in actions(model, raised.frames(), poses=True) if x.label == "hands_up")
    recording = recording_of(raised.cut(0, up_s + 0.2).frames())
    for count, ending in enumerate((lambda: None, service.stop)):
        with service.pusher(f"held-{count}") as pusher:
            for entry in (recording.header, *recording):
                pusher.send(to_line(entry))
            eventually(lambda: got()[-1] == ("KeyPress", "space"))
            ending()
        eventually(lambda: got()[-1] == ("KeyRelease", "space"))


def test_mistakes_in_bindings_are_refused_at_the_start(desktop):
    for arguments, cause in (
        (["--key", "swipe=right"], "has no label 'swipe'"),
        (["--key", "wave=rihgt"], "no key is called 'rihgt'"),
        (["--run", "wave"], "a label, an equals sign"),
        (["--key", "wave=a", "--only", "clap"], "--only leaves it out"),
    ):
        assert cause in refusal("serve", "--port", 0, *arguments, env=desktop[0], timeout=30)
    assert "needs a desktop" in refusal("serve", "--port", 0, "--mouse", env={"DISPLAY": ""})
    lacking = patched("import sys; sys.modules['pynput'] = None")
    assert '".[control]"' in refusal("serve", "--port", 0, "--mouse", program=lacking)


def test_a_key_that_cannot_be_pressed_leaves_no_other_held(serve, desktop, show):
    env, got = desktop
    picky = patched(
        "from pynput.keyboard import Controller, Key\n"
        "touch = Controller._handle\n"
        "Controller._handle = lambda self, key, down: "
        "1 / 0 if key == Key.f5.value else touch(self, key, down)"
    )
    serve("--key", "throw=ctrl+f5", env=env, program=picky).push("hall", show)
    eventually(lambda: got() == [("KeyPress", "Control_L"), ("KeyRelease", "Control_L")])


def test_closing_the_terminal_releases_held_keys(serve, desktop):
    env, got = desktop
    service = serve("--key", "t_pose=ctrl+w", env=env)
    with service.pusher("hall") as pusher:
        for line in lines_of(recording_of(held(SHAPES["t_pose"]).frames()))[:60]:
            pusher.send(line)
        eventually(lambda: len(got()) == 2)
        service.stop(signal.SIGHUP)
    eventually(lambda: got()[2:] == [("KeyRelease", "w"), ("KeyRelease", "Control_L")])


def test_closing_a_windows_console_stops_the_command_before_the_handler_returns():
    code = """
import ctypes, signal, sys, threading, time
from unittest.mock import MagicMock
ctypes.windll, ctypes.WINFUNCTYPE, sys.platform = MagicMock(), ctypes.CFUNCTYPE, "win32"
from kinesic.service.cli.stopping import treat_termination_as_ctrl_c
treat_termination_as_ctrl_c()
handler = ctypes.windll.kernel32.SetConsoleCtrlHandler.call_args.args[0]
closing = threading.Thread(target=handler, args=[2], daemon=True)
try:
    closing.start()
    while closing.is_alive():
        time.sleep(0.01)
except KeyboardInterrupt:
    print(closing.is_alive())
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "True\n"


@pytest.mark.parametrize(
    ("steps", "sent"),
    [
        ("english +ctrl+shift+m -ctrl+shift+m", "+11 +A0 +4D -4D -A0 -11"),
        ("english +w +shift -w -shift", "+57 +A0 -57 -A0"),
        ("russian +ctrl+s -ctrl+s", "+11 +53 -53 -11"),
        ("english +ctrl+plus -ctrl+plus", "+11 +6B -6B -11"),
        ("english +é -é", "+text -text"),
    ],
)
def test_windows_gets_keys_and_not_text(steps, sent):
    need(find_spec("pynput"), "the extra `control`")
    command = [sys.executable, "-m", "tests.fakes.windows_keyboard", *steps.split()]
    assert subprocess.check_output(command, text=True, cwd=ROOT).split() == sent.split()


@pytest.mark.parametrize("allowed", [False, True])
def test_a_page_of_another_origin_presses_no_key_and_runs_no_command(
    serve, desktop, show, tmp_path, allowed
):
    (env, got), log, origin = desktop, tmp_path / "log", "http://localhost:3000"
    log.touch()
    bindings = ["--key", "throw=a", "--run", f"throw=echo $KINESIC_STREAM >> {log}"]
    service = serve(*bindings, *(["--allow-origin", origin] if allowed else []), env=env)
    for stream, sender in (("other", origin), ("own", f"http://{service.address}")):
        with service.subscribe("types=action") as socket:
            service.push(stream, show, origin=sender)
            until(socket, label="wave")
        eventually(lambda stream=stream: not allowed or stream in log.read_text())
    service.stop()
    assert log.read_text().split() == ["other"] * allowed + ["own"]
    eventually(lambda: len(got()) == 2 + 2 * allowed)
    assert ("--allow-origin" in service.stderr) != allowed
