"""`/readyz` and `--site`, on a real service."""

import pytest

from tests.factories import performed, recording_of, saved
from tests.serving import eventually, refusal, until


def test_a_service_with_no_source_is_ready(serve):
    assert serve().http("/readyz") == (200, {"status": "ok"})


def test_it_is_ready_only_while_its_source_delivers(serve, model, tmp_path):
    path = saved(recording_of(performed(model, "kick").frames()), tmp_path / "kick.jsonl")
    service = serve("--source", path, env={"KINESIC_TOKEN": "secret"})
    assert service.http("/readyz") == (503, {"status": "waiting", "detail": "no frames come"})
    with service.subscribe("token=secret") as socket:
        eventually(lambda: service.http("/readyz")[0] == 200)
        until(socket, state="ended")
    reason = {"status": "ended", "detail": "the recording is over"}
    assert service.http("/readyz?token=secret") == (503, reason)


def test_a_site_gives_only_its_own_visible_files(serve, tmp_path):
    site = tmp_path / "site"
    for name in ("index.html", "é b/app.js", ".env", ".git/config", "../outside.txt"):
        (site / name).parent.mkdir(parents=True, exist_ok=True)
        (site / name).write_text(name, "utf-8")
    (site / "out").symlink_to(tmp_path / "outside.txt")
    (site / "env").symlink_to(site / ".env")
    service = serve("--site", site, env={"KINESIC_TOKEN": "secret"})
    assert service.http("/app/") == service.http("/app") == (200, b"index.html")
    assert service.http("/app/%C3%A9%20b/app.js") == (200, "é b/app.js".encode())
    for name in (
        ".env",
        "%2Eenv",
        ".git/config",
        "../outside.txt",
        "out",
        "env",
        "a%00",
        "x" * 300,
    ):
        assert service.http(f"/app/{name}")[0] == 404, name


@pytest.mark.parametrize("option", ["--record", "--data-dir"])
def test_a_site_may_not_hold_people_s_recordings(tmp_path, option):
    assert "would publish" in refusal("serve", "--site", tmp_path, option, tmp_path / "kept")
