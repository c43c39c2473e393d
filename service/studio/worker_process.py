"""Run heavy work in a process of its own, so that recognition goes on whatever happens to it."""

import asyncio
import multiprocessing
import os
import pickle
import signal
from collections.abc import Callable
from multiprocessing.connection import Connection
from threading import Thread
from typing import TypeVar

from threadpoolctl import threadpool_limits

from kinesic.sensors.errors import KinesicError
from kinesic.sensors.progress import Progress

T = TypeVar("T")


async def run_in_process(work: Callable[[Progress], T], progress: Progress) -> T:
    """Run `work` in a new process, relay its progress, and return its result.

    `work` must be picklable. Cancelling the call kills the process.
    """
    context = multiprocessing.get_context("spawn")
    receiver, sender = context.Pipe(duplex=False)
    # Not on the thread below: a running model fills its caches, which would break its pickling.
    pickled = pickle.dumps(work)
    process = context.Process(target=_work, args=(pickled, sender), daemon=True)
    try:
        await asyncio.to_thread(process.start)
        sender.close()
        while True:
            kind, value = await asyncio.to_thread(receiver.recv)
            if kind == "progress":
                progress(*value)
            elif kind == "error":
                raise KinesicError(value)
            else:
                result: T = value
                return result
    except EOFError:
        raise KinesicError("the work stopped unexpectedly: see the service's log") from None
    except OSError as error:
        raise KinesicError(f"the work could not be started: {error}") from None
    finally:
        if process.is_alive():
            process.kill()


def _work(pickled: bytes, pipe: Connection) -> None:
    """Run the pickled work in the worker process, and send its progress and outcome to `pipe`."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The service handles Ctrl-C, and kills us.
    Thread(target=_end_with_the_service, daemon=True).start()
    work = pickle.loads(pickled)
    try:
        with threadpool_limits(1):
            pipe.send(("result", work(lambda *step: pipe.send(("progress", step)))))
    except (KinesicError, OSError) as error:
        pipe.send(("error", str(error)))


def _end_with_the_service() -> None:
    """Exit when the service does, even if it is killed and cannot stop this process itself."""
    if service := multiprocessing.parent_process():
        service.join()
        os._exit(1)
