"""`serve --record DIR`: a stream's frames, in files of about an hour each."""

import logging
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime
from pathlib import Path
from threading import Semaphore

from kinesic.sensors.frames import Break, Frame
from kinesic.sensors.recorder import Recorder, RecorderError

# After this many, a new file starts when nobody is in view. After twice as many, it starts anyway.
FRAMES_A_FILE = 30 * 3600
_MOST_WAITING = 30 * 60
_RETRY_S = 2.0

logger = logging.getLogger(__name__)


class StreamRecorder:
    """Saves what a recogniser is fed, on a thread, so that a slow or full disk delays nothing."""

    def __init__(self, folder: Path, stream: str) -> None:
        self.failure = ""
        self._folder, self._stream = folder, stream
        self._thread = ThreadPoolExecutor(1, f"record-{stream}")
        self._room = Semaphore(_MOST_WAITING)
        # Each is counted by one thread alone.
        self._turned_away = self._unwritten = 0
        self._after_gap = False
        self._recorder: Recorder | None = None
        self._retry_s = 0.0

    @property
    def dropped(self) -> int:
        """Frames that are in no file."""
        return self._turned_away + self._unwritten

    def write(self, entry: Frame | Break) -> None:
        if self._room.acquire(blocking=False):
            self._thread.submit(self._save, [Break(), entry] if self._after_gap else [entry])
            self._after_gap = False
            return
        if not self._turned_away:
            logger.error("%s: the disk is too slow, so frames go unrecorded.", self._stream)
        self._turned_away += isinstance(entry, Frame)
        self._after_gap = True

    def close(self) -> None:
        """What is waiting is still written, before the process exits."""
        self._thread.submit(self._close_file)

    def _save(self, entries: list[Frame | Break]) -> None:
        self._room.release()
        for entry in entries:
            if isinstance(entry, Frame) and not self._belongs_in_the_file(entry):
                self._close_file()
            try:
                if isinstance(entry, Frame) and not self._recorder:
                    self._open_file()
                if self._recorder:
                    self._recorder.write(entry)
            except RecorderError as error:
                self._fail(error)
            self._unwritten += isinstance(entry, Frame) and not self._recorder
        if self.failure and self._recorder and self._recorder.frames:
            logger.info("Recording again, to %s", self._recorder.path)
            self.failure = ""

    def _belongs_in_the_file(self, frame: Frame) -> bool:
        if not self._recorder or not self._recorder.header:
            return False
        most = FRAMES_A_FILE * (2 if frame.bodies else 1)
        return self._recorder.header.layout is frame.layout and self._recorder.frames < most

    def _open_file(self) -> None:
        if time.monotonic() >= self._retry_s:
            name = f"{self._stream}-{datetime.now():%Y%m%d-%H%M%S-%f}.jsonl"
            self._recorder = Recorder(self._folder / name)

    def _fail(self, error: RecorderError) -> None:
        if not self.failure:
            logger.error("%s. Recognition goes on, and recording will be tried again.", error)
        self.failure = "recording stopped: see the service's log"
        self._retry_s = time.monotonic() + _RETRY_S
        self._close_file()

    def _close_file(self) -> None:
        if self._recorder:
            self._recorder.close()
        self._recorder = None
