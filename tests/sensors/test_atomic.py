import os
import stat
import sys

import pytest

from kinesic.sensors import atomic
from kinesic.sensors.atomic import replacing
from kinesic.sensors.errors import KinesicError

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs links, pipes and permissions")


@posix
def test_a_link_s_target_is_replaced_and_keeps_its_permissions(tmp_path):
    target, link = tmp_path / "private", tmp_path / "link"
    target.touch(0o600)
    link.symlink_to(target)
    with replacing(link) as file:
        file.write(b"new")
    assert (link.is_symlink(), target.read_bytes()) == (True, b"new")
    assert stat.S_IMODE(target.stat().st_mode) == 0o600


@posix
def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    reader = os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)
    with replacing(pipe) as file:
        file.write(b"report")
    assert (os.read(reader, 99), pipe.is_fifo()) == (b"report", True)
    os.close(reader)


def test_a_folder_that_cannot_be_written_fails_before_a_temporary_file_is_tried(
    tmp_path, monkeypatch
):
    monkeypatch.setattr(atomic, "TemporaryFile", lambda **_: pytest.fail("it may retry for hours"))
    with pytest.raises(KinesicError, match="cannot write"), replacing(tmp_path / "no" / "file"):
        pass
