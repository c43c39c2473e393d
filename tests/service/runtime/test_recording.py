"""`serve --record` saves each stream, and never delays it."""

import time
from dataclasses import replace

from kinesic.sensors.formats.files import open_recording
from tests.factories import recording_of
from tests.serving import (
    SMALL_DISK,
    events,
    eventually,
    lines_of,
    metric,
    patched,
    recognized,
    until,
)


def test_a_full_disk_stops_the_recording_and_not_the_recognition(
    serve, show, show_events, tmp_path
):
    service = serve("--record", tmp_path / "saved", program=SMALL_DISK)
    with service.subscribe() as socket:
        service.push("hall", show)
        messages = until(socket, state="ended")
    assert events(messages) == show_events
    assert any("recording stopped" in message.get("detail", "") for message in messages)
    assert service.stderr.count("Recognition goes on") == 1


def test_each_run_of_a_stream_gets_a_file_that_replays_its_events(
    serve, show, show_events, tmp_path
):
    service = serve("--record", tmp_path / "saved")
    with service.subscribe() as socket:
        for _ in range(2):
            service.push("hall", show)
            until(socket, detail="the sender disconnected")
    service.stop()
    assert [recognized(path) for path in (tmp_path / "saved").glob("hall-*")] == [show_events] * 2


def frames_in(folder):
    return [len(list(open_recording(path).frames())) for path in sorted(folder.iterdir())]


def test_recording_resumes_after_a_full_disk_and_what_it_missed_is_counted(serve, show, tmp_path):
    service = serve("--record", tmp_path / "saved", program=SMALL_DISK)
    header, *lines = lines_of(recording_of(show.frames()))
    with service.pusher("hall") as pusher:
        for line in (header, *lines[:100]):
            pusher.send(line)
        eventually(lambda: "Recognition goes on" in service.stderr)
        time.sleep(2.1)
        for line in lines[100:110]:
            pusher.send(line)
        eventually(lambda: frames_in(tmp_path / "saved")[1:] == [10])
    missed = metric(service, 'unrecorded_frames_total{stream="hall"}')
    assert missed == 100 - frames_in(tmp_path / "saved")[0] > 0


def test_a_long_run_goes_on_in_a_new_file_when_nobody_is_in_view(serve, show, tmp_path):
    short = patched("from kinesic.service.runtime import recording; recording.FRAMES_A_FILE = 20")
    service = serve("--record", tmp_path / "saved", program=short)
    frames = list(show.frames())[:80]
    frames[25] = replace(frames[25], bodies=())
    service.push("hall", recording_of(frames))
    eventually(lambda: frames_in(tmp_path / "saved") == [25, 40, 15])


def test_a_disk_that_hangs_does_not_delay_recognition(serve, show, show_events, tmp_path):
    hanging = patched("""
import time
from kinesic.sensors.recorder import Recorder
Recorder.write = lambda *_: time.sleep(999)
""")
    service = serve("--record", tmp_path / "saved", program=hanging)
    with service.subscribe() as socket:
        service.push("hall", show)
        assert events(until(socket, state="ended")) == show_events
