import os
import stat
import sys

import pytest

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


def test_a_failure_leaves_the_old_file_and_nothing_else(tmp_path):
    (path := tmp_path / "file").write_bytes(b"old")
    with pytest.raises(KinesicError, match="cannot write"), replacing(path):
        raise OSError(28, "No space left on device")
    assert [(x, x.read_bytes()) for x in tmp_path.iterdir()] == [(path, b"old")]
