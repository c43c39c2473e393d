"""Files that could easily be read wrongly without a word."""

import csv
import io
import json
import re
import zipfile
from dataclasses import replace
from datetime import datetime, timedelta

import numpy as np
import openpyxl
import pytest

from kinesic.models.tracking.skeleton import BONE, REST, standard_joints
from kinesic.sensors.checks.axes import Axes
from kinesic.sensors.errors import RecordingError
from kinesic.sensors.formats.label_table import with_labels
from kinesic.sensors.formats.native import LineParser, to_line
from kinesic.sensors.frames import INFERRED, TRACKED, Header, Label
from kinesic.sensors.layouts import KINECT_V1, MEDIAPIPE, Joint
from kinesic.sensors.motion import Motion
from kinesic.sensors.parsing import workbook
from tests.factories import STANDING, in_layout
from tests.key_poses import BOTH, direction, with_bones
from tests.sensors.formats import forms
from tests.sensors.formats.test_forms import assert_same

WRIST = MEDIAPIPE.joints.index("wrist_left")


def joints_in(recording):
    return np.array([frame.bodies[0].joints for frame in recording.frames()])


def own_format(entries):
    return "".join(f"{to_line(entry)}\n" for entry in (Header(KINECT_V1), *entries))


def test_a_spreadsheet_s_serial_dates_are_dates(opened, frames):
    beside = forms.named(frames, lambda i: f"45365,15:09:{26 + i / 30:06.3f}", "Date,Time")
    assert opened(beside).header.started_at == datetime(2024, 3, 14, 15, 9, 26)
    alone = forms.TABLES["a spreadsheet's days"](frames)
    assert opened(alone).header.started_at == datetime(2024, 3, 14, 12)


def test_part_of_a_clock_is_doubted_and_a_whole_one_is_preferred(opened, frames, caplog):
    part = opened(forms.named(frames, lambda i: round(i * 1000 / 30) % 1000, "ms"))
    assert "run backward" in part.doubts[0]
    assert "run backward" in caplog.text
    both = forms.named(frames, lambda i: f"{i * 33 % 3000},{i / 30:.4f}", "tick,time")
    assert_same(opened(both), frames)


@pytest.mark.parametrize("separator", [",", ".", " ", "\N{NO-BREAK SPACE}", "'"])
def test_thousands_separators_in_large_times_change_nothing(opened, frames, separator):
    def stamp(i):
        return f'"{5_000_000 + round(i * 1e6 / 30):,}"'.replace(",", separator)

    assert_same(opened(forms.named(frames, stamp, "time_us")), frames)


def test_a_thousands_separator_that_looks_like_a_decimal_mark_is_named(opened, frames):
    with pytest.raises(RecordingError, match="thousands separators, as in 1,000"):
        opened(forms.named(frames, lambda i: f'"{round(i * 1000 / 30):,}"', "ms"))


def test_a_long_table_is_read_up_to_its_cut_last_line(opened, frames, caplog):
    text = forms.long_table(frames)
    assert len(joints_in(opened(text[: text.rindex(",", 0, -12)]))) == len(frames)
    assert "cut short" in caplog.text


def test_a_number_of_five_thousand_digits_is_no_joint(opened, frames, caplog):
    text = forms.TABLES["long and numbered"](frames).replace(",24,", f",{'9' * 5000},", 1)
    assert len(joints_in(opened(text))) == len(frames)
    assert "is no joint" in caplog.text


def test_nan_in_a_json_document_is_a_lost_joint(opened, frames):
    poses = forms.poses(frames)
    poses[:, 21:] = np.nan  # So many that some lie across the ends of the parser's chunks.
    np.testing.assert_array_equal(joints_in(opened(json.dumps(poses.tolist()))), poses)


@pytest.mark.parametrize("name", ["NaNcy", "-Infinity", "{" * 40])
@pytest.mark.parametrize("lines", [False, True])
def test_text_in_json_stays_as_it_is(opened, frames, name, lines):
    bodies = [{"id": name, "joints": pose} for pose in forms.poses(frames).tolist()]
    text = "\n".join(map(json.dumps, bodies)) if lines else json.dumps(bodies)
    assert [frame.bodies[0].id for frame in opened(text).frames()] == [name] * len(frames)


@pytest.mark.parametrize("prefix", ["Erik_", "Wright_", "Dominik:", "Mary_Left_"])
def test_a_performer_s_name_before_the_bones_changes_nothing(opened, frames, prefix):
    plain = forms.bvh(frames[:9]).replace("rig:", "")
    named = re.sub(r"(ROOT|JOINT) ", rf"\1 {prefix}", plain)
    np.testing.assert_array_equal(joints_in(opened(named)), joints_in(opened(plain)))


@pytest.mark.parametrize("up", ["y", "z"])
def test_a_long_crouch_does_not_hide_which_way_is_up(opened, up):
    bones = with_bones(REST, BOTH, thigh=direction(80), shin=direction(-35))
    bones[[BONE["torso"], BONE["neck"]]] = direction(115)
    crouch = standard_joints(bones) + STANDING[0]
    stored = crouch if up == "y" else crouch[:, [0, 2, 1]] * (1, -1, 1)
    frames = list(Motion(np.arange(9) / 30, np.repeat(stored[None], 9, axis=0)).frames())
    read = joints_in(opened(forms.bvh(frames, axes=(1, 1, 1))))[0]
    ends = [Joint.SHOULDER_LEFT, Joint.ANKLE_LEFT]
    np.testing.assert_allclose(np.diff(read[ends, 1]), np.diff(crouch[ends, 1]), rtol=0.15)


