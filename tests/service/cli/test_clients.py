"""`kinesic listen`."""

import json

from tests.serving import eventually, refusal


def test_listen_prints_what_the_service_says(serve, start, show_file):
    service = serve("--source", show_file, "--speed", 20, "--loop", env={"KINESIC_TOKEN": "t"})
    plain = start("listen", f"http://{service.address}", env={"KINESIC_TOKEN": "t"})
    raw = start("listen", f"ws://{service.address}/v1/events?token=t&types=action", "--json")
    eventually(lambda: "end of wave" in plain.stdout and raw.stdout.count("\n") > 1)
    assert [json.loads(line)["type"] for line in raw.stdout.splitlines()[:2]] == ["hello", "action"]
    assert "give the token" in refusal("listen", service.address)
