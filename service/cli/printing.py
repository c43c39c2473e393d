"""Print messages, advice and progress for people to read."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

import rich.progress
from rich.console import Console

from kinesic.models.messages import (
    Action,
    ActionEnd,
    Pointer,
    Pose,
    Presence,
    Recognition,
    Repetition,
    Select,
    Window,
)
from kinesic.sensors.frames import Recording
from kinesic.sensors.parsing.raw import UNMIRRORED
from kinesic.sensors.progress import Progress
from kinesic.service.messages import Error, Gap, Hello, Message, Skeleton, Status


def tell(text: str) -> None:
    """Print progress or advice to standard error, leaving standard output for results."""
    print(text, file=sys.stderr, flush=True)


def tell_if_unmirrored(recording: Recording) -> None:
    """Say that a picture was taken to be no mirror image, since that decides left and right."""
    if UNMIRRORED in recording.assumptions:
        tell(f"Assumed: {UNMIRRORED}")


def describe(message: Message) -> str:
    """Format a message as one line of text."""
    match message:
        case Hello():
            return f"model {message.model}: {', '.join(message.labels)}"
        case Status():
            detail = f" ({message.detail})" if message.detail else ""
            return f"{message.stream}: {message.state}{detail}"
        case Gap():
            return f"missed {message.dropped or 'some'} messages"
        case Error():
            return f"error: {message.detail}"
        case Skeleton():
            return f"{message.t:8.2f} s  {message.stream}  {len(message.bodies)} in view"
    details = _describe_recognition(message)
    return f"{message.t:8.2f} s  {message.stream}  player {message.player}  {details}"


def _describe_recognition(message: Recognition) -> str:
    match message:
        case Window():
            return f"window: {message.label or 'idle'} ({message.confidence:.2f})"
        case Action():
            return f"{message.label} ({message.confidence:.2f})"
        case ActionEnd():
            return f"end of {message.label} ({message.start:.2f} to {message.end:.2f} s)"
        case Pointer(hand=None):
            return "hand down"
        case Pointer():
            return f"{message.hand} at {message.x:.2f}, {message.y:.2f}, press {message.press:.2f}"
        case Select():
            return f"selects {message.x:.2f}, {message.y:.2f} by a {message.by}"
        case Pose():
            x, z = message.position
            return f"at {x:.2f}, {z:.2f} m  {' '.join(message.holds)}".rstrip()
        case Repetition():
            to = "roughly to" if message.rough else "to"
            return f"{message.side} {message.joint} {message.count}, {to} {message.peak_deg:.0f}°"
        case Presence():
            return message.state


@contextmanager
def shown_progress() -> Iterator[Progress]:
    """Yield a callback that shows progress on standard error.

    A terminal gets a bar. A log gets a line at each tenth, or after a second if that is sooner.
    """
    console = Console(stderr=True)
    with rich.progress.Progress(
        console=console,
        transient=True,
        redirect_stdout=sys.stdout.isatty(),
        disable=not console.is_terminal,
    ) as bar:
        task = bar.add_task("Starting", total=1)
        logged_s, logged_percent = time.monotonic(), 0

        def progress(stage: str, done: float) -> None:
            nonlocal logged_s, logged_percent
            bar.update(task, description=stage, completed=done)
            percent = int(100 * done)
            is_late = percent > logged_percent and time.monotonic() - logged_s > 1
            if (is_late or percent // 10 > logged_percent // 10) and not console.is_terminal:
                logged_s, logged_percent = time.monotonic(), percent
                tell(f"{percent:3}%  {stage}")

        yield progress
