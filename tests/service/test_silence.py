"""A stream, a file or a request that can give no actions, or wrong ones, says why."""

import json
from dataclasses import replace

import numpy as np
import pytest

from kinesic.models.recognizer import Recognizer
from kinesic.models.tracking.skeleton import OTHER_SIDE
from kinesic.sensors.checks.plausibility import Plausibility
from kinesic.sensors.errors import KinesicError
from kinesic.sensors.formats.files import open_recording
from kinesic.sensors.formats.native import to_line
from kinesic.sensors.frames import Frame, Header
from kinesic.sensors.layouts import KINECT_V1
from tests.factories import recording_of, saved
from tests.serving import eventually, kinesic, lines_of, refusal, until

HEADER, LABEL = to_line(Header(KINECT_V1)).encode(), b'[{"label":"a","from":0,"to":1}]\n'


def timed(change):
    return lambda frame: replace(frame, time_s=float(change(frame.time_s)))


def jointed(change):
    return lambda frame: replace(
        frame, bodies=tuple(replace(body, joints=change(body.joints)) for body in frame.bodies)
    )


FAULTS = {
    "not milliseconds": timed(lambda t: 1000 * t),
    "like a counter": timed(lambda t: round(30 * t)),
    "in whole seconds": timed(int),
    "stands still": timed(lambda t: 7),
    "runs backward": timed(lambda t: -t),
    "only 2 frames come a second": timed(lambda t: 15 * t),
    "left and right seem misnamed": jointed(lambda joints: joints[OTHER_SIDE]),
    "must be in metres": jointed(lambda joints: 10 * joints),
    "no human body": jointed(
        lambda joints: joints[[*range(3), 15, *range(4, 15), 3, *range(16, 20)]]
    ),
    "the head is out of view": lambda frame: replace(
        frame, bodies=(replace(frame.bodies[0], tracking=(2, 2, 2, 1, *[2] * 16)),)
    ),
    "no shoulders and arms": jointed(
        lambda joints: np.where(np.arange(20)[:, None] < 4, joints, 0)
    ),
}


@pytest.mark.parametrize("finding", FAULTS)
def test_a_pushed_fault_is_in_the_status_and_the_log_until_it_is_mended(service, show, finding):
    stream = finding.replace(" ", "-")
    with service.subscribe(f"stream={stream}&types=status") as socket:
        wrong = [*map(FAULTS[finding], show.frames())]
        service.push(stream, recording_of([*wrong, *show.frames(), *show.frames()]))
        statuses = until(socket, state="ended")[1:]
    details = [status["detail"] for status in statuses if status["state"] == "running"]
    assert finding in details[1]
    assert details[-1] == ""
    assert f"{stream}: {details[1]}" in service.stderr


def test_a_file_gets_the_same_finding(show, tmp_path):
    path = saved(recording_of(map(FAULTS["not milliseconds"], show.frames())), tmp_path / "a.jsonl")
    for command in ("recognize", "inspect"):
        assert kinesic(command, path).stderr.count("not milliseconds") == 1


def test_real_recordings_raise_no_finding(data, recordings):
    paths = [*(data / "kinder-gator").glob("*_kick_a_ball.*"), *(data / "cad60").glob("p1_a1*")]
    paths += [*(data / "utkinect").glob("joints_s0[1-3]*"), *(data / "gtu").glob("*_01.*")]
    paths += [recordings / "azure-csv/positions.csv", *recordings.glob("headerless-csv/Ges*")]
    assert len(paths) > 30
    for path in paths:
        plausibility = Plausibility()
        for frame in open_recording(path).frames():
            assert not plausibility.see(frame), (path.name, plausibility.finding)


def test_standing_side_on_is_no_wrong_order_of_joints(data):
    for name in ("s01_carry_e01_v01", "s01_throw_e01_v01", "s04_doffing_e04_v01"):
        plausibility = Plausibility()
        for frame in open_recording(data / "nw-ucla" / f"{name}.jsonl.gz").frames():
            assert not plausibility.see(frame), (name, plausibility.finding)


