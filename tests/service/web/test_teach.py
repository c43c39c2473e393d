"""The Teach tab, in headless Chromium."""

import re
import shutil
import signal
import time
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from kinesic.models.storage import PRETRAINED_FOLDER
from kinesic.models.takes.transforms import shifted
from kinesic.sensors.formats.files import open_recording
from kinesic.sensors.formats.native import to_line
from kinesic.sensors.frames import Label
from tests.browsing import HEADER, LAPTOP, Sensor, open_teach, press_record, train
from tests.factories import acted, recording_of, saved, taught_folder
from tests.serving import eventually, kinesic

MARKUP = "<img src=x onerror=alert(1)>"


def perform(pusher, frames, pace_s=0.0):
    for frame in frames:
        pusher.send(to_line(frame))
        time.sleep(pace_s)


def test_a_gesture_is_taught_and_recognised_and_its_takes_can_be_played(page, serve, tmp_path):
    service = serve("--data-dir", tmp_path / "data")
    page.goto(f"http://{service.address}/")
    page.get_by_role("tab", name="Watch").press("ArrowRight")
    page.locator("#gesture").fill(MARKUP)
    page.get_by_label("Seconds").fill("4")
    with service.pusher("studio") as pusher:
        pusher.send(to_line(recording_of(acted("lasso").frames()).header))
        perform(pusher, [next(acted("nothing").frames())])
        expect(page.get_by_label("Stream")).to_have_value("studio")
        page.locator("#gesture").press("Enter")
        for take in range(3):
            expect(page.locator("#cue span")).to_have_text(f"{MARKUP}: take {take + 1} of 3")
            expect(page.locator("#cue strong")).to_have_text("Go")
            page.wait_for_timeout(300)
            perform(pusher, acted("lasso", take, idle_s=1.2).frames())
        expect(page.locator("#takes .chips > span")).to_have_count(3)

        page.get_by_role("button", name="Train", exact=True).click()
        expect(page.locator("#report")).to_contain_text(f"{MARKUP}3 of 3 takes recognised")
        expect(page.locator("#model")).to_have_value("my-gestures")
        perform(pusher, acted("lasso", 99, idle_s=0.7).frames())
        expect(page.locator(".tag.acting")).to_contain_text(MARKUP)
    assert page.locator("main img, aside img").count() == 0

    page.get_by_text("Your models").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download my-gestures").click()
    assert (
        download.value.path().read_bytes()
        == (tmp_path / "data/models/my-gestures.kinesic").read_bytes()
    )

    page.get_by_label(f"Play {MARKUP}, take 1").click()
    expect(page.locator("#clock")).to_contain_text("/ 4.0 s")
    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_label(f"Delete {MARKUP}, take 1").click()
    expect(page.locator("#takes .chips > span")).to_have_count(2)


def test_a_take_is_on_the_stage_only_in_teach_and_while_it_exists(page, serve, tmp_path):
    saved(recording_of(shifted(acted("chop"), 374).frames()), tmp_path / "takes/cut/1.jsonl")
    open_teach(page, serve("--source", "demo", "--loop", "--data-dir", tmp_path))
    page.once("dialog", lambda dialog: dialog.accept())
    for leave in (page.get_by_role("tab", name="Watch"), page.get_by_label("Delete cut, take 1")):
        page.get_by_role("tab", name="Teach").click()
        page.get_by_label("Play cut, take 1").click()
        expect(page.locator("#state")).to_have_text("not live")
        expect(page.locator("#clock")).to_contain_text("/ 3.")
        leave.click()
        expect(page.locator("#transport")).to_be_hidden()
        expect(page.locator("#state")).to_have_text("running")


def test_a_restart_keeps_the_chosen_model_and_tells_of_a_training_that_it_killed(
    page, serve, tmp_path
):
    taught_folder(tmp_path / "takes", {"cut": ["chop"]})
    service = serve("--data-dir", tmp_path)
    assert service.http("/v1/model", "PUT", {"name": "rehab"})[0] == 204
    assert service.http("/v1/training", "POST", {"name": "mine"})[0] == 202
    service.stop(signal.SIGTERM)
    open_teach(page, serve("--data-dir", tmp_path))
    expect(page.locator("#model")).to_have_value("rehab")
    expect(page.locator("#report")).to_contain_text("stopped while it was training mine")
    assert (
        serve("--data-dir", tmp_path, "--model", "arcade").http("/v1/model")[1]["model"] == "arcade"
    )


