"""The `kinesic` command. Each command imports what is heavy only when it runs."""

import io
import logging
import signal
import sys
from importlib.metadata import version
from typing import Annotated

import typer

from kinesic.sensors.errors import KinesicError
from kinesic.service.cli import doctor, evaluate, files, listen, live, models, osc, score, sensor

app = typer.Typer(
    help="Real-time action recognition for Kinect skeletons.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for command in (
    live.demo,
    live.serve,
    listen.listen,
    sensor.record,
    sensor.forward,
    doctor.doctor,
    files.recognize,
    files.convert,
    files.inspect,
    models.models,
    models.train,
    evaluate.evaluate,
    score.score,
):
    app.command()(command)
app.command("test-osc")(osc.send_test_action)


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"kinesic {version('kinesic')}")
        raise typer.Exit


@app.callback()
def _global_options(
    _: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    pass


def main() -> None:
    logging.basicConfig(format="%(message)s")
    logging.getLogger("kinesic").setLevel(logging.INFO)
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Piped on Windows, the default is a code page that cannot spell every label.
        sys.stdout.reconfigure(encoding="utf-8", line_buffering=True)
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # Stop as cleanly as on Ctrl-C.
    try:
        app()
    except KinesicError as error:
        sys.exit(f"kinesic: {error}")
