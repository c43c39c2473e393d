"""Labelling a recording in the page, and adding it to the takes."""

import json
import re
from dataclasses import replace
from functools import partial
from http.client import HTTPConnection

import pytest
from playwright.sync_api import expect

from kinesic.models.storage import load_model
from kinesic.models.takes.folder import read_folder
from kinesic.models.takes.joining import join
from kinesic.models.takes.public_sets import as_published
from kinesic.models.takes.reading import parts_of
from kinesic.models.takes.transforms import shifted, with_arms_of
from kinesic.models.tracking.skeleton import SHOULDERS
from kinesic.models.training.segmentation import prepare
from kinesic.models.training.teach import teach
from kinesic.sensors.formats.files import open_recording
from kinesic.sensors.frames import Break, Label
from kinesic.service.runtime.demo import performance
from kinesic.service.studio.playback import MAX_SKELETONS
from tests.browsing import LAPTOP, open_file
from tests.factories import acted, action_labels, actions, labels_in, performed, recording_of, saved
from tests.serving import eventually, kinesic


@pytest.fixture
def morning(model, tmp_path):
    """Two kicks that the model suggests, and a chop that the file has labelled wrongly."""
    show = join([acted("chop"), performed(model, "kick", "kick")], [0, 0.5, 0])
    entries = [*show.frames(), Label("=oops", 1, 2.8)]
    return saved(recording_of(entries), tmp_path / "morning.csv")


def open_replay(page, service, path):
    page.goto(f"http://{service.address}/")
    page.get_by_role("tab", name="Replay").click()
    page.locator("#file").set_input_files(path)
    expect(page.locator("#label-count")).to_have_text("1")


def downloaded(page, button, path):
    with page.expect_download() as download:
        page.get_by_role("button", name=button).click()
    download.value.save_as(path)
    return path


def test_a_corrected_label_is_trained_on_and_found_after_a_restart(page, serve, morning, tmp_path):
    service = serve("--data-dir", tmp_path / "data")
    open_replay(page, service, morning)
    expect(page.locator("#label-lanes .label")).to_have_text(["=oops"])
    page.locator("#label-lanes .label").click()
    page.keyboard.press("F2")
    page.keyboard.type("cut\n")
    page.get_by_role("button", name="Accept all").click()
    expect(page.locator("#label-list .name")).to_contain_text(["cut", "kick", "kick"])
    page.get_by_role("button", name="Add to takes").click()
    expect(page.locator("#label-note")).to_contain_text("Added as morning.jsonl")
    page.get_by_role("tab", name="Teach").click()
    page.get_by_role("button", name="Train", exact=True).click()
    expect(page.locator("#model")).to_have_value("my-gestures")
    expect(page.locator("#replay-actions .name")).to_contain_text(["cut"])

    service.stop()
    service = serve("--data-dir", tmp_path / "data", "--model", "my-gestures")
    assert "cut" in service.http("/v1/model")[1]["labels"]
    page.goto(f"http://{service.address}/")
    page.get_by_role("tab", name="Teach").click()
    page.get_by_label("Labels of morning.jsonl").click()
    expect(page.locator("#label-list .name")).to_contain_text(["cut", "kick", "kick"])
    page.once("dialog", lambda dialog: dialog.dismiss())
    with page.expect_event("dialog") as asked:
        page.get_by_role("button", name="Add to takes").click()
    assert "Replace it?" in asked.value.message


