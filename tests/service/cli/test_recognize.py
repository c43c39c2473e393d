"""`kinesic recognize`."""

import csv
import io
import json
from dataclasses import replace
from datetime import datetime, timedelta

from kinesic.models.storage import save_model
from tests.factories import recording_of, renamed, saved
from tests.sensors.formats import forms
from tests.serving import kinesic


def test_recognize_prints_a_table_with_wall_clock_times(model, show, show_events, tmp_path):
    formulas = renamed(model, [f"={label}" for label in model.labels])
    save_model(formulas, tmp_path / "m.kinesic")
    path = saved(recording_of(show, started_at=forms.START), tmp_path / "take.jsonl")

    printed = kinesic("recognize", path, "--csv", "--model", tmp_path / "m.kinesic").stdout
    rows = list(csv.DictReader(io.StringIO(printed)))
    assert [row["label"] for row in rows] == ["'=throw", "'=wave"]
    assert float(rows[1]["end"]) == show_events[-1]["end"]
    expected = forms.START + timedelta(seconds=show_events[-1]["end"])
    assert datetime.fromisoformat(rows[1]["end_time"]) == expected


def test_recognize_goes_on_past_a_bad_file_and_names_each(show, show_file, tmp_path):
    saved(show, tmp_path / "a/=1.csv")
    lines = show_file.read_text().splitlines()
    (tmp_path / "a/2.jsonl").write_text("\n".join([*lines[:-9], "oops", *lines[-9:]]))
    result = kinesic("recognize", ".", show_file, "missing", "--csv", cwd=tmp_path / "a")
    rows = [(row["file"], row["label"]) for row in csv.DictReader(result.stdout.splitlines())]
    assert rows == [(name, x) for name in ("'=1.csv", str(show_file)) for x in ("throw", "wave")]
    assert result.returncode == 1
    assert all(text in result.stderr for text in ("2.jsonl: line", "2 of 4 files", "%"))
    printed = kinesic("recognize", tmp_path / "a/=1.csv", show_file, "--json").stdout.splitlines()
    assert json.loads(printed[-1])["file"] == str(show_file)


def test_a_folder_or_a_pattern_names_its_file_even_if_it_has_only_one(show_file):
    for path in (show_file.parent, show_file.parent / "*.jsonl"):
        header, row, *_ = kinesic("recognize", path, "--csv").stdout.splitlines()
        assert (header.split(",")[0], row.split(",")[0]) == ("file", str(show_file))


def test_a_body_s_id_makes_no_row_in_a_table_of_actions(show, tmp_path):
    frames = (replace(f, bodies=(replace(f.bodies[0], id="a\r=1+1"),)) for f in show.frames())
    table = kinesic("recognize", saved(recording_of(frames), tmp_path / "a.jsonl"), "--csv").stdout
    assert len(table.splitlines()) == len(list(csv.reader(io.StringIO(table)))) == 3
