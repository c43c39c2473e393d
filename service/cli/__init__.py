"""The `kinesic` command's entry point.

Heavy imports wait until Ctrl-C is handled, so that an early one prints no traceback.
"""

import gc
import io
import logging
import os
import sys
from contextlib import suppress

from kinesic.service.cli.stopping import treat_termination_as_ctrl_c

_CTRL_C_EXIT_STATUS = 130
# A batch of frames makes thousands of short-lived lists. At Python's default of 700, each batch
# would set off several collections that find nothing.
_GC_THRESHOLD = 20_000


def main() -> None:
    """Run the command line, and exit without a traceback on Ctrl-C or an expected error."""
    try:
        treat_termination_as_ctrl_c()
        _run_command()
    except KeyboardInterrupt:
        sys.exit(_CTRL_C_EXIT_STATUS)
    except OSError as error:
        # Discard buffered output. Python would flush it on exit, and report the error again.
        with suppress(OSError):
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        _exit_with(f"{error.filename or 'cannot write the output'}: {error.strerror}")


def _exit_with(cause: object) -> None:
    from kinesic.sensors.errors import without_passwords

    sys.exit(f"kinesic: {without_passwords(str(cause))}")


def _run_command() -> None:
    from kinesic.sensors.errors import KinesicError
    from kinesic.service.cli.app import app

    gc.set_threshold(_GC_THRESHOLD)
    logging.basicConfig(format="%(message)s")
    logging.getLogger("kinesic").setLevel(logging.INFO)
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Piped on Windows, the default is a code page that cannot encode every label.
        sys.stdout.reconfigure(encoding="utf-8", line_buffering=True)
    try:
        # On Windows, Typer would expand `$` and `%`, also in tokens and passwords.
        app(windows_expand_args=False)
    except KinesicError as error:
        _exit_with(error)
    except UnicodeEncodeError as error:  # Such as an argument typed in another encoding.
        _exit_with(f"cannot write {error.object[error.start : error.end]!a}: it is not valid text")