def test_labels_are_edited_by_mouse_and_keys_and_never_silently_lost(
    page, service, morning, tmp_path
):
    open_replay(page, service, morning)
    bar, span = page.locator("#label-lanes .label").first, page.locator("#label-list .hint").first
    bar.click()
    for key, shown in (
        ("ArrowRight", "1.1 to 2.9"),
        ("Shift+ArrowRight", "1.1 to 3.0"),
        ("Control+ArrowLeft", "1.0 to 3.0"),
        ("Control+z", "1.1 to 3.0"),
        ("Control+y", "1.0 to 3.0"),
    ):
        page.keyboard.press(key)
        expect(span).to_have_text(f"{shown} s")
    for share, shown in ((0.5, "2.0 to 4.0"), (0.99, "2.0 to 5.0")):
        box = bar.bounding_box()
        x, y = box["x"] + share * box["width"], box["y"] + 8
        page.mouse.move(x, y)
        page.mouse.down()
        page.mouse.move(x + box["width"] / 2, y, steps=3)
        page.mouse.up()
        expect(span).to_have_text(f"{shown} s")
    page.locator(".suggestion", has_text="kick").last.dispatch_event("pointerdown")
    expect(page.locator("#label-count")).to_have_text("2, not saved")
    page.keyboard.press("Delete")
    page.get_by_label("Position").fill("6")
    page.keyboard.press("n")
    page.keyboard.type("<b>new\n")
    expect(page.locator("#label-list .name")).to_have_text(["=oops", "<b>new"])

    for leave in (
        lambda: page.locator("#file").set_input_files(morning),
        lambda: page.evaluate("setTimeout(() => location.reload())"),
    ):
        page.once("dialog", lambda dialog: dialog.dismiss())
        with page.expect_event("dialog"):
            leave()
    wanted = [(2, 5, "=oops"), (6, 7, "<b>new")]
    table = downloaded(page, "Download table", tmp_path / "table.csv")
    assert ",'=oops," in table.read_text()
    kinesic("convert", morning, tmp_path / "a.jsonl", "--labels", table)
    assert labels_in(tmp_path / "a.jsonl") == wanted
    assert labels_in(downloaded(page, "Download recording", tmp_path / "b.jsonl")) == wanted
    expect(page.locator("#label-count")).to_have_text("2")


def test_labels_keep_their_part_of_a_file_whose_clock_starts_again(service, tmp_path):
    frames = list(acted("chop").frames())
    entries = [*frames, Label("first", 1, 2), Break(), *frames, Label("second", 1.5, 2.5)]
    data = saved(recording_of(entries), tmp_path / "two.jsonl").read_bytes()
    labels = service.http("/v1/replay", "POST", data)[1]["labels"]
    assert labels[1]["from"] > frames[-1].time_s
    made = service.http("/v1/replay/labelled", "POST", json.dumps(labels).encode() + b"\n" + data)[
        1
    ]
    assert [part.labels for part in parts_of(open_recording("x", data=made))] == [
        entries[len(frames) : len(frames) + 1],
        entries[-1:],
    ]


def test_a_recording_is_added_only_within_the_takes_and_with_usable_labels(
    serve, morning, tmp_path
):
    service = serve("--data-dir", tmp_path / "data")

    def add(name, label):
        body = (
            json.dumps([{"label": label, "from": 1, "to": 2}]).encode()
            + b"\n"
            + morning.read_bytes()
        )
        return service.http(f"/v1/replay/takes?name={name}", "POST", body)

    assert [add("a", label)[0] for label in ("_present", "_ignore", "a\nb", "")] == [400] * 4
    assert add("../../__x.csv", "cut") == (201, {"recording": "x.jsonl"})
    assert [path.name for path in (tmp_path / "data/takes").iterdir()] == ["x.jsonl"]


def test_a_false_action_is_marked_as_background_and_then_ignored(page, serve, data, tmp_path):
    clips = as_published(data, "utd-mhad")
    serves = (join([clip], [1, 1]) for clip in clips if clip.label == "tennis_serve")
    mistaken = next(x for x in serves if len(action_labels(load_model(), x.frames())) == 1)
    service = serve("--data-dir", tmp_path / "data")
    page.goto(f"http://{service.address}/")
    page.get_by_role("tab", name="Replay").click()
    page.locator("#file").set_input_files(
        saved(recording_of(mistaken.frames()), tmp_path / "a.csv")
    )
    page.locator(".reject").click()
    expect(page.locator("#label-list .name")).to_have_text([re.compile("^no ")])
    page.get_by_role("button", name="Add to takes").click()
    expect(page.locator("#label-note")).to_contain_text("Added as a.jsonl")
    page.get_by_role("tab", name="Teach").click()
    page.get_by_role("button", name="Train", exact=True).click()
    expect(page.locator("#model")).to_have_value("my-gestures")
    expect(page.locator("#replay-note")).to_contain_text("No actions in a.csv")