@pytest.mark.parametrize(
    ("rig", "cause"),
    [
        ("JOINT " * 40_000, "its rig has no joints"),
        ("ROOT a {" + "JOINT b { }\n" * 20_000, "limit of 1,000 joints"),
        ("OFFSET 0 0 0\n" * 50_000, "limit of 500,000 characters"),
    ],
    ids=["no braces", "many joints", "long"],
)
def test_an_absurd_rig_is_refused(opened, rig, cause):
    with pytest.raises(RecordingError, match=cause):
        opened(f"HIERARCHY\n{rig}\nMOTION\nFrames: 1\nFrame Time: 0.03\n0\n")


@pytest.mark.parametrize(
    ("label", "encoding"),
    [("взмах", "cp1251"), ("dřep", "cp1250"), ("Kniebeuge groß", "cp1252"), ("手を振る", "cp932")],
)
def test_a_code_page_is_read_and_named(opened, frames, tmp_path, label, encoding):
    (tmp_path / "labels.csv").write_bytes(f"start,end,label\r\n1,2,{label}\r\n".encode(encoding))
    labelled = with_labels(opened(own_format(frames)), tmp_path / "labels.csv")
    assert list(labelled)[-1] == Label(label, 1, 2)
    assert encoding[2:] in labelled.assumptions[-1]


def as_workbook(*sheets):
    book = openpyxl.Workbook()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


def test_a_workbook_reads_as_its_table(opened, frames, monkeypatch):
    header, *rows = csv.reader(forms.named(frames, lambda i: i).splitlines())
    times = (forms.START + timedelta(seconds=int(row[0]) / 30) for row in rows)
    cells = [[time, *map(float, row[1:-6])] for time, row in zip(times, rows, strict=True)]
    recording = opened(book := as_workbook([["Session 3"], header, *cells], [["Notes"]]))
    assert_same(recording, frames)
    assert recording.header.started_at == forms.START
    assert "only the sheet 'Sheet1'" in recording.doubts[0]
    with pytest.raises(RecordingError, match="damaged workbook"):
        opened(book[:-200])
    monkeypatch.setattr(workbook, "MAX_CELLS", 1000)
    with pytest.raises(RecordingError, match="1,000 cells at most"):
        opened(book)


def test_a_zip_archive_is_no_workbook(opened):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("take.csv", "1,2,3")
    with pytest.raises(RecordingError, match="zip archive: unpack it"):
        opened(file.getvalue())


def landmarks(frame):
    joints = in_layout(frame, MEDIAPIPE).bodies[0].joints
    return ((joints - frame.bodies[0].joints[0]) * (-1, -1, 1)).round(4)


def seen_landmarks(frame):
    return [[*xyz, 0.2 if i == WRIST else 0.9] for i, xyz in enumerate(landmarks(frame).tolist())]


KEYS = ["x", "y", "z", "visibility"]
WITH_VISIBILITY = {
    "named": lambda poses: forms.table(
        [[f"{key}{i}" for i in range(33) for key in KEYS], *map(np.ravel, poses)]
    ),
    "bare": lambda poses: forms.table(map(np.ravel, poses)),
    "long": lambda poses: forms.table(
        [["landmark", *KEYS], *([i, *point] for pose in poses for i, point in enumerate(pose))]
    ),
    "JSON": lambda poses: json.dumps(
        [{"landmarks": [dict(zip(KEYS, p, strict=True)) for p in pose]} for pose in poses]
    ),
}


@pytest.mark.parametrize("form", WITH_VISIBILITY)
def test_a_landmark_of_low_visibility_is_guessed(opened, frames, form):
    recording = opened(WITH_VISIBILITY[form]([*map(seen_landmarks, frames[:30])]))
    (body,) = next(recording.frames()).bodies
    assert body.tracking == tuple(INFERRED if i == WRIST else TRACKED for i in range(33))


def test_pushed_landmarks_stay_the_right_way_up_in_a_deep_bend():
    bones = REST.copy()
    bones[[BONE["torso"], BONE["neck"]]] = direction(20)
    frame = next(Motion(np.zeros(1), standard_joints(bones)[None]).frames())
    (parser := LineParser()).parse(to_line(Header(MEDIAPIPE)))
    line = {"type": "frame", "t": 0, "bodies": [{"id": "1", "joints": landmarks(frame).tolist()}]}
    pose = MEDIAPIPE.to_common(parser.parse(json.dumps(line)).bodies[0].joints)
    assert pose[Joint.ANKLE_LEFT, 1] == pytest.approx(-0.8, abs=0.01)


def test_fps_mends_milliseconds_in_our_own_format_and_moves_the_labels(opened, frames):
    slow = [replace(frame, time_s=1000 * frame.time_s) for frame in frames]
    recording = opened(own_format([Label("throw", 1000, 2000), *slow]), fps=30)
    assert_same(recording, frames)
    label = list(recording)[-1]
    assert (label.start_s, label.end_s) == pytest.approx((1, 2), abs=1e-3)
    still = [replace(frame, time_s=0) for frame in frames]
    assert_same(opened(own_format(still), fps=30), frames)
    with pytest.raises(RecordingError, match="cannot move its labels"):
        list(opened(own_format([*still, Label("throw", 0, 0)]), fps=30))


def test_options_that_agree_with_our_own_format_are_accepted(opened, frames):
    options = {"units": "m", "layout": KINECT_V1, "axes": Axes.parse("x,y,z")}
    assert_same(opened(own_format(frames), **options), frames)


def test_a_fault_in_a_rig_names_its_line_counting_blank_ones(opened):
    with pytest.raises(RecordingError, match="line 6"):
        opened("HIERARCHY\n\n\nROOT a\n{\nOFFSET 0 x 0\n}\nMOTION\nFrame Time: 0.03\n0\n")
