"""Frames that cannot be right are reported with their cause, and real ones are not."""

from dataclasses import replace

import numpy as np
import pytest

from kinesic.models.tracking.skeleton import OTHER_SIDE
from kinesic.sensors.checks.plausibility import Plausibility
from kinesic.sensors.formats.files import open_recording
from tests.factories import jointed, recording_of, saved
from tests.serving import kinesic, until


def timed(change):
    return lambda frame: replace(frame, time_s=float(change(frame.time_s)))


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
