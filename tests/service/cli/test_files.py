"""`kinesic convert` and `kinesic inspect`."""

import json

import pytest

from kinesic.sensors.formats.files import open_recording
from kinesic.sensors.frames import Label
from tests.factories import acted, labels_in, recording_of, saved
from tests.sensors.formats import forms
from tests.serving import kinesic, patched, recognized, refusal


def test_a_converted_file_gives_the_same_events(show_file, show_events, tmp_path):
    assert kinesic("convert", show_file, tmp_path / "out.jsonl.gz").returncode == 0
    assert recognized(tmp_path / "out.jsonl.gz") == show_events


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


def test_convert_replaces_the_labels_that_new_ones_correct(tmp_path):
    old = [Label("walk", 0, 3.5), Label("cut", 1, 2), Label("wrong", 2.5, 3), Label("kept", 3, 3.4)]
    path = saved(recording_of([*acted("chop").frames(), *old]), tmp_path / "old.jsonl")
    (table := tmp_path / "new.csv").write_text("start,end,label\n1.2,2.2,cut\n2.4,3,right\n")
    for options, names in (
        ([], ["walk", "cut", "right", "kept"]),
        (["--replace-labels"], ["cut", "right"]),
    ):
        result = kinesic(
            "convert", path, tmp_path / "o.jsonl", "--labels", table, "--force", *options
        )
        assert [label[2] for label in labels_in(tmp_path / "o.jsonl")] == names
        assert f"replaces {6 - len(names)} of" in result.stderr
    assert "--labels too" in refusal("convert", path, tmp_path / "p.jsonl", "--replace-labels")


def test_a_killed_conversion_leaves_no_file_that_could_pass_for_a_whole_one(show_file, tmp_path):
    killed_midway = patched("""
import os
from kinesic.sensors.formats import native
whole = native.to_line
native.to_line = lambda x: os._exit(9) if getattr(x, "time_s", 0) > 3 else whole(x)
""")
    assert (
        kinesic("convert", show_file, tmp_path / "out.jsonl", program=killed_midway).returncode == 9
    )
    assert list(tmp_path.glob("[!.]*")) == []


def test_a_subject_that_is_not_text_is_refused(show_file, tmp_path):
    out = tmp_path / "out.jsonl"
    assert "not valid text" in refusal("convert", show_file, out, "--subject", "J\udcf6rg")
    assert not out.exists()


def test_convert_names_the_subject(show_file, tmp_path):
    out = tmp_path / "ann.csv"
    kinesic("convert", show_file, out, "--subject", "ann")
    assert "subject   ann" in kinesic("inspect", out).stdout
