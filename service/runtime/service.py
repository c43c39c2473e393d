"""The running service, apart from HTTP: its model, its hub and its streams."""

import asyncio
import logging
from collections.abc import Coroutine
from contextlib import aclosing, suppress
from pathlib import Path
from typing import Any

from kinesic.models.engine import Engine
from kinesic.models.model import Model
from kinesic.models.tracking.tracker import HOP_S
from kinesic.sensors.devices.supervisor import SILENCE_S, Silence
from kinesic.sensors.errors import KinesicError
from kinesic.sensors.feeds import Feed
from kinesic.sensors.frames import Break, Frame
from kinesic.service.messages import STOPPING, Hello, Refusal, Status, check_stream_name
from kinesic.service.publishing.hub import Hub
from kinesic.service.runtime.batch import Batch
from kinesic.service.runtime.demo import DemoFeed
from kinesic.service.runtime.outputs import outputs_for
from kinesic.service.runtime.stream import Stream
from kinesic.service.settings import DEFAULT_STREAM, MAX_STREAMS, Settings

_FLUSH_TIMEOUT_S = 1.0
# A live frame brings one hop, or a few after a gap.
_MAX_HOPS_PER_FRAME = 4
_POINTER_TYPES = ("pointer", "select")

logger = logging.getLogger(__name__)


