"""What is not a skeleton, or is ambiguous, gets a message that names the cause."""

import gzip
import re
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from kinesic.sensors.errors import RecordingError
from kinesic.sensors.formats.files import open_recording
from kinesic.sensors.layouts import KINECT_V1
from tests.sensors.formats import forms
from tests.sensors.formats.forms import ALL_FORMS, flat, table


def changed(change):
    return lambda frames: table(flat(change(pose).round(4)) for pose in forms.poses(frames))


def quaternions(frames):
    values = np.random.default_rng(0).normal(size=(len(frames), 25, 4))
    return table(
        ["wave", *flat(row / np.linalg.norm(row, axis=1, keepdims=True))] for row in values
    )


def pixels(pose):
    return np.column_stack([256 + 140 * pose[:, 0], 212 - 140 * pose[:, 1], pose[:, 2]])


def msr_pixels(frames):
    return table(([*joint, 1] for p in forms.poses(frames, KINECT_V1) for joint in pixels(p)), " ")


def by_joint(line):
    return (line[0] != "T", line.split(",")[1])


def with_line(form, number, change):
    def write(frames):
        lines = ALL_FORMS[form](frames).splitlines()
        lines[number - 1] = change(lines[number - 1])
        return "\n".join(lines)

    return write


@pytest.mark.parametrize(
    ("write", "cause"),
    [
        (quaternions, "quaternions"),
        (lambda f: forms.named(f, str, template="{}_Orientation{}"), "quaternions"),
        (lambda f: forms.named(f, str, template="{}_Depth{}"), "pixel coordinates"),
        (lambda f: forms.named(f, str).replace("Head_Z", "note"), "head has no column for z"),
        (with_line("bare", 9, lambda line: "#REF!" + line[line.index(",") :]), "line 9: '#REF!'"),
        (changed(pixels), "pixel coordinates"),
        (msr_pixels, "pixel coordinates"),
        (changed(lambda pose: pose[np.random.default_rng(0).permutation(25)]), "another order"),
        (changed(lambda pose: pose[:, [0, 2, 1]] + np.array([0, -2.5, 3])), "lies down.*--axes"),
        (lambda f: forms.long_table(f).replace(",Z\n", ",Confidence\n", 1), "pixel coordinates"),
        (lambda f: "".join(sorted(forms.long_table(f).splitlines(True), key=by_joint)), "by joint"),
        (
            lambda f: forms.bvh(f).replace("Hand", "Paw").replace("ForeArm", "B"),
            "left hand or wrist",
        ),
        (with_line("BVH", -3, lambda line: line[:50]), r"\d+ values, but the rig has 48 channels"),
        (changed(lambda pose: pose * 3.28), "export it in metres"),
        (changed(lambda pose: pose * 2), "--units"),
        (changed(lambda pose: pose[:18]), "54 columns fit no skeleton"),
        (lambda f: forms.xef_tools(f).replace(".", ","), "both the separator and the decimal mark"),
        (lambda f: forms.bare(f).replace(".", ","), "both the separator and the decimal mark"),
        (lambda f: forms.unity(f).replace(".", ","), "both the separator and the decimal mark"),
        (lambda f: forms.named(f, lambda i: "3.18674E+10"), "too coarse.*--fps"),
        (with_line("bare", 9, lambda line: f"{line},1,2"), "line 9: 77 values, not 75"),
        (
            with_line("bare", 9, lambda line: "oops" + line[line.index(",") :]),
            "line 9: 'oops' is not",
        ),
        (with_line("names and seconds", 9, lambda line: f"x{line}"), "line 9: .* is not a time"),
        (with_line("C# JSON Lines", 9, lambda line: line[:100]), "line 9: the JSON is cut short"),
        (lambda f: forms.node_kinect2(f)[:-900], "the JSON is cut short"),
        (lambda f: forms.ntu(f)[:-900], r"line \d+: the file is cut short"),
        (lambda f: forms.unity(f)[:-90], "line 20: a body is cut short"),
        (lambda f: '{"name": "package"}', "reads no JSON of this form"),
        (lambda f: "name,age\nann,3\n", r"no table of this form \(2 columns: name, age"),
        (lambda f: b"PK\x03\x04", "damaged workbook"),
        (lambda f: bytes(range(256)) * 9, "not a text file"),
    ],
)
def test_the_cause_is_named(opened, frames, write, cause):
    with pytest.raises(RecordingError, match=f"take.txt: .*{cause}"):
        list(opened(write(frames[40:60])))


