"""Frames and events get through, or someone is told that they did not."""

import json
import socket as sockets
import time
from contextlib import suppress
from dataclasses import replace
from threading import Thread

from websockets.client import ClientProtocol
from websockets.exceptions import ConnectionClosed
from websockets.sync.server import serve as serve_websockets
from websockets.uri import parse_uri

from kinesic.service.client import subscribe
from tests.factories import recording_of
from tests.serving import Relay, eventually, lines_of, metric, patched, receive, until

QUICK_PINGS = patched("""
import functools, uvicorn
quick = {"ws_ping_interval": 0.1, "ws_ping_timeout": 0.1}
uvicorn.Config.__init__ = functools.partialmethod(uvicorn.Config.__init__, **quick)
""")
# Real frames would take minutes to give this many events.
MANY_EVENTS = patched("""
from kinesic.models.messages import Action
from kinesic.models.recognizer import Recognizer
fields = dict(stream="s", body="1", player=1, t=0, start=0, label="x", confidence=1)
Recognizer.report = lambda _, frame, *rest: [
    Action(id=f"{frame.time_s:g}.{n}", **fields) for n in range(100) if frame.hops
]
""")


def narrow_socket(service):
    socket = sockets.socket()
    socket.setsockopt(sockets.SOL_SOCKET, sockets.SO_RCVBUF, 4096)
    socket.settimeout(20)
    socket.connect(("127.0.0.1", service.port))
    return socket


def deaf_sender(service):
    """Gives a function that sends a line. After the handshake, nothing is ever read."""
    socket = narrow_socket(service)
    protocol = ClientProtocol(parse_uri(f"ws://{service.address}/v1/streams/s/frames"))
    protocol.send_request(protocol.connect())
    socket.sendall(b"".join(protocol.data_to_send()))
    protocol.receive_data(socket.recv(4096))

    def send(line):
        protocol.send_text(line.encode())
        socket.sendall(b"".join(protocol.data_to_send()))

    return send


def test_a_sender_that_never_reads_outlasts_the_pings_and_its_own_errors(serve, show, show_events):
    service = serve(program=QUICK_PINGS)
    send = deaf_sender(service)
    time.sleep(1)
    for line in ["{"] * 8000 + lines_of(show) + ['{"type":"break"}']:
        send(line)
    eventually(lambda: metric(service, 'frames_total{stream="s"}') == len(list(show.frames())))
    assert metric(service, 'messages_total{type="action"}') == len(show_events) / 2


def test_a_forwarded_file_whose_connection_broke_is_no_success(serve, start, show_file):
    service = serve()
    relay = Relay(service.port)
    forwarder = start("forward", f"127.0.0.1:{relay.port}", "--source", show_file, "--speed", 3)
    eventually(lambda: metric(service, 'frames_total{stream="default"}'))
    relay.drop(far_side=True)
    assert forwarder.process.wait(60) == 1
    assert "may have missed some frames" in forwarder.stderr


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


def test_the_client_skips_a_type_that_it_does_not_know():
    def speak(socket):
        socket.send('{"type":"from_the_future"}')
        socket.send(json.dumps({"type": "gap", "dropped": 3}))

    with serve_websockets(speak, "127.0.0.1", 0) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        messages = subscribe(f"127.0.0.1:{server.socket.getsockname()[1]}")
        assert next(messages).dropped == 3
        messages.close()
