"""Uploaded recordings are recognised, limited, and never left on disk."""

import json
from http.client import HTTPConnection

from tests.serving import eventually


def test_an_upload_is_recognised_named_in_errors_limited_and_not_kept(serve, show_file, tmp_path):
    service = serve("--data-dir", tmp_path / "data")
    played = service.http("/v1/replay", "POST", show_file.read_bytes())[1]
    assert [action["label"] for action in played["actions"]] == ["throw", "wave"]
    status, error = service.http("/v1/replay?name=../my%20notes.txt", "POST", b"a,b\n1,2\n")
    assert (status, error["detail"].partition(": line")[0]) == (400, "../my notes.txt")

    connection = HTTPConnection(service.address)
    connection.request("POST", "/v1/replay", headers={"Content-Length": str(101 * 2**20)})
    assert "up to 100 MB" in json.load(connection.getresponse())["detail"]
    connection.close()
    assert not (tmp_path / "data").exists()


def half_an_upload(service, content):
    connection = HTTPConnection(service.address)
    connection.putrequest("POST", "/v1/replay")
    connection.putheader("Content-Length", str(2 * len(content)))
    connection.endheaders(content)
    eventually(lambda: service.http("/v1/replay", "POST", b"")[0] == 409)
    return connection


def test_an_upload_is_never_on_disk_and_one_of_an_earlier_release_is_removed(
    serve, show_file, tmp_path
):
    (tmp_path / "data/.upload-old").mkdir(parents=True)
    (tmp_path / "data/.upload-old/upload").write_text("movements")
    service = serve("--data-dir", tmp_path / "data")
    connection = half_an_upload(service, show_file.read_bytes())
    service.kill()
    connection.close()
    assert list((tmp_path / "data").iterdir()) == []


def test_an_abandoned_upload_frees_the_way_quietly(serve, show_file):
    service = serve()
    half_an_upload(service, show_file.read_bytes()).close()
    eventually(lambda: service.http("/v1/replay", "POST", show_file.read_bytes())[0] == 200)
    service.stop()
