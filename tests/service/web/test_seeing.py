"""The page shows why a gesture is missed, and lets the user do something about it."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from kinesic.models.takes.transforms import exaggerated
from tests.browsing import open_file, watching
from tests.factories import action_labels, actions, performed, recording_of, saved
from tests.landmarks import padded, placed_clip
from tests.needs import CAMERA, need


def test_a_close_up_gets_advice_in_the_page_and_in_status(page, serve, tmp_path):
    need(CAMERA.is_dir(), "the landmarks in ../shared/camera")
    frames = padded(placed_clip(CAMERA / "landmarks/utd-mhad-desk/a3_s2_t1.jsonl.gz")[0])
    cropped = [replace(frame, view=replace(frame.view, up=0.02)) for frame in frames]
    source = saved(recording_of(cropped), tmp_path / "desk.jsonl")
    service = watching(page, serve("--source", source, "--loop"))
    expect(page.locator("#finding")).to_contain_text("out of view")
    assert "out of view" in service.http("/v1/streams")[1][0]["detail"]
    kick = page.locator("#scores button", has_text="kick")
    expect(kick).to_contain_text("needs legs")
    expect(page.locator("#scores button", has_text="wave")).not_to_contain_text("needs legs")
    kick.click()
    expect(page.locator("#how-advice")).to_contain_text("for kick, move back")


def test_a_near_miss_shows_and_its_sensitivity_is_raised_and_kept(page, serve, model, tmp_path):
    kicks = (list(exaggerated(performed(model, "kick"), n / 50).frames()) for n in range(50, 0, -1))
    weak = next(frames for frames in kicks if not actions(model, frames))
    assert action_labels(model, weak, sensitivity=1) == ["kick"]
    command = "--source", saved(recording_of(weak), tmp_path / "weak.jsonl"), "--loop"
    service = watching(page, serve(*command, "--data-dir", tmp_path))
    kick = page.locator("#scores button", has_text="kick")
    expect(kick).to_contain_text("nearly")
    before = service.http("/v1/model")[1]["thresholds"]

    kick.click()
    page.get_by_label("Whose sensitivity").select_option(label="kick")
    page.get_by_role("slider", name="Sensitivity").fill("1")
    expect(page.locator(".tag.acting")).to_contain_text("kick")
    service.stop()
    after = serve("--data-dir", tmp_path).http("/v1/model")[1]["thresholds"]
    assert [label for label in before if after[label] < before[label]] == ["kick"]
    given = serve("--data-dir", tmp_path, "--sensitivity", 0.5).http("/v1/model")[1]
    assert given["thresholds"] == before


@pytest.mark.webgl
def test_a_dropped_video_plays_under_its_skeleton(page, serve, pose_models, situations):
    page.goto(f"http://{serve('--pose-models', pose_models).address}/")
    page.get_by_role("tab", name="Replay").click()
    open_file(page, situations / "control.mp4")
    page.get_by_role("button", name="Pause").click()
    page.get_by_label("Position").fill("3.4")
    expect(page.locator("#footage")).to_have_js_property("currentTime", 3.4)
    # He squats in the middle of the picture, and his tag is above his head there.
    tag, stage = page.locator("#stage .tag.acting"), page.locator("#stage").bounding_box()
    expect(tag).to_have_text("squat")
    page.wait_for_timeout(300)
    box = tag.bounding_box()
    assert (box["x"] + box["width"] / 2) / stage["width"] == pytest.approx(0.53, abs=0.04)
    page.get_by_role("button", name="Back to live").click()
    expect(page.locator("#footage")).to_be_hidden()