def test_a_result_is_in_view_and_gestures_and_models_can_be_renamed_and_deleted(
    page, serve, tmp_path
):
    takes = taught_folder(tmp_path / "takes", {"lasso": ["lasso", "nothing"], "up": ["point up"]})
    saved(recording_of([*acted("chop").frames(), Label("cut", 1, 2.8)]), takes / "chop.jsonl")
    page.set_viewport_size(LAPTOP)
    open_teach(page, serve("--data-dir", tmp_path))
    train(page)
    expect(page.locator("#report")).to_contain_text("lasso, take 2, looks empty")
    expect(page.locator("#report")).to_be_in_viewport(ratio=1)
    page.on("dialog", lambda dialog: dialog.accept(f"new {dialog.default_value}"))
    page.get_by_label("Rename cut").click()
    expect(page.get_by_label("Rename new cut")).to_be_visible()
    assert list(open_recording(takes / "chop.jsonl"))[-1] == Label("new cut", 1, 2.8)
    page.get_by_label("Delete chop.jsonl").click()
    expect(page.locator("#report")).to_contain_text("The takes have changed")
    page.get_by_label("Rename lasso").click()
    expect(page.get_by_label("Play new lasso, take 2")).to_be_visible()

    page.get_by_text("Your models").click()
    expect(page.locator("#taught code")).to_contain_text(
        "serve --source kinect --model my-gestures"
    )
    page.get_by_label("Delete my-gestures").click()
    expect(page.locator("#model")).to_have_value("everyday")
    eventually(lambda: not any((tmp_path / "models").iterdir()))


def test_only_what_was_taught_can_be_deleted_and_no_gesture_is_overwritten(serve, tmp_path):
    taught_folder(tmp_path / "takes", {"lasso": ["lasso"], "cut": ["chop"]})
    given = shutil.copy(PRETRAINED_FOLDER / "rehab.kinesic", tmp_path / "given.kinesic")
    service = serve("--data-dir", tmp_path, "--model", given)
    for name in ("everyday", "given%20(--model)"):
        assert service.http(f"/v1/models/{name}", "DELETE")[0] == 404
    for name, status in (("LASSO", 409), ("_background", 400), ("Cut", 204)):
        assert service.http("/v1/gesture?label=cut", "PATCH", {"name": name})[0] == status
    assert sorted(service.http("/v1/takes")[1]) == ["Cut", "lasso"]


def test_the_countdown_waits_for_someone_and_a_movement_to_ignore_is_a_choice(
    page, serve, tmp_path
):
    service = serve("--data-dir", tmp_path)
    with service.pusher("studio") as socket:
        sensor = Sensor(socket)

        def run_until(text, **how):
            while text not in page.locator("#cue").inner_text():
                sensor.run(0.1, **how)
                page.wait_for_timeout(50)

        sensor.run(0.1, empty=True)
        open_teach(page, service)
        expect(page.locator("#stream")).to_have_value("studio")
        sensor.run(0.1, empty=True)
        press_record(page, "", kind="A movement to ignore")
        run_until("Nobody in view", empty=True)
        run_until("s left")
        page.wait_for_timeout(300)
        sensor.run(2.5)
        expect(page.get_by_label("Play movement to ignore, take 1")).to_be_visible()
    assert [path.parent.name for path in tmp_path.rglob("*.jsonl")] == ["_background"]


@contextmanager
def recording(page, service, label="salute", seconds=2):
    """A take whose first half second has been sent."""
    with service.pusher("studio") as socket:
        (sensor := Sensor(socket)).run(0.1)
        open_teach(page, service)
        expect(page.locator("#stream")).to_have_value("studio")
        sensor.run(0.1)
        press_record(page, label, seconds)
        while page.locator("#cue strong").text_content() != "Go":
            sensor.run(0.1)
            page.wait_for_timeout(100)
        page.wait_for_timeout(300)
        sensor.run(0.5)
        yield sensor


@pytest.fixture
def studio(serve, tmp_path):
    return serve("--data-dir", tmp_path)


@pytest.mark.parametrize(
    ("mishap", "reason"),
    [
        (lambda sensor, _: sensor.socket.close(), "the sender disconnected"),
        (lambda sensor, _: None, "no frames for 2 s"),
        (lambda sensor, _: sensor.run(2, empty=True), "the performer went out of view"),
        (lambda _, service: service.stop(signal.SIGTERM), "the service is stopping"),
    ],
    ids=["unplugged", "silent", "left", "SIGTERM"],
)
def test_a_broken_take_is_not_saved_and_the_page_says_why(page, studio, tmp_path, mishap, reason):
    with recording(page, studio) as sensor:
        mishap(sensor, studio)
        expect(page.locator("#toast")).to_have_text(f"The take was not saved: {reason}.")
    assert not list(tmp_path.rglob("*.jsonl"))


