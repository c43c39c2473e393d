import re
import socket as sockets

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from tests.serving import receive

PAGES = ["/v1/streams", "/v1/model", "/openapi.json"]
SOCKETS = ["/v1/events", "/v1/streams/guarded/frames"]


def status(service, path, **headers):
    if path.partition("?")[0] not in SOCKETS:
        return service.http(path, **headers)[0]
    url = f"ws://{headers.pop('Host', service.address)}{path}"
    ours = sockets.create_connection(("127.0.0.1", service.port))
    try:
        with connect(url, sock=ours, additional_headers=headers):
            return 200
    except InvalidStatus as error:
        return error.response.status_code


@pytest.mark.parametrize("path", PAGES + SOCKETS)
@pytest.mark.parametrize(
    ("headers", "expected"),
    [
        ({}, 200),
        ({"Origin": "http://localhost:3000"}, 200),
        ({"Origin": "http://[::1]:3000"}, 200),
        ({"Host": "localhost:1234"}, 200),
        ({"Origin": "https://elsewhere.example"}, 403),
        ({"Origin": "http://localhost.elsewhere.example"}, 403),
        ({"Origin": "http://127.0.0.1.elsewhere.example"}, 403),
        ({"Origin": "null"}, 403),
        ({"Host": "rebound.example", "Origin": "http://rebound.example"}, 403),
        ({"Host": "rebound.example"}, 403),
    ],
)
def test_only_this_machines_pages_get_in(service, path, headers, expected):
    assert status(service, path, **headers) == expected


def test_an_origin_can_be_allowed(serve):
    service = serve("--allow-origin", "https://Gallery.example/")
    assert status(service, "/v1/events", Origin="https://gallery.example") == 200
    assert status(service, "/v1/events", Origin="https://other.example") == 403


def test_a_token_guards_everything_but_health_and_stays_out_of_the_log(serve):
    service = serve(env={"KINESIC_TOKEN": "s3cret"})
    assert status(service, "/healthz") == 200
    for path in PAGES + SOCKETS:
        assert status(service, path) == 401
        assert status(service, f"{path}?token=s3cre%C3%A9") == 401
        assert status(service, path, Authorization="Bearer wrong") == 401
        assert status(service, f"{path}?token=s3cret") == 200
        assert status(service, path, Authorization="Bearer s3cret") == 200
        assert status(service, f"{path}?token=s3cret", Origin="https://elsewhere.example") == 403
    assert "s3cret" not in service.stdout + service.stderr


def test_off_loopback_a_token_is_generated(serve):
    service = serve("--host", "0.0.0.0")
    token = re.search(r"token .*: (\S+)", service.stderr)[1]
    assert status(service, "/v1/events") == 401
    own = {"Host": "studio.example", "Origin": "http://studio.example"}
    assert status(service, f"/v1/model?token={token}", **own) == 200
    with service.subscribe(f"token={token}") as socket:
        assert receive(socket)["type"] == "hello"
