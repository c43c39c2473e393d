"""Every command line and Python snippet of the docs runs, as does each that a release showed."""

import json
import re
import shlex
import shutil
import sys

import pytest

from kinesic.models.takes.folder_layout import CHOICES_FILE
from kinesic.sensors.frames import Label
from kinesic.sensors.layouts import KINECT_V2
from kinesic.service.runtime.demo import performance
from tests import documented
from tests.factories import acted, in_layout, recording_of, saved, taught_folder
from tests.needs import POSE_MODELS, ROOT, SHARED
from tests.serving import PATIENCE_S, eventually, free_port, kinesic, labels, until

RELEASES = [json.loads(p.read_text("utf-8")) for p in ROOT.glob("tests/released/*/documented.json")]
COMMANDS = {line for release in RELEASES for line in release["commands"]}
SNIPPETS = {snippet for release in RELEASES for snippet in release["snippets"]}
WITH_A_KINECT = [sys.executable, "-m", "tests.fakes.kinect"]


@pytest.fixture(scope="module")
def users_files(model, tmp_path_factory):
    """The files that the docs speak of, and what happens in front of the sensor."""
    folder = tmp_path_factory.mktemp("docs")
    wave = performance(model, ["wave"])
    saved(wave, folder / "take.csv")
    states = {"tracking": (2,) * 25, "hands": ("open", "open")}
    scene = (in_layout(frame, KINECT_V2, **states) for frame in wave.frames())
    saved(recording_of(scene), folder / "scene.jsonl")
    span = next(entry for entry in wave if isinstance(entry, Label))
    (folder / "labels.csv").write_text(f"start,end,label\n{span.start_s},{span.end_s},wave\n")
    for name in ("takes", "my-takes"):
        taught_folder(folder / name, {"lasso": ["lasso"] * 2, "chop": ["chop"] * 2})
    kinesic("train", folder / "takes", "--base", "everyday", "-o", folder / "mine.kinesic")
    (folder / "plugged").touch()
    return folder


@pytest.fixture
def home(users_files, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(users_files, tmp_path / "home"))
    return tmp_path / "home"


def on_this_machine(text, address):
    """Every host that the docs name becomes a port of our own, and a minute becomes a second."""
    for name in ("SERVER:8765", "NODE-A:8765", "NODE-B:8765", "127.0.0.1:8765"):
        text = text.replace(name, address)
    for name in ("127.0.0.1:7000", "stage-pc:9000", "HOST:1883", "BROKER:4222"):
        text = text.replace(name, f"127.0.0.1:{free_port()}")
    return text.replace("0.0.0.0", "127.0.0.1").replace("--seconds 60", "--seconds 1")


@pytest.mark.parametrize("line", sorted({*documented.command_lines(), *COMMANDS}))
def test_a_command_line(line, home, start, serve, request):
    service = serve("--source", "take.csv") if "listen" in line or "forward" in line else None
    words = shlex.split(on_this_machine(line, service.address if service else ""))
    if "DATA" in words:
        words[words.index("DATA")] = request.getfixturevalue("data")
    if "webcam" in words or "squats.mp4" in words:
        request.getfixturevalue("pose_models")
        shutil.copy(SHARED / "camera/videos/asl_yes.mkv", "squats.mp4")
        words = ["webcam:77" if word == "webcam" else word for word in words]  # Not a real one.
    env = dict(word.split("=", 1) for word in words[: words.index("kinesic")])
    env |= {"FAKE_SENSOR": home, "KINESIC_PORT": 0, "KINESIC_POSE_MODELS": POSE_MODELS}
    command, *arguments = words[words.index("kinesic") + 1 :]
    if "--key" in words:
        env |= request.getfixturevalue("desktop")[0]
    if command == "listen" and not arguments:
        arguments = [service.address]  # The default port may be someone's real service.

    if line == "kinesic train takes --output mine.kinesic":
        (home / "mine.kinesic").unlink()  # It has more labels, so only --force would replace it.

    if command == "forward":
        with service.subscribe("stream=hall") as socket:
            start(command, *arguments, env=env, program=WITH_A_KINECT)
            assert labels(until(socket, type="action")) == ["wave"]
        return
    running = start(command, *arguments, env=env, program=WITH_A_KINECT)
    if command in ("serve", "demo"):
        running.ready().stop()
    elif "webcam:77" in words:
        eventually(lambda: "FAIL  No frames" in running.stdout)
    elif command == "listen":
        eventually(lambda: "player 1  wave" in running.stdout)
    else:
        assert running.process.wait(3 * PATIENCE_S) == 0, running.stderr


def last_line(snippet):
    return snippet.splitlines()[-1].strip()


@pytest.mark.parametrize(
    "snippet", sorted({*documented.blocks("python"), *SNIPPETS}), ids=last_line
)
def test_a_python_snippet(snippet, home, start, serve):
    shutil.copy("scene.jsonl", "take.jsonl")
    if "Predicted:" in snippet:
        # As in the page's data folder, with ticks and background, and a take without labels.
        taught_folder(home / "takes", {"_background": ["nothing"]})
        (home / "takes" / "chop" / CHOICES_FILE).write_text("{}")
        saved(recording_of(acted("chop", seed=99).frames()), home / "take.csv")
    wanted = "Predicted: chop" if "Predicted:" in snippet else "wave"
    service = serve("--source", "take.jsonl")
    code = on_this_machine(snippet, service.address)
    running = start("-u", "-c", code, program=[sys.executable])
    eventually(lambda: running.process.poll() is not None or wanted in running.stdout)
    assert wanted in running.stdout, running.stderr


def test_the_version_is_the_newest_in_the_changelog():
    version = kinesic("--version").stdout.removeprefix("kinesic ").strip()
    assert (ROOT / "CHANGELOG.md").read_text("utf-8").split("\n## ")[1].startswith(version)


def anchors(page):
    """The names that GitHub gives to a page's headings."""
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize(
    "page",
    [*documented.REFERENCE, *documented.GUIDES, ROOT / "CHANGELOG.md"],
    ids=lambda page: str(page.relative_to(ROOT)),
)
def test_every_link_leads_somewhere(page):
    for path, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"
