"""Keys, the mouse and commands, as a real window and a real shell get them. And the gallery."""

import json
import os
import signal
import sys
from dataclasses import replace

import numpy as np
import pytest
from playwright.sync_api import expect

from kinesic.models.takes.joining import join
from kinesic.models.takes.public_sets import as_published
from kinesic.sensors.formats.native import to_line
from kinesic.service.client import subscribe
from tests.factories import action_labels, actions, performed, recording_of
from tests.models.test_poses_and_selecting import SHAPES, choices, hand, held
from tests.needs import ROOT
from tests.serving import Relay, eventually, metric, patched, refusal, until

SCREEN = (800, 600)


@pytest.fixture(scope="module")
def visitors(data, model):
    """One real clip for each thing to do. They begin in a T-pose, which is cut off."""
    whole = as_published(data, "kinder-gator")
    clips = [clip.cut(clip.times_s[0] + 1, clip.times_s[-1]) for clip in whole]
    swipes = [clip for clip in clips if clip.label.startswith("swipe") and "adult" in clip.name]
    found = {
        name: next(c for c in swipes if action_labels(model, c.frames()) == [name])
        for name in ("swipe_left", "swipe_right")
    }
    pushes = (clip for clip in clips if clip.label.startswith("push"))
    found["push"] = next(clip for clip in pushes if choices(model, clip.frames()))
    found["hands_up"] = next(clip for clip in clips if clip.label == "make_the_letter_y")
    return found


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


@pytest.mark.skipif(sys.platform == "win32", reason="is written for a POSIX shell")
def test_a_slow_command_gets_the_event_as_variables_and_cannot_pile_up(serve, model, tmp_path):
    log, gate = tmp_path / "log", tmp_path / "gate"
    command = f'echo "$KINESIC_LABEL $KINESIC_BODY$KINESIC_RUN" >> {log}; cat {gate}'
    os.mkfifo(gate)
    service = serve(env={"KINESIC_RUN": f"kick={command}\nt_pose=exit 3"})
    body = "$(echo text) stays; text"
    show = join([performed(model, "kick", "kick", "kick"), held(SHAPES["t_pose"])], [0, 1, 0])
    service.push("hall", recording_of(replace(show, labels=()).frames(body)))
    eventually(lambda: "run t_pose: the command ended with status 3" in service.stderr)
    assert metric(service, 'output_dropped_total{output="run kick"}') == 2
    gate.write_text("")
    assert log.read_text() == f"kick {body}\n"


def test_missed_actions_are_marked_or_not_asked_for(serve, model):
    service = serve()
    relays = [Relay(service.port) for _ in range(2)]
    clients = [
        subscribe(f"ws://127.0.0.1:{relay.port}", types=["action"], resume=resume)
        for relay, resume in zip(relays, (True, False), strict=True)
    ]
    for client, relay in zip(clients, relays, strict=True):
        assert next(client).type == "hello"
        relay.drop()
    with service.subscribe() as socket:
        service.push("hall", recording_of(performed(model, "kick").frames()))
        until(socket, state="ended")
    (_, missed), fresh = ([next(client) for _ in range(2)] for client in clients)
    assert (missed.label, missed.replayed) == ("kick", True)
    assert [message.type for message in fresh] == ["hello", "gap"]
    service.push("hall", recording_of(performed(model, "jump").frames()))
    assert [(x.label, x.replayed) for x in map(next, clients)] == [("jump", False)] * 2


def test_the_game_is_short_and_can_be_won(serve, start):
    service, game = serve("--poses"), ROOT / "examples/simon_says.py"
    assert len(game.read_text().splitlines()) < 40
    running = start("-u", game, f"ws://{service.address}", program=[sys.executable])
    eventually(lambda: metric(service, "subscribers") == 1)
    shapes = [held(SHAPES[name]) for name in ("t_pose", "hands_up", "lean_left", "lean_right")]
    service.push("hall", recording_of(join(shapes * 4, [0.1] * 17).frames()))
    eventually(lambda: "All done" in running.stdout)


def test_the_client_s_types_name_every_message_and_another_page_can_import_it(serve, page, model):
    service, other = serve(env={"KINESIC_TOKEN": "secret"}), serve()
    types = service.http("/client.d.ts")[1].decode()
    assert "  joints: Record<string, [number, number, number] | null>;" in types
    assert '  by: "dwell" | "grip" | "push";' in types
    page.goto(f"http://{other.address}/healthz")
    page.evaluate(
        """async (address) => {
          const { subscribe } = await import(`http://${address}/client.js`);
          window.heard = [[], []];
          for (const [index, token] of ["secret", "wrong"].entries())
            subscribe({ types: ["action"], token }, (x) => heard[index].push(x.label ?? x.detail));
        }""",
        service.address,
    )
    eventually(lambda: "refuses this token" in json.dumps(page.evaluate("heard[1]")))
    kick = recording_of(performed(model, "kick").frames())
    service.push("hall", kick, additional_headers={"Authorization": "Bearer secret"})
    eventually(lambda: "kick" in page.evaluate("heard[0]"))


def assert_text_is_inside_the_window(page):
    for width, height in ((1280, 800), (1920, 1080), (390, 844)):
        page.set_viewport_size({"width": width, "height": height})
        for name in ("#title", "#hint", "#note", "#dots"):
            box = page.locator(name).bounding_box()
            assert 0 <= box["x"] <= box["x"] + box["width"] <= width, name
            assert 0 <= box["y"] <= box["y"] + box["height"] <= height, name


def test_visitors_browse_the_gallery_and_choose_from_it(page, serve, visitors, model):
    service = serve()
    page.goto(f"http://{service.address}/gallery")
    expect(page.locator("#hint")).to_have_text("Step in front of the sensor.")
    (select, *_), shown = choices(model, visitors["push"].frames()), page.locator("li:not(.aside)")
    for step, (swipe, names) in enumerate(
        (("swipe_left", "Lagoon Glacier Night"), ("swipe_right", "Forest Lagoon Glacier"))
    ):
        service.push(f"swipe-{step}", recording_of(visitors[swipe].frames()))
        expect(shown).to_have_text(names.split())
        service.push(f"push-{step}", recording_of(visitors["push"].frames()))
        chosen = names.split()[int(np.clip((select.x - 0.08) // 0.28, 0, 2))]
        expect(page.locator("#title")).to_have_text(f"You chose {chosen}")

    # A bystander's push chooses nothing while someone else has the cursor.
    home, out, aside = (0.3, 0, -0.2), (0.3, 0, -0.39), (-0.2, 0, -0.3)
    pointing, pushing = (
        hand((0, aside), (1, aside)),
        hand((0, home), (1, home), (0.3, out), (1, out)),
    )
    assert choices(model, pushing.frames())
    with service.pusher("player") as pusher, service.subscribe("stream=other") as socket:
        for entry in ((recording := recording_of(pointing.frames())).header, *recording):
            pusher.send(to_line(entry))
        eventually(page.locator("#cursor").is_visible)
        service.push("other", recording_of(pushing.frames()))
        until(socket, state="ended")
    assert service.http("/v1/model", "PUT", {"name": "rehab"})[0] == 204
    expect(page.locator("#note")).to_contain_text("rehab has no swipes")
    expect(page.locator("#title")).to_have_text(f"You chose {chosen}")
    assert_text_is_inside_the_window(page)
    service.process.send_signal(signal.SIGSTOP)
    expect(page.locator("#hint")).to_contain_text("No connection")
    assert_text_is_inside_the_window(page)
