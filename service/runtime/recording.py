"""`serve --record DIR`: save a stream's frames, in files of about an hour each."""

import logging
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime
from pathlib import Path
from threading import Semaphore

from kinesic.sensors.frames import Break, Frame
from kinesic.sensors.recorder import Recorder, RecorderError

# After this many frames, start a new file once nobody is in view. At twice as many, start anyway.
FRAMES_A_FILE = 30 * 3600
_MAX_QUEUED_FRAMES = 30 * 60
_RETRY_AFTER_S = 2.0

logger = logging.getLogger(__name__)


class StreamRecorder:
    """Saves a stream's entries on a thread, so that a slow or full disk delays nothing."""

    def __init__(self, folder: Path, stream: str) -> None:
        self.failure = ""
        self._folder, self._stream = folder, stream
        self._thread = ThreadPoolExecutor(1, f"record-{stream}")
        self._free_slots = Semaphore(_MAX_QUEUED_FRAMES)
        # Counts of frames. They are apart so that only one thread writes each.
        self._lost_to_full_queue = self._lost_to_failed_file = 0
        self._after_gap = False
        self._recorder: Recorder | None = None
        self._retry_at_s = 0.0

    @property
    def dropped(self) -> int:
        """The number of frames that could not be saved."""
        return self._lost_to_full_queue + self._lost_to_failed_file

    def write(self, entry: Frame | Break) -> None:
        """Queue an entry. If the queue is full, drop it and mark the gap with a `Break`."""
        if self._free_slots.acquire(blocking=False):
            self._thread.submit(self._save, [Break(), entry] if self._after_gap else [entry])
            self._after_gap = False
            return
        if not self._lost_to_full_queue:
            logger.error("%s: the disk is too slow, so frames go unrecorded.", self._stream)
        if isinstance(entry, Frame):
            self._lost_to_full_queue += 1
        self._after_gap = True

    def close(self) -> None:
        """Close the file, without waiting. Queued entries are written before the process exits."""
        self._thread.submit(self._close_file)

    def _save(self, entries: list[Frame | Break]) -> None:
        """Write entries, and start a new file when one is due. Runs on the writing thread."""
        self._free_slots.release()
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
            if isinstance(entry, Frame) and not self._recorder:
                self._lost_to_failed_file += 1
        if self.failure and self._recorder and self._recorder.frames:
            logger.info("Recording again, to %s", self._recorder.path)
            self.failure = ""

    def _belongs_in_the_file(self, frame: Frame) -> bool:
        """Whether the open file has this frame's layout, and room for it."""
        if not self._recorder or not self._recorder.header:
            return False
        limit = FRAMES_A_FILE * (2 if frame.bodies else 1)
        return self._recorder.header.layout is frame.layout and self._recorder.frames < limit

    def _open_file(self) -> None:
        if time.monotonic() >= self._retry_at_s:
            name = f"{self._stream}-{datetime.now():%Y%m%d-%H%M%S-%f}.jsonl"
            self._recorder = Recorder(self._folder / name)

    def _fail(self, error: RecorderError) -> None:
        if not self.failure:
            logger.error("%s. Recognition goes on, and recording will be tried again.", error)
        self.failure = "recording stopped: see the service's log"
        self._retry_at_s = time.monotonic() + _RETRY_AFTER_S
        self._close_file()

    def _close_file(self) -> None:
        if self._recorder:
            self._recorder.close()
        self._recorder = None
