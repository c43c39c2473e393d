"""The Replay tab, in headless Chromium."""

import json
from dataclasses import replace

from playwright.sync_api import expect

from tests.browsing import open_file, two_people, watching
from tests.factories import performed, recording_of, saved, together
from tests.needs import SQUATS
from tests.serving import recognized


def test_the_page_replays_a_video_and_saves_only_its_skeletons(serve, page, pose_models, tmp_path):
    service = serve("--pose-models", pose_models, "--data-dir", tmp_path)
    page.goto(f"http://{service.address}/")
    page.locator("#file").set_input_files(SQUATS)
    expect(page.locator("#replay-progress")).to_be_visible()
    expect(page.locator("#replay-actions .name")).to_have_text(["squat", "squat"])
    expect(page.get_by_label("The video is a mirror image")).to_be_visible()
    page.get_by_role("button", name="Accept all").click()
    with page.expect_response("**/replay/takes*"):
        page.get_by_role("button", name="Add to takes").click()
    (saved,) = (path for path in (tmp_path / "takes").rglob("*") if path.is_file())
    assert json.loads(saved.read_text().splitlines()[0])["layout"] == "mediapipe"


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


def test_replay_finds_what_recognize_does_at_the_file_s_own_times(page, serve, model, tmp_path):
    later = [replace(f, time_s=f.time_s + 500) for f in two_people(model, "kick", 1.5)]
    path = saved(recording_of(later), tmp_path / "late.jsonl")
    path.write_bytes(path.read_bytes()[:-50])
    options = ("--zone=1,2,0,9", "--sensitivity", 0.6, "--max-players", 1)
    (_, end) = recognized(path, *options)
    watching(page, serve(*options))
    open_file(page, path)
    expected = f"{end['start']:.1f} skickplayer 1 · {end['confidence']:.0%}"
    expect(page.locator("#replay-actions li")).to_have_text([f"{expected}✓✗"])
    expect(page.locator("#clock")).to_contain_text("/ 50")
    expect(page.locator("#replay-warnings")).to_contain_text("The lines before it were read")
    page.locator("#model").select_option("rehab")
    expect(page.locator("#replay-note")).to_contain_text("action")
    expect(page.locator("#replay-actions li", has_text="kick")).to_have_count(0)


def test_in_replay_two_people_are_never_the_same_player(page, serve, model, tmp_path):
    kick = performed(model, "kick")
    still = replace(kick, joints=kick.joints[[0] * len(kick.joints)] + 1)
    frames = [next(kick.frames("kicker")), *together(still.frames("b"), kick.frames("kicker"))[1:]]
    watching(page, serve())
    open_file(page, saved(recording_of(frames), tmp_path / "two.jsonl"))
    page.get_by_role("button", name="Pause").click()
    page.get_by_label("Position").fill("0.3")
    expect(page.locator(".tag:visible")).to_have_count(2)
    assert sorted(page.locator(".tag:visible").all_inner_texts()) == ["player 1", "player 2"]


def test_space_pauses_after_a_jump_and_the_recording_is_back_after_a_visit_to_watch(
    page, serve, show_file
):
    watching(page, serve())
    open_file(page, show_file)
    page.locator("#replay-actions button").first.click()
    page.keyboard.press("Space")
    expect(page.locator("#play")).to_have_text("Play")
    for tab, is_shown in (("Watch", False), ("Replay", True)):
        page.get_by_role("tab", name=tab).click()
        expect(page.locator("#transport")).to_be_visible(visible=is_shown)


def test_files_in_two_tabs_are_both_read_again_by_a_new_model(page, browser, serve, show_file):
    service, other = serve("--model", "rehab"), browser.new_page()
    for tab in (page, other):
        tab.goto(f"http://{service.address}/")
        open_file(tab, show_file)
    page.locator("#model").select_option("everyday")
    for tab in (page, other):
        expect(tab.locator("#replay-actions .name")).to_have_text(["throw", "wave"])
    other.close()
