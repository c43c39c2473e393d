"""Make every way of ending a command as orderly as Ctrl-C, so that no key stays down."""

import ctypes
import signal
import sys
import time

_CLOSE_LOG_OFF_AND_SHUT_DOWN_EVENTS = (2, 5, 6)
_WINDOWS_KILLS_AFTER_S = 5


def treat_termination_as_ctrl_c() -> None:
    """Treat SIGTERM, and the closing of the terminal, as Ctrl-C."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    if sys.platform == "win32":
        ctypes.windll.kernel32.SetConsoleCtrlHandler(_on_console_event, True)
    elif signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # `nohup` asks to keep running.
        signal.signal(signal.SIGHUP, lambda *_: signal.raise_signal(signal.SIGTERM))


if sys.platform == "win32":

    @ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_uint)
    def _on_console_event(event: int) -> bool:
        """Windows calls this on a new thread, and kills the process as soon as it returns."""
        if event in _CLOSE_LOG_OFF_AND_SHUT_DOWN_EVENTS:
            signal.raise_signal(signal.SIGTERM)
            time.sleep(_WINDOWS_KILLS_AFTER_S)
        return False
