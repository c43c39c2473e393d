import pytest

from kinesic.service.runtime.demo import performance
from tests.factories import saved
from tests.serving import Running, recognized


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
