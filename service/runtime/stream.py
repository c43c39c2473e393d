"""One named stream: its frames go through a recogniser, and the results to the hub."""

import logging
import time
from collections.abc import Callable
from dataclasses import replace
from math import inf

from kinesic.models.engine import Engine
from kinesic.models.recognizer import EXTRAS, Job, Recognized
from kinesic.sensors.backlog import Backlog
from kinesic.sensors.checks.plausibility import Plausibility
from kinesic.sensors.formats.native import frame_fields
from kinesic.sensors.frames import Break, Frame
from kinesic.service.messages import Skeleton, State, Status
from kinesic.service.publishing.hub import Hub
from kinesic.service.runtime.recording import StreamRecorder
from kinesic.service.settings import Settings

_WARN_EVERY_S = 10.0
# One batch takes frames that span about this much time at most, so that other streams get a turn.
_LONGEST_TURN_S = 0.25

logger = logging.getLogger(__name__)


class Stream:
    """One source's recogniser, status and recorder. Entries wait in `backlog` for a `Batch`."""

    def __init__(self, name: str, hub: Hub, engine: Engine, settings: Settings) -> None:
        self.name = name
        self.status = Status(stream=name, state="waiting", detail="no frames yet")
        self.backlog: Backlog[Frame | Break] = Backlog()
        # Whether its actions may press keys and run commands.
        self.is_trusted = True
        self.frames = 0
        self.dropped_frames = 0
        self.refused_messages = 0
        self.busy_seconds = 0.0
        # Callbacks that get every entry that the stream takes in, such as to record a take.
        self.taps: set[Callable[[Frame | Break], None]] = set()
        self._hub = hub
        self._recognizer = settings.recognizer(engine.model, name, engine)
        self._framing = settings.framing(engine.model)
        self._recorder = settings.record_folder and StreamRecorder(settings.record_folder, name)
        self._plausibility = Plausibility()
        self._last_frame_arrived_s = time.monotonic()
        self._last_frame_time_s = 0.0
        self._warned_s = -inf
        hub.publish(self.status)

    @property
    def quiet_s(self) -> float:
        """The seconds since the last frame, or since the stream opened if it has had none."""
        return time.monotonic() - self._last_frame_arrived_s

    @property
    def unrecorded_frames(self) -> int:
        return self._recorder.dropped if self._recorder else 0

    @property
    def is_over(self) -> bool:
        return self.status.is_over

    def next_jobs(self, limit: int) -> list[Job]:
        """Take up to `limit` of the oldest entries from the backlog, as recognition jobs.

        If the stream is over, the entries are discarded.
        """
        wants = self._hub.wants
        jobs: list[Job] = []
        turn_start_s = self._last_frame_time_s
        windows = wants("window", self.name)
        extras = [kind for kind in EXTRAS if wants(kind, self.name)]
        while (
            len(jobs) < limit
            and self._last_frame_time_s - turn_start_s < _LONGEST_TURN_S
            and not self.backlog.is_empty
        ):
            entry = self.backlog.pop()
            if not self.is_over:
                for tap in self.taps:
                    tap(entry)
                self._take_in(entry)
                jobs.append(Job(self._recognizer, entry, windows, extras))
        return jobs

    def publish(self, entry: Frame | Break, result: Recognized) -> None:
        """Publish the messages that an entry produced, after its `skeleton` if that is wanted."""
        if isinstance(entry, Frame) and self._hub.wants("skeleton", self.name):
            bodies = (replace(x, id=result.known_ids.get(x.id, x.id)) for x in entry.bodies)
            fields = frame_fields(replace(entry, bodies=tuple(bodies)))
            self._hub.publish(Skeleton(stream=self.name, layout=entry.layout.name, **fields))
        for message in result.messages:
            self._hub.publish(message, self.is_trusted)

    def refuse(self, cause: str) -> None:
        """Count a pushed message that could not be read, and log the cause now and then."""
        self.refused_messages += 1
        if time.monotonic() - self._warned_s > _WARN_EVERY_S:  # Every frame may be refused.
            self._warned_s = time.monotonic()
            logger.warning("%s: a message was refused: %r", self.name, cause)
            if self.status.state in ("waiting", "silent"):
                self._set_status(self.status.state, f"its messages are refused: {cause}")

    def stop(self, state: State, detail: str) -> None:
        """End open actions, forget the people, and enter `state`.

        Call it when frames have stopped, for now or for good.
        """
        for tap in self.taps:
            tap(Break())
        self._end_actions()
        self._set_status(state, detail)
        if self._recorder and self.is_over:
            self._recorder.close()

    def use_engine(self, engine: Engine, settings: Settings) -> None:
        """Switch to another model or settings. The taps get no `Break`, so a take goes on."""
        self._end_actions()
        self._recognizer = settings.recognizer(engine.model, self.name, engine)
        self._framing = settings.framing(engine.model)

    def _end_actions(self) -> None:
        self._take_in(Break())
        self.publish(Break(), Recognized(self._recognizer.finish(), {}))

    def _take_in(self, entry: Frame | Break) -> None:
        """Record and check an entry, and keep the status up to date."""
        if self._recorder:
            self._recorder.write(entry)
        if self._plausibility.see(entry):
            logger.warning("%s: %s", self.name, self._plausibility.finding)
        if isinstance(entry, Frame):
            self._last_frame_arrived_s, self._last_frame_time_s = time.monotonic(), entry.time_s
            self.frames += 1
            failure = self._recorder.failure if self._recorder else ""
            self._framing.see(entry)
            findings = self._plausibility.finding or self._framing.advice, failure
            self._set_status("running", "; ".join(filter(None, findings)))

    def _set_status(self, state: State, detail: str) -> None:
        """Set the status, and publish it if it has changed."""
        if (state, detail) != (self.status.state, self.status.detail):
            self.status = Status(stream=self.name, state=state, detail=detail)
            self._hub.publish(self.status)
