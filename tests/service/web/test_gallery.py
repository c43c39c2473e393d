"""The JavaScript client and the gallery that is built on it, in headless Chromium."""

import json
import shutil
import signal

import numpy as np
from playwright.sync_api import expect

from kinesic.sensors.formats.native import to_line
from tests.browsing import Sensor
from tests.factories import performed, recording_of
from tests.needs import ROOT
from tests.posing import choices, hand
from tests.serving import eventually, until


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
    expect(page.locator("#hint")).to_have_text("No sensor is connected.")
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


def test_the_gallery_says_when_the_sensor_is_dead_and_when_it_is_back(page, serve):
    service, hint = serve(), page.locator("#hint")
    page.goto(f"http://{service.address}/")
    page.get_by_role("link", name="Gallery").click()
    expect(hint).to_have_text("No sensor is connected.")
    with service.pusher("hall") as socket:
        sensor = Sensor(socket)
        expect(hint).to_have_text("The sensor sends nothing: no frames yet.")
        eventually(lambda: sensor.run(0.1, empty=True) or "Step in front" in hint.inner_text())
        expect(hint).to_contain_text("The sensor sends nothing")


def test_a_copy_of_the_gallery_is_a_site_and_asks_for_the_token(page, serve, tmp_path):
    site = shutil.copytree(ROOT / "service/web/gallery", tmp_path / "exhibit")
    service = serve("--site", site, env={"KINESIC_TOKEN": "s3cret"})
    page.goto(f"http://{service.address}/app")
    field = page.get_by_label("This service needs its token")
    field.fill("wrong")
    field.press("Enter")
    expect(page.get_by_text("That is not the service's token")).to_be_visible()
    field.fill("s3cret")
    field.press("Enter")
    expect(page.locator("#hint")).to_have_text("No sensor is connected.")
    page.evaluate("sessionStorage.clear()")
    page.goto(f"http://{service.address}/gallery?token=s3cret")
    expect(page.locator("#hint")).to_have_text("No sensor is connected.")


def test_the_ring_is_full_when_a_real_push_chooses_and_never_in_a_swipe(page, serve, visitors):
    service = serve()
    page.goto(f"http://{service.address}/gallery")
    expect(page.locator("#hint")).to_have_text("No sensor is connected.")
    page.evaluate(
        """() => {
          const filled = () => Number(cursor.style.getPropertyValue("--filled"));
          window.fullest = 0;
          const watch = (node, options, note) => new MutationObserver(note).observe(node, options);
          watch(cursor, { attributes: true }, () => (fullest = Math.max(fullest, filled())));
          watch(title, { childList: true }, () => (window.atChoice = filled()));
        }"""
    )
    service.push("one", recording_of(visitors["swipe_left"].frames()))
    expect(page.locator("li:not(.aside)").first).to_have_text("Lagoon")
    assert page.evaluate("fullest") < 1
    service.push("other", recording_of(visitors["push"].frames()))
    expect(page.locator("#title")).to_contain_text("You chose")
    assert page.evaluate("atChoice") == 1