class Service:
    """Owns the streams, and feeds their entries to one engine."""

    def __init__(
        self,
        model: Model,
        settings: Settings,
        feed: Feed | None = None,
        model_path: Path | None = None,
    ) -> None:
        self.model, self.model_path = model, model_path
        self.settings = settings
        self.hub = Hub(self._hello())
        self.streams: dict[str, Stream] = {}
        self._engine = Engine(model, _MAX_HOPS_PER_FRAME)
        self._batch = Batch(self.others_running)
        self._feed = feed
        self._stopping = False
        self._tasks: set[asyncio.Task[None]] = set()
        for output in outputs_for(settings, self.hub, lambda: settings.kinds(self.model)):
            self.hub.add_output(output)

    def start(self) -> None:
        """Start the outputs and the `--source` feed. Call it in a running event loop."""
        for output in self.hub.outputs:
            self.spawn(output.run())
        if self._feed:
            self.spawn(self._run_feed(self._feed, self._open(DEFAULT_STREAM)))

    @property
    def replays_a_file(self) -> bool:
        """Whether `--source` is a recording, which ends and can be played again."""
        return self._feed is not None and not self._feed.header.live

    @property
    def source_status(self) -> Status | None:
        """The status of the stream that `--source` feeds, or `None` if there is no source."""
        return self.streams[DEFAULT_STREAM].status if self._feed else None

    def play_again(self) -> None:
        """Restart the `--source` recording after it has ended."""
        if not (self._feed and self.replays_a_file and self.streams[DEFAULT_STREAM].is_over):
            raise Refusal("not_found", "no recording has ended that could be played again")
        self.spawn(self._run_feed(self._feed, self._open(DEFAULT_STREAM)))

    @property
    def likely_source(self) -> str:
        """The `--source` that suits this machine's sensor, for a command that the page suggests."""
        layout = self._feed.header.layout.name if self._feed else ""
        return {"mediapipe": "webcam", "azure": "azure"}.get(layout, "kinect")

    def spawn(self, job: Coroutine[Any, Any, None]) -> None:
        """Run a job in the background. It is cancelled when the service stops."""
        task = asyncio.create_task(job)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def check_model(self, model: Model) -> None:
        """Raise `Refusal` if the service would publish none of a model's labels."""
        if not self.settings.published(model):
            only = ",".join(self.settings.only)
            raise Refusal(
                "no_labels",
                f"the service runs with --only {only}, and {model.name} has no such label: "
                "start it again without --only",
            )

    def use_model(self, model: Model, path: Path) -> None:
        """Switch every stream to another model.

        Open actions end under the old model. Subscribers stay connected, and get a new `hello`.
        """
        self.check_model(model)
        for label, _ in (*self.settings.keys, *self.settings.commands):
            if label not in self.settings.published(model):
                logger.warning(
                    "%s has no label %s, so its binding does nothing.", model.name, label
                )
        self._engine = Engine(model, _MAX_HOPS_PER_FRAME)
        if isinstance(self._feed, DemoFeed):
            self._feed.model = model
        self.model, self.model_path = model, path
        self.use_settings(self.settings)

    def use_settings(self, settings: Settings) -> None:
        """Give every stream a new recogniser. Open actions end, and subscribers get a `hello`."""
        self.settings = settings
        for stream in self.streams.values():
            stream.use_engine(self._engine, settings)
        self.hub.greet(self._hello())

    async def stop(self) -> None:
        """End the streams and their open actions, and let subscribers' queues drain briefly."""
        self._stopping = True
        for stream in self.streams.values():
            if not stream.is_over:
                stream.stop("ended", STOPPING)
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        with suppress(TimeoutError):
            async with asyncio.timeout(_FLUSH_TIMEOUT_S):
                while any(map(len, self.hub.subscribers)):
                    await asyncio.sleep(0.01)

    def claim(self, name: str) -> Stream:
        """Open a stream for a sender, or raise `Refusal` if the name is invalid or in use.

        If the sender that holds the name has gone silent, its stream is ended and the new one takes
        over.
        """
        check_stream_name(name)
        if self._feed and name == DEFAULT_STREAM:
            raise Refusal("stream_busy", "--source feeds the stream default: use another name")
        if self._stopping:
            raise Refusal("stream_ended", STOPPING)
        elsewhere = self._remote_status(name)
        if elsewhere and elsewhere.state == "running":
            raise Refusal("stream_busy", f"another node is being fed the stream {name}")
        existing = self.streams.get(name)
        if existing and not existing.is_over:
            if existing.quiet_s < SILENCE_S:
                raise Refusal("stream_busy", f"another sender is pushing to the stream {name}")
            existing.stop("ended", "another sender took over")
        if name not in self.streams and len(self.streams) >= MAX_STREAMS:
            self._forget_an_ended_stream()
        return self._open(name)

    def feed(self, stream: Stream, entry: Frame | Break, paced: bool) -> None:
        """Queue an entry for recognition.

        `paced` says that it arrived in real time, so it may wait briefly to share a batch.
        """
        stream.backlog.put(entry)
        self._batch.add(stream, paced)

    def others_running(self, stream: Stream) -> int:
        """How many other streams are running."""
        count = 0
        for other in self.streams.values():
            if other is not stream and other.status.state == "running":
                count += 1
        return count

    def _hello(self) -> Hello:
        return Hello(model=self.model.name, labels=self.settings.published(self.model), hop_s=HOP_S)

    def _remote_status(self, name: str) -> Status | None:
        """The status of the stream with this name, if another node reported it."""
        status, local = self.hub.statuses.get(name), self.streams.get(name)
        return None if local and local.status is status else status

    def _open(self, name: str) -> Stream:
        self.streams[name] = Stream(name, self.hub, self._engine, self.settings)
        return self.streams[name]

    def _forget_an_ended_stream(self) -> None:
        """Make room by forgetting the ended stream that has been quiet the longest."""
        ended = [stream for stream in self.streams.values() if stream.is_over]
        if not ended:
            raise Refusal("too_many_streams", f"the limit is {MAX_STREAMS} streams")
        name = max(ended, key=lambda stream: stream.quiet_s).name
        if not self._remote_status(name):
            self.hub.statuses.pop(name, None)
        del self.streams[name]

    async def _run_feed(self, feed: Feed, stream: Stream) -> None:
        """Pump a feed, and fail only its stream on any error, so that the others carry on."""
        try:
            await self._pump(feed, stream)
        except Exception as error:
            logger.error("%s", error, exc_info=not isinstance(error, KinesicError))
            stream.stop("failed", str(error))

    async def _pump(self, feed: Feed, stream: Stream) -> None:
        """Pass a feed's entries to its stream.

        A sensor starts at once. A file waits for a listener, so that the listener misses nothing.
        """
        if not feed.header.live:
            stream.stop("waiting", "the replay starts when a subscriber connects")
            await self.hub.wait_for_audience()
        async with aclosing(feed.arrivals()) as arrivals:
            async for arrival in arrivals:
                if isinstance(arrival, Silence):
                    logger.warning("%s", arrival.detail)
                    stream.stop("silent" if stream.frames else "waiting", arrival.detail)
                else:
                    stream.dropped_frames = feed.dropped
                    pointing = (self.hub.wants(kind, stream.name) for kind in _POINTER_TYPES)
                    feed.needs_every_picture = any(pointing)
                    self.feed(stream, arrival, feed.header.live)
                    await stream.backlog.drained()
                if stream.is_over:
                    return
        stream.stop("ended", "the recording is over")
