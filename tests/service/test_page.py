"""The page, in real headless Chromium."""

import re
import time

from playwright.sync_api import expect

from kinesic.sensors.formats.native import to_line
from tests.factories import acted, recording_of

MARKUP = "<img src=x onerror=alert(1)>"


def perform(pusher, frames, pace_s=0.0):
    for frame in frames:
        pusher.send(to_line(frame))
        time.sleep(pace_s)


def test_watch_a_replay_then_teach_a_gesture_and_see_it_recognised(
    page, serve, show_file, tmp_path
):
    service = serve("--source", show_file, "--data-dir", tmp_path / "data")
    page.goto(f"http://{service.address}/")
    expect(page.locator(".tag.acting")).to_have_text(re.compile("wave with the (left|right) hand"))
    expect(page.locator(".span").last).to_have_text("wave")
    expect(page.locator("#stage canvas")).to_be_visible()
    expect(page.locator("#advice")).to_contain_text("The stream has ended")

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


def test_a_dropped_recording_can_be_paused_and_scrubbed(
    page, serve, show_file, show_events, tmp_path
):
    page.goto(f"http://{serve('--data-dir', tmp_path).address}/")
    expect(page.locator("#advice")).to_contain_text("No sensor yet")
    dropped = page.evaluate_handle(
        """text => {
            const transfer = new DataTransfer();
            transfer.items.add(new File([text], "<i>take.jsonl"));
            return transfer;
        }""",
        show_file.read_text(),
    )
    page.dispatch_event("#stage", "drop", {"dataTransfer": dropped})
    expect(page.locator("#replay-note")).to_have_text("2 actions in <i>take.jsonl.")
    expect(page.locator(".span")).to_have_text(["throw", "wave"])
    page.get_by_role("button", name="Pause").click()
    for end in show_events[1::2]:
        page.get_by_label("Position").fill(f"{round(end['end'] - 0.2, 1):g}")
        expect(page.locator(".tag.acting")).to_have_text(
            f"{end['label']} with the {end['side']} hand"
        )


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
