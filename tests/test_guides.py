"""Each guide's commands, run in its order, print what the guide shows."""

import re
import shlex
import shutil
import subprocess
import sys

import pytest

from tests import documented
from tests.needs import ROOT, need
from tests.serving import KINESIC, eventually, free_port, kinesic

PROGRAMS = {"kinesic": KINESIC, "python": [sys.executable], "cp": ["cp"]}


def steps(guide):
    """Each command of the guide's `console` blocks, with the text that is shown below it."""
    for block in documented.blocks("console", [guide]):
        yield from re.findall(r"^\$ (.*)\n((?:[^$].*\n)*)", block, re.MULTILINE)


def lines(text):
    """Without what may differ a little between machines: decimals, padding and near movements."""
    steady = (line for line in text.splitlines() if " comes near " not in line)
    return [" ".join(re.sub(r"-?\d+\.\d+", "N", line).split()) for line in steady]


@pytest.mark.parametrize("guide", documented.GUIDES, ids=lambda guide: guide.stem)
def test_a_guide_gives_what_it_shows(guide, tmp_path, monkeypatch, start):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(ROOT / "examples", "examples")
    shutil.copytree(ROOT / "service/web/gallery", "service/web/gallery")
    port = str(free_port())
    for script in documented.blocks("python", [guide]):
        name = script.splitlines()[0].removeprefix("# ")
        (tmp_path / name).write_text(script.replace("8765", port), "utf-8")

    commands = list(steps(guide))
    assert commands
    for command, text in commands:
        name, *arguments = shlex.split(command)
        shown = lines(text.replace("8765", port))
        if arguments[0] == "serve":
            service = start(*arguments, env={"KINESIC_PORT": port, "KINESIC_SPEED": 5}).ready()
            eventually(lambda s=service, shown=shown: lines(s.stderr + s.stdout) == shown)
            continue
        result = kinesic(*arguments, program=PROGRAMS[name], timeout=120)
        assert result.returncode == 0, result.stderr
        # A terminal shows progress as one bar, which then goes away.
        notes = [line for line in lines(result.stderr) if not re.match(r"\d+% ", line)]
        assert [line for line in shown if line in notes] == notes, command
        assert [line for line in shown if line not in notes] == lines(result.stdout), command


def test_the_kiosk_s_unit_passes_systemd_s_check(tmp_path):
    need(shutil.which("systemd-analyze"), "systemd-analyze on the PATH")
    (unit,) = documented.blocks("ini", [ROOT / "docs/guides/kiosk.md"])
    path = tmp_path / "kinesic.service"
    path.write_text(unit.replace("/opt/kinesic/.venv/bin/kinesic", sys.executable))
    result = subprocess.run(["systemd-analyze", "verify", path], capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (0, "")
