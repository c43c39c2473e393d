"""How a service is set up."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from ipaddress import ip_address
from pathlib import Path

from platformdirs import user_data_path

from kinesic.models.engine import Engine
from kinesic.models.heads.head import DEFAULT_SENSITIVITY
from kinesic.models.model import Model
from kinesic.models.recognizer import Recognizer
from kinesic.models.tracking.room import Zone
from kinesic.models.tracking.tracker import MAX_PLAYERS

MAX_STREAMS = 64
DEFAULT_STREAM = "default"
DEFAULT_HOST = "127.0.0.1"
DEFAULT_PORT = 8765
DEFAULT_DATA_FOLDER = user_data_path("kinesic", appauthor=False)


def is_loopback(host: str | None) -> bool:
    try:
        return host == "localhost" or ip_address(host or "").is_loopback
    except ValueError:
        return False


@dataclass(frozen=True)
class Settings:
    host: str = DEFAULT_HOST
    port: int = DEFAULT_PORT
    token: str | None = None
    allowed_origins: tuple[str, ...] = ()
    sensitivity: float = DEFAULT_SENSITIVITY
    sensitivities: Mapping[str, float] = field(default_factory=dict)
    only: tuple[str, ...] = ()
    zone: Zone | None = None
    max_players: int = MAX_PLAYERS
    record_folder: Path | None = None
    data_folder: Path = DEFAULT_DATA_FOLDER
    teach_remotely: bool = False
    osc: tuple[str, ...] = ()
    osc_extras: tuple[str, ...] = ()
    mqtt: str | None = None
    nats: str | None = None
    pose_models: Path | None = None

    def recognizer(
        self, model: Model, stream: str = DEFAULT_STREAM, engine: Engine | None = None
    ) -> Recognizer:
        labels = model.labels  # The page may have chosen another model than the options are for.
        return Recognizer(
            model,
            stream,
            self.sensitivity,
            self.max_players,
            self.zone,
            sensitivities={x: level for x, level in self.sensitivities.items() if x in labels},
            only=[label for label in self.only if label in labels],
            engine=engine,
        )

    def published(self, model: Model) -> tuple[str, ...]:
        return tuple(label for label in model.labels if label in self.only or not self.only)

    @property
    def teaches(self) -> bool:
        """Whether the routes that record, train and change the model exist."""
        return self.teach_remotely or is_loopback(self.host)