def test_a_fast_take_is_whole_through_a_model_change_and_a_training(page, studio, tmp_path):
    taught_folder(tmp_path / "takes", {"cut": ["chop"]})
    studio.http("/v1/training", "POST", {"name": "other"})
    with recording(page, studio, "Cut", seconds=30) as sensor:
        studio.http("/v1/model", "PUT", {"name": "rehab"})
        while studio.http("/v1/training")[1]["state"] == "running":
            sensor.run(0.02, 240)
            page.wait_for_timeout(100)
        sensor.run(30, 240)
        expect(page.get_by_label("Play cut, take 2")).to_be_visible()
    first, *_, last = open_recording(max((tmp_path / "takes/cut").iterdir())).frames()
    assert last.time_s - first.time_s == pytest.approx(30, abs=0.02)
    assert list(studio.http("/v1/takes")[1]) == ["cut"]


@pytest.mark.parametrize("stop", ["button", "Escape"])
def test_a_take_that_has_begun_can_be_stopped(page, studio, tmp_path, stop):
    with recording(page, studio) as sensor:
        page.locator("#record").click() if stop == "button" else page.keyboard.press(stop)
        expect(page.locator("#toast")).to_have_text("Stopped. That take was not saved.")
        expect(page.locator("#record")).to_have_text("Record")
        page.wait_for_timeout(300)
        sensor.run(3)
        page.wait_for_timeout(300)
    assert not list(tmp_path.rglob("*.jsonl"))


def test_what_cannot_be_recorded_is_refused_before_any_countdown(page, studio, tmp_path):
    for number in range(100):
        (tmp_path / f"takes/{number}").mkdir(parents=True)
        (tmp_path / f"takes/{number}/1.jsonl").write_text(HEADER)
    open_teach(page, studio)
    for label, reason in (("7", "No frames are coming"), ("one more", "up to 100 gestures")):
        press_record(page, label)
        expect(page.locator("#toast")).to_contain_text(reason)
        assert page.locator("#cue strong").text_content() == ""


def test_a_model_is_replaced_only_if_the_user_agrees(page, studio, tmp_path):
    taught_folder(tmp_path / "takes", {"cut": ["chop"]})
    (tmp_path / "models").mkdir()
    (old := tmp_path / "models/wall.kinesic").write_text("mine")
    open_teach(page, studio)
    page.locator("#model-name").fill("Wall")
    open_teach(page, studio)
    expect(page.locator("#model-name")).to_have_value("Wall")
    page.once("dialog", lambda dialog: dialog.dismiss())
    with page.expect_event("dialog") as asked:
        train(page)
    assert asked.value.message == "There is a model called wall already. Replace it?"
    assert (studio.http("/v1/training")[1]["state"], old.read_text()) == ("idle", "mine")
    page.once("dialog", lambda dialog: dialog.accept())
    train(page)
    expect(page.locator("#model")).to_have_value("wall")
    expect(page.locator("#scores .name")).to_contain_text(["swipe left", "cut"])


def test_ticks_and_takes_are_the_services_and_the_report_keeps_up(page, browser, studio, tmp_path):
    takes = taught_folder(tmp_path / "takes", {"lasso": ["lasso", "lasso", "nothing"]})
    other = browser.new_page()
    for tab in (page, other):
        open_teach(tab, studio)
    for tick in ("goes on", "either side"):
        page.get_by_label(f"lasso: {tick}").check()
        expect(other.get_by_label(f"lasso: {tick}")).to_be_checked()
    train(page)
    expect(other.locator("#report")).to_contain_text("lasso, take 3, looks empty")
    other.close()
    assert "lasso (sustained)" in kinesic("train", takes, "-o", tmp_path / "m").stdout

    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_label("Delete lasso, take 3").click()
    shutil.copy(takes / "lasso/0.jsonl", takes / "lasso/9.jsonl")
    expect(page.get_by_label("Play lasso, take 3")).to_have_attribute("title", "9.jsonl")
    expect(page.locator("#report")).to_contain_text("The takes have changed")
    expect(page.locator("#report")).not_to_contain_text("looks empty")


def test_every_model_can_be_downloaded_and_namesakes_are_told_apart(page, serve, tmp_path):
    (tmp_path / "data/models").mkdir(parents=True)
    for path, source in {"wall": "arcade", "data/models/wall": "rehab"}.items():
        shutil.copy(PRETRAINED_FOLDER / f"{source}.kinesic", tmp_path / f"{path}.kinesic")
    open_teach(page, serve("--data-dir", tmp_path / "data", "--model", tmp_path / "wall.kinesic"))
    expect(page.locator("#model")).to_have_value("wall (--model)")
    page.get_by_text("Your models").click()
    with page.expect_download() as download:
        page.get_by_label("Download wall").click()
    assert download.value.path().read_bytes() == (PRETRAINED_FOLDER / "rehab.kinesic").read_bytes()
    for name, label in (("wall", "side tap"), ("wall (--model)", "backflip")):
        page.locator("#model").select_option(name)
        expect(page.locator("#scores")).to_contain_text(re.compile(label))
        expect(page.locator("#model")).to_have_value(name)
