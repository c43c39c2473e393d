from dataclasses import replace

from kinesic.models.evaluation.events import Event, match_events
from kinesic.models.pretrained.recipes import EVERYDAY
from kinesic.models.storage import save_model
from kinesic.sensors.formats.files import open_recording
from tests.serving import events, recognized, until


def test_a_stranger_is_recognised_alike_by_replay_push_and_recognize(data, serve, tmp_path):
    takes = EVERYDAY.takes(data, ["utkinect"])
    settings = replace(
        EVERYDAY.settings, performances=100, background_minutes=30, windows=30_000, hidden=600
    )
    others = [take for take in takes if take.subject != "utkinect/s02"]
    save_model(replace(EVERYDAY, settings=settings).train(others), tmp_path / "m.kinesic")

    file, model = data / "utkinect/joints_s02_e01.txt", ("--model", tmp_path / "m.kinesic")
    service = serve("--source", file, "--speed", 30, *model)
    with service.subscribe() as socket:
        replayed = until(socket, state="ended")
        service.push("pushed", open_recording(file))
        pushed = until(socket, state="ended")
    assert events(replayed) == events(pushed) == recognized(file, *model)

    (truth,) = (take for take in takes if take.name == "s02_e01")
    ends = [m for m in replayed if m["type"] == "action_end"]
    found = [Event(m["label"], m["start"], m["end"], m["t"], m["confidence"]) for m in ends]
    assert match_events(found, truth.labels, truth.duration_s, 0.1).f1 >= 0.8
    windows = [m for m in replayed if m["type"] == "window"]
    for action in (x for x in truth.labels if x.name in ("sit_down", "stand_up", "clap")):
        assert action.name in {m["label"] for m in windows if abs(m["t"] - action.end_s) < 0.5}
