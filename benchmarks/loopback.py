"""Real services on loopback, with sensors that push to them and subscribers that listen."""

import asyncio
import json
import re
import socket
import subprocess
import sys
import time
from contextlib import AsyncExitStack, contextmanager
from functools import cache
from math import inf
from urllib.request import ProxyHandler, build_opener

import numpy as np
from crowd import crowd
from websockets.asyncio.client import connect

from kinesic.sensors.formats.native import to_line
from kinesic.sensors.frames import Header
from kinesic.sensors.layouts import KINECT_V2

KINESIC = [sys.executable, "-m", "kinesic.service"]
SERVE = (*KINESIC, "serve", "--port", "0")
ECHO = """
import asyncio, sys
from websockets.asyncio.server import serve
async def echo(socket):
    async for text in socket:
        await socket.send(text)
async def main():
    async with serve(echo, "127.0.0.1", 0, compression=None) as server:
        print(f"ws://127.0.0.1:{server.sockets[0].getsockname()[1]}/", file=sys.stderr, flush=True)
        await server.serve_forever()
asyncio.run(main())
"""


@cache
def lines(people, seconds):
    return [(frame.time_s, to_line(frame)) for frame in crowd(people, 30 * seconds)]


def fetch(url):
    return build_opener(ProxyHandler({})).open(url.replace("ws:", "http:")).read()


@contextmanager
def running(*command):
    process = subprocess.Popen(command, stderr=subprocess.PIPE, text=True)
    try:
        yield process
    finally:
        process.kill()
        process.wait()


@contextmanager
def serving(*command):
    """Gives the process and its address."""
    with running(*command or SERVE) as process:
        yield process, re.search(r"ws://[\d.:]+", process.stderr.readline())[0]


def opened(url):
    return connect(url, proxy=None, compression=None, max_queue=None)


async def sensor(url, start, sent, frames):
    """Push at 30 Hz. `sent` gets the time at which each frame was sent."""
    async with opened(url) as pusher:
        await pusher.send(to_line(Header(KINECT_V2, live=True)))
        for time_s, line in frames:
            await asyncio.sleep(start + time_s - time.perf_counter())
            sent[time_s] = time.perf_counter()
            await pusher.send(line)
        await asyncio.sleep(0.5)


async def collect(subscriber, arrivals):
    async for text in subscriber:
        arrivals.append((time.perf_counter(), text))


async def exercise(address, sensors, subscriptions, frames):
    """For each subscription, its messages as (seconds since their frame was sent, message)."""
    sent = {f"s{number}": {} for number in range(sensors)}
    arrivals = [[] for _ in subscriptions]
    async with AsyncExitStack() as stack:
        sockets = [
            await stack.enter_async_context(opened(f"{address}/v1/events?{q}"))
            for q in subscriptions
        ]
        readers = [
            asyncio.create_task(collect(*pair)) for pair in zip(sockets, arrivals, strict=True)
        ]
        # Sensors are not in step with one another, and nor are the people in front of them.
        starts = time.perf_counter() + 0.3 + np.random.default_rng(0).uniform(0, 1, sensors)
        pushes = [
            sensor(f"{address}/v1/streams/{n}/frames", at, sent[n], frames)
            for n, at in zip(sent, starts, strict=True)
        ]
        await asyncio.gather(*pushes)
        await asyncio.sleep(0.3)
        for reader in readers:
            reader.cancel()
    parsed = [[(at, json.loads(text)) for at, text in heard] for heard in arrivals]
    # The last actions are sent when a sensor disconnects, half a second after its last frame.
    timed = [[(at, m) for at, m in heard if m.get("t", inf) < frames[-1][0]] for heard in parsed]
    return [[(at - sent[m["stream"]][m["t"]], m) for at, m in heard] for heard in timed]


def percentiles(delays_s):
    return [f"{1000 * value:.1f}" for value in np.percentile(delays_s, [50, 99])]


async def echo_delays(address, frames):
    async with opened(address) as echo:
        delays_s = []
        for _, line in frames:
            await asyncio.sleep(1 / 30)
            began = time.perf_counter()
            await echo.send(line)
            await echo.recv()
            delays_s.append(time.perf_counter() - began)
    return delays_s


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return str(probe.getsockname()[1])