def test_options_settle_what_is_open_and_are_checked(opened, frames):
    coarse = forms.named(frames[:20], lambda i: "12:00:01")
    assert [frame.time_s for frame in opened(coarse, fps=10).frames()][:3] == [0, 0.1, 0.2]
    toddler = changed(lambda pose: pose * 0.4)(frames[:20])
    assert len(list(opened(toddler, units="m"))) == 20
    with pytest.raises(RecordingError, match="with --units mm, the person would be"):
        opened(toddler, units="mm")
    with pytest.raises(RecordingError, match="leave --layout out"):
        opened(coarse, layout=KINECT_V1)


def test_kinect_studio_files_get_the_way_round(tmp_path):
    (tmp_path / "take.xef").write_bytes(b"EVENTS1\0")
    with pytest.raises(RecordingError, match="Kinect Studio while `kinesic record` runs"):
        open_recording(tmp_path / "take.xef")


@pytest.mark.parametrize(
    ("write", "cause"),
    [
        (lambda: "1," * 600_000, "line 1: longer than 1,000,000 characters"),
        (lambda: "[" * 100_000, "nests too deep"),
        (lambda: '{"a":1}\n{"a":' + "[" * 9000, "line 2: the JSON nests too deep"),
        (lambda: '{"a":' * 900 + "1" + "}" * 900, "nests too deep|no JSON of this form"),
        (lambda: gzip.compress((b" " * 999 + b"\n") * 50_000), "gzip expands over"),
    ],
)
def test_limits_are_enforced(opened, write, cause):
    with pytest.raises(RecordingError, match=cause):
        list(opened(write()))


def test_a_json_document_past_the_limit_is_refused(opened, frames, monkeypatch):
    monkeypatch.setattr("kinesic.sensors.formats.foreign.json_records.MAX_DOCUMENT_CHARS", 10_000)
    with pytest.raises(RecordingError, match="10,000 characters: save it as JSON Lines"):
        opened(str(forms.poses(frames).tolist()))


@pytest.mark.parametrize(
    ("renamed", "missing"),
    [
        ({".shoulder": ".Acromium", ".hip": ".ASIS"}, "L.Shoulder, R.Shoulder, L.Hip, R.Hip:"),
        ({".hip": ".ASIS", "head": "C7", "hip_center": "S2"}, "L.Hip, R.Hip:"),
    ],
)
def test_a_marker_file_is_told_which_markers_it_lacks(opened, frames, renamed, missing):
    text = forms.trc(frames)
    for old, new in renamed.items():
        text = text.replace(old, new)
    with pytest.raises(RecordingError, match=f"no markers named {missing}"):
        opened(text)


ODD_TOKENS = [
    "",
    "nan",
    "-inf",
    "1e999",
    "9" * 30,
    "null",
    "true",
    "[]",
    "{}",
    '"',
    "\n",
    "é",
    "\0",
    "-1",
    "0",
]


@settings(max_examples=400, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.sampled_from(sorted(ALL_FORMS)), st.randoms(use_true_random=False))
def test_a_mangled_file_is_read_or_refused_but_never_crashes(opened, frames, form, random):
    tokens = re.split(r"([,;: \t\n{}\[\]])", ALL_FORMS[form](frames[40:43]))
    for _ in range(random.randint(1, 4)):
        at = random.randrange(random.choice([min(30, len(tokens)), len(tokens)]))
        tokens[at : at + random.choice([1, 1, 1, 2, 50])] = [random.choice(ODD_TOKENS)]
    with suppress(RecordingError):
        for frame in opened("".join(tokens)).frames():
            assert np.isfinite(frame.time_s)
