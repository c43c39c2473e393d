"""`serve --record DIR`: one file for each run of each stream."""

import logging
from datetime import datetime
from pathlib import Path

from kinesic.sensors.frames import Break, Frame
from kinesic.sensors.recorder import Recorder, RecorderError

logger = logging.getLogger(__name__)


class StreamRecorder:
    """Saves exactly what a recogniser is fed. A failure ends the saving, and nothing else."""

    def __init__(self, folder: Path, stream: str) -> None:
        self.failure = ""
        self._folder = folder
        self._stream = stream
        self._recorder: Recorder | None = None

    def write(self, entry: Frame | Break) -> None:
        if self.failure:
            return
        try:
            if isinstance(entry, Frame) and not self._is_open_for(entry):
                self.close()
                name = f"{self._stream}-{datetime.now():%Y%m%d-%H%M%S-%f}.jsonl"
                self._recorder = Recorder(self._folder / name)
            if self._recorder:
                self._recorder.write(entry)
        except RecorderError as error:
            logger.error("%s. Recognition goes on.", error)
            self.failure = "recording stopped: see the service's log"
            self.close()

    def close(self) -> None:
        if self._recorder:
            self._recorder.close()
        self._recorder = None

    def _is_open_for(self, frame: Frame) -> bool:
        header = self._recorder.header if self._recorder else None
        return header is not None and header.layout is frame.layout
