"""`kinesic record`. `doctor` is tested with the devices."""

import pytest

from kinesic.sensors.formats.files import open_recording
from kinesic.sensors.formats.native import to_line
from tests.serving import SMALL_DISK, eventually, kinesic, refusal


@pytest.mark.parametrize("name", ["take.jsonl", "take.jsonl.gz"])
@pytest.mark.parametrize("torn_bytes", [0, 30])
def test_a_killed_recorder_leaves_a_file_that_opens(
    start, show, show_file, tmp_path, name, torn_bytes
):
    out = tmp_path / name
    recorder = start("record", out, "--source", show_file)
    eventually(lambda: out.exists() and out.stat().st_size > 3000)
    recorder.kill()
    out.write_bytes(out.read_bytes()[: -torn_bytes or None])

    kept = [to_line(frame) for frame in open_recording(out).frames()]
    assert kept == [to_line(frame) for frame in show.frames()][: len(kept)]
    assert len(kept) >= 3
    result = kinesic("recognize", out)
    assert result.returncode == 0
    assert ("cut short" in result.stderr) == bool(torn_bytes or name.endswith(".gz"))


def test_a_file_is_never_overwritten(show_file, tmp_path):
    (tmp_path / "take.jsonl").write_text("precious")
    assert "exists already" in refusal("record", tmp_path / "take.jsonl", "--source", show_file)
    assert (tmp_path / "take.jsonl").read_text() == "precious"


def test_a_full_disk_ends_record_with_its_cause(show_file, tmp_path):
    out = tmp_path / "take.jsonl"
    result = kinesic("record", out, "--source", show_file, "--speed", 50, program=SMALL_DISK)
    assert result.returncode == 1
    assert f"stopped after {len(list(open_recording(out).frames()))} frames" in result.stderr
