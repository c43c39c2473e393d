"""The commands that run a service: `demo` and `serve`."""

import logging
import os
import secrets
import sys
import webbrowser
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from threading import Thread
from typing import Annotated

from typer import BadParameter, Option

from kinesic.models.model import Model
from kinesic.models.storage import DEFAULT_MODEL, load_model
from kinesic.models.tracking.tracker import MAX_PLAYERS
from kinesic.sensors.errors import KinesicError, naming
from kinesic.sensors.feeds import Feed
from kinesic.sensors.parsing.raw import ReadOptions
from kinesic.service.catalogue import Catalogue
from kinesic.service.cli import options
from kinesic.service.cli.options import with_label_options
from kinesic.service.cli.printing import describe, tell
from kinesic.service.client import subscribe
from kinesic.service.connecting import ServiceError
from kinesic.service.messages import Refusal
from kinesic.service.runtime.demo import DemoFeed
from kinesic.service.runtime.service import Service
from kinesic.service.runtime.sources import open_feed, refuse_replay_options
from kinesic.service.settings import (
    DEFAULT_DATA_FOLDER,
    DEFAULT_HOST,
    DEFAULT_PORT,
    Settings,
    is_loopback,
)
from kinesic.service.studio.memory import chosen_model, chosen_sensitivity

ServedModel = Annotated[
    str | None,
    Option(
        envvar="KINESIC_MODEL",
        show_default=f"the one last chosen in the page, or {DEFAULT_MODEL}",
        help="A name from `kinesic models`, or a file.",
    ),
]
OscTargets = Annotated[
    list[str] | None,
    Option(envvar="KINESIC_OSC", metavar="HOST:PORT", help="Send actions as OSC. Repeatable."),
]
OscExtras = Annotated[
    str,
    Option(
        envvar="KINESIC_OSC_EXTRAS",
        metavar="NAME,NAME",
        help="Also send any of pointer, select, progress and present.",
    ),
]
MqttAddress = Annotated[
    str | None, Option(envvar="KINESIC_MQTT", metavar="URL", help="Publish to an MQTT broker.")
]


def demo(
    model: ServedModel = None,
    host: options.Host = DEFAULT_HOST,
    port: options.Port = DEFAULT_PORT,
    speed: options.Speed = 1.0,
    data_dir: options.DataFolder = DEFAULT_DATA_FOLDER,
    browser: Annotated[bool, Option(help="Open the page.")] = True,
    osc: OscTargets = None,
    osc_extras: OscExtras = "",
    mqtt: MqttAddress = None,
    pose_models: options.PoseModels = None,
) -> None:
    """Run the service on a synthesised performer. Needs no sensor and no download."""
    loaded, path = _starting_model(model, data_dir)
    settings = Settings(
        host,
        port,
        data_folder=data_dir,
        osc=tuple(osc or ()),
        osc_extras=tuple(osc_extras.replace(",", " ").split()),
        mqtt=mqtt,
        pose_models=pose_models,
    )
    settings = _with_chosen_sensitivity(settings)
    _serve(loaded, path, settings, DemoFeed(loaded, speed, loop=True), partial(_show_demo, browser))


def serve(
    source: Annotated[
        str | None,
        Option(envvar="KINESIC_SOURCE", help=f"What feeds the stream default: {options.SOURCES}"),
    ] = None,
    model: ServedModel = None,
    host: options.Host = DEFAULT_HOST,
    port: options.Port = DEFAULT_PORT,
    loop: options.Loop = False,
    speed: options.Speed = 1.0,
    sensitivity: options.Sensitivity = None,
    only: options.Only = None,
    poses: options.WithPoses = False,
    dwell: Annotated[
        float | None,
        Option(
            min=0.2,
            max=30,
            metavar="SECONDS",
            envvar="KINESIC_DWELL",
            help="Holding the pointer still for this long selects too.",
        ),
    ] = None,
    key: Annotated[
        list[str] | None,
        Option(
            metavar="LABEL=KEYS",
            envvar="KINESIC_KEY",
            help="Press keys for an action, as in swipe_left=right or clap=ctrl+s. Repeatable.",
        ),
    ] = None,
    mouse: Annotated[
        bool,
        Option("--mouse", envvar="KINESIC_MOUSE", help="Move the cursor by hand, and click."),
    ] = False,
    run: Annotated[
        list[str] | None,
        Option(
            metavar="LABEL=COMMAND",
            help="Run a shell command for an action. Repeatable, or one a line in KINESIC_RUN.",
        ),
    ] = None,
    zone: options.PlayZone = None,
    max_players: options.MaxPlayers = MAX_PLAYERS,
    nearest: options.Nearest = False,
    record: Annotated[
        Path | None, Option(envvar="KINESIC_RECORD", help="Save every stream in this folder.")
    ] = None,
    data_dir: options.DataFolder = DEFAULT_DATA_FOLDER,
    teach: Annotated[
        bool,
        Option(
            "--teach", envvar="KINESIC_TEACH", help="Let the page record and train off loopback."
        ),
    ] = False,
    osc: OscTargets = None,
    osc_extras: OscExtras = "",
    mqtt: MqttAddress = None,
    nats: Annotated[
        str | None,
        Option(envvar="KINESIC_NATS", metavar="URL", help="Share streams with other nodes."),
    ] = None,
    allow_origin: Annotated[
        list[str] | None,
        Option(envvar="KINESIC_ALLOW_ORIGIN", help="A web page's origin to allow. Repeatable."),
    ] = None,
    site: Annotated[
        Path | None,
        Option(
            exists=True,
            file_okay=False,
            metavar="DIR",
            envvar="KINESIC_SITE",
            help="Serve your own page from this folder, at /app/.",
        ),
    ] = None,
    *,
    reading: ReadOptions,
) -> None:
    """Run the recognition service. It accepts pushed streams, with or without --source."""
    options.check_nearest(nearest, max_players)
    if not source:
        reading.refuse("a service without --source")
        refuse_replay_options(speed, loop, "a service without --source")
    for private in (data_dir, record):
        if site and private and private.resolve().is_relative_to(site.resolve()):
            raise KinesicError(
                f"--site would publish the recordings in {private}: give the page its own folder"
            )
    if record:
        with naming(record):
            record.mkdir(parents=True, exist_ok=True)
    loaded, path = _starting_model(model, data_dir)
    # Read here, because Typer would split this variable at every space.
    run = run or [line for line in os.environ.get("KINESIC_RUN", "").splitlines() if line.strip()]
    keys = options.bindings(key, loaded, "--key")
    commands = options.bindings(run, loaded, "--run")
    bound = {binding.label for binding in (*keys, *commands)}
    settings = Settings(
        host,
        port,
        allowed_origins=tuple(allow_origin or ()),
        zone=zone,
        max_players=max_players,
        nearest=nearest,
        site=site,
        record_folder=record,
        data_folder=data_dir,
        teach_remotely=teach,
        osc=tuple(osc or ()),
        osc_extras=tuple(osc_extras.replace(",", " ").split()),
        mqtt=mqtt,
        nats=nats,
        pose_models=reading.pose_models,
        # A bound label that the model lacks is a pose, and binding one turns poses on.
        poses=poses or not bound <= set(loaded.labels),
        dwell_s=dwell,
        keys=keys,
        mouse=mouse,
        commands=commands,
    )
    settings = with_label_options(settings, loaded, sensitivity, only)
    if not sensitivity:
        settings = _with_chosen_sensitivity(settings)
    if silenced := bound - set(settings.published(loaded)):
        raise KinesicError(f"{min(silenced)} is bound to something, but --only leaves it out")
    feed = open_feed(source, speed, loop, reading, loaded) if source else None
    _serve(loaded, path, settings, feed)


