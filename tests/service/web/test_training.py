"""What the page says about a trained model stays true, and it asks before a label is lost."""

import shutil

from playwright.sync_api import expect

from kinesic.models.storage import PRETRAINED_FOLDER
from kinesic.models.takes.public_sets import as_published
from kinesic.sensors.frames import Label
from tests.browsing import LAPTOP, open_teach, train
from tests.factories import acted, recording_of, saved, take_of, taught_folder

CHANGED = "The takes have changed since my-gestures was trained"


def test_a_tick_a_label_or_a_name_outdates_the_model_also_after_a_restart(page, serve, tmp_path):
    def label_chop(name):
        entries = [*acted("chop").frames(), Label(name, 1, 2.8)]
        saved(recording_of(entries), tmp_path / "takes/chop.jsonl")

    taught_folder(tmp_path / "takes", {"lasso": ["lasso"]})
    label_chop("cut")
    service = serve("--data-dir", tmp_path)
    page.on("dialog", lambda dialog: dialog.accept("rope"))
    open_teach(page, service)
    page.locator("#base").select_option("nothing")
    for change in (
        page.get_by_label("lasso: either side").check,
        lambda: label_chop("slice"),
        page.get_by_label("Rename lasso").click,
    ):
        train(page)
        expect(page.locator("#report")).to_contain_text("is ready")
        change()
        expect(page.locator("#report")).to_contain_text(CHANGED)
        expect(page.locator("#report")).not_to_contain_text("is ready")
    service.stop()
    page.goto(f"http://{serve('--data-dir', tmp_path).address}/")
    expect(page.get_by_role("tabpanel", name="Watch").get_by_text(CHANGED)).to_be_visible()


def test_a_deleted_model_leaves_the_menu_and_the_menus_fit_their_words(page, serve, tmp_path):
    (tmp_path / "models").mkdir()
    shutil.copy(PRETRAINED_FOLDER / "rehab.kinesic", tmp_path / "models/old.kinesic")
    page.set_viewport_size(LAPTOP)
    open_teach(page, serve("--data-dir", tmp_path))
    expect(page.locator("#model option")).to_have_count(4)
    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_text("Your models").click()
    page.get_by_label("Delete old").click()
    expect(page.locator("#model option")).to_have_text(["everyday", "arcade", "rehab"])
    menu = page.locator("#take-kind")
    width = menu.bounding_box()["width"]
    menu.evaluate("menu => menu.style.width = 'max-content'")
    assert width >= menu.bounding_box()["width"]


def test_the_page_asks_before_a_built_in_label_is_lost(page, serve, data, tmp_path):
    claps = [clip for clip in as_published(data, "utd-mhad") if clip.label == "clap"]
    for number, clip in enumerate(claps[:3]):
        saved(recording_of(take_of(clip).frames()), tmp_path / f"takes/bravo/{number}.jsonl")
    open_teach(page, serve("--data-dir", tmp_path))
    for answer, running in (("Discard it", "everyday"), ("Use it anyway", "my-gestures")):
        train(page)
        expect(page.locator("#report")).to_contain_text("would often miss clap")
        assert not list(tmp_path.rglob("*.kinesic"))
        page.get_by_role("button", name=answer).click()
        expect(page.get_by_role("button", name=answer)).to_be_hidden()
        expect(page.locator("#model")).to_have_value(running)
