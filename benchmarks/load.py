"""Latency, load, a stall and a failover, against real services on loopback. Every run is bounded.

Usage: uv run benchmarks/load.py [latency load recovery]    (recovery needs nats-server)
"""

import asyncio
import json
import re
import signal
import socket
import subprocess
import sys
import time
from contextlib import AsyncExitStack, contextmanager
from urllib.request import ProxyHandler, build_opener

import numpy as np
from crowd import MODEL, crowd
from report import publish
from websockets.asyncio.client import connect

from kinesic.models.messages import Action
from kinesic.models.recognizer import Recognizer
from kinesic.sensors.formats.native import to_line
from kinesic.sensors.frames import Header
from kinesic.sensors.layouts import KINECT_V2

KINESIC = [sys.executable, "-m", "kinesic.service"]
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
SECONDS = 20
FRAMES = list(crowd(6, 30 * SECONDS))
LINES = [to_line(frame) for frame in FRAMES]
ACTIONS = sum(isinstance(message, Action) for message in Recognizer(MODEL).run(FRAMES))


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
    with running(*command or (*KINESIC, "serve", "--port", "0")) as process:
        yield process, re.search(r"ws://[\d.:]+", process.stderr.readline())[0]


def opened(url):
    return connect(url, proxy=None, compression=None, max_queue=None)


async def sensor(url, start, sent):
    """Push at 30 Hz. `sent` gets the time at which each frame was sent."""
    async with opened(url) as pusher:
        await pusher.send(to_line(Header(KINECT_V2, live=True)))
        for frame, line in zip(FRAMES, LINES, strict=True):
            await asyncio.sleep(start + frame.time_s - time.perf_counter())
            sent[frame.time_s] = time.perf_counter()
            await pusher.send(line)
        await asyncio.sleep(0.5)


async def collect(subscriber, arrivals):
    async for text in subscriber:
        arrivals.append((time.perf_counter(), text))


async def exercise(address, sensors, subscriptions):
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
        starts = time.perf_counter() + 1 + np.random.default_rng(0).uniform(0, 2, sensors)
        pushes = [
            sensor(f"{address}/v1/streams/{n}/frames", at, sent[n])
            for n, at in zip(sent, starts, strict=True)
        ]
        await asyncio.gather(*pushes)
        await asyncio.sleep(1)
        for reader in readers:
            reader.cancel()
    parsed = [[(at, json.loads(text)) for at, text in own] for own in arrivals]
    return [[(at - sent[m["stream"]][m["t"]], m) for at, m in own if "t" in m] for own in parsed]


def percentiles(delays_s):
    return [f"{1000 * value:.1f}" for value in np.percentile(delays_s, [50, 99])]


async def echo_delays(address):
    async with opened(address) as echo:
        delays_s = []
        for line in LINES:
            await asyncio.sleep(1 / 30)
            began = time.perf_counter()
            await echo.send(line)
            await echo.recv()
            delays_s.append(time.perf_counter() - began)
    return delays_s


def latency():
    with serving() as (_, address):
        (windows,) = asyncio.run(exercise(address, 1, ["types=window"]))
    with serving(sys.executable, "-c", ECHO) as (_, address):
        echoes = asyncio.run(echo_delays(address))
    rows = [
        ["Frame in to `window` out", *percentiles([delay for delay, _ in windows])],
        ["A bare websocket echo of the same frames", *percentiles(echoes)],
    ]
    publish("running.md", "latency", ["One sensor, six bodies", "Median, ms", "p99, ms"], rows)


def load():
    rows = []
    for sensors in (8, 12, 16, 20, 24):
        with serving() as (_, address):
            heard = asyncio.run(exercise(address, sensors, ["types=action"] * 50))
            counters = build_opener(ProxyHandler({})).open(f"http{address[2:]}/v1/streams").read()
        dropped = sum(stream["dropped_frames"] for stream in json.loads(counters))
        # The last actions are sent when a sensor disconnects, half a second after its last frame.
        delays_s = [delay for own in heard for delay, m in own if m["t"] < FRAMES[-1].time_s]
        got = f"{min(map(len, heard))} of {sensors * ACTIONS}"
        rows.append([sensors, *percentiles(delays_s), dropped, got])
        print(rows[-1], file=sys.stderr)
    header = [
        "Sensors of six bodies",
        "Median, ms",
        "p99, ms",
        "Frames dropped",
        "Actions received",
    ]
    publish("running.md", "load", header, rows)


def stall_recovery_s():
    """From the end of a 5 s stall until `window` messages are under 50 ms old for good."""
    resumed = []

    async def stall(process):
        await asyncio.sleep(6)
        process.send_signal(signal.SIGSTOP)
        await asyncio.sleep(5)
        process.send_signal(signal.SIGCONT)
        resumed.append(time.perf_counter())

    async def run(process, address):
        async with opened(f"{address}/v1/events?types=window") as subscriber:
            sent, arrivals = {}, []
            reader = asyncio.create_task(collect(subscriber, arrivals))
            url, start = f"{address}/v1/streams/s/frames", time.perf_counter()
            await asyncio.gather(sensor(url, start, sent), stall(process))
            reader.cancel()
        late = (at for at, text in arrivals[1:] if at - sent[json.loads(text)["t"]] > 0.05)
        return max(late) - resumed[0]

    with serving() as service:
        return asyncio.run(run(*service))


def failover_s():
    """From killing a node, and from restarting NATS, until the other node has an action."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = str(probe.getsockname()[1])
    nats = ("nats-server", "-a", "127.0.0.1", "-p", port)
    node = (*KINESIC, "serve", "--port", "0", "--nats", f"nats://127.0.0.1:{port}")

    async def next_action_s(address):
        began = time.perf_counter()
        async with opened(f"{address}/v1/events?types=action") as subscriber, asyncio.timeout(30):
            while json.loads(await subscriber.recv())["type"] != "action":
                pass
        return time.perf_counter() - began

    with serving(*node) as (doomed, first), serving(*node) as (_, second):
        forwarder = (
            *KINESIC,
            "forward",
            first,
            second,
            "--source",
            "demo",
            "--loop",
            "--speed",
            "4",
        )
        with running(*forwarder):
            with running(*nats):
                asyncio.run(next_action_s(second))
            time.sleep(1)
            with running(*nats):
                after_restart_s = asyncio.run(next_action_s(second))
                doomed.kill()
                return asyncio.run(next_action_s(second)), after_restart_s


def recovery():
    names = [
        "A live stream's lag is gone, after a 5 s stall",
        "Actions resume, after a node is killed",
        "Actions resume, after NATS restarts",
    ]
    rows = [
        [name, f"{s:.2f}"]
        for name, s in zip(names, (stall_recovery_s(), *failover_s()), strict=True)
    ]
    publish("running.md", "recovery", ["", "Seconds"], rows)


if __name__ == "__main__":
    for section in sys.argv[1:] or ("latency", "load", "recovery"):
        {"latency": latency, "load": load, "recovery": recovery}[section]()
