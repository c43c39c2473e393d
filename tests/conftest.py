import os
import re
import signal
import subprocess
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

import pytest
from hypothesis import settings

from kinesic.models.storage import load_model
from kinesic.sensors.camera.runtime import load_libraries
from kinesic.service.runtime.demo import performance
from tests import serving
from tests.factories import saved
from tests.landmarks import pictures_of
from tests.needs import POSE_MODELS, SHARED, SQUATS, need, program
from tests.serving import Running, eventually, recognized

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")
# For the workers and the commands under test, whose BLAS threads would spin against each other.
os.environ.setdefault("OMP_NUM_THREADS", "1")
# A shell's background job ignores Ctrl-C, and would pass that on to the commands under test.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session")
def data():
    need((SHARED / "data").is_dir(), "the public data sets in ../shared/data")
    return SHARED / "data"


@pytest.fixture(scope="session")
def recordings():
    need((SHARED / "recordings").is_dir(), "the users' files in ../shared/recordings")
    return SHARED / "recordings"


@pytest.fixture(scope="session")
def cv2():
    need(all(map(find_spec, ("av", "cv2", "ai_edge_litert"))), "the extra `camera`")
    need((SHARED / "camera").is_dir(), "the videos in ../shared/camera")
    load_libraries()
    return import_module("cv2")


@pytest.fixture(scope="session")
def pose_models(cv2):
    need(POSE_MODELS, "the two pose models in KINESIC_POSE_MODELS")
    return Path(POSE_MODELS)


@pytest.fixture(scope="session")
def situations(pose_models, tmp_path_factory):
    """A folder of videos that bend one man's three squats into situations which users report."""
    folder = tmp_path_factory.mktemp("situations")
    program("ffmpeg")
    subprocess.run(["bash", SHARED / "camera/situations.sh", folder], check=True)
    return folder


@pytest.fixture(scope="session")
def model():
    return load_model()


@pytest.fixture(scope="session", autouse=True)
def away_from_the_users_data(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(serving.DEFAULTS, "KINESIC_DATA_DIR", tmp_path_factory.mktemp("data"))
        yield


@pytest.fixture
def start(tmp_path):
    """Starts `kinesic` with some arguments, and kills it when the test ends."""
    started = []

    def start(*arguments, **options):
        started.append(Running(arguments, tmp_path / f"process-{len(started)}", **options))
        return started[-1]

    yield start
    for running in started:
        running.kill()


@pytest.fixture
def serve(start):
    """Starts a real service on a free port, and waits until it answers."""
    return lambda *arguments, **options: start("serve", "--port", 0, *arguments, **options).ready()


@pytest.fixture
def desktop(start):
    """A virtual screen that one window fills. Gives its variables, and what the window has got."""
    need(find_spec("pynput"), "the extra `control`")
    size = "800x600"
    screen = start("-displayfd", 1, "-screen", 0, f"{size}x24", "-r", program=[program("Xvfb")])
    env = {"DISPLAY": f":{eventually(lambda: screen.stdout.strip())}", "WAYLAND_DISPLAY": ""}
    window = start("-oL", program("xev"), "-geometry", size, env=env, program=["stdbuf"])
    eventually(lambda: "Expose event" in window.stdout)

    def got():
        start = r"(Key(?:Press|Release)|ButtonPress) event, serial \d+, synthetic NO"
        pattern = rf"{start}.*?root:\((\d+),(\d+)\).*?(?:, (\w+)\),|button)"
        found = re.findall(pattern, window.stdout, re.DOTALL)
        return [(kind, key or (int(x), int(y))) for kind, x, y, key in found]

    return env, got


@pytest.fixture(scope="module")
def squats(cv2):
    """The pictures of someone who squats twice, at half their size."""
    return [cv2.resize(picture, (640, 360)) for picture in pictures_of(SQUATS)]


@pytest.fixture(scope="session")
def show(model):
    """A short recording with two actions."""
    return performance(model, ["throw", "wave"])


@pytest.fixture(scope="session")
def show_file(show, tmp_path_factory):
    return saved(show, tmp_path_factory.mktemp("show") / "show.jsonl")


@pytest.fixture(scope="session")
def show_events(show_file):
    events = recognized(show_file)
    assert [event["label"] for event in events] == ["throw", "throw", "wave", "wave"]
    return events


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    """One service with default settings, for tests that keep to streams of their own."""
    running = Running(["serve", "--port", 0], tmp_path_factory.mktemp("service") / "log")
    yield running.ready()
    running.kill()
    assert "Traceback" not in running.stderr
