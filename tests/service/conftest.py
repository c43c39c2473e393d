"""A real browser, and recordings that several tests of the service share."""

import shutil
from contextlib import suppress

import pytest
from playwright.sync_api import Error, expect, sync_playwright

from kinesic.models.takes.public_sets import as_published
from tests.factories import action_labels, exercising, recording_of, saved
from tests.needs import need
from tests.posing import choices
from tests.serving import PATIENCE_S

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
NO_WEBGL = """
const getContext = HTMLCanvasElement.prototype.getContext;
HTMLCanvasElement.prototype.getContext = function (kind) {
  return kind.startsWith("webgl") ? null : getContext.call(this, kind);
};
"""


@pytest.fixture(scope="module")
def browser():
    need(shutil.which("chromium"), "chromium on the PATH")
    with sync_playwright() as playwright:
        expect.set_options(timeout=1000 * PATIENCE_S)
        flags = [*QUIET, "--enable-unsafe-swiftshader", "--disable-gpu-compositing"]
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags)


@pytest.fixture(scope="module")
def window(browser):
    """One window that stays open for many tests, since a new tab costs half as much as a window."""
    context = browser.new_context(viewport={"width": 900, "height": 640})
    context.new_page()
    return context


@pytest.fixture
def page(window, request):
    """Fails on a script error, and on any request that leaves this machine.

    Only a test that is marked `webgl` gets the 3D view, which is slow without a graphics card.
    """
    page, faults = window.new_page(), []
    if not request.node.get_closest_marker("webgl"):
        page.add_init_script(NO_WEBGL)
    page.on("pageerror", lambda error: faults.append(error))
    page.on("request", lambda r: "//127.0.0.1:" in r.url or faults.append(r.url))
    yield page
    with suppress(Error):  # A blank page has no storage.
        page.evaluate("localStorage.clear()")
    page.close()
    assert faults == []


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


@pytest.fixture(scope="module")
def raises(tmp_path_factory):
    motion = exercising(("upper_arm", "forearm"), [100, 60, 100], 0.5)
    path = tmp_path_factory.mktemp("reps") / "<b>é.jsonl"
    return recording_of(motion.frames()), saved(recording_of(motion.frames()), path)
