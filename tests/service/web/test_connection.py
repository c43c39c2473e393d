"""The page's token, stream and connection, in headless Chromium."""

import re
import signal

import pytest
from playwright.sync_api import expect

from tests.browsing import watching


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
