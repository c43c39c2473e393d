"""What a subscriber gets, also when it is slow or comes back."""

import asyncio
import json
import socket as sockets
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from dataclasses import replace

import pytest
from websockets.exceptions import ConnectionClosed

from kinesic.models.messages import Action
from kinesic.sensors.formats.native import to_line
from kinesic.service.messages import Gap
from kinesic.service.publishing import history
from kinesic.service.publishing.history import History
from kinesic.service.publishing.subscriber import Subscriber
from kinesic.service.runtime.demo import performance
from kinesic.service.runtime.service import Service
from kinesic.service.settings import MAX_STREAMS, Settings
from tests.factories import crowded, recording_of
from tests.serving import (
    as_replayed,
    events,
    eventually,
    kinesic,
    metric,
    narrow_socket,
    patched,
    receive,
    until,
)

# Real frames would take minutes to give this many events.
MANY_EVENTS = patched("""
from kinesic.models.messages import Action
from kinesic.models.recognizer import Recognizer
fields = dict(stream="s", body="1", player=1, t=0, start=0, label="x", confidence=1)
Recognizer.report = lambda _, frame, *rest: [
    Action(id=f"{frame.time_s:g}.{n}", **fields) for n in range(100) if frame.hops
]
""")


def test_new_types_go_only_to_those_who_ask_and_live_is_as_from_a_file(service, raises):
    recording, path = raises
    types = "stream=default&types=repetition,pointer,status"
    with service.subscribe(types) as asking, service.subscribe("stream=default") as released:
        service.push("default", recording)
        heard, plain = (until(socket, state="ended") for socket in (asking, released))
    assert {m["type"] for m in plain} <= {
        "hello",
        "status",
        "body",
        "window",
        "action",
        "action_end",
    }
    assert "pointer" in {m["type"] for m in heard}
    from_file = [json.loads(line) for line in kinesic("reps", path, "--json").stdout.splitlines()]
    assert [m for m in heard if m["type"] == "repetition"] == from_file
    assert [m["count"] for m in from_file] == [1, 2, 3]


def test_a_subscriber_that_was_cut_off_resumes_whole(serve, show):
    service, frame = serve(program=MANY_EVENTS), next(show.frames())
    heard = []
    with service.subscribe("types=action", sock=narrow_socket(service), max_queue=1) as stalled:
        cursor = receive(stalled)["cursor"]
        service.push("s", recording_of(replace(frame, time_s=float(n)) for n in range(200)))
        eventually(lambda: metric(service, "subscribers") == 0)
        with suppress(ConnectionClosed):
            while (message := receive(stalled))["type"] == "action":
                heard.append(message["id"])
                cursor = message["cursor"]
    assert len(heard) < 5000
    with service.subscribe(f"types=action&after={cursor}") as socket:
        heard += [message["id"] for message in until(socket, id="199.99")[1:]]
    assert heard == [f"{second}.{n}" for second in range(200) for n in range(100)]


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
            assert events(until(socket, state="ended")) == as_replayed(expected)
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


def test_a_newcomer_is_told_the_state_and_who_is_there(service, show):
    with service.subscribe("stream=busy") as early, service.pusher("busy") as pusher:
        pusher.send(to_line(show.header))
        pusher.send(to_line(next(show.frames())))
        until(early, type="body")
        with service.subscribe("stream=busy") as late:
            first = [receive(late) for _ in range(3)]
    assert [m.get("state") for m in first] == [None, "running", "entered"]


@pytest.mark.parametrize(
    ("path", "code"),
    [
        ("/v1/events?types=actoin", "bad_type"),
        ("/v1/events?stream=a.b", "bad_stream_name"),
        (f"/v1/streams/{'x' * 65}/frames", "bad_stream_name"),
    ],
)
def test_a_bad_request_gets_an_error_and_is_closed(service, path, code):
    with service.connect(path) as socket:
        assert receive(socket)["code"] == code
        with pytest.raises(ConnectionClosed):
            receive(socket)
