from kinesic.models.evaluation.events import Event, match_events
from kinesic.sensors.formats.files import open_recording
from kinesic.sensors.frames import Label
from tests.serving import events, recognized, until


def test_a_stranger_is_recognised_alike_by_replay_push_and_recognize(data, serve):
    """No shipped model learned from MSRC-12. In this recording someone kicks ten times."""
    file = min((data / "msrc12").glob("p01_g12*"))
    service = serve("--source", file, "--speed", 30)
    with service.subscribe() as socket:
        replayed = until(socket, state="ended")
        service.push("pushed", open_recording(file))
        pushed = until(socket, state="ended")
    assert events(replayed) == events(pushed) == recognized(file)

    truth = [entry for entry in open_recording(file) if isinstance(entry, Label)]
    ends = [m for m in replayed if m["type"] == "action_end"]
    found = [Event(m["label"], m["start"], m["end"], m["t"], m["confidence"]) for m in ends]
    assert match_events(found, truth, 60, 0.1).f1 >= 0.8
    assert "kick" in {m["label"] for m in replayed if m["type"] == "window"}
