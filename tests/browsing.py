"""Steps that the tests of the page share."""

from dataclasses import replace

import numpy as np
from playwright.sync_api import expect

from kinesic.sensors.formats.native import to_line
from kinesic.sensors.frames import Header
from kinesic.sensors.layouts import KINECT_V1
from kinesic.sensors.motion import Motion
from tests.factories import STANDING, performed, together
from tests.serving import PATIENCE_S


def watching(page, service):
    page.goto(f"http://{service.address}/")
    expect(page.locator("#scores li").first).to_be_visible()
    return service


def two_people(model, label, apart_m):
    motion = performed(model, label)
    beside = replace(motion, joints=motion.joints + (apart_m, 0, 0))  # noqa: RUF005
    return together(motion.frames("a"), beside.frames("b"))


def open_file(page, path):
    page.locator("#file").set_input_files(path)
    expect(page.locator("#replay-note")).to_contain_text(f"in {path.name}")


LAPTOP = {"width": 1366, "height": 768}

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


def train(page):
    page.get_by_role("button", name="Train", exact=True).click()
