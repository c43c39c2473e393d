"""Every command ends with one plain line when something goes wrong."""

import socket
import subprocess
from pathlib import Path

from tests.needs import linux_only
from tests.serving import KINESIC, environment, kinesic, patched, refusal


def test_mistakes_get_one_line(show_file, tmp_path):
    assert "missing.csv: No such file" in refusal("recognize", tmp_path / "missing.csv")
    assert "not a kinesic model" in refusal("recognize", show_file, "--model", show_file)
    assert "must end in" in refusal("convert", show_file, tmp_path / "out.xlsx")
    assert "cannot write" in refusal("convert", show_file, tmp_path / "no" / "out.jsonl")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"port {port} is in use" in refusal("serve", "--port", port)
    assert "no connection" in refusal("listen", f"127.0.0.1:{port}")


def test_an_option_that_is_given_twice_is_refused(show_file):
    twice = ("--model", "arcade", "--model", "rehab")
    assert "--model takes one value" in refusal("recognize", show_file, *twice)
    assert "--model takes one value" in refusal("serve", "--port", 0, *twice, timeout=20)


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
