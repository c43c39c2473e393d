"""What an application builds on, through real sockets, the command line and a browser."""

import csv
import json
import socket as sockets
from dataclasses import replace

import pytest
from playwright.sync_api import expect
from pythonosc.osc_message import OscMessage

from kinesic.models.pretrained.recipes.key_poses import RIGHT, Key, animate, reaching
from kinesic.models.takes.joining import join
from kinesic.models.tracking.skeleton import REST
from kinesic.sensors.formats.native import to_line
from tests.factories import exercising, performed, recording_of, saved
from tests.serving import PATIENCE_S, kinesic, refusal, until


def pointing(x, push):
    home, out = (reaching(REST, RIGHT, (x, 0, z)) for z in (-0.22, -0.4))
    return animate([Key(0, home), Key(1.5, home), *[Key(0.4, out), Key(0.4, home)] * push])


@pytest.fixture(scope="module")
def raises(tmp_path_factory):
    motion = exercising(("upper_arm", "forearm"), [100, 60, 100], 0.5)
    path = tmp_path_factory.mktemp("reps") / "<b>é.jsonl"
    return recording_of(motion.frames()), saved(recording_of(motion.frames()), path)


def test_new_types_go_only_to_those_who_ask_and_live_is_as_from_a_file(service, raises):
    recording, path = raises
    types = "stream=default&types=repetition,pointer,status"
    with service.subscribe(types) as asking, service.subscribe("stream=default") as released:
        service.push("default", recording)
        heard, plain = (until(socket, state="ended") for socket in (asking, released))
    assert {m["type"] for m in plain} <= {
        "hello",
        "status",
        "body",
        "window",
        "action",
        "action_end",
    }
    assert "pointer" in {m["type"] for m in heard}
    from_file = [json.loads(line) for line in kinesic("reps", path, "--json").stdout.splitlines()]
    assert [m for m in heard if m["type"] == "repetition"] == from_file
    assert [m["count"] for m in from_file] == [1, 2, 3]


def test_someone_who_steps_out_gets_one_total_and_short_ones_are_marked(page, raises, tmp_path):
    frames = list(raises[0].frames())
    again = (replace(frame, time_s=frame.time_s + frames[-1].time_s + 2) for frame in frames)
    path = saved(recording_of([*frames, *again]), tmp_path / "twice.jsonl")
    said = kinesic("reps", path, "--joint", "shoulder", "--report", report := tmp_path / "r.html")
    assert "right shoulder: 6 repetitions" in said.stdout
    page.set_content(report.read_text("utf-8"))
    expect(page.locator("h2")).to_have_text(["Player 1, right shoulder"])
    expect(page.locator("tr.short td:first-child")).to_have_text(["2", "5"])
    marked = kinesic("reps", raises[1], "--json", "--target", 90).stdout.splitlines()
    assert [json.loads(line)["short_of_target"] for line in marked] == [False, True, False]


def test_reps_says_which_fell_short_in_each_form(page, raises, tmp_path):
    path, report = raises[1], tmp_path / "report.html"
    for _ in range(2):
        said = kinesic("reps", path, "--joint", "shoulder", "--target", 90, "--report", report)
        assert "right shoulder: 3 repetitions, typically to 100°" in said.stdout
    rows = csv.DictReader(kinesic("reps", path, "--target", 90, "--csv").stdout.splitlines())
    assert [row["short_of_target"] for row in rows] == ["false", "true", "false"]
    assert "No repetitions" in kinesic("reps", path, "--joint", "knee").stderr
    assert "is not a report" in refusal("reps", path, "--report", path)

    page.set_content(report.read_text("utf-8"))
    expect(page.locator("h1")).to_have_text("Repetitions in <b>é.jsonl")
    expect(page.locator("table").first).to_contain_text("Player 1, left shoulder00")
    assert [page.locator(part).count() for part in ("rect", "rect.short", "tr.short")] == [3, 1, 1]


@pytest.mark.parametrize("extras", ["", "pointer,progress,present"])
def test_osc_carries_the_pointer_progress_and_presence_only_if_asked(serve, model, extras):
    with sockets.socket(type=sockets.SOCK_DGRAM) as patch:
        patch.bind(("127.0.0.1", 0))
        patch.settimeout(PATIENCE_S)
        service = serve("--osc", f"127.0.0.1:{patch.getsockname()[1]}", "--osc-extras", extras)
        with service.subscribe("types=window,pointer"):
            show = join([pointing(0.05, 0), performed(model, "squat")], [0, 1, 0])
            service.push("hall", recording_of(show.frames()))
            heard, last = {}, ("_present" if extras else "squat", [0.0])
            while last[1] not in heard.get(last[0], []):
                message = OscMessage(patch.recv(1000))
                heard.setdefault(message.address.removeprefix("/kinesic/hall/1/"), []).append(
                    message.params
                )
    assert {name for name in heard if name[0] == "_"} == {f"_{x}" for x in extras.split(",") if x}
    if extras:
        assert heard["_pointer"][0][:4] == pytest.approx([0.5, 0.56, 0, 1], abs=0.02)
        assert heard["_pointer"][-1][3] == 0
        assert heard["_progress"][-2:] == [[1, "squat"], [0, ""]]


def test_watch_shows_the_side_the_gauge_and_the_pointer(page, serve, model):
    service = serve()
    page.goto(f"http://{service.address}/")
    show = join([pointing(0.05, 0), performed(model, "squat", "kick")], [0, 1, 0])
    frames = show.frames()
    with service.pusher("hall") as pusher:
        pusher.send(to_line(recording_of(show.frames()).header))
        pusher.send(to_line(next(frames)))
        expect(page.locator("#stream")).to_have_value("hall")
        page.wait_for_timeout(500)
        for wanted in (
            ".cursor:visible",
            ".tag.filling:text('squat')",
            ".tag.acting:has-text('kick with the')",
        ):
            while not page.locator(f"#stage {wanted}").count():
                for _ in range(3):
                    pusher.send(to_line(next(frames)))
                page.wait_for_timeout(40)
