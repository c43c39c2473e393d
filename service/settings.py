"""The service's settings and their defaults."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from ipaddress import ip_address
from pathlib import Path
from typing import NamedTuple
from urllib.parse import SplitResult, urlsplit

from platformdirs import user_data_path

from kinesic.models.engine import Engine
from kinesic.models.events.limbs import leg_labels
from kinesic.models.heads.head import DEFAULT_SENSITIVITY, Kind
from kinesic.models.model import Model
from kinesic.models.recognizer import Recognizer, poses_beside
from kinesic.models.spelling import spelled_as
from kinesic.models.tracking.framing import Framing
from kinesic.models.tracking.room import Zone
from kinesic.models.tracking.tracker import MAX_PLAYERS

MAX_STREAMS = 64
DEFAULT_STREAM = "default"
DEFAULT_HOST = "127.0.0.1"
DEFAULT_PORT = 8765
DEFAULT_DATA_FOLDER = user_data_path("kinesic", appauthor=False)


def is_loopback(host: str | None) -> bool:
    """Whether a host is `localhost` or a loopback address."""
    try:
        return host == "localhost" or ip_address(host or "").is_loopback
    except ValueError:
        return False


def split_address(text: str) -> SplitResult | None:
    """The parts of a URL, or `None` if its host is missing or its port is invalid."""
    with suppress(ValueError):
        if (url := urlsplit(text)).hostname and url.port != 0:
            return url
    return None


class Binding(NamedTuple):
    """A label, and the keys to press or the command to run when it is recognised."""

    label: str
    value: str


@dataclass(frozen=True)
class Settings:
    """A service's configuration. Most fields are options of `kinesic serve`."""

    host: str = DEFAULT_HOST
    port: int = DEFAULT_PORT
    token: str | None = None
    allowed_origins: tuple[str, ...] = ()
    sensitivity: float = DEFAULT_SENSITIVITY
    sensitivities: Mapping[str, float] = field(default_factory=dict)
    only: tuple[str, ...] = ()
    zone: Zone | None = None
    max_players: int = MAX_PLAYERS
    nearest: bool = False
    site: Path | None = None
    record_folder: Path | None = None
    data_folder: Path = DEFAULT_DATA_FOLDER
    teach_remotely: bool = False
    osc: tuple[str, ...] = ()
    osc_extras: tuple[str, ...] = ()
    mqtt: str | None = None
    nats: str | None = None
    pose_models: Path | None = None
    poses: bool = False
    dwell_s: float | None = None
    keys: tuple[Binding, ...] = ()
    mouse: bool = False
    commands: tuple[Binding, ...] = ()

    def recognizer(
        self, model: Model, stream: str = DEFAULT_STREAM, engine: Engine | None = None
    ) -> Recognizer:
        """Build a recogniser for one stream with these settings."""
        return Recognizer(
            model,
            stream,
            self.sensitivity,
            self.max_players,
            self.zone,
            nearest=self.nearest,
            sensitivities=self.levels(model),
            only=self.published(model) if self.only else (),
            poses=self.poses,
            dwell_s=self.dwell_s,
            engine=engine,
        )

    def framing(self, model: Model) -> Framing:
        """Build the advice on where to stand, for one stream.

        It asks for the legs only if an option names a label that needs them.
        """
        named = {*self.only, *(binding.label for binding in (*self.keys, *self.commands))}
        return Framing(self.zone, [label for label in leg_labels(model) if label in named])

    def levels(self, model: Model) -> dict[str, float]:
        """The sensitivity of each of a model's labels.

        The page may have switched to a model that lacks some of the labels in the options.
        """
        spelled = {spelled_as(name, model.labels): x for name, x in self.sensitivities.items()}
        return {label: spelled.get(label, self.sensitivity) for label in model.labels}

    def kinds(self, model: Model) -> dict[str, Kind]:
        """The kind of each published label, including the built-in poses if they are on."""
        kinds: dict[str, Kind] = dict(model.kinds)
        if self.poses:
            kinds |= dict.fromkeys(poses_beside(model), "sustained")
        only = {spelled_as(name, kinds) for name in self.only}
        return {label: kind for label, kind in kinds.items() if label in only or not only}

    def published(self, model: Model) -> tuple[str, ...]:
        """The labels that the service publishes with this model."""
        return tuple(self.kinds(model))

    @property
    def teaches(self) -> bool:
        """Whether the routes that record, train and change the model are enabled."""
        return self.teach_remotely or is_loopback(self.host)
