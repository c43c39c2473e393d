from dataclasses import replace

import pytest

from kinesic.sensors.formats.files import open_recording
from kinesic.sensors.parsing.raw import ReadOptions
from kinesic.service.runtime.demo import performance


@pytest.fixture(scope="session")
def frames(model):
    return [replace(frame, floor=None) for frame in performance(model, ["throw"]).frames()]


@pytest.fixture
def opened(tmp_path):
    """Opens some content as a file whose name gives nothing away."""

    def opened(content, **options):
        path = tmp_path / "take.txt"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return open_recording(path, ReadOptions(**options))

    return opened
