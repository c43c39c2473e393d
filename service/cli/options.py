"""Options that several commands share."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from kinesic.models.model import DEFAULT_SENSITIVITY
from kinesic.models.tracking.tracker import MAX_PLAYERS
from kinesic.models.tracking.zone import Zone
from kinesic.sensors.checks.anatomy import Units
from kinesic.sensors.checks.axes import Axes
from kinesic.sensors.errors import KinesicError
from kinesic.sensors.layouts import LAYOUTS
from kinesic.sensors.parsing.raw import ReadOptions

RecordingFile = Annotated[Path, Argument(help="A recording in any supported format.")]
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

LayoutName = Annotated[
    Literal["kinect-v2", "kinect-v1", "azure", "openni", "mediapipe"] | None,
    Option(help="The order of the joints, for a file that does not name them."),
]
UnitsName = Annotated[Units | None, Option(help="A file's unit of length, if it is not clear.")]
Fps = Annotated[
    float | None, Option(min=1, max=1000, help="A file's frame rate, in place of its own times.")
]


FileAxes = Annotated[
    str | None,
    Option(
        "--axes", metavar="X,Y,Z", help="A file's axes that run right, up and away, as in -x,z,y."
    ),
]


def check_one_format(as_json: bool, as_csv: bool) -> None:
    if as_json and as_csv:
        raise KinesicError("choose one of --json and --csv")


def reading(
    layout: str | None, units: Units | None, fps: float | None, axes: str | None
) -> ReadOptions:
    return ReadOptions(
        LAYOUTS[layout] if layout else None, units, fps, None if axes is None else Axes.parse(axes)
    )
