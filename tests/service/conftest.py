import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from kinesic.service.runtime.demo import performance
from tests.factories import saved
from tests.needs import need
from tests.serving import PATIENCE_S, Running, recognized

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


@pytest.fixture(scope="session")
def show(model):
    """A short recording with two actions."""
    return performance(model, ["throw", "wave"])


@pytest.fixture(scope="session")
def show_file(show, tmp_path_factory):
    return saved(show, tmp_path_factory.mktemp("show") / "show.jsonl")


@pytest.fixture(scope="session")
def show_events(show_file):
    events = recognized(show_file)
    assert [event["label"] for event in events] == ["throw", "throw", "wave", "wave"]
    return events


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    """One service with default settings, for tests that keep to streams of their own."""
    running = Running(["serve", "--port", 0], tmp_path_factory.mktemp("service") / "log")
    yield running.ready()
    running.kill()
    assert "Traceback" not in running.stderr


@pytest.fixture(scope="module")
def browser():
    need(shutil.which("chromium"), "chromium on the PATH")
    with sync_playwright() as playwright:
        expect.set_options(timeout=1000 * PATIENCE_S)
        flags = [*QUIET, "--enable-unsafe-swiftshader"]
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags)


@pytest.fixture
def page(browser):
    """Fails on a script error, and on any request that leaves this machine."""
    page, faults = browser.new_page(viewport={"width": 900, "height": 640}), []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("request", lambda r: "//127.0.0.1:" in r.url or faults.append(r.url))
    yield page
    page.close()
    assert faults == []
