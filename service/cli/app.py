"""The Typer application and its list of commands. Each defers its heavy imports until it runs."""

from importlib.metadata import version
from typing import Annotated, Any

import typer
from typer.core import TyperCommand

from kinesic.sensors.errors import KinesicError, without_passwords
from kinesic.service.cli import clients, files, live, models, recognize, reps, scoring, sensor
from kinesic.service.cli.options import with_read_options


class _Command(TyperCommand):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """Refuse an option that is given twice, rather than silently take the last."""
        given = self.make_parser(ctx).parse_args(list(args))[2]
        for option in given:
            may_repeat = option.multiple or getattr(option, "is_flag", False)
            if given.count(option) > 1 and not may_repeat:
                raise KinesicError(f"{option.opts[0]} takes one value, but is given more than once")
        try:
            return super().parse_args(ctx, args)
        except typer.TyperException as error:  # It may repeat an argument.
            error.message = without_passwords(error.message)
            raise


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
    clients.listen,
    sensor.record,
    sensor.forward,
    sensor.doctor,
    recognize.recognize,
    reps.reps,
    files.convert,
    files.inspect,
    models.models,
    models.train,
    scoring.evaluate,
    scoring.score,
):
    app.command(cls=_Command)(with_read_options(command))
app.command("test-osc", cls=_Command)(clients.send_test_action)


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
