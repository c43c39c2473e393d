"""kinesic's CSV reads back exactly, and its text is safe in a spreadsheet."""

import csv
import os
from dataclasses import replace

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from kinesic.sensors.formats.files import open_recording
from kinesic.sensors.formats.native import to_line
from kinesic.sensors.frames import Body, Break, Frame, Label
from kinesic.sensors.layouts import LAYOUTS
from tests.factories import recording_of, saved
from tests.sensors.formats import forms

AWKWARD = [
    "=1+1",
    "@cmd",
    "-x",
    "'quoted",
    'a "b", c; d',
    "72057594037928243",
    "007",
    "1.0",
    "héllo",
]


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


@given(
    st.text(st.characters(codec="utf-8"), max_size=8)
    | st.sampled_from(["", " a", "a\r=1+1", "'\"", "b;=1"])
)
def test_any_text_survives_a_csv_and_starts_no_formula(show, tmp_path_factory, text):
    frame, path = next(show.frames()), tmp_path_factory.getbasetemp() / f"{os.getpid()}.csv"
    named = replace(frame, bodies=(replace(frame.bodies[0], id=text),))
    label = Label(text or "x", 0, 1, text)
    first, last = open_recording(saved(recording_of([named, label]), path))
    assert (first.bodies[0].id, last) == (text, label)
    lines = path.read_text("utf-8").splitlines()
    cells = [
        cell for divider in ",;" for row in csv.reader(lines, delimiter=divider) for cell in row
    ]
    assert len(lines) == 3
    assert not any(cell.lstrip().startswith(("=", "+", "@")) for cell in cells)
