"""The Python client reconnects, resumes, and skips what it does not know."""

import json
from itertools import islice
from threading import Thread

from websockets.sync.server import serve as serve_websockets

from kinesic.service.client import subscribe
from kinesic.service.messages import Gap, Hello
from tests.factories import performed, recording_of
from tests.serving import Relay, until


def test_missed_actions_are_marked_or_not_asked_for(serve, model):
    service = serve()
    relays = [Relay(service.port) for _ in range(2)]
    clients = [
        subscribe(f"ws://127.0.0.1:{relay.port}", types=["action"], resume=resume)
        for relay, resume in zip(relays, (True, False), strict=True)
    ]
    for client, relay in zip(clients, relays, strict=True):
        assert next(client).type == "hello"
        relay.drop()
    with service.subscribe() as socket:
        service.push("hall", recording_of(performed(model, "kick").frames()))
        until(socket, state="ended")
    (_, missed), fresh = ([next(client) for _ in range(2)] for client in clients)
    assert (missed.label, missed.replayed) == ("kick", True)
    assert [message.type for message in fresh] == ["hello", "gap"]
    service.push("hall", recording_of(performed(model, "jump").frames()))
    assert [(x.label, x.replayed) for x in map(next, clients)] == [("jump", False)] * 2


def test_the_client_skips_a_type_that_it_does_not_know():
    def speak(socket):
        socket.send('{"type":"from_the_future"}')
        socket.send(json.dumps({"type": "gap", "dropped": 3}))

    with serve_websockets(speak, "127.0.0.1", 0) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        messages = subscribe(f"127.0.0.1:{server.socket.getsockname()[1]}")
        assert next(messages).dropped == 3
        messages.close()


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
