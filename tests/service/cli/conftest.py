"""Fixtures for the tests of the commands."""

import pytest

from tests.factories import GESTURES, acted, recording_of, saved


@pytest.fixture(scope="module")
def clips(tmp_path_factory):
    """Two bare clips of each gesture by each of three people."""
    root = tmp_path_factory.mktemp("clips")
    for number, subject in enumerate(["ann", "bo", "cy"] * 2):
        for label, gesture in GESTURES.items():
            clip = recording_of(acted(gesture, number, idle_s=0.05).frames(), subject=subject)
            saved(clip, root / label / f"{subject}-{number}.jsonl")
    return root
