"""`--run`, through a real shell."""

import os
import sys
from dataclasses import replace

import pytest

from kinesic.models.takes.joining import join
from tests.factories import performed, recording_of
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
    gate.write_text("")
    assert log.read_text() == f"kick {body}\n"
