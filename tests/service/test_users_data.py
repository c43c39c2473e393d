"""What is left behind when something goes wrong, and that it goes wrong without a traceback."""

import csv
import io
import os
import subprocess
import sys
from dataclasses import replace
from http.client import HTTPConnection
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kinesic.sensors.formats.files import open_recording
from kinesic.sensors.frames import Label
from tests.factories import recording_of, saved, taught_folder
from tests.needs import program
from tests.serving import KINESIC, environment, eventually, kinesic, patched

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs /proc or /dev/full")


def half_an_upload(service, content):
    connection = HTTPConnection(service.address)
    connection.putrequest("POST", "/v1/replay")
    connection.putheader("Content-Length", str(2 * len(content)))
    connection.endheaders(content)
    eventually(lambda: service.http("/v1/replay", "POST", b"")[0] == 409)
    return connection


def test_an_upload_is_never_on_disk_and_one_of_an_earlier_release_is_removed(
    serve, show_file, tmp_path
):
    (tmp_path / "data/.upload-old").mkdir(parents=True)
    (tmp_path / "data/.upload-old/upload").write_text("movements")
    service = serve("--data-dir", tmp_path / "data")
    connection = half_an_upload(service, show_file.read_bytes())
    service.kill()
    connection.close()
    assert list((tmp_path / "data").iterdir()) == []


def test_an_abandoned_upload_frees_the_way_quietly(serve, show_file):
    service = serve()
    half_an_upload(service, show_file.read_bytes()).close()
    eventually(lambda: service.http("/v1/replay", "POST", show_file.read_bytes())[0] == 200)
    service.stop()


def test_a_killed_conversion_leaves_nothing(show_file, tmp_path):
    killed_midway = patched("""
import os
from kinesic.sensors.formats import native
whole = native.to_line
native.to_line = lambda x: os._exit(9) if getattr(x, "time_s", 0) > 3 else whole(x)
""")
    assert (
        kinesic("convert", show_file, tmp_path / "out.jsonl", program=killed_midway).returncode == 9
    )
    assert list(tmp_path.iterdir()) == []


@linux_only
def test_the_trainer_ends_with_a_killed_service(serve, tmp_path):
    taught_folder(tmp_path / "data/takes", {"lasso": ["lasso"] * 3})
    slow_start = tmp_path / "site/sklearn"
    slow_start.mkdir(parents=True)
    (slow_start / "__init__.py").write_text(
        f"open({str(tmp_path / 'begun')!r}, 'w'); import time; time.sleep(99)"
    )
    path = os.pathsep.join([str(slow_start.parent), environment()["PYTHONPATH"]])
    service = serve("--data-dir", tmp_path / "data", env={"PYTHONPATH": path})
    service.http("/v1/training", "POST", {"name": "mine"})
    eventually((tmp_path / "begun").exists)
    tasks = Path(f"/proc/{service.process.pid}/task").glob("*/children")
    children = [Path(f"/proc/{pid}/cmdline") for task in tasks for pid in task.read_text().split()]
    assert children
    service.kill()
    eventually(lambda: not any(child.exists() and child.read_bytes() for child in children))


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


def test_a_body_s_id_makes_no_row_in_a_table_of_actions(show, tmp_path):
    frames = (replace(f, bodies=(replace(f.bodies[0], id="a\r=1+1"),)) for f in show.frames())
    table = kinesic("recognize", saved(recording_of(frames), tmp_path / "a.jsonl"), "--csv").stdout
    assert len(table.splitlines()) == len(list(csv.reader(io.StringIO(table)))) == 3


@pytest.mark.parametrize("label", ["می\u200cزنم", "手を\u3000振る"])
def test_labels_may_hold_the_joiners_and_spaces_of_any_script(serve, tmp_path, label):
    service = serve("--data-dir", tmp_path / "data", "--source", "demo", "--speed", 5)
    with service.subscribe():
        assert service.http("/v1/takes", "POST", {"label": label, "seconds": 1})[0] == 201
    assert list(service.http("/v1/takes")[1]) == [label]


@linux_only
def test_output_to_a_full_disk_is_one_line(show_file):
    with Path("/dev/full").open("w") as full:
        command = [*KINESIC, "recognize", show_file]
        result = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, env=environment())
    assert result.stderr == b"kinesic: cannot write the output: No space left on device\n"
    assert result.returncode == 1


def test_ctrl_c_while_the_libraries_load_is_quiet():
    interrupted = patched("""
import signal, sys
def interrupt(event, given):
    if event == "import" and given[0] == "numpy":
        signal.raise_signal(signal.SIGINT)
sys.addaudithook(interrupt)
""")
    result = kinesic("models", program=interrupted)
    assert (result.returncode, result.stderr) == (130, "")


@linux_only
def test_a_read_only_data_folder_is_explained(serve, show_file, tmp_path):
    takes = taught_folder(tmp_path / "data/takes", {"lasso": ["lasso"]})
    for folder in (takes / "lasso", takes, takes.parent):
        folder.chmod(0o555)
    as_anyone = [program("setpriv"), "--bounding-set", "-dac_override"] if os.geteuid() == 0 else []
    options = ("--data-dir", takes.parent, "--source", "demo", "--speed", 5)
    service = serve(*options, program=[*as_anyone, *KINESIC])
    with service.subscribe():
        recorded = service.http("/v1/takes", "POST", {"label": "new", "seconds": 1})
    deleted = service.http("/v1/take?label=lasso&take=0.jsonl", "DELETE")
    for status, answer in (recorded, deleted):
        assert (status, answer["detail"].rpartition(": ")[2]) == (400, "Permission denied")
    assert service.http("/v1/replay", "POST", show_file.read_bytes())[0] == 200
    service.stop()
