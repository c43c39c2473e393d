"""The options that several commands share, and the parsing of their values."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import wraps
from inspect import Signature, signature
from pathlib import Path
from typing import Annotated, Any, Literal

from typer import Argument, BadParameter, Option

from kinesic.models.heads.head import DEFAULT_SENSITIVITY
from kinesic.models.interaction.poses import POSES
from kinesic.models.model import Model
from kinesic.models.spelling import spelled_as
from kinesic.models.tracking.room import Zone
from kinesic.models.tracking.tracker import MAX_PLAYERS
from kinesic.sensors.checks.anatomy import Units
from kinesic.sensors.checks.axes import Axes
from kinesic.sensors.errors import KinesicError
from kinesic.sensors.layouts import LAYOUTS
from kinesic.sensors.parsing.raw import ReadOptions
from kinesic.service.cli.printing import shown_progress
from kinesic.service.settings import Binding, Settings

SOURCES = "kinect, azure, webcam, webcam:N, a network camera's address, demo, or a file."

RecordingFile = Annotated[Path, Argument(help="A recording in any supported format, or a video.")]
ModelName = Annotated[
    str, Option("--model", envvar="KINESIC_MODEL", help="A name from `kinesic models`, or a file.")
]
Sensitivity = Annotated[
    list[str] | None,
    Option(
        metavar="[LABEL=]NUMBER",
        envvar="KINESIC_SENSITIVITY",
        show_default=str(DEFAULT_SENSITIVITY),
        help="From 0 (fewest false events) to 1 (fewest misses). Repeatable, for single labels.",
    ),
]
Only = Annotated[
    str | None,
    Option(metavar="LABEL,LABEL", envvar="KINESIC_ONLY", help="Publish no other labels."),
]
Subjects = Annotated[
    str | None, Option(metavar="NAME,NAME", help="Use only the recordings of these people.")
]
Host = Annotated[
    str, Option(envvar="KINESIC_HOST", help="The address to listen on. Off loopback needs a token.")
]
Port = Annotated[int, Option(min=0, max=65535, envvar="KINESIC_PORT", help="0 takes any free one.")]
Loop = Annotated[bool, Option("--loop", envvar="KINESIC_LOOP", help="Repeat a file for ever.")]
Speed = Annotated[
    float, Option(min=0.01, envvar="KINESIC_SPEED", help="How many times faster to replay a file.")
]
AsJson = Annotated[bool, Option("--json", help="Print JSON.")]
Token = Annotated[str | None, Option(envvar="KINESIC_TOKEN", help="The service's token.")]
DataFolder = Annotated[
    Path,
    Option("--data-dir", envvar="KINESIC_DATA_DIR", help="Where the page keeps takes and models."),
]
PlayZone = Annotated[
    Zone | None,
    Option(
        parser=Zone.parse,
        metavar="XMIN,XMAX,ZMIN,ZMAX",
        envvar="KINESIC_ZONE",
        help="Ignore people outside this box on the floor, in metres.",
    ),
]
MaxPlayers = Annotated[
    int,
    Option(
        min=1,
        max=MAX_PLAYERS,
        envvar="KINESIC_MAX_PLAYERS",
        help="Ignore newcomers while this many people play.",
    ),
]
Nearest = Annotated[
    bool,
    Option(
        "--nearest",
        envvar="KINESIC_NEAREST",
        help="Give the places of --max-players to those nearest the sensor.",
    ),
]
WithPoses = Annotated[
    bool,
    Option("--poses", envvar="KINESIC_POSES", help=f"Also announce these: {', '.join(POSES)}."),
]
Mirrored = Annotated[
    bool, Option("--mirrored", envvar="KINESIC_MIRRORED", help="The picture is a mirror image.")
]
PoseModels = Annotated[
    Path | None,
    Option(
        metavar="DIR",
        envvar="KINESIC_POSE_MODELS",
        help="A folder with the camera's two pose models, in place of the download.",
    ),
]


def check_one_format(as_json: bool, as_csv: bool) -> None:
    if as_json and as_csv:
        raise KinesicError("choose one of --json and --csv")


def check_nearest(nearest: bool, max_players: int) -> None:
    if nearest and max_players == MAX_PLAYERS:
        raise KinesicError("--nearest needs a number of places, such as --max-players 1")


def subject_names(text: str | None) -> list[str]:
    """Parse the comma-separated value of `--subjects`."""
    names = [] if text is None else [name.strip() for name in text.split(",")]
    if "" in names:
        raise KinesicError("--subjects takes names with commas between them, as in s01,s03")
    return names


def read_options(
    layout: Annotated[
        Literal["kinect-v2", "kinect-v1", "azure", "openni", "mediapipe"] | None,
        Option(envvar="KINESIC_LAYOUT", help="The order of a file's joints, if it names none."),
    ] = None,
    units: Annotated[
        Units | None,
        Option(envvar="KINESIC_UNITS", help="A file's unit of length, if it is not clear."),
    ] = None,
    fps: Annotated[
        float | None,
        Option(
            min=1,
            max=1000,
            envvar="KINESIC_FPS",
            help="A file's frame rate, in place of its times.",
        ),
    ] = None,
    axes: Annotated[
        str | None,
        Option(
            metavar="X,Y,Z",
            envvar="KINESIC_AXES",
            help="A file's axes that run right, up and away, as in -x,z,y.",
        ),
    ] = None,
    mirrored: Mirrored = False,
    pose_models: PoseModels = None,
) -> ReadOptions:
    """Build `ReadOptions` from the options that every command that reads files has.

    `with_read_options` adds this function's parameters to those commands.
    """
    parsed_axes = None if axes is None else Axes.parse(axes)
    joint_layout = LAYOUTS[layout] if layout else None
    return ReadOptions(joint_layout, units, fps, parsed_axes, mirrored, pose_models, shown_progress)


def with_read_options(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the options of `read_options` in place of its parameter `reading`."""
    parameters = dict(signature(command).parameters)
    shared = dict(signature(read_options).parameters)
    if parameters.pop("reading", None) is None:
        return command

    @wraps(command)
    def expanded(**arguments: Any) -> None:
        reading = read_options(**{name: arguments.pop(name) for name in shared})
        command(**arguments, reading=reading)

    parameters |= shared
    expanded.__signature__ = Signature([*parameters.values()])  # type: ignore[attr-defined]
    expanded.__annotations__ = {name: x.annotation for name, x in parameters.items()}
    return expanded


