"""Import pykinect2 on current Python, without changing its files.

Its generated module asserts the 32-bit size of a structure that body tracking never uses, and
demands a comtypes of 2015. All else in it still works, so only those statements are left out.
"""

import ast
import ctypes
import sys
from importlib import import_module
from importlib.util import find_spec, module_from_spec
from pathlib import Path
from types import ModuleType

from kinesic.sensors.devices.device import WrongSystemError
from kinesic.sensors.errors import MissingRuntimeError

_API_MODULE = "pykinect2.PyKinectV2"
_MARKS_OF_OBSOLETE_CHECKS = ("sizeof(tagSTATSTG)", "_check_version")


def load_pykinect2() -> tuple[ModuleType, ModuleType]:
    """Import and return the modules `PyKinectV2` and `PyKinectRuntime`."""
    if not hasattr(ctypes, "WinDLL"):
        raise WrongSystemError(
            "Kinect v2 tracks bodies only on Windows. Plug it into a Windows PC, and run "
            "`kinesic forward URL` there to feed a service on this machine."
        )
    if _API_MODULE not in sys.modules:
        _load_api()
    return sys.modules[_API_MODULE], import_module("pykinect2.PyKinectRuntime")


def _load_api() -> None:
    spec = find_spec("pykinect2") and find_spec(_API_MODULE)
    if spec is None or spec.origin is None:
        raise MissingRuntimeError("pykinect2 is not installed: run `pip install pykinect2==0.1.0`")
    tree = ast.parse(Path(spec.origin).read_text("latin-1"))
    tree.body = [statement for statement in tree.body if not _is_obsolete(statement)]
    module = module_from_spec(spec)
    try:
        exec(compile(tree, spec.origin, "exec"), module.__dict__)
    except OSError:  # The module loads the DLL as it is imported.
        raise MissingRuntimeError(
            "The Kinect runtime (Kinect20.dll) is missing. Install Microsoft's Kinect for Windows "
            "SDK 2.0, then try again."
        ) from None
    sys.modules[_API_MODULE] = module


def _is_obsolete(statement: ast.stmt) -> bool:
    text = ast.unparse(statement)
    return any(mark in text for mark in _MARKS_OF_OBSOLETE_CHECKS)
