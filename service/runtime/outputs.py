"""Build the outputs that the settings ask for. Each library is imported only if it is needed."""

from collections.abc import Callable, Iterator, Mapping
from importlib.util import find_spec

from kinesic.sensors.errors import KinesicError, how_to_install
from kinesic.service.publishing.commands import CommandOutput
from kinesic.service.publishing.desktop import KeyOutput, MouseOutput
from kinesic.service.publishing.hub import Hub
from kinesic.service.publishing.osc import OSC_EXTRAS, OscOutput
from kinesic.service.publishing.output import Output
from kinesic.service.settings import Settings


def outputs_for(
    settings: Settings, hub: Hub, kinds: Callable[[], Mapping[str, str]]
) -> Iterator[Output]:
    """Yield each configured output.

    `kinds` returns the kind of each label of the model that is in use at that moment.
    """
    if unknown := set(settings.osc_extras) - set(OSC_EXTRAS):
        raise KinesicError(f"--osc-extras has no {min(unknown)!r}: use {','.join(OSC_EXTRAS)}")
    if settings.osc_extras and not settings.osc:
        raise KinesicError("--osc-extras needs somewhere to send them: give --osc too")
    yield from (OscOutput(target, settings.osc_extras) for target in settings.osc)
    yield from map(CommandOutput, settings.commands)
    if settings.keys:
        yield KeyOutput(settings.keys, kinds)
    if settings.mouse:
        yield MouseOutput()
    if settings.mqtt:
        from kinesic.service.publishing.mqtt import MqttOutput

        yield MqttOutput(settings.mqtt)
    if settings.nats:
        if find_spec("nats") is None:
            raise KinesicError(f"--nats needs the extra `nats`. {how_to_install('nats')}")
        from kinesic.service.cluster.link import NatsLink

        yield NatsLink(settings.nats, hub)
