"""No Docker engine is used: the compose file is parsed, and the Dockerfile's commands run here."""

import json
import os
import shutil
import subprocess
import sys

import pytest
import yaml

from tests.needs import ROOT, need
from tests.serving import environment, until


def compose_config(**env):
    need(shutil.which("docker-compose"), "docker-compose")
    command = ["docker-compose", "-f", ROOT / "docker/compose.yaml", "config"]
    return subprocess.run(command, env=environment(env), capture_output=True, text=True)


def test_the_compose_file_needs_a_token():
    refused = compose_config()
    assert refused.returncode != 0
    assert "KINESIC_TOKEN" in refused.stderr


@pytest.mark.skipif(not os.environ.get("CI"), reason="installs packages, so only with CI=true")
def test_the_images_commands_install_start_and_check_a_service(tmp_path, start):
    services = yaml.safe_load(compose_config(KINESIC_TOKEN="t").stdout)["services"]
    text = (ROOT / "docker/Dockerfile").read_text()
    text = text.replace("/opt/kinesic", f"{tmp_path}/opt").replace(" /src", f" {tmp_path}/src")
    build, image = (
        [line.split(" ", 1) for line in stage.splitlines()[1:] if line]
        for stage in text.split("\nFROM ")[1:]
    )
    (tmp_path / "src").mkdir()
    for instruction, rest in build:
        command = f"cp -r {rest}" if instruction == "COPY" else rest
        subprocess.run(
            command.replace("python ", f"{sys.executable} "), shell=True, check=True, cwd=ROOT
        )

    image = dict(image)
    env = dict(pair.split("=") for pair in image["ENV"].split())
    env |= services["service"]["environment"] | {"KINESIC_PORT": 0, "PYTHONPATH": ""}
    options = {"program": json.loads(image["ENTRYPOINT"]), "env": env}
    service = start(*json.loads(image["CMD"]), **options).ready()
    forwarding = (
        x.replace("service:8765", service.address) for x in services["forwarder"]["command"]
    )
    start(*forwarding, **options)
    with service.subscribe("token=t") as socket:
        assert until(socket, type="action")[-1]["stream"] == "demo"

    health_check = json.loads(image["HEALTHCHECK"].partition(" CMD ")[2])
    port = environment({"KINESIC_PORT": service.port})
    assert subprocess.run(health_check, env=port).returncode == 0
    service.kill()
    assert subprocess.run(health_check, env=port, capture_output=True).returncode != 0
    assert image["USER"] not in ("0", "root")
