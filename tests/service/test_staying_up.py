import asyncio
import json
import re
import signal
import socket as sockets
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import replace
from itertools import islice, product

import jsonschema
import pytest
from websockets.exceptions import ConnectionClosed

from kinesic.models.engine import Engine
from kinesic.models.messages import Action
from kinesic.sensors.formats.native import to_line
from kinesic.service.client import subscribe
from kinesic.service.messages import MESSAGE_TYPES, Gap, Hello
from kinesic.service.publishing import history
from kinesic.service.publishing.history import History
from kinesic.service.publishing.subscriber import Subscriber
from kinesic.service.runtime.demo import performance
from kinesic.service.runtime.service import Service
from kinesic.service.settings import MAX_STREAMS, Settings
from tests.factories import recording_of
from tests.needs import ROOT
from tests.serving import events, eventually, metric, receive, recognized, until


def crowded(frames, people):
    return [
        replace(f, bodies=tuple(replace(f.bodies[0], id=str(n)) for n in range(people)))
        for f in frames
    ]


def test_a_staller_a_flooder_and_a_babbler_leave_a_healthy_subscriber_unharmed(
    serve, show, show_events
):
    service, crowd = serve(), recording_of(crowded(show.frames(), 6))
    narrow = sockets.socket()
    narrow.setsockopt(sockets.SOL_SOCKET, sockets.SO_RCVBUF, 4096)
    narrow.connect(("127.0.0.1", service.port))

    def flood():
        for round_number in range(3):
            service.push(f"flood{round_number}", crowd)

    def babble():
        with service.pusher("babble", max_queue=None) as pusher:
            for line in ["{", "[]", '{"type":"frame"}', "x" * 9000] * 100:
                pusher.send(line)
            return [receive(pusher)["code"] for _ in range(400)]

    everything = "types=skeleton,window,action,action_end,status"
    with (
        service.subscribe(everything, sock=narrow, max_queue=1) as stalled,
        service.subscribe("stream=hall") as healthy,
        ThreadPoolExecutor() as pool,
    ):
        flooding, babbling = pool.submit(flood), pool.submit(babble)
        service.push("hall", show)
        heard = until(healthy, state="ended")
        flooding.result()
        late = until(stalled, stream="flood2", state="ended")
    assert events(heard) == show_events
    assert "gap" not in {message["type"] for message in heard}
    assert set(babbling.result()) == {"bad_message"}
    assert metric(service, 'refused_messages_total{stream="babble"}') == 400

    assert events(late, "hall") == show_events
    assert len(events(late, "flood2")) == 6 * len(show_events)
    assert sum(m.get("dropped", 0) for m in late) == metric(service, "subscriber_dropped_total") > 0


def test_streams_that_share_batches_give_the_same_events_as_one_alone(serve, show):
    service = serve()

    def heard(name):
        with service.subscribe(f"stream={name}") as socket:
            service.push(name, show)
            messages = until(socket, state="ended")
        return [m["type"] for m in messages], events(messages)

    types, alone = heard("alone")
    with ThreadPoolExecutor(6) as pool:
        for shared in pool.map(heard, "abcdef"):
            assert shared == (types, [pytest.approx(event, abs=0.0015) for event in alone])


@pytest.mark.parametrize(("step_s", "turns"), [(0.01, {8, 10}), (0.6, set(range(2, 11)))])
def test_a_backlog_is_taken_a_short_turn_at_a_time(model, show, step_s, turns):
    service, first = Service(model, Settings()), next(show.frames())
    frames = [replace(first, time_s=step_s * index) for index in range(10)]

    async def frames_at_each_turn():
        stream, counts = service.claim("s"), []
        for frame in frames:
            service.feed(stream, frame, paced=False)
        while not stream.backlog.is_empty:
            await asyncio.sleep(0)
            counts.append(stream.frames)
        return counts

    assert set(asyncio.run(frames_at_each_turn())) - {0} == turns


def test_a_failed_batch_ends_its_streams_and_leaves_nobody_waiting(model, show, monkeypatch):
    service, frames = Service(model, Settings()), list(show.frames())

    async def states():
        streams = [service.claim(name) for name in "ab"]
        with monkeypatch.context() as patch:
            patch.setattr(Engine, "_step", lambda *_: 1 / 0)
            for stream, frame in product(streams, frames[:12]):
                service.feed(stream, frame, paced=False)
            await asyncio.wait_for(asyncio.gather(*(s.backlog.drained() for s in streams)), 30)
        service.feed(later := service.claim("a"), frames[0], paced=False)
        await later.backlog.drained()
        return [stream.status.state for stream in (*streams, later)]

    assert asyncio.run(states()) == ["failed", "failed", "running"]


def test_the_pointer_stops_when_its_last_subscriber_has_gone(model):
    service, frames = Service(model, Settings()), list(performance(model, ["wave"] * 2).frames())

    async def pointers_after(stream, frames):
        for frame in frames:
            service.feed(stream, frame, paced=False)
            await stream.backlog.drained()
        return service.hub.published["pointer"]

    async def visit_and_leave():
        stream = service.claim("s")
        with service.hub.subscription(Subscriber(types=["pointer"])):
            watched = await pointers_after(stream, frames[:80])
        return watched, await pointers_after(stream, frames[80:])

    watched, in_all = asyncio.run(visit_and_leave())
    assert in_all == watched > 0


