"""Progress on standard error: a bar on a terminal, and a line at each tenth in a log."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

import rich.progress
from rich.console import Console

from kinesic.models.progress import Progress
from kinesic.service.cli.printing import tell


@contextmanager
def shown_progress() -> Iterator[Progress]:
    console = Console(stderr=True)
    with rich.progress.Progress(
        console=console,
        transient=True,
        redirect_stdout=sys.stdout.isatty(),
        disable=not console.is_terminal,
    ) as bar:
        task, told = bar.add_task("Starting", total=1), -1

        def progress(stage: str, done: float) -> None:
            nonlocal told
            bar.update(task, description=stage, completed=done)
            if not console.is_terminal and int(10 * done) > told:
                told = int(10 * done)
                tell(f"{done:4.0%}  {stage}")

        yield progress
