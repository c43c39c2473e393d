"""The page loses no work, and says nothing that did not happen. In real headless Chromium."""

import shutil
import signal

import pytest
from playwright.sync_api import expect

from kinesic.models.storage import PRETRAINED_FOLDER
from kinesic.models.takes.transforms import shifted
from kinesic.sensors.formats.files import open_recording
from kinesic.sensors.frames import Label
from kinesic.service.runtime.demo import performance
from tests.factories import acted, performed, recording_of, saved, taught_folder
from tests.service.test_page_teaching import Sensor, open_teach, press_record, train
from tests.serving import eventually, labels, lines_of, until

LAPTOP = {"width": 1366, "height": 768}


def labelled_chops(path):
    labels = [Label("first", 0.5, 1.5), Label("second", 2, 3)]
    return saved(recording_of([*acted("chop").frames(), *labels]), path)


def open_file(page, path):
    page.locator("#file").set_input_files(path)
    expect(page.locator("#replay-note")).to_contain_text(f"in {path.name}")


@pytest.mark.parametrize("others", ["#label-list button", "#label-lanes .label"])
def test_a_click_on_another_label_ends_the_edit_and_is_not_lost(page, service, tmp_path, others):
    page.goto(f"http://{service.address}/")
    open_file(page, labelled_chops(tmp_path / "a.jsonl"))
    page.locator(others).first.click()
    page.locator("#label-name").fill("one")
    page.locator(others).last.click(delay=100)
    expect(page.locator("#label-name")).to_have_value("second")
    page.locator("#label-name").fill("two")
    page.keyboard.press("Enter")
    expect(page.locator("#label-list .name")).to_have_text(["one", "two"])

    page.get_by_label("End", exact=True).fill("1")
    page.keyboard.press("Enter")
    expect(page.locator("#toast")).to_contain_text("must end after it starts")
    expect(page.get_by_label("End", exact=True)).to_have_value("3.00")