def test_a_subscriber_resumes_from_its_cursor(service, show, show_events):
    with service.subscribe("stream=resumed") as socket:
        service.push("resumed", show)
        hello, *rest = until(socket, state="ended")
    first = next(message for message in rest if message["type"] == "action")
    for cursor, expected in ((hello["cursor"], show_events), (first["cursor"], show_events[1:])):
        with service.subscribe(f"stream=resumed&after={cursor}") as socket:
            assert events(until(socket, state="ended")) == expected
    with service.subscribe("stream=resumed&after=from-before-a-restart") as socket:
        assert [m["type"] for m in until(socket, state="ended")] == ["hello", "gap", "status"]


def test_a_cursor_older_than_the_history_gives_a_counted_gap(monkeypatch):
    monkeypatch.setattr(history, "MAX_HISTORY", 3)
    recent = History()
    cursor = recent.cursor
    for number in range(5):
        recent.add(
            Action(
                id=str(number),
                stream="s",
                body="b",
                player=1,
                t=0,
                start=0,
                label="x",
                confidence=1,
            )
        )
    resumed_at, gap, missed = recent.since(cursor)
    assert (gap, [message.id for message in missed]) == (Gap(dropped=2), ["2", "3", "4"])
    assert recent.since(resumed_at) == (resumed_at, None, missed)


def test_the_client_reconnects_and_reports_what_it_may_have_missed(serve, start, show):
    service = serve()
    messages = subscribe(service.address, types=["action"])
    assert isinstance(next(messages), Hello)
    service.push("hall", show)
    assert [message.label for message in islice(messages, 2)] == ["throw", "wave"]
    service.kill()
    service = start("serve", "--port", service.port).ready()
    assert [type(message) for message in islice(messages, 2)] == [Hello, Gap]
    service.push("hall", show)
    assert next(messages).label == "throw"
    messages.close()


def test_sigterm_ends_open_actions_and_closes_recordings_and_sockets(
    serve, show, show_events, tmp_path
):
    service = serve("--record", tmp_path / "saved")
    with service.subscribe() as socket, service.pusher("hall") as pusher:
        for entry in (show.header, *(f for f in show.frames() if f.time_s <= show_events[2]["t"])):
            pusher.send(to_line(entry))
        messages = until(socket, type="action", label="wave")
        service.stop(signal.SIGTERM)
        messages += until(socket, detail="the service is stopping")
        with pytest.raises(ConnectionClosed):
            receive(socket)
    assert [event["type"] for event in events(messages)] == ["action", "action_end"] * 2
    assert recognized(next((tmp_path / "saved").iterdir())) == events(messages)


def test_limits_on_messages_bodies_and_frame_rate(service, show):
    frame = next(show.frames())
    with service.subscribe("stream=limits&types=window,status") as socket:
        with service.pusher("limits") as pusher:
            pusher.send(to_line(show.header))
            pusher.send(to_line(crowded([frame], 17)[0]))
            assert "at most 16" in receive(pusher)["detail"]
            for index in range(1000):
                pusher.send(to_line(replace(frame, time_s=index / 10_000)))
            pusher.send(to_line(replace(frame, time_s=1e11)))
            eventually(lambda: metric(service, 'frames_total{stream="limits"}') == 1001)
            with pytest.raises(ConnectionClosed, match="1009"):  # noqa: PT012
                pusher.send(" " * 200_000)
                receive(pusher)
        assert sum(message["type"] == "window" for message in until(socket, state="ended")) == 3


def test_limits_on_streams_and_subscribers_free_up_again(serve):
    service = serve()
    with ExitStack() as stack:
        pushers = [stack.enter_context(service.pusher(f"s{n}")) for n in range(MAX_STREAMS + 1)]
        assert receive(pushers[-1])["code"] == "too_many_streams"
        subscribers = [stack.enter_context(service.subscribe("types=action")) for _ in range(257)]
        assert [receive(each)["type"] for each in subscribers[-2:]] == ["hello", "error"]
    with service.subscribe("stream=late") as socket, service.pusher("late"):
        assert until(socket, type="status")
    assert len(service.http("/v1/streams")[1]) == MAX_STREAMS


def test_real_messages_and_the_docs_examples_fit_the_asyncapi_document(service, show):
    document = service.http("/asyncapi.json")[1]
    with service.subscribe(f"stream=checked&types={','.join(MESSAGE_TYPES)}") as socket:
        service.push("checked", show)
        real = {message["type"]: message for message in until(socket, state="ended")}
    page = (ROOT / "docs/protocol.md").read_text("utf-8")
    documented = [json.loads(text) for text in re.findall(r"```json\n(.*)\n```", page)]
    assert {message["type"] for message in documented} == set(MESSAGE_TYPES)
    for message in (*real.values(), *documented, json.loads(to_line(next(show.frames())))):
        payload = document["components"]["messages"][message["type"]]["payload"]
        jsonschema.validate(message, payload | {"components": document["components"]})
    for example in (message for message in documented if message["type"] in real):
        assert example.keys() == real[example["type"]].keys()


def test_serving_imports_no_training_library():
    code = "import sys, kinesic.service.cli, kinesic.service.api.server; print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True
    ).stdout.split()
    assert "fastapi" in loaded
    assert not {"sklearn", "scipy", "matplotlib", "dtaidistance"} & set(loaded)