def with_label_options(
    settings: Settings, model: Model, sensitivities: Sequence[str] | None, only: str | None = None
) -> Settings:
    """Return the settings with `--sensitivity` and `--only` parsed and checked."""
    levels: dict[str, float] = {}  # The key "" holds the level for all labels.
    for text in sensitivities or ():
        label, equals, number = text.rpartition("=")
        name = _known_label(label, model.labels, model, "--sensitivity") if equals else ""
        if name in levels:
            raise KinesicError(f"--sensitivity is given more than once for {name or 'all labels'}")
        levels[name] = parse_sensitivity(number)
    if only is None:
        names = []
    elif only in model.labels:  # A label may itself contain a comma.
        names = [only]
    else:
        names = only.split(",")
    published = settings.published(model)
    labels = tuple(_known_label(name, published, model, "--only") for name in names)
    level = levels.pop("", settings.sensitivity)
    return replace(settings, sensitivity=level, sensitivities=levels, only=labels)


def bindings(texts: Sequence[str] | None, model: Model, option: str) -> tuple[Binding, ...]:
    """Parse the `LABEL=VALUE` texts of `--key` or `--run`. A label is the model's or a pose."""
    labels = [*model.labels, *POSES]
    values: dict[str, str] = {}
    for text in texts or ():
        # A label may itself contain an equals sign, so prefer the longest label that matches.
        matches = [label for label in labels if text.startswith(f"{label}=")]
        name = max(matches, key=len, default=None) or text.partition("=")[0]
        value = text[len(name) + 1 :].strip()
        if not value:
            raise KinesicError(f"{option} takes a label, an equals sign, and what it is to do")
        label = _known_label(name, labels, model, option)
        if label in values:
            raise KinesicError(f"{option} is given more than once for {label}")
        values[label] = value
    return tuple(Binding(label, value) for label, value in values.items())


def _known_label(text: str, labels: Sequence[str], model: Model, option: str) -> str:
    """The label that `text` names, in any spelling. Raises if there is none."""
    if (label := spelled_as(text.strip(), labels)) in labels:
        return label
    if label in POSES and option == "--only":
        raise KinesicError(f"--only: {label} is a pose, so give --poses too")
    raise KinesicError(f"{option}: {model.name} has no label {label!r}. It has {', '.join(labels)}")


def parse_sensitivity(text: str) -> float:
    with suppress(ValueError):
        if 0 <= (level := float(text)) <= 1:
            return level
    raise BadParameter(f"{text} is not a number from 0 to 1", param_hint="--sensitivity")
