"""`kinesic reps` and its report."""

import csv
import json
import re
from dataclasses import replace

from playwright.sync_api import expect

from tests.factories import recording_of, saved
from tests.serving import kinesic, refusal


def test_someone_who_steps_out_gets_one_total_and_short_ones_are_marked(page, raises, tmp_path):
    frames = list(raises[0].frames())
    again = (replace(frame, time_s=frame.time_s + frames[-1].time_s + 2) for frame in frames)
    path = saved(recording_of([*frames, *again]), tmp_path / "twice.jsonl")
    said = kinesic("reps", path, "--joint", "shoulder", "--report", report := tmp_path / "r.html")
    assert "right shoulder: 6 repetitions" in said.stdout
    page.set_content(report.read_text("utf-8"))
    expect(page.locator("h2")).to_have_text(["Player 1, right shoulder"])
    expect(page.locator("tr.short td:first-child")).to_have_text(["2", "5"])
    marked = kinesic("reps", raises[1], "--json", "--target", 90).stdout.splitlines()
    assert [json.loads(line)["short_of_target"] for line in marked] == [False, True, False]


def test_reps_says_which_fell_short_in_each_form(page, raises, tmp_path):
    path, report = raises[1], tmp_path / "report.html"
    for _ in range(2):
        said = kinesic("reps", path, "--joint", "shoulder", "--target", 90, "--report", report)
        assert "right shoulder: 3 repetitions, typically to 100°" in said.stdout
    rows = csv.DictReader(kinesic("reps", path, "--target", 90, "--csv").stdout.splitlines())
    assert [row["short_of_target"] for row in rows] == ["false", "true", "false"]
    assert "No repetitions" in kinesic("reps", path, "--joint", "knee").stderr
    assert "is not a report" in refusal("reps", path, "--report", path)

    page.set_content(report.read_text("utf-8"))
    expect(page.locator("h1")).to_have_text("Repetitions in <b>é.jsonl")
    expect(page.locator("table").first).to_contain_text("Player 1, left shoulder00")
    assert [page.locator(part).count() for part in ("rect", "rect.short", "tr.short")] == [3, 1, 1]


def test_a_repetition_that_the_file_ends_in_is_mentioned(raises, tmp_path):
    frames = list(raises[0].frames())[:-130]
    said = kinesic("reps", saved(recording_of(frames), tmp_path / "cut.jsonl"))
    assert "right shoulder: 2 repetitions" in said.stdout
    assert (
        "unfinished or partly unseen are not counted: 1 of player 1's right shoulder" in said.stderr
    )


def test_an_id_that_pandas_saved_as_a_float_is_the_whole_number(raises, tmp_path):
    path = saved(recording_of(list(raises[0].frames())), tmp_path / "pandas.csv")
    path.write_text(re.sub(r"(?m)^(frame,[^,]*,[^,]*,1),", r"\1.0,", path.read_text()))
    rows = csv.DictReader(kinesic("reps", path, "--csv").stdout.splitlines())
    assert [row["body"] for row in rows] == ["1"] * 3
