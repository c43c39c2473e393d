"""The Watch tab, in headless Chromium."""

import re
from dataclasses import replace
from itertools import combinations

import pytest
from playwright.sync_api import expect

from kinesic.models.storage import save_model
from kinesic.models.takes.joining import join
from kinesic.sensors.formats.native import to_line
from tests.browsing import LAPTOP, open_file, two_people, watching
from tests.factories import actions, performed, pointing, recording_of, renamed, saved, together
from tests.serving import eventually, labels, lines_of, recognized, until


def test_watch_shows_the_side_the_gauge_and_the_pointer(page, serve, model):
    service = serve()
    page.goto(f"http://{service.address}/")
    show = join([pointing(0.05, 0), performed(model, "squat", "kick")], [0, 1, 0])
    frames = show.frames()
    with service.pusher("hall") as pusher:
        pusher.send(to_line(recording_of(show.frames()).header))
        pusher.send(to_line(next(frames)))
        expect(page.locator("#stream")).to_have_value("hall")
        page.wait_for_timeout(500)
        for wanted in (
            ".cursor:visible",
            ".tag.filling:text('squat')",
            ".tag.acting:has-text('kick with the')",
        ):
            while not page.locator(f"#stage {wanted}").count():
                for _ in range(3):
                    pusher.send(to_line(next(frames)))
                page.wait_for_timeout(40)


def boxes(locator):
    return locator.evaluate_all("nodes => nodes.map((node) => node.getBoundingClientRect())")


def overlap(a, b):
    return min(a["right"], b["right"]) > max(a["left"], b["left"]) + 1 and (
        min(a["bottom"], b["bottom"]) > max(a["top"], b["top"]) + 1
    )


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


def test_long_labels_stay_whole_and_apart_and_lanes_say_whose(page, serve, model, tmp_path):
    long = {name: f"the_long_name_of_a_{name}_with_the_left" for name in model.labels}
    save_model(renamed(model, [*long.values()]), tmp_path / "long.kinesic")
    twice = performed(model, "kick", "kick")
    beside = replace(twice, joints=twice.joints + (0.7, 0, 0))  # noqa: RUF005
    frames = together(twice.frames("a"), beside.frames("b"))
    watching(page, serve("--model", tmp_path / "long.kinesic"))
    open_file(page, path := saved(recording_of(frames), tmp_path / "two.jsonl"))
    page.get_by_role("button", name="Pause").click()
    page.get_by_label("Position").fill(f"{round(recognized(path)[2]['end'] - 0.2, 1):g}")
    expect(page.locator(".tag.acting")).to_have_count(2)
    page.wait_for_timeout(500)
    for selector in (".tag.acting", ".span"):
        assert not any(overlap(a, b) for a, b in combinations(boxes(page.locator(selector)), 2))
        whole = "nodes => nodes.every((node) => node.scrollWidth <= node.clientWidth)"
        assert page.locator(selector).evaluate_all(whole)
    assert set(page.locator(".whose").all_inner_texts()) == {"Found: player 1", "Found: player 2"}


def test_every_score_is_in_view_on_a_laptop_beside_the_longest_words(page, serve):
    page.set_viewport_size(LAPTOP)
    watching(page, serve())
    expect(page.locator("#how-words")).to_contain_text("from side to side")
    expect(page.locator("#scores button").last).to_be_in_viewport(ratio=1)


def test_how_to_do_is_in_view_on_a_short_screen(page, serve):
    page.set_viewport_size({"width": 1280, "height": 620})
    watching(page, serve("--model", "arcade"))
    expect(page.locator("#how")).to_be_in_viewport(ratio=1)


@pytest.mark.webgl
def test_how_to_do_still_moves_after_a_visit_to_another_tab(page, serve):
    watching(page, serve())
    expect(page.locator("#how-label")).to_have_text("wave")
    expect(page.locator("#how-words")).to_contain_text("from side to side")
    for name in ("Replay", "Watch"):
        page.get_by_role("tab", name=name).click()
        page.screenshot()
    first = page.locator("#how").screenshot()
    assert any(page.locator("#how").screenshot() != first for _ in range(20))


def test_the_timeline_ages_without_frames_and_is_cleared_for_the_next_sender(page, serve, model):
    service, kick = serve(), recording_of(performed(model, "kick").frames())
    page.goto(f"http://{service.address}/")
    with service.pusher("hall") as pusher:
        expect(page.locator("#stream")).to_have_value("hall")
        page.wait_for_timeout(500)
        for line in lines_of(kick):
            pusher.send(line)
        expect(page.locator(".span")).to_have_text(["kick"])
        place = "document.querySelector('.span').offsetLeft"
        first = page.evaluate(place)
        eventually(lambda: page.evaluate(place) < first - 20)
    expect(page.locator("#stream option")).to_have_text(["hall (ended)"])
    with service.pusher("hall"):
        expect(page.locator(".span")).to_have_count(0, timeout=4000)


def test_a_finished_recording_can_be_played_again(page, serve, show_file):
    service = serve("--source", show_file, "--speed", 99)
    page.goto(f"http://{service.address}/")
    expect(page.locator("#state")).to_have_text("ended")
    with service.subscribe("types=action") as socket:
        page.get_by_role("button", name="Play it again").click()
        assert labels(until(socket, label="wave")) == ["throw", "wave"]


@pytest.mark.webgl
def test_a_replay_is_drawn_with_its_actions_until_it_ends(page, serve, show_file):
    service = serve("--source", show_file, "--speed", 1.5)
    page.set_viewport_size({"width": 420, "height": 480})
    page.goto(f"http://{service.address}/")
    expect(page.locator(".tag.acting")).to_have_text(re.compile("wave with the (left|right) hand"))
    expect(page.locator(".span").last).to_have_text("wave")
    expect(page.locator("#stage canvas")).to_be_visible()
    expect(page.locator("#advice")).to_contain_text("The stream has ended")
