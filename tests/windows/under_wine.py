"""Install the wheel into Windows Python under Wine, and serve a stand-in Kinect20.dll.

This exercises real comtypes, real reference counting and Windows' event loop, but no driver.
Needs Debian's wine, wine64 and gcc-mingw-w64-x86-64-win32, and micromamba and uv on the PATH.

Usage: uv run python -m tests.windows.under_wine [PYTHON_VERSION]
"""

import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from kinesic.models.storage import load_model
from kinesic.sensors.layouts import KINECT_V2
from kinesic.service.runtime.demo import performance
from tests.factories import in_layout
from tests.needs import ROOT
from tests.serving import Running, eventually, until


def run(*command):
    subprocess.run(list(map(str, command)), check=True)


def install(scratch, version):
    """Gives the Windows interpreter. Only wheels are accepted, so a user needs no compiler."""
    home = scratch / "python"
    conda = ("--quiet", "--yes", "--channel", "conda-forge", "--platform", "win-64")
    run("micromamba", "create", *conda, "--prefix", home, f"python={version}")
    (home / "DLLs/_wmi.pyd").unlink(missing_ok=True)  # It aborts Wine 8, and Python can do without.
    run("git", "clone", "--quiet", ROOT, scratch / "clone")
    run("uv", "build", "--quiet", "--wheel", "--out-dir", scratch, scratch / "clone")
    run(
        *("uv", "pip", "install", "--quiet", "--only-binary", ":all:"),
        *("--python-platform", "x86_64-pc-windows-msvc", "--python-version", version),
        *("--target", home / "Lib/site-packages", *scratch.glob("*.whl")),
    )
    for library in (scratch / "Kinect20.dll", home / "bcryptprimitives.dll"):
        source = Path(__file__).with_name(f"{library.stem}.c")
        run("x86_64-w64-mingw32-gcc", "-shared", "-o", library, source)
    return home / "python.exe"


def main(scratch, version):
    python = install(scratch, version)
    frames = performance(load_model(), ["wave"]).frames()
    poses = np.array([in_layout(frame, KINECT_V2).bodies[0].joints for frame in frames], "<f4")
    poses.tofile(scratch / "poses")
    os.environ.update(
        WINEPREFIX=str(scratch / "wine"),
        WINEDEBUG="-all",
        WINEDLLOVERRIDES="mscoree,mshtml=;ucrtbase=n,b",  # Wine 8's own ucrtbase lacks crealf.
        WINEPATH=f"Z:{python.parent}/Library/bin",
        FAKE_KINECT_POSES=f"Z:{scratch}/poses",
    )
    run("wineboot", "--init")
    # Under Wine, Python starts only if its output goes to pipes.
    piped = ["bash", "-c", 'exec "$@" </dev/null > >(cat) 2> >(cat >&2)', "-"]
    program = [*piped, "wine", python, "-m", "kinesic.service"]

    def doctor(name):
        examined = Running(["doctor"], scratch / name, program=program)
        examined.process.wait()
        eventually(lambda: examined.stdout or examined.stderr)
        print(examined.stdout + examined.stderr, end="")
        return examined.stdout

    assert "Missing runtime" in doctor("without")
    (scratch / "Kinect20.dll").rename(scratch / "wine/drive_c/windows/system32/Kinect20.dll")
    assert "All is well" in doctor("with")

    service = Running(
        ["serve", "--source", "kinect", "--port", 0], scratch / "log", program=program
    )
    try:
        with service.ready().subscribe("types=action") as socket:
            action = until(socket, type="action")[-1]
        print(action)
        assert (action["label"], action["body"]) == ("wave", "72057594037928243")
        service.stop()
        assert "closed with 1 reference(s) held" in service.stderr  # The sensor's own.
        print("Ctrl-C ended it with status 0.")
    finally:
        print(service.stderr)
        service.kill()
        subprocess.run(["wineserver", "--kill"])
        subprocess.run(["wineserver", "--wait"])


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        main(Path(folder), sys.argv[1] if len(sys.argv) > 1 else "3.12")
