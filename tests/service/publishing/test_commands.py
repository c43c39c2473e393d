"""`--run`, through a real shell."""

import os
import sys
from dataclasses import replace
from pathlib import Path
from unittest.mock import MagicMock

import pytest

from kinesic.models.takes.joining import join
from kinesic.service.publishing.commands import CommandOutput
from kinesic.service.settings import Binding
from tests.factories import actions, performed, recording_of
from tests.posing import SHAPES, held
from tests.serving import eventually, metric


@pytest.mark.skipif(sys.platform == "win32", reason="is written for a POSIX shell")
def test_a_slow_command_gets_the_event_as_variables_and_cannot_pile_up(serve, model, tmp_path):
    log, gate = tmp_path / "log", tmp_path / "gate"
    command = f'echo "$KINESIC_LABEL $KINESIC_BODY$KINESIC_RUN" >> {log}; cat {gate}'
    os.mkfifo(gate)
    service = serve(env={"KINESIC_RUN": f"kick={command}\n\nt_pose=exit 3"})
    body = "$(echo text) stays; text"
    show = join([performed(model, "kick", "kick", "kick"), held(SHAPES["t_pose"])], [0, 1, 0])
    service.push("hall", recording_of(replace(show, labels=()).frames(body)))
    eventually(lambda: "run t_pose: the command ended with status 3" in service.stderr)
    assert metric(service, 'output_dropped_total{output="run kick"}') == 2
    assert service.stderr.count("run kick: an action was dropped") == 2
    gate.write_text("")
    assert log.read_text() == f"kick {body}\n"


@pytest.mark.skipif(sys.platform != "linux", reason="looks for the process in /proc")
def test_a_hanging_command_ends_with_the_service_and_so_do_its_children(serve, show, tmp_path):
    (log := tmp_path / "log").touch()
    service = serve("--run", f"throw=trap '' TERM; sleep 200 & echo $! > {log}; wait")
    service.push("hall", show)
    command_line = Path("/proc", eventually(log.read_text).strip(), "cmdline")
    eventually(lambda: "sleep" in command_line.read_text())
    service.stop()
    eventually(lambda: not (command_line.exists() and command_line.read_text()))


def test_a_senders_text_holds_nothing_that_windows_shell_would_obey(model, monkeypatch):
    (action,) = actions(model, performed(model, "kick").frames('é 1&calc|"^%PATH%!x!>y\n(z)'))
    monkeypatch.setattr("subprocess.Popen", shell := MagicMock())
    monkeypatch.setattr(sys, "platform", "win32")
    CommandOutput(Binding("kick", "echo %KINESIC_BODY%")).send(action)
    assert eventually(lambda: shell.call_args).kwargs["env"]["KINESIC_BODY"] == (
        "é 1_calc____PATH__x__y__z_"
    )
