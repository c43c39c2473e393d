import csv
import io
import json
from datetime import datetime, timedelta

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from kinesic.models.storage import save_model
from kinesic.sensors.formats.files import open_recording
from kinesic.sensors.formats.native import to_line
from kinesic.sensors.frames import Body, Break, Frame, Label
from kinesic.sensors.layouts import LAYOUTS
from tests.factories import recording_of, renamed, saved
from tests.sensors.formats import forms
from tests.serving import kinesic, refusal

AWKWARD = ["=1+1", "@cmd", "-x", "'quoted", 'a "b", c; d', "72057594037928243", "007", "héllo"]


@given(st.sampled_from(sorted(LAYOUTS)), st.sampled_from(AWKWARD), st.integers(0, 99))
def test_a_csv_reads_back_exactly_and_its_text_is_inert(tmp_path_factory, layout, text, seed):
    rng, layout = np.random.default_rng(seed), LAYOUTS[layout]
    joints = rng.normal(size=(len(layout), 3))
    joints[rng.integers(len(layout))] = np.nan
    full = Body(text, joints, tuple(rng.integers(0, 3, len(layout)).tolist()), (None, "lasso"))
    entries = [
        Frame(rng.random(), layout, (full, Body("2", joints + 1)), (0.0, 1.0, 0.0, rng.random())),
        Frame(5.0, layout),
        Frame(5.0, layout, (full,)),
        Break(),
        Label(text, 1.0, 2.5, text),
    ]
    original = recording_of(entries, subject=text, started_at=forms.START)
    path = saved(original, tmp_path_factory.mktemp("csv") / "take.csv")

    recording = open_recording(path)
    assert recording.header == original.header
    assert list(map(to_line, recording)) == list(map(to_line, entries))
    for row in csv.DictReader(path.read_text("utf-8").splitlines()):
        assert not any(
            row[name].startswith(tuple("=@-70")) for name in ("body", "label", "subject")
        )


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


@pytest.mark.parametrize(
    "text",
    [
        "start,end,label\n1.5,2.5,big wave\n",
        "1.5,2.5,big wave\n",
        "\ufeffMy notes\r\n\r\nLabel;Start;End\r\nbig wave;1,5;2,5\r\n;;\r\n",
        "start\tend\tlabel\n0:01.5\t0:02.5\tbig wave\n",
    ],
)
def test_labels_are_attached_from_a_table(show_file, tmp_path, text):
    (tmp_path / "labels.csv").write_bytes(text.encode())
    kinesic("convert", show_file, tmp_path / "out.jsonl", "--labels", tmp_path / "labels.csv")
    assert list(open_recording(tmp_path / "out.jsonl"))[-1] == Label("big wave", 1.5, 2.5)


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("45,750,wave", "outside the recording"),
        ("3,2,wave", "the label ends before"),
        ("1,5,2,5,wave", "expected start, end, label"),
    ],
)
def test_a_bad_label_is_refused_at_its_line(show_file, tmp_path, row, cause):
    (tmp_path / "labels.csv").write_text(f"start,end,label\n1,2,clap\n{row}\n")
    arguments = (show_file, tmp_path / "out.jsonl", "--labels", tmp_path / "labels.csv")
    assert f"labels.csv: line 3: {cause}" in refusal("convert", *arguments)
    assert not (tmp_path / "out.jsonl").exists()


def test_convert_does_not_replace_a_file_unasked(show_file, tmp_path):
    (tmp_path / "out.csv").write_text("precious")
    assert "exists already" in refusal("convert", show_file, tmp_path / "out.csv")
    assert kinesic("convert", show_file, tmp_path / "out.csv", "--force").returncode == 0


def test_inspect_reports_gaps_and_assumptions(show, tmp_path):
    text = forms.named(list(show.frames())[:61], lambda i: round(i * 1000 / 30) + 3000 * (i > 30))
    (tmp_path / "take.csv").write_text(text)
    facts = json.loads(kinesic("inspect", tmp_path / "take.csv", "--json").stdout)
    assert (facts["frames"], facts["people"], facts["gaps"], round(facts["rate_hz"])) == (
        61,
        1,
        1,
        30,
    )
    assert "assumed   times are in milliseconds" in kinesic("inspect", tmp_path / "take.csv").stdout
