"""Prometheus metrics, read from the service's own counters when they are asked for."""

from collections.abc import Iterator

from prometheus_client import CollectorRegistry, ProcessCollector
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from kinesic.service.runtime.service import Service

_HELP_OF_STREAM_COUNTERS = {
    "frames": "Frames received",
    "dropped_frames": "Frames of a live source that were dropped to keep up",
    "refused_messages": "Pushed messages that could not be read",
    "unrecorded_frames": "Frames that --record could not save",
    "busy_seconds": "Time spent reading, recognising and publishing",
}


def metrics_registry(service: Service) -> CollectorRegistry:
    """Build the registry behind `/metrics`: the process's metrics and the service's."""
    registry = CollectorRegistry()
    ProcessCollector(registry=registry)
    registry.register(_ServiceCollector(service))
    return registry


class _ServiceCollector(Collector):
    def __init__(self, service: Service) -> None:
        self._service = service

    def collect(self) -> Iterator[Metric]:
        hub, streams = self._service.hub, self._service.streams
        for name, meaning in _HELP_OF_STREAM_COUNTERS.items():
            counts = {stream.name: getattr(stream, name) for stream in streams.values()}
            yield _counter(name, meaning, "stream", counts)
        yield _counter("messages", "Messages made by this node", "type", dict(hub.published))
        lost = {output.name: float(output.dropped) for output in hub.outputs}
        yield _counter("output_dropped", "Messages that an output could not send", "output", lost)
        yield CounterMetricFamily(
            "kinesic_subscriber_dropped", "Messages that slow subscribers missed", hub.dropped
        )
        yield GaugeMetricFamily("kinesic_subscribers", "Subscribers", len(hub.subscribers))
        in_view = hub.bodies()
        bodies = sum(in_view.get(name, 0) for name, stream in streams.items() if not stream.is_over)
        yield GaugeMetricFamily("kinesic_bodies", "People in view of this node's streams", bodies)
        running = GaugeMetricFamily(
            "kinesic_running", "Whether frames are coming", labels=["stream"]
        )
        for stream in streams.values():
            running.add_metric([stream.name], stream.status.state == "running")
        yield running


def _counter(name: str, meaning: str, label: str, counts: dict[str, float]) -> Metric:
    family = CounterMetricFamily(f"kinesic_{name}", meaning, labels=[label])
    for value, count in counts.items():
        family.add_metric([value], count)
    return family
