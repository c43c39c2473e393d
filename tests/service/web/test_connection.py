"""The page's token, stream and connection, in headless Chromium."""

import re
import signal

import pytest
from playwright.sync_api import expect

from tests.browsing import Sensor, watching
from tests.factories import performed, recording_of, saved
from tests.serving import eventually


def test_it_asks_for_the_token_and_reconnects_after_a_restart(page, serve, start):
    options = {"env": {"KINESIC_TOKEN": "s3cret"}}
    service = serve("--source", "demo", **options)
    page.goto(f"http://{service.address}/")
    page.get_by_label("This service needs its token").fill("s3cret")
    page.keyboard.press("Enter")
    expect(page.locator("#state")).to_have_text("running")
    service.kill()
    expect(page.locator("#advice")).to_contain_text("Reconnecting")
    start("serve", "--source", "demo", "--port", service.port, **options)
    expect(page.locator(".tag.acting")).to_have_text(re.compile(r"\w+"))


@pytest.mark.parametrize("wrong", ["secret", "s3cret\u2019"])
def test_a_wrong_token_is_said_to_be_wrong_and_can_be_mended(page, serve, wrong):
    page.goto(f"http://{serve(env={'KINESIC_TOKEN': 's3cret'}).address}/")
    field = page.get_by_label("This service needs its token")
    field.fill(wrong)
    field.press("Enter")
    expect(page.get_by_text("That is not the service's token")).to_be_visible()
    page.reload()
    field.fill("s3cret")
    field.press("Enter")
    expect(page.locator("#state")).to_have_text("no stream")


def test_the_chosen_stream_outlives_a_reload_and_gives_way_while_it_is_gone(page, serve, start):
    service, choice = serve(), page.get_by_label("Stream")
    with service.pusher("hall"), service.pusher("gym"):
        watching(page, service)
        choice.select_option("gym")
        page.reload()
        expect(choice).to_have_value("gym")
        service.kill()
    service = start("serve", "--port", service.port).ready()
    with service.pusher("hall"):
        expect(choice).to_have_value("hall")
        expect(page.locator("#advice")).to_contain_text("Waiting for the sensor")
        with service.pusher("gym"):
            expect(choice).to_have_value("gym")


@pytest.mark.skipif(not hasattr(signal, "SIGSTOP"), reason="needs SIGSTOP")
def test_a_frozen_service_is_not_shown_as_running(page, serve):
    service = watching(page, serve("--source", "demo", "--loop", "--speed", 0.2))
    expect(page.locator("#state")).to_have_text("running")
    service.process.send_signal(signal.SIGSTOP)
    expect(page.locator("#state")).to_have_text("offline")
    service.process.send_signal(signal.SIGCONT)
    expect(page.locator("#state")).to_have_text("running")


def test_the_page_stays_with_a_stream_that_goes_quiet(page, serve):
    service, state = watching(page, serve()), page.locator("#state")
    with service.pusher("hall") as one, service.pusher("gym") as other:
        hall, gym = Sensor(one), Sensor(other)
        eventually(lambda: hall.run(0.1) or state.inner_text() == "running")
        eventually(lambda: gym.run(0.1) or state.inner_text() == "silent")
        expect(page.get_by_label("Stream")).to_have_value("hall")
        expect(page.locator("#advice")).to_contain_text("Another stream is running")
        eventually(lambda: hall.run(0.1) or state.inner_text() == "running")


NOTE_ALL_ADVICE = """
window.advised = new Set();
new MutationObserver(() => {
  const heading = document.querySelector("#advice:not([hidden]) h2");
  if (heading) advised.add(heading.textContent);
}).observe(document, { subtree: true, childList: true, attributes: true });
"""


def test_a_finished_recording_stays_on_the_timeline_and_plays_again_with_no_false_advice(
    page, serve, model, tmp_path
):
    path = saved(recording_of(performed(model, "kick").frames()), tmp_path / "kick.jsonl")
    page.add_init_script(NOTE_ALL_ADVICE)
    page.clock.install()
    watching(page, serve("--source", path, "--speed", 2))
    again = page.get_by_role("button", name="Play it again")
    expect(again).to_be_visible()
    page.clock.fast_forward(20_000)
    page.clock.run_for(1000)
    expect(page.locator("#lanes .span")).to_have_text(["kick"], timeout=1)

    again.evaluate("(button) => { button.click(); button.click(); }")
    expect(page.locator("#state")).to_have_text("running")
    expect(again).to_be_visible()
    expect(page.locator("#toast")).to_be_hidden(timeout=1)
    advised = set(page.evaluate("[...advised]"))
    assert advised - {"Waiting for the sensor"} == {"The stream has ended"}


def test_the_command_for_another_machine_has_an_address_and_a_token(page, serve):
    service = watching(page, serve())
    command = f"kinesic forward ws://THIS-MACHINE:{service.port} --token TOKEN --source kinect"
    expect(page.locator("#how-to-attach")).to_contain_text(command)


def test_a_tag_names_a_limb_only_where_that_adds_something(page, serve):
    watching(page, serve())
    limbs = page.evaluate(
        """async (labels) => {
          const { limbOf } = await import("./static/words.js");
          return labels.map((label) => limbOf({ label, side: "left" }));
        }""",
        ["shoulder_abduction_left", "walk", "swipe_left", "kick"],
    )
    assert limbs == ["", "", "with the left hand", "with the left foot"]