def test_refused_frames_are_logged_once_and_explain_the_waiting(service, show):
    millimetres = recording_of(map(jointed(lambda joints: 1000 * joints), show.frames()))
    with service.subscribe("stream=mm&types=status") as socket, service.pusher("mm") as pusher:
        for line in lines_of(millimetres)[:10]:
            pusher.send(line)
        until(socket, state="waiting")
        assert "must be in metres" in until(socket, state="waiting")[-1]["detail"]
    eventually(lambda: service.stderr.count("mm: a message was refused") == 1)


def test_an_option_that_is_given_twice_is_refused(show_file):
    twice = ("--model", "arcade", "--model", "rehab")
    assert "--model takes one value" in refusal("recognize", show_file, *twice)
    assert "--model takes one value" in refusal("serve", "--port", 0, *twice, timeout=20)


def test_a_label_that_the_model_lacks_is_refused_in_python(model):
    for options in ({"only": ["Wave"]}, {"sensitivities": {"Wave": 1}}):
        with pytest.raises(KinesicError, match="no label 'Wave'"):
            Recognizer(model, **options)


def test_a_model_with_none_of_the_only_labels_is_not_chosen(serve):
    service = serve("--only", "wave,push")
    status, answer = service.http("/v1/model", "PUT", {"name": "rehab"})
    assert (status, "--only wave,push" in answer["detail"]) == (400, True)
    assert service.http("/v1/model", "PUT", {"name": "arcade"})[0] == 204
    service.push("hall", recording_of([Frame(0, KINECT_V1)]))
    assert service.http("/v1/model")[1]["labels"] == ["push"]


@pytest.mark.parametrize(
    ("method", "path", "body", "cause"),
    [
        ("POST", "/v1/training", {"name": "a", "bsae": None}, "bsae"),
        ("POST", "/v1/takes", {"label": "a", "seconds": float("nan")}, "seconds"),
        ("PATCH", "/v1/choices?label=a", {"sustaind": True}, "sustaind"),
        ("POST", "/v1/replay?fps=15", b"", "no parameter 'fps'"),
        ("POST", "/v1/replay/labelled", b'[{"label":"a","from":0,"to":1,"who":1}]\n', "who"),
        *(
            ("POST", f"/v1/replay{route}?name=a", labels + HEADER, "has no frames")
            for route, labels in (("", b""), ("/labelled", LABEL), ("/takes", LABEL))
        ),
    ],
)
def test_a_request_that_cannot_be_meant_is_refused(service, method, path, body, cause):
    status, answer = service.http(path, method, body)
    assert (status in (400, 422), cause in answer["detail"]) == (True, True)


@pytest.mark.parametrize(("dtype", "shape", "size"), [("F8_E4M3", [4], 4), ("F32", [0, 2**62], 0)])
def test_a_model_with_an_impossible_array_is_named_among_the_others(tmp_path, dtype, shape, size):
    about = {"format": "kinesic-model", "version": "3"}
    array = {"dtype": dtype, "shape": shape, "data_offsets": [0, size]}
    header = json.dumps({"__metadata__": about, "a": array}).encode()
    (tmp_path / "models").mkdir()
    content = len(header).to_bytes(8, "little") + header + bytes(size)
    (tmp_path / "models" / "odd.kinesic").write_bytes(content)
    result = kinesic("models", "--data-dir", tmp_path)
    assert (result.returncode, "odd.kinesic: not a kinesic model" in result.stderr) == (0, True)


def test_a_folder_or_a_pattern_names_its_file_even_if_it_has_only_one(show_file):
    for path in (show_file.parent, show_file.parent / "*.jsonl"):
        header, row, *_ = kinesic("recognize", path, "--csv").stdout.splitlines()
        assert (header.split(",")[0], row.split(",")[0]) == ("file", str(show_file))