def test_the_steps_of_labelling_are_in_view_and_the_note_goes_with_its_file(
    page, serve, model, tmp_path
):
    page.set_viewport_size(LAPTOP)
    page.goto(f"http://{serve().address}/")
    names = ["swipe_left", "swipe_right", "kick", "jump", "throw", "push"]
    open_file(page, saved(recording_of(performance(model, names).frames()), tmp_path / "a.jsonl"))
    for button in ("Accept all", "Add to takes"):
        page.get_by_role("button", name=button).click()
    expect(page.locator("#label-note")).to_contain_text("Added as a.jsonl")
    for part in ("#label-form", "#save-table", "#label-note", "#replay-note"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    expect(page.locator("#label-lanes .label")).to_contain_text(["swipe left", "swipe right"])
    expect(page.locator("#timeline .whose")).to_contain_text(["Yours", "Found"])
    assert all(
        tick.removesuffix(" s").isdecimal() for tick in page.locator(".tick").all_inner_texts()
    )
    open_file(page, labelled_chops(tmp_path / "b.jsonl"))
    expect(page.locator("#label-note")).to_be_hidden()


def test_a_take_is_on_the_stage_only_in_teach_and_while_it_exists(page, serve, tmp_path):
    saved(recording_of(shifted(acted("chop"), 374).frames()), tmp_path / "takes/cut/1.jsonl")
    open_teach(page, serve("--source", "demo", "--loop", "--data-dir", tmp_path))
    page.once("dialog", lambda dialog: dialog.accept())
    for leave in (page.get_by_role("tab", name="Watch"), page.get_by_label("Delete cut, take 1")):
        page.get_by_role("tab", name="Teach").click()
        page.get_by_label("Play cut, take 1").click()
        expect(page.locator("#state")).to_have_text("not live")
        expect(page.locator("#clock")).to_contain_text("/ 3.")
        leave.click()
        expect(page.locator("#transport")).to_be_hidden()
        expect(page.locator("#state")).to_have_text("running")


def test_the_timeline_ages_without_frames_and_is_cleared_for_the_next_sender(page, serve, model):
    service, kick = serve(), recording_of(performed(model, "kick").frames())
    page.goto(f"http://{service.address}/")
    with service.pusher("hall") as pusher:
        expect(page.locator("#stream")).to_have_value("hall")
        page.wait_for_timeout(500)
        for line in lines_of(kick):
            pusher.send(line)
        expect(page.locator(".span")).to_have_text(["kick"])
    expect(page.locator("#stream option")).to_have_text(["hall (ended)"])
    place = "document.querySelector('.span').offsetLeft"
    first = page.evaluate(place)
    eventually(lambda: page.evaluate(place) < first - 20)
    with service.pusher("hall"):
        expect(page.locator(".span")).to_have_count(0, timeout=4000)


def test_a_restart_keeps_the_chosen_model_and_tells_of_a_training_that_it_killed(
    page, serve, tmp_path
):
    taught_folder(tmp_path / "takes", {"cut": ["chop"]})
    service = serve("--data-dir", tmp_path)
    assert service.http("/v1/model", "PUT", {"name": "rehab"})[0] == 204
    assert service.http("/v1/training", "POST", {"name": "mine"})[0] == 202
    service.stop(signal.SIGTERM)
    open_teach(page, serve("--data-dir", tmp_path))
    expect(page.locator("#model")).to_have_value("rehab")
    expect(page.locator("#report")).to_contain_text("stopped while it was training mine")
    assert (
        serve("--data-dir", tmp_path, "--model", "arcade").http("/v1/model")[1]["model"] == "arcade"
    )


def test_files_in_two_tabs_are_both_read_again_by_a_new_model(page, browser, serve, show_file):
    service, other = serve("--model", "rehab"), browser.new_page()
    for tab in (page, other):
        tab.goto(f"http://{service.address}/")
        open_file(tab, show_file)
    page.locator("#model").select_option("everyday")
    for tab in (page, other):
        expect(tab.locator("#replay-actions .name")).to_have_text(["throw", "wave"])
    other.close()


def test_a_result_is_in_view_and_gestures_and_models_can_be_renamed_and_deleted(
    page, serve, tmp_path
):
    takes = taught_folder(tmp_path / "takes", {"lasso": ["lasso", "nothing"], "up": ["point up"]})
    saved(recording_of([*acted("chop").frames(), Label("cut", 1, 2.8)]), takes / "chop.jsonl")
    page.set_viewport_size(LAPTOP)
    open_teach(page, serve("--data-dir", tmp_path))
    train(page)
    expect(page.locator("#report")).to_contain_text("lasso, take 2, looks empty")
    expect(page.locator("#report")).to_be_in_viewport(ratio=1)
    page.on("dialog", lambda dialog: dialog.accept(f"new {dialog.default_value}"))
    page.get_by_label("Rename cut").click()
    expect(page.get_by_label("Rename new cut")).to_be_visible()
    assert list(open_recording(takes / "chop.jsonl"))[-1] == Label("new cut", 1, 2.8)
    page.get_by_label("Delete chop.jsonl").click()
    expect(page.locator("#report")).to_contain_text("The takes have changed")
    page.get_by_label("Rename lasso").click()
    expect(page.get_by_label("Play new lasso, take 2")).to_be_visible()

    page.get_by_text("Your models").click()
    expect(page.locator("#taught code")).to_contain_text(
        "serve --source kinect --model my-gestures"
    )
    page.get_by_label("Delete my-gestures").click()
    expect(page.locator("#model")).to_have_value("everyday")
    eventually(lambda: not any((tmp_path / "models").iterdir()))


def test_only_what_was_taught_can_be_deleted_and_no_gesture_is_overwritten(serve, tmp_path):
    taught_folder(tmp_path / "takes", {"lasso": ["lasso"], "cut": ["chop"]})
    given = shutil.copy(PRETRAINED_FOLDER / "rehab.kinesic", tmp_path / "given.kinesic")
    service = serve("--data-dir", tmp_path, "--model", given)
    for name in ("everyday", "given%20(--model)"):
        assert service.http(f"/v1/models/{name}", "DELETE")[0] == 404
    for name, status in (("LASSO", 409), ("_background", 400), ("Cut", 204)):
        assert service.http("/v1/gesture?label=cut", "PATCH", {"name": name})[0] == status
    assert sorted(service.http("/v1/takes")[1]) == ["Cut", "lasso"]


def test_the_countdown_waits_for_someone_and_a_movement_to_ignore_is_a_choice(
    page, serve, tmp_path
):
    service = serve("--data-dir", tmp_path)
    with service.pusher("studio") as socket:
        sensor = Sensor(socket)

        def run_until(text, **how):
            while text not in page.locator("#cue").inner_text():
                sensor.run(0.1, **how)
                page.wait_for_timeout(50)

        sensor.run(0.1, empty=True)
        open_teach(page, service)
        expect(page.locator("#stream")).to_have_value("studio")
        sensor.run(0.1, empty=True)
        press_record(page, "", kind="A movement to ignore")
        run_until("Nobody in view", empty=True)
        run_until("s left")
        page.wait_for_timeout(300)
        sensor.run(2.5)
        expect(page.get_by_label("Play movement to ignore, take 1")).to_be_visible()
    assert [path.parent.name for path in tmp_path.rglob("*.jsonl")] == ["_background"]


def test_a_finished_recording_can_be_played_again(page, serve, show_file):
    service = serve("--source", show_file, "--speed", 99)
    page.goto(f"http://{service.address}/")
    expect(page.locator("#state")).to_have_text("ended")
    with service.subscribe("types=action") as socket:
        page.get_by_role("button", name="Play it again").click()
        assert labels(until(socket, label="wave")) == ["throw", "wave"]
