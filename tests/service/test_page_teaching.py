"""The Teach tab neither loses nor spoils work, in real headless Chromium."""

import re
import shutil
import signal
from contextlib import contextmanager
from dataclasses import replace

import numpy as np
import pytest
from playwright.sync_api import expect

from kinesic.models.storage import PRETRAINED_FOLDER
from kinesic.sensors.formats.files import open_recording
from kinesic.sensors.formats.native import to_line
from kinesic.sensors.frames import Header
from kinesic.sensors.layouts import KINECT_V1
from kinesic.sensors.motion import Motion
from tests.factories import STANDING, taught_folder
from tests.serving import PATIENCE_S, kinesic

HEADER = to_line(Header(KINECT_V1))


class Sensor:
    """Sends someone who stands still, for as long as it is told to."""

    def __init__(self, socket):
        self.socket, self.time_s = socket, 0.0
        socket.send(HEADER)

    def run(self, seconds, rate_hz=30, empty=False):
        times_s = self.time_s + np.arange(1, round(seconds * rate_hz) + 1) / rate_hz
        for frame in Motion(times_s, np.tile(STANDING, (len(times_s), 1, 1))).frames():
            self.socket.send(to_line(replace(frame, bodies=()) if empty else frame))
        self.time_s = times_s[-1]
        self.socket.ping().wait(PATIENCE_S)


def open_teach(page, service):
    page.goto(f"http://{service.address}/")
    page.get_by_role("tab", name="Teach").click()
    expect(page.locator("#base")).to_have_value("everyday")


def press_record(page, label, seconds=2, kind="A gesture"):
    page.locator("#gesture").fill(label)
    page.locator("#take-kind").select_option(label=kind)
    page.get_by_label("Seconds").fill(str(seconds))
    page.get_by_label("Takes", exact=True).fill("1")
    page.get_by_role("button", name="Record").click()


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


def train(page):
    page.get_by_role("button", name="Train", exact=True).click()


@pytest.fixture
def studio(serve, tmp_path):
    return serve("--data-dir", tmp_path)


@pytest.mark.parametrize(
    ("mishap", "told"),
    [
        (lambda sensor, _: sensor.socket.close(), "the sender disconnected"),
        (lambda sensor, _: None, "no frames for 2 s"),
        (lambda sensor, _: sensor.run(2, empty=True), "the performer went out of view"),
        (lambda _, service: service.stop(signal.SIGTERM), "the service is stopping"),
    ],
    ids=["unplugged", "silent", "left", "SIGTERM"],
)
def test_a_broken_take_is_not_saved_and_the_page_says_why(page, studio, tmp_path, mishap, told):
    with recording(page, studio) as sensor:
        mishap(sensor, studio)
        expect(page.locator("#toast")).to_have_text(f"The take was not saved: {told}.")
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
    for label, told in (("7", "No frames are coming"), ("one more", "up to 100 gestures")):
        press_record(page, label)
        expect(page.locator("#toast")).to_contain_text(told)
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
