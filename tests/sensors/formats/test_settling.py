"""Axes, clocks and people are settled in one way, whatever the form."""

import json
from datetime import datetime, timedelta
from itertools import permutations, product

import numpy as np
import pytest

from kinesic.sensors.checks.axes import Axes
from kinesic.sensors.errors import KinesicError
from kinesic.sensors.formats.native import LineParser
from kinesic.sensors.formats.summary import summarise
from kinesic.sensors.layouts import KINECT_V1, MEDIAPIPE, Joint
from tests.factories import actions, in_layout
from tests.sensors.formats import forms

NAMES = [f"{name}_{axis}" for name in forms.SDK_NAMES for axis in "XYZ"]


def joints_of(recording):
    return np.array([frame.bodies[0].joints for frame in recording.frames()])


def around_the_hips(poses):
    return poses - poses[:, :1]


@pytest.mark.parametrize("order", [*permutations(range(3))])
def test_any_axes_are_turned_back(opened, frames, order):
    poses = forms.poses(frames[:20])
    centred = poses - poses[0, 0] + np.array([0.01, 0.02, 0.03])
    for signs in product((1, -1), repeat=3):
        if (order, signs) != ((0, 1, 2), (1, 1, 1)):
            read = opened(forms.table([NAMES, *map(forms.flat, centred[..., order] * signs)]))
            np.testing.assert_allclose(
                around_the_hips(joints_of(read)), around_the_hips(poses), atol=1e-6
            )
            assert "--axes=" in " ".join(read.assumptions)


def test_the_axes_option_settles_the_rest(opened, frames):
    poses = forms.poses(frames[:20])
    text = forms.table([NAMES, *map(forms.flat, poses[..., [2, 0, 1]] * (1, -1, 1) + (0, 0, 3))])
    read = joints_of(opened(text, axes=Axes.parse("-y,z,x")))
    np.testing.assert_allclose(read, poses + np.array([0, 3, 0]), atol=1e-6)
    with pytest.raises(KinesicError, match="once each"):
        Axes.parse("x,x,z")


@pytest.mark.parametrize(
    ("scale", "axes"), [(39.37, (-1, 1, -1)), (100, (1, 1, -1)), (5, (1, 1, 1))]
)
def test_a_rig_of_any_scale_and_handedness_gives_the_same_action(
    model, opened, frames, scale, axes
):
    recording = opened(forms.bvh(frames, scale, axes))
    (found,), (expected,) = actions(model, recording), actions(model, frames)
    assert (found.label, found.side) == (expected.label, expected.side)
    read, true = (
        around_the_hips(poses) for poses in (joints_of(recording), forms.poses(frames, KINECT_V1))
    )
    assert np.abs(read - true)[:, [Joint.WRIST_LEFT, Joint.WRIST_RIGHT]].mean() < 0.04


def dated(frames, form, start):
    def stamp(index):
        moment = start + timedelta(seconds=index / 30)
        return moment.strftime(form.replace("%f", f"{moment.microsecond // 1000:03}"))

    return forms.named(frames[:45], stamp, "Date,Time" if form.count(",%") else "Time")


@pytest.mark.parametrize("hour", [11, 12, 23])
@pytest.mark.parametrize(
    "form",
    [
        "%m/%d/%Y %I:%M:%S.%f %p",
        "%d/%m/%Y %H:%M:%S.%f",
        "%d.%m.%Y %H:%M:%S.%f",
        "%Y/%m/%d %H:%M:%S:%f",
        "%d-%b-%Y %H:%M:%S.%f",
        '"%B %d, %Y %I:%M:%S.%f %p"',
        "%a %b %d %H:%M:%S.%f %Y",
        "%Y-%m-%d,%I:%M:%S.%f %p",
    ],
)
def test_a_clear_date_gives_the_wall_clock_across_noon_and_midnight(opened, frames, form, hour):
    recording = opened(dated(frames, form, start := datetime(2024, 3, 14, hour, 59, 59)))
    assert (recording.header.started_at, recording.doubts) == (start, ())
    assert summarise(recording).last_s == pytest.approx(44 / 30, abs=2e-3)


@pytest.mark.parametrize(
    ("form", "warning"),
    [
        ("%m/%d/%Y %H:%M:%S.%f", "03/04/2024 may have the day or the month first"),
        ("%d/%m/%Y %H:%M:%S.%f", "04/03/2024 may have the day or the month first"),
        ("%d mars %Y %H:%M:%S.%f", "cannot be read"),
        ("%I:%M:%S.%f %p", ""),
    ],
)
def test_an_unclear_date_is_told_of_and_its_times_still_run_on(
    opened, frames, caplog, form, warning
):
    recording = opened(dated(frames, form, datetime(2024, 3, 4, 23, 59, 59)))
    summary = summarise(recording)
    assert (summary.started_at, summary.duration_s) == (None, pytest.approx(44 / 30, abs=2e-3))
    assert warning in caplog.text
    assert bool(caplog.text) == bool(warning)


