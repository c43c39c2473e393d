"""Who may connect: hosts, origins and the token."""

import re
import socket as sockets

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from tests.serving import receive

SOCKETS = ["/v1/events", "/v1/streams/guarded/frames"]
PUBLIC = ["/", "/static/main.js", "/healthz", "/readyz"]
STUDIO = ("/v1/take", "/v1/models", "/v1/training", "/v1/replay")
TOKEN = {"KINESIC_TOKEN": "s3cret"}


def routes(service, **headers):
    """Every HTTP route that the service itself lists, so that a new one cannot be forgotten."""
    paths = service.http("/openapi.json", **headers)[1]["paths"]
    listed = [(m.upper(), path.replace("{name}", "x")) for path in paths for m in paths[path]]
    assert len(listed) > 15
    return [*listed, ("GET", "/openapi.json"), *(("GET", path) for path in SOCKETS)]


def status(service, path, method="GET", **headers):
    if path.partition("?")[0] not in SOCKETS:
        return service.http(path, method, **headers)[0]
    url = f"ws://{headers.pop('Host', service.address)}{path}"
    ours = sockets.create_connection(("127.0.0.1", service.port))
    try:
        with connect(url, sock=ours, additional_headers=headers):
            return 200
    except InvalidStatus as error:
        return error.response.status_code


@pytest.mark.parametrize("path", ["/v1/streams", "/", *SOCKETS])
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


def test_every_route_refuses_a_foreign_origin_or_host(service):
    for method, path in routes(service):
        assert status(service, path, method, Origin="https://elsewhere.example") == 403, path
        assert status(service, path, method, Host="rebound.example") == 403, path


def test_routes_that_write_take_only_the_services_own_origin(serve):
    service = serve("--allow-origin", "https://gallery.example")
    for method, path in routes(service):
        if path.startswith(STUDIO) or method != "GET":
            for origin in ("http://localhost:3000", "https://gallery.example"):
                assert status(service, path, method, Origin=origin) == 403, path
            assert status(service, path, method, Origin=f"http://{service.address}") != 403, path


def test_a_token_guards_all_but_health_and_the_page_and_stays_out_of_the_log(serve):
    service = serve(env=TOKEN)
    assert [status(service, path) for path in PUBLIC] == [200] * len(PUBLIC)
    for method, path in routes(service, Authorization="Bearer s3cret"):
        if path in PUBLIC:
            continue
        assert status(service, path, method) == 401, path
        assert status(service, f"{path}?token=s3cre%C3%A9", method) == 401
        assert status(service, path, method, Authorization="Bearer wrong") == 401
        assert status(service, f"{path}?token=s3cret", method) not in (401, 403)
        assert status(service, path, method, Authorization="Bearer s3cret") not in (401, 403)
        assert status(service, f"{path}?token=s3cret", method, Origin="https://a.example") == 403
    assert "s3cret" not in service.stdout + service.stderr


@pytest.mark.parametrize(("flags", "expected"), [((), 404), (("--teach",), 200)])
def test_off_loopback_the_studio_exists_only_with_teach(serve, flags, expected):
    service = serve("--host", "0.0.0.0", *flags, env=TOKEN)
    assert status(service, "/v1/takes?token=s3cret") == expected


def test_off_loopback_a_token_is_generated(serve):
    service = serve("--host", "0.0.0.0")
    token = re.search(r"token .*: (\S+)", service.stderr)[1]
    assert status(service, "/v1/events") == 401
    same_origin = {"Host": "studio.example", "Origin": "http://studio.example"}
    assert status(service, f"/v1/model?token={token}", **same_origin) == 200
    with service.subscribe(f"token={token}") as socket:
        assert receive(socket)["type"] == "hello"