def _starting_model(given: str | None, data_folder: Path) -> tuple[Model, Path]:
    """Load the model to start with: `--model`, the page's last choice, or the default."""
    catalogue, chosen = Catalogue(data_folder), chosen_model(data_folder).read()
    if given is None and chosen and chosen != DEFAULT_MODEL:
        try:
            path = catalogue.listed(chosen)
            model = load_model(path)
        except (Refusal, KinesicError) as error:
            tell(f"{chosen} was chosen in the page, but cannot be used: {error}")
        else:
            tell(f"Using {chosen}, which was chosen in the page. Give --model for another.")
            return Model(path.stem, model.heads), path
    path = catalogue.path(given or DEFAULT_MODEL)
    return load_model(path), path


def _with_chosen_sensitivity(settings: Settings) -> Settings:
    """The settings with the sensitivity that was last set in the page, if any was."""
    saved = chosen_sensitivity(settings.data_folder).read()
    if saved is None or saved == str(settings.sensitivity):
        return settings
    try:
        lines = (line.rpartition("=") for line in saved.split("\n"))
        levels = {label: options.parse_sensitivity(number) for label, _, number in lines}
    except BadParameter as error:
        tell(f"The sensitivity that was set in the page cannot be used: {error.message}")
        return settings
    tell("Using the sensitivity that was set in the page. Give --sensitivity for another.")
    level = levels.pop("", settings.sensitivity)
    return replace(settings, sensitivity=level, sensitivities=levels)


def _serve(
    model: Model,
    path: Path,
    settings: Settings,
    feed: Feed | None,
    alongside: Callable[[str, str | None], None] | None = None,
) -> None:
    """Run the service until it is interrupted.

    `alongside` runs on a background thread, and is given the service's address and token.
    """
    from kinesic.service.api.server import listen_on, run

    listener = listen_on(settings.host, settings.port)
    token = os.environ.get("KINESIC_TOKEN") or None
    if token is None and not is_loopback(settings.host):
        token = secrets.token_urlsafe(24)
        tell(f"Clients need this token (set KINESIC_TOKEN to choose your own): {token}")
    service = Service(model, replace(settings, token=token), feed, path)
    host = {"0.0.0.0": DEFAULT_HOST, "::": "::1"}.get(settings.host, settings.host)
    if ":" in host:
        host = f"[{host}]"
    address = f"{host}:{listener.getsockname()[1]}"
    tell(f"Serving {model.name} at ws://{address}/v1/events (Ctrl-C stops it)")
    tell(f"Watch it at http://{address}/ or try http://{address}/gallery")
    if settings.site:
        tell(f"Your page is at http://{address}/app/")
    if alongside:
        Thread(target=alongside, args=(address, token), daemon=True).start()
    run(service, listener)


def _show_demo(browser: bool, address: str, token: str | None) -> None:
    """Open the page in a browser if asked to, and print the demo's actions."""
    tell(
        "The performer is synthesised from the model's own prototypes. The labels come from the\n"
        "real recogniser, but they are no evidence of its accuracy."
    )
    # With no display, Python would open a text browser over this terminal.
    has_display = any(name in os.environ for name in ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER"))
    if browser and (has_display or sys.platform != "linux"):
        Thread(target=webbrowser.open, args=[f"http://{address}/"], daemon=True).start()
    # The connection ends only when the demo is stopped, which needs no warning.
    logging.getLogger(subscribe.__module__).setLevel(logging.ERROR)
    with suppress(ServiceError):
        for message in subscribe(address, types=["action"], token=token):
            print(describe(message))
