"""Things that some tests need from outside the repository."""

import os
import shutil
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
SHARED = ROOT.parent / "shared"
POSE_MODELS = os.environ.get("KINESIC_POSE_MODELS", "")
CAMERA = SHARED / "camera"
SQUATS, SIGN = CAMERA / "videos/gmdcsa_s3_adl07_squat.mp4", CAMERA / "videos/asl_yes.mkv"

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs /proc or /dev/full")


def need(present, what):
    """Skip without it, except in CI, where a skip would hide that nothing was tested."""
    if not present:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {what}")


def program(name):
    """Debian puts servers in /usr/sbin, which is not on every user's PATH."""
    path = shutil.which(name) or shutil.which(name, path="/usr/sbin")
    need(path, name)
    return path
