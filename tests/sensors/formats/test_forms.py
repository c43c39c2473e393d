"""The same motion, in every form and as people really save it, reads the same."""

import gzip
import json
import re

import numpy as np
import pytest

from kinesic.models.tracking.sightings import sightings_in
from kinesic.sensors.layouts import Joint
from tests.factories import actions
from tests.sensors.formats import forms
from tests.sensors.formats.forms import FORMS, TABLES

# The joints that every layout has under the same meaning.
SHARED = [Joint.HEAD, Joint.SHOULDER_LEFT, Joint.ELBOW_RIGHT, Joint.HAND_RIGHT, Joint.KNEE_LEFT]
VARIANTS = {
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "empty lines": lambda text: "\n" + text.replace("\n", "\n\n"),
    "gzip": lambda text: gzip.compress(text.encode(), 1),
}
TABLE_VARIANTS = {
    "upper case": str.upper,
    "lower case": str.lower,
    "title rows": lambda text: f"Séance 3, salle B\nExported 2026-03-04\n{text}".encode("cp1252"),
    "true minus signs": lambda text: re.sub(r"-(?=\d+\.)(?<![\dT]-)", "−", text),
    "no last line end": str.rstrip,
}


def assert_same(recording, frames):
    read = list(recording.frames())
    times_s = np.array([frame.time_s for frame in read])
    np.testing.assert_allclose(times_s - times_s[0], [frame.time_s for frame in frames], atol=1e-3)
    joints = np.array([seen.joints for bodies in sightings_in(read) for seen in bodies.values()])
    expected = np.array([frame.bodies[0].joints for frame in frames])
    np.testing.assert_allclose(joints[:, SHARED], expected[:, SHARED], atol=1e-4)
    assert len({body.id for frame in read for body in frame.bodies}) == 1


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_frames_and_actions(model, opened, frames, form):
    recording = opened(FORMS[form](frames))
    assert_same(recording, frames)
    (action,), (expected,) = actions(model, recording), actions(model, frames)
    assert action.label == expected.label
    assert action.t - next(recording.frames()).time_s == pytest.approx(expected.t, abs=0.3)


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize("form", FORMS)
def test_encodings_and_line_ends_change_nothing(opened, frames, form, variant):
    assert_same(opened(VARIANTS[variant](FORMS[form](frames[:12]))), frames[:12])


@pytest.mark.parametrize("variant", TABLE_VARIANTS)
@pytest.mark.parametrize("form", TABLES)
def test_a_table_may_be_saved_untidily(opened, frames, form, variant):
    assert_same(opened(TABLE_VARIANTS[variant](FORMS[form](frames[:12]))), frames[:12])


@pytest.mark.parametrize(
    "form", ["names and seconds", "KinectXEFTools", "bare", "ticks and states"]
)
def test_semicolons_with_decimal_commas_and_rows_of_empty_cells(opened, frames, form):
    text = FORMS[form](frames[:12]).replace(",", ";").replace(".", ",")
    assert_same(opened(text.replace("\n", "\n;;;;\n", 3)), frames[:12])


@pytest.mark.parametrize("form", ["names and seconds", "bare"])
def test_empty_cells_are_a_lost_joint(opened, frames, form):
    lines = FORMS[form](frames[:12]).splitlines()
    lines[-2] = re.sub(r"(,[^,]*){3}$", ",,,", lines[-2])
    *_, lost, found = opened("\n".join(lines)).frames()
    assert np.isnan(lost.bodies[0].joints).any(axis=1).tolist() == [False] * 24 + [True]
    assert np.isfinite(found.bodies[0].joints).all()


def test_ids_states_and_hands_are_kept(opened, frames):
    (body,) = next(
        opened(forms.xef_tools(frames[:9]).replace("Head,TRACKED", "Head,INFERRED")).frames()
    ).bodies
    assert (body.id, body.hands, body.tracking[2:5]) == (str(forms.ID), (None, "open"), (2, 1, 2))


def interleaved_json(left, right):
    return json.dumps(
        [
            forms.node_body(pose, trackingId=name, record_timestamp=round(i * 1000 / 30) + late)
            for i, pair in enumerate(zip(left, right, strict=True))
            for late, (name, pose) in enumerate(zip("ab", pair, strict=True))
        ]
    )


def interleaved_rows(left, right, lead=lambda i: []):
    """In no fixed order, so that only their places tell them apart."""
    pairs = [pair[:: 1 if i % 3 else -1] for i, pair in enumerate(zip(left, right, strict=True))]
    return forms.table(
        [*lead(i), *forms.flat(pose)] for i, pair in enumerate(pairs) for pose in pair
    )


@pytest.mark.parametrize(
    "write",
    [
        interleaved_json,
        interleaved_rows,
        lambda left, right: interleaved_rows(left, right, lambda i: [forms.ticks(i)]),
        lambda left, right: forms.table(map(forms.flat, np.hstack([left, right])), " "),
    ],
)
def test_two_people_stay_two(opened, frames, write):
    poses = forms.poses(frames[:40])
    read = list(opened(write(poses - (0.5, 0, 0), poses + np.array([0.5, 0, 0]))).frames())
    sides = {(body.id, bool(body.joints[0, 0] > 0)) for frame in read for body in frame.bodies}
    assert ([len(frame.bodies) for frame in read], len(sides)) == ([2] * 40, 2)
    assert read[-1].time_s == pytest.approx(39 / 30, abs=1e-3)
