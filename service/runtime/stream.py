"""One named stream: its frames go through a recogniser, and the results to the hub."""

import logging
import time
from collections.abc import Callable, Iterable
from math import inf

from kinesic.models.messages import Recognition
from kinesic.models.model import Model
from kinesic.models.recognizer import FOLLOWERS, Recognizer
from kinesic.sensors.checks.plausibility import Plausibility
from kinesic.sensors.formats.native import frame_fields
from kinesic.sensors.frames import Break, Frame
from kinesic.service.messages import Skeleton, State, Status
from kinesic.service.publishing.hub import Hub
from kinesic.service.runtime.recording import StreamRecorder
from kinesic.service.settings import Settings

_WARN_EVERY_S = 10.0

logger = logging.getLogger(__name__)


class Stream:
    def __init__(self, name: str, hub: Hub, model: Model, settings: Settings) -> None:
        self.name = name
        self.status = Status(stream=name, state="waiting", detail="no frames yet")
        self.frames = 0
        self.dropped_frames = 0
        self.refused_messages = 0
        self.busy_seconds = 0.0
        # Each is called with all that the stream is fed.
        self.taps: set[Callable[[Frame | Break], None]] = set()
        self._hub = hub
        self._settings = settings
        self._model = model
        # Only while frames come: its buffers are most of a stream's memory.
        self.recognizer: Recognizer | None = None
        self._recorder = settings.record_folder and StreamRecorder(settings.record_folder, name)
        self._plausibility = Plausibility()
        self._fed_s = time.monotonic()
        self._warned_s = -inf
        hub.publish(self.status)

    @property
    def quiet_s(self) -> float:
        """How long ago the last frame came, or the stream was opened."""
        return time.monotonic() - self._fed_s

    @property
    def unrecorded_frames(self) -> int:
        return self._recorder.dropped if self._recorder else 0

    @property
    def is_over(self) -> bool:
        return self.status.state in ("ended", "failed")

    @property
    def bodies_due(self) -> int:
        return self.recognizer.bodies_due if self.recognizer else 0

    def feed(self, entry: Frame | Break) -> None:
        """Any hops that a frame completes are left for a `Batch`."""
        for tap in self.taps:
            tap(entry)
        self._recognize(entry)

    def publish_ready(self) -> None:
        self._publish(self.recognizer.collect() if self.recognizer else ())

    def refuse(self, cause: str) -> None:
        """A pushed message could not be read."""
        self.refused_messages += 1
        if time.monotonic() - self._warned_s > _WARN_EVERY_S:  # It may be so in every frame.
            self._warned_s = time.monotonic()
            logger.warning("%s: a message was refused: %r", self.name, cause)
            if self.status.state in ("waiting", "silent"):
                self._enter(self.status.state, f"its messages are refused: {cause}")

    def stop(self, state: State, detail: str) -> None:
        """Frames have stopped, for now or for good: end open actions and forget people."""
        self.feed(Break())
        self._enter(state, detail)
        if self._recorder and self.is_over:
            self._recorder.close()

    def use_model(self, model: Model) -> None:
        self._recognize(Break())  # The frames go on, so a take is not disturbed.
        self._model = model

    def _recognize(self, entry: Frame | Break) -> None:
        if self._recorder:
            self._recorder.write(entry)
        if self._plausibility.see(entry):
            logger.warning("%s: %s", self.name, self._plausibility.finding)
        if isinstance(entry, Break):
            self._publish(self.recognizer.finish() if self.recognizer else ())
            self.recognizer = None
            return
        self._fed_s, began_s = time.monotonic(), time.perf_counter()
        self.frames += 1
        failure = self._recorder.failure if self._recorder else ""
        self._enter("running", "; ".join(filter(None, (self._plausibility.finding, failure))))
        self.recognizer = self.recognizer or self._settings.recognizer(self._model, self.name)
        extras = [kind for kind in FOLLOWERS if self._hub.wants(kind, self.name)]
        self.recognizer.take(entry, self._hub.wants("window", self.name), extras)
        if self._hub.wants("skeleton", self.name):
            fields = frame_fields(self.recognizer.with_known_ids(entry))
            self._hub.publish(Skeleton(stream=self.name, layout=entry.layout.name, **fields))
        self.publish_ready()
        self.busy_seconds += time.perf_counter() - began_s

    def _enter(self, state: State, detail: str) -> None:
        if (state, detail) != (self.status.state, self.status.detail):
            self.status = Status(stream=self.name, state=state, detail=detail)
            self._hub.publish(self.status)

    def _publish(self, messages: Iterable[Recognition]) -> None:
        for message in messages:
            self._hub.publish(message)