def test_a_unit_that_is_unclear_or_misnamed_is_not_silently_taken(opened, frames, caplog):
    assert summarise(opened(forms.named(frames, lambda i: 500 * i))).rate_hz == pytest.approx(20)
    assert "20 fps was assumed" in caplog.text
    misnamed = opened(forms.named(frames, lambda i: round(i * 1000 / 30), "time (s)"))
    assert summarise(misnamed).rate_hz == pytest.approx(30, abs=0.1)


def test_every_reading_meets_the_plausibility_check(opened, frames, caplog):
    recording = opened(forms.named(frames, lambda i: f"12:{i // 60:02}:{i % 60:02}"))
    assert [len(list(recording)), len(list(recording))] == [len(frames)] * 2
    assert caplog.text.count("take.txt: t rises by 1 a frame") == 1


@pytest.mark.parametrize("jumped", [slice(20, 21), slice(20, 23), slice(20, 60)])
def test_a_jump_makes_no_second_person(opened, frames, jumped):
    poses = forms.poses(frames[:60])
    poses[jumped] += 0.3
    summary = summarise(opened(forms.table(map(forms.flat, poses))))
    assert (summary.frames, summary.people) == (60, 1)


def test_rows_of_zeros_and_a_cut_row_show_nobody(opened, frames, caplog):
    lines = forms.bare(frames[:12], lambda i: [100 + i, 3000 + 33 * i], " ").splitlines()
    zeros = [f"{i} {690 + 33 * i}" + " 0" * 50 for i in range(70)]
    read = list(opened("\n".join([*zeros, *lines[:5], lines[5][:90], *lines[6:]])).frames())
    assert [len(frame.bodies) for frame in read] == [0] * 70 + [1] * 5 + [0] + [1] * 6
    assert "line 76" in caplog.text


def test_a_misspelt_joint_in_a_long_table_is_named(opened, frames, caplog):
    rows = [
        [i, "<b>Hed" if (i, name) == (3, "Head") else name, *position]
        for i, pose in enumerate(forms.poses(frames[:12]))
        for name, position in zip(forms.SDK_NAMES, pose.tolist(), strict=True)
    ]
    assert len(list(opened(forms.table([["frame", "joint", *"xyz"], *rows])).frames())) == 12
    assert caplog.text.count("'<b>Hed' is no joint of kinect-v2") == 1


def test_a_long_table_keeps_people_apart_and_joints_that_are_missing(opened, frames):
    rows = [
        [i, who, name, x + shift, y, z, "Inferred" if name == "Head" else "Tracked"]
        for i, pose in enumerate(forms.poses(frames[:12]))
        for name, (x, y, z) in zip(forms.SDK_NAMES, pose.tolist(), strict=True)
        for who, shift in (("a", -0.5), ("b", 0.5))
        if (i, name) != (3, "SpineBase")
    ]
    header = ["frame", "body_id", "joint", "pos_x", "pos_y", "pos_z", "state"]
    read = list(opened(forms.table([header, *rows])).frames())
    assert [[body.id for body in frame.bodies] for frame in read] == [["a", "b"]] * 12
    assert [bool(np.isnan(frame.bodies[0].joints).any()) for frame in read] == [
        i == 3 for i in range(12)
    ]
    assert read[0].bodies[0].tracking[2:5] == (2, 1, 2)


def landmarks(frame):
    """As MediaPipe gives them: around the hips, with x to the person's left and y down."""
    joints = in_layout(frame, MEDIAPIPE).bodies[0].joints.copy()
    for name in ("shoulder_left", "hip_right", "hip_left", "shoulder_right"):
        joints[MEDIAPIPE.joints.index(name)] = frame.bodies[0].joints[Joint[name.upper()]]
    return ((joints - joints[23:25].mean(axis=0)) * (-1, -1, 1)).round(4).tolist()


def test_mediapipes_landmarks_are_read_from_files_and_from_pushed_lines(model, opened, frames):
    assert [MEDIAPIPE.joints.index(j) for j in ("ear_left", "wrist_right", "heel_left")] == [
        7,
        16,
        29,
    ]
    header = [
        f"{'_'.join(reversed(j.rsplit('_', 1))).upper()}_{a}"
        for j in MEDIAPIPE.joints
        for a in "xyz"
    ]
    rows = [np.ravel(landmarks(frame)).tolist() for frame in frames]
    records = [
        {"landmarks": [dict(zip("xyz", p, strict=True)) for p in landmarks(f)]} for f in frames
    ]
    parser = LineParser()
    parser.parse('{"type":"header","format":"kinesic-recording","version":1,"layout":"mediapipe"}')
    lines = (
        {"type": "frame", "t": f.time_s, "bodies": [{"id": "1", "joints": landmarks(f)}]}
        for f in frames
    )
    pushed = [parser.parse(json.dumps(line)) for line in lines]
    files = map(opened, (forms.table([header, *rows]), forms.table(rows), json.dumps(records)))
    (expected,) = actions(model, frames)
    for read in (pushed, *(list(file) for file in files)):
        assert [(a.label, a.side) for a in actions(model, read)] == [
            (expected.label, expected.side)
        ]
        assert (read[0].bodies[0].joints[7, 1:] > (0.3, 2)).all()
