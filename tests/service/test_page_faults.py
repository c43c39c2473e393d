"""The Watch and Replay tabs when things go wrong, in real headless Chromium."""

import re
import signal
from dataclasses import replace
from itertools import combinations

import pytest
from playwright.sync_api import expect

from kinesic.models.storage import save_model
from kinesic.sensors.formats.native import to_line
from tests.factories import actions, performed, recording_of, renamed, saved, together
from tests.serving import lines_of, recognized


def watching(page, service):
    page.goto(f"http://{service.address}/")
    expect(page.locator("#scores li").first).to_be_visible()
    return service


def replay(page, path):
    page.locator("#file").set_input_files(path)
    expect(page.locator("#replay-note")).to_contain_text(f"in {path.name}")


def boxes(locator):
    return locator.evaluate_all("nodes => nodes.map((node) => node.getBoundingClientRect())")


def overlap(a, b):
    return min(a["right"], b["right"]) > max(a["left"], b["left"]) + 1 and (
        min(a["bottom"], b["bottom"]) > max(a["top"], b["top"]) + 1
    )


def two_people(model, label, apart_m):
    motion = performed(model, label)
    beside = replace(motion, joints=motion.joints + (apart_m, 0, 0))  # noqa: RUF005
    return together(motion.frames("a"), beside.frames("b"))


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


def test_a_finding_is_shown_over_a_stream_that_runs(page, serve, show):
    service = watching(page, serve())
    with service.pusher("hall") as pusher:
        pusher.send(to_line(show.header))
        for index, frame in enumerate(list(show.frames())[:100]):
            pusher.send(to_line(replace(frame, time_s=33.0 * index)))
            page.wait_for_timeout(100)
            if "not milliseconds" in page.locator("#finding").inner_text():
                return
    pytest.fail("the page never said why")


def test_scores_say_whose_they_are_and_go_when_everyone_leaves(page, serve, model):
    service, frames = watching(page, serve()), two_people(model, "wave", 1)
    waving = actions(model, frames)[-1].t
    widest = "nodes => Math.max(...nodes.map((node) => parseFloat(node.style.width)))"
    with service.pusher("hall") as pusher:
        expect(page.get_by_label("Stream")).to_have_value("hall")
        page.wait_for_timeout(500)
        for line in lines_of(recording_of(f for f in frames if f.time_s <= waving)):
            pusher.send(line)
        expect(page.locator("#scores li", has_text="wave")).to_contain_text(
            re.compile("player [12]")
        )
        expect(page.locator("#scores-of")).to_have_text("of player 1, player 2")
        pusher.send(to_line(replace(frames[0], time_s=waving + 1, bodies=())))
        expect(page.locator("#scores-of")).to_be_empty()
        assert page.locator(".meter > span").evaluate_all(widest) == 0


def test_a_failed_change_of_model_is_undone_and_explained(page, serve, tmp_path):
    (tmp_path / "data/models").mkdir(parents=True)
    (tmp_path / "data/models/broken.kinesic").write_text("no model")
    service = watching(page, serve("--data-dir", tmp_path / "data"))
    page.locator("#model").select_option("broken")
    expect(page.locator("#toast")).to_contain_text("not a kinesic model")
    expect(page.locator("#model")).to_have_value("everyday")
    service.kill()
    page.locator("#model").select_option("rehab")
    expect(page.locator("#toast")).to_contain_text("The service does not answer")


def test_the_demo_performs_whichever_model_is_chosen(page, start):
    watching(page, start("demo", "--port", 0, "--speed", 2).ready())
    page.locator("#model").select_option("rehab")
    expect(
        page.locator(".span", has_text=re.compile("elbow|shoulder|side tap")).first
    ).to_be_visible()


def test_replay_finds_what_recognize_does_at_the_file_s_own_times(page, serve, model, tmp_path):
    later = [replace(f, time_s=f.time_s + 500) for f in two_people(model, "kick", 1.5)]
    path = saved(recording_of(later), tmp_path / "late.jsonl")
    path.write_bytes(path.read_bytes()[:-50])
    options = ("--zone=1,2,0,9", "--sensitivity", 0.6, "--max-players", 1)
    (_, end) = recognized(path, *options)
    watching(page, serve(*options))
    replay(page, path)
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
    replay(page, saved(recording_of(frames), tmp_path / "two.jsonl"))
    page.get_by_role("button", name="Pause").click()
    page.get_by_label("Position").fill("0.3")
    expect(page.locator(".tag:visible")).to_have_count(2)
    assert sorted(page.locator(".tag:visible").all_inner_texts()) == ["player 1", "player 2"]


def test_long_labels_stay_whole_and_apart_and_lanes_say_whose(page, serve, model, tmp_path):
    long = {name: f"the_long_name_of_a_{name}_with_the_left" for name in model.labels}
    save_model(renamed(model, [*long.values()]), tmp_path / "long.kinesic")
    twice = performed(model, "kick", "kick")
    beside = replace(twice, joints=twice.joints + (0.7, 0, 0))  # noqa: RUF005
    frames = together(twice.frames("a"), beside.frames("b"))
    watching(page, serve("--model", tmp_path / "long.kinesic"))
    replay(page, path := saved(recording_of(frames), tmp_path / "two.jsonl"))
    page.get_by_role("button", name="Pause").click()
    page.get_by_label("Position").fill(f"{round(recognized(path)[2]['end'] - 0.2, 1):g}")
    expect(page.locator(".tag.acting")).to_have_count(2)
    page.wait_for_timeout(500)
    for selector in (".tag.acting", ".span"):
        assert not any(overlap(a, b) for a, b in combinations(boxes(page.locator(selector)), 2))
        whole = "nodes => nodes.every((node) => node.scrollWidth <= node.clientWidth)"
        assert page.locator(selector).evaluate_all(whole)
    assert set(page.locator(".whose").all_inner_texts()) == {"Found: player 1", "Found: player 2"}


def test_space_pauses_after_a_jump_and_the_recording_is_back_after_a_visit_to_watch(
    page, serve, show_file
):
    watching(page, serve())
    replay(page, show_file)
    page.locator("#replay-actions button").first.click()
    page.keyboard.press("Space")
    expect(page.locator("#play")).to_have_text("Play")
    for tab, is_shown in (("Watch", False), ("Replay", True)):
        page.get_by_role("tab", name=tab).click()
        expect(page.locator("#transport")).to_be_visible(visible=is_shown)


def test_how_to_do_is_in_view_on_a_short_screen(page, serve):
    page.set_viewport_size({"width": 1280, "height": 620})
    watching(page, serve("--model", "arcade"))
    expect(page.locator("#how")).to_be_in_viewport(ratio=1)


def test_how_to_do_still_moves_after_a_visit_to_another_tab(page, serve):
    watching(page, serve())
    expect(page.locator("#how-label")).to_have_text("wave")
    for name in ("Replay", "Watch"):
        page.get_by_role("tab", name=name).click()
        page.screenshot()
    first = page.locator("#how").screenshot()
    assert any(page.locator("#how").screenshot() != first for _ in range(20))
