"""A gesture is renamed whole or not at all."""

import errno
import subprocess
import sys
from itertools import count
from pathlib import Path

import pytest

from kinesic.sensors.errors import KinesicError
from kinesic.sensors.frames import Label
from kinesic.service.studio import library
from kinesic.service.studio.library import Library
from tests.factories import acted, labels_in, recording_of, saved, taught_folder
from tests.serving import environment

KILLED_AT_A_MOVE = """
import os, sys
from pathlib import Path
from kinesic.service.studio.library import Library
moves, rename = iter(range(int(sys.argv[2]))), Path.rename
Path.rename = lambda *paths: os._exit(9) if next(moves, None) is None else rename(*paths)
Library(Path(sys.argv[1])).rename("high cut", "chop")
"""


@pytest.fixture
def root(tmp_path):
    """A data folder with one gesture in two folders and in two recordings."""
    taught_folder(tmp_path / "takes", {"high cut": ["chop"], "high_cut": ["chop"]})
    for name, label in (("a", "High-cut"), ("b", "_background:high cut")):
        entries = [*acted("chop").frames(), Label(label, 1, 2.8)]
        saved(recording_of(entries), tmp_path / f"takes/{name}.jsonl")
    return tmp_path


def contents(root):
    return {path: path.read_bytes() for path in root.rglob("*") if path.is_file()}


def assert_renamed(root):
    assert {label: len(takes) for label, takes in Library(root).takes().items()} == {"chop": 2}
    names = [labels_in(root / f"takes/{name}.jsonl")[0][2] for name in "ab"]
    assert names == ["chop", "_background:chop"]


@pytest.mark.parametrize(("owner", "name"), [(library, "save_recording"), (Path, "rename")])
def test_a_full_disk_changes_nothing_and_a_retry_works(root, monkeypatch, owner, name):
    before, calls, real = contents(root), count(), getattr(owner, name)

    def fails_the_second_time(*arguments):
        if next(calls) == 1:
            raise OSError(errno.ENOSPC, "No space left on device")
        return real(*arguments)

    monkeypatch.setattr(owner, name, fails_the_second_time)
    with pytest.raises(KinesicError, match="No space left"):
        Library(root).rename("high cut", "chop")
    assert contents(root) == before
    Library(root).rename("high cut", "chop")
    assert_renamed(root)


def test_a_kill_at_any_move_is_undone_at_the_next_start(root):
    before = contents(root)
    for moves in count():
        command = [sys.executable, "-c", KILLED_AT_A_MOVE, root, str(moves)]
        if subprocess.run(command, env=environment(), check=False).returncode != 9:
            break
        Library(root).recover()
        assert contents(root) == before
    assert moves > 4
    assert_renamed(root)
