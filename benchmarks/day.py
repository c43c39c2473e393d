"""A simulated day of people coming and going, and of senders and subscribers who reconnect.

Usage: uv run benchmarks/day.py    (Linux)
"""

import asyncio
import sys
from pathlib import Path

from crowd import MODEL, crowd
from report import show
from threadpoolctl import threadpool_limits

from kinesic.service.publishing.subscriber import Subscriber
from kinesic.service.runtime.service import Service
from kinesic.service.settings import Settings

VISIT_S, EVERY_S = 8, 120


def resident_mb():
    return int(Path("/proc/self/statm").read_text().split()[1]) * 4096 / 1e6


async def feed(service, stream, frame):
    service.feed(stream, frame, paced=False)
    await stream.backlog.drained()


async def hour(service, stream, number):
    """One stream runs all day. Another, of a new name, and a stalled subscriber come each visit."""
    for start_s in range(3600 * number, 3600 * (number + 1), EVERY_S):
        passing, people = service.claim(f"passing-{start_s}"), 1 + start_s // EVERY_S % 6
        with service.hub.subscription(Subscriber(types=["window", "action", "skeleton"])):
            for frame in crowd(people, 30 * VISIT_S, 30 * start_s, names=f"{start_s}-"):
                await feed(service, stream, frame)
            await feed(service, passing, frame)
        passing.stop("ended", "gone")
        for frame in crowd(0, 30 * (EVERY_S - VISIT_S), 30 * (start_s + VISIT_S)):
            await feed(service, stream, frame)
    return resident_mb()


async def day():
    service = Service(MODEL, Settings())
    stream = service.claim("hall")
    sizes = [await hour(service, stream, number) for number in range(24)]
    print(dict(service.hub.published), file=sys.stderr)
    return sizes


with threadpool_limits(1):
    sizes = asyncio.run(day())
hours = (1, 6, 12, 18, 24)
show(["Hour", *hours], [["Resident MB", *(f"{sizes[h - 1]:.0f}" for h in hours)]])
sys.exit(0 if sizes[-1] < 1.05 * sizes[11] else 1)
