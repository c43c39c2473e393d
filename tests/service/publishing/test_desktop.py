"""Keys and the mouse, as a real window gets them."""

import numpy as np
import pytest

from kinesic.sensors.formats.native import to_line
from tests.factories import actions, recording_of
from tests.posing import choices
from tests.serving import eventually, patched, refusal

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