def test_labels_keep_their_person_through_a_change_of_id(service, tmp_path):
    chop, label = acted("chop", idle_s=2), Label("cut", 2, 3.8, "b")
    entries = [*list(chop.frames("a"))[:30], *list(chop.frames("b"))[30:], label]
    data = saved(recording_of(entries), tmp_path / "a.jsonl").read_bytes()
    played = service.http("/v1/replay", "POST", data)[1]
    assert [x["body"] for x in played["labels"] + played["people"]] == ["a", "a"]
    body = json.dumps(played["labels"]).encode() + b"\n" + data
    made = service.http("/v1/replay/labelled", "POST", body)[1]
    assert parts_of(open_recording("x", data=made))[0].labels == [label]


def test_a_label_of_a_recording_has_ticks(serve, morning, tmp_path):
    (takes := tmp_path / "data/takes").mkdir(parents=True)
    saved(open_recording(morning), takes / "morning.jsonl")
    service = serve("--data-dir", takes.parent)
    assert service.http("/v1/choices?label=%3Doops", "PATCH", {"sustained": True})[0] == 204
    assert service.http("/v1/studio")[1]["choices"]["=oops"]["sustained"]
    assert prepare(read_folder(takes), {}).kinds == {"=oops": "sustained"}


def test_adding_to_the_takes_has_a_limit_and_stops_with_its_client(serve, morning, tmp_path):
    labels = json.dumps([{"label": "cut", "from": 1, "to": 2}]).encode() + b"\n"
    service = serve("--data-dir", tmp_path / "data")
    empty = next(acted("chop").frames())
    frames = (replace(empty, time_s=n / 30, bodies=()) for n in range(MAX_SKELETONS))
    long = saved(recording_of([*frames, replace(empty, time_s=9e3)]), tmp_path / "long.jsonl.gz")
    status, answer = service.http("/v1/replay/takes?name=a.gz", "POST", labels + long.read_bytes())
    assert (status, "up to 36,000 skeletons" in str(answer)) == (400, True)

    client = HTTPConnection(service.address)
    client.request("POST", "/v1/replay/takes?name=gone", labels + morning.read_bytes())
    client.close()
    add = partial(service.http, "/v1/replay/takes?name=kept", "POST", labels + morning.read_bytes())
    eventually(lambda: add()[0] == 201)
    assert [path.name for path in (tmp_path / "data/takes").iterdir()] == ["kept.jsonl"]


def labelled_chops(path):
    labels = [Label("first", 0.5, 1.5), Label("second", 2, 3)]
    return saved(recording_of([*acted("chop").frames(), *labels]), path)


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


def test_a_mark_concerns_only_its_own_label(page, serve, model, tmp_path):
    punch, squat = performed(model, "punch"), performed(model, "squat")
    lag_s = actions(model, squat.frames())[0].t - actions(model, punch.frames())[0].t
    both = with_arms_of(squat, shifted(punch, lag_s), SHOULDERS)
    assert sorted(action_labels(model, both.frames())) == ["punch", "squat"]
    page.goto(f"http://{serve('--data-dir', tmp_path / 'data').address}/")
    page.get_by_role("tab", name="Replay").click()
    open_file(page, saved(recording_of(both.frames()), tmp_path / "boxer.jsonl"))
    page.get_by_label("Ignore squat").click()
    expect(page.get_by_label("Accept squat")).to_be_disabled()
    expect(page.get_by_label("Accept punch")).to_be_enabled()
    expect(page.locator("#label-form [name=kind] :checked")).to_have_text("no squat")
    page.get_by_role("button", name="Add to takes").click()
    expect(page.locator("#label-note")).to_contain_text("Added as")
    corrected, _ = teach(read_folder(tmp_path / "data/takes"), "m", base=model)
    assert corrected.heads[-1].labels == ("squat",)
    assert "punch" in action_labels(corrected, both.frames())
