import json
from datetime import UTC, datetime

import numpy as np
import pytest

from kinesic.sensors.errors import RecordingError
from kinesic.sensors.formats.files import open_recording, save_recording
from kinesic.sensors.formats.native import to_line
from kinesic.sensors.frames import Body, Break, Frame, Label
from kinesic.sensors.layouts import KINECT_V1
from tests.factories import STANDING, acted, recording_of, saved

HEADER = '{"type":"header","format":"kinesic-recording","version":1,"layout":"kinect-v1"}'


def frame_line(joints=STANDING, body="1", **fields):
    bodies = [{"id": body, "joints": np.asarray(joints).tolist()}]
    return json.dumps({"type": "frame", "t": 0, "bodies": bodies} | fields)


def written(tmp_path, *lines):
    (tmp_path / "take.jsonl").write_text("\n".join(lines))
    return tmp_path / "take.jsonl"


@pytest.mark.parametrize("name", ["take.jsonl", "take.jsonl.gz"])
def test_everything_survives_a_round_trip(tmp_path, name):
    joints = STANDING / 3
    joints[3] = np.nan
    body = Body("72057594037928243", joints, (2, 1, 2, 0, *[2] * 16), ("lasso", None))
    entries = [
        Frame(1 / 3, KINECT_V1, (body,), (0, 1, 0, 0.8)),
        Break(),
        Label("hé", 1, 2, body.id),
    ]
    original = recording_of(entries, subject="s1", started_at=datetime(2026, 1, 2, tzinfo=UTC))

    recording = open_recording(saved(original, tmp_path / name))
    frame, *rest = recording
    (read,) = frame.bodies
    assert (recording.header, rest) == (original.header, entries[1:])
    assert (frame.time_s, frame.floor) == (1 / 3, (0, 1, 0, 0.8))
    assert (read.id, read.tracking, read.hands) == (body.id, body.tracking, body.hands)
    np.testing.assert_array_equal(read.joints, joints)
    assert "NaN" not in to_line(frame)


def test_nan_joints_and_unknown_keys_are_accepted(tmp_path):
    path = written(tmp_path, HEADER, frame_line(STANDING * np.nan, weather="fine"))
    (frame,) = open_recording(path)
    assert np.isnan(frame.bodies[0].joints).all()


@pytest.mark.parametrize("state", [2, 2.0])
@pytest.mark.parametrize("lost", [None, [None] * 3, [float("inf"), 0, 0]])
def test_what_senders_write_for_lost_joints_and_tracking_states_is_accepted(tmp_path, state, lost):
    body = {"id": "1", "joints": [lost, *STANDING[1:].tolist()], "tracking": [state] * 20}
    line = json.dumps({"type": "frame", "t": 0, "bodies": [body]})
    ((read,),) = (frame.bodies for frame in open_recording(written(tmp_path, HEADER, line)))
    assert (repr(read.tracking), np.isfinite(read.joints[0]).all()) == (repr((2,) * 20), False)


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ([HEADER, frame_line()[:200], frame_line()], "line 2: the JSON is cut short"),
        ([HEADER, frame_line(STANDING[:19])], "line 2: body '1' has 19 joints, .* has 20"),
        (
            [HEADER, frame_line([["a", 0, 0]] * 20)],
            "line 2: bodies.0.joints.0.0: .*got `str`",
        ),
        ([HEADER, frame_line(STANDING * 1000)], "line 2: .* metres, not millimetres"),
        ([HEADER, frame_line([[50, -200, -2000]] * 20)], "line 2: .* metres, not millimetres"),
        ([HEADER, frame_line(t=float("nan"))], "line 2: t: Expected `float`"),
        ([HEADER, frame_line(body=7)], "line 2: bodies.0.id: Expected `str`"),
        ([HEADER, '{"type":"label","label":"a","start":2,"end":1}'], "ends before it starts"),
        ([HEADER.replace("1,", "2,")], "line 1: recording format version 2 is newer"),
        ([HEADER.replace("kinect-v1", "vicon")], "line 1: unknown layout 'vicon'"),
        ([frame_line()], "line 1: the header line must come first"),
    ],
)
def test_a_bad_line_is_refused_with_its_cause(tmp_path, lines, cause):
    with pytest.raises(RecordingError, match=cause):
        list(open_recording(written(tmp_path, *lines)))


def test_a_failed_conversion_leaves_the_old_file(tmp_path):
    source = written(tmp_path, HEADER, frame_line(), "nonsense", frame_line())
    (tmp_path / "out.jsonl").write_text("precious")
    with pytest.raises(RecordingError):
        save_recording(open_recording(source), tmp_path / "out.jsonl")
    assert (tmp_path / "out.jsonl").read_text() == "precious"
    assert len(list(tmp_path.iterdir())) == 2


@pytest.mark.parametrize("name", ["take.jsonl", "take.jsonl.gz", "take.csv"])
@pytest.mark.parametrize(("lost", "zeros"), [(0, 4096), (90, 100), (90, 3_000_000), (90, 0)])
def test_a_file_that_a_power_cut_ended_is_read_up_to_there(tmp_path, caplog, name, lost, zeros):
    frames = list(acted("chop").frames())
    path = saved(recording_of(frames), tmp_path / name)
    path.write_bytes(path.read_bytes()[: -lost or None] + bytes(zeros))
    kept = [to_line(frame) for frame in open_recording(path)]
    assert kept == [to_line(frame) for frame in frames[: len(frames) - bool(lost)]]
    assert caplog.text.count("The lines before it were read") == 1


@pytest.mark.parametrize("name", ["take.jsonl", "take.csv"])
def test_zeros_in_the_middle_are_still_refused(tmp_path, name):
    path = saved(recording_of(acted("chop").frames()), tmp_path / name)
    content = path.read_bytes()
    path.write_bytes(content[:50_000] + bytes(300) + content[50_300:])
    with pytest.raises(RecordingError):
        list(open_recording(path))


@pytest.mark.parametrize("start", ["2024-03-14T12:30:05Z", "2024-03-14t12:30:05z", "1710419405"])
def test_the_start_is_read_in_each_form_that_senders_write(tmp_path, start):
    header = json.dumps(json.loads(HEADER) | {"started_at": start})
    recording = open_recording(written(tmp_path, header, frame_line()))
    assert recording.header.started_at == datetime(2024, 3, 14, 12, 30, 5, tzinfo=UTC)
