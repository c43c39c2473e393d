"""Measures latency, load, a stall and a failover, against real services on loopback.

Usage: uv run benchmarks/load.py [latency cost load neighbours cluster recovery]

This needs Linux and nats-server.
"""

import asyncio
import json
import signal
import sys
import time
from bisect import bisect
from contextlib import AsyncExitStack, ExitStack
from dataclasses import replace
from itertools import chain, cycle
from pathlib import Path

import numpy as np
from crowd import crowd
from loopback import (
    ECHO,
    KINESIC,
    SERVE,
    collect,
    echo_delays,
    exercise,
    fetch,
    free_port,
    lines,
    opened,
    percentiles,
    running,
    sensor,
    serving,
)
from report import publish, show

from kinesic.sensors.formats.native import to_line
from kinesic.sensors.frames import Header
from kinesic.sensors.layouts import KINECT_V2
from kinesic.service.settings import MAX_STREAMS


def latency():
    rows = []
    for people in (1, 6):
        frames, ours, echoes = lines(people, 3), [], []
        with serving(sys.executable, "-c", ECHO) as (_, echo), serving() as (_, address):
            for _ in range(3):
                echoes += asyncio.run(echo_delays(echo, frames))
                (heard,) = asyncio.run(exercise(address, 1, ["types=window"], frames))
                ours += [delay for delay, _ in heard]
        ratio = np.median(ours) / np.median(echoes)
        rows.append([f"{people} in view", *percentiles(ours), f"{ratio:.1f}"])
    header = ["Frame in to `window` out", "Median, ms", "p99, ms", "Times a bare echo"]
    publish("latency", header, rows)


def processor_s(process):
    return int(Path(f"/proc/{process.pid}/schedstat").read_text().split()[0]) / 1e9


def frame_cost_us(process, address, sensors, types, seconds=5):
    """The processor time for each frame of six bodies, with one subscriber to `types`."""
    before_s = processor_s(process)
    asyncio.run(exercise(address, sensors, [f"types={types}"], lines(6, seconds)))
    return 1e6 * (processor_s(process) - before_s) / (30 * seconds * sensors)


def flat_out_cost_us(process, address, sensors, types):
    """The same, when each sender pushes a recording as fast as the server takes it."""
    frames = lines(6, 8)

    async def push(name):
        async with opened(f"{address}/v1/streams/{name}/frames") as pusher:
            for line in (to_line(Header(KINECT_V2)), *(line for _, line in frames)):
                await pusher.send(line)
                await asyncio.sleep(0)
            await (await pusher.ping())

    async def run():
        async with opened(f"{address}/v1/events?types={types}"):
            await asyncio.gather(*(push(f"s{number}") for number in range(sensors)))
            await asyncio.sleep(0.3)

    before_s = processor_s(process)
    asyncio.run(run())
    return 1e6 * (processor_s(process) - before_s) / (len(frames) * sensors)


def cost(rounds=5):
    """The two servers take turns, and a ratio is the median of the rounds' ratios."""
    uses = {
        "16 sensors": (frame_cost_us, 16, "action"),
        "The same, with `pointer` and `repetition`": (
            frame_cost_us,
            16,
            "action,pointer,repetition",
        ),
        "One sensor": (frame_cost_us, 1, "action"),
        "16 recordings, pushed flat out": (flat_out_cost_us, 16, "action"),
    }
    bare_server = Path(__file__).with_name("bare_server.py")
    rows = []
    with serving() as service, serving(sys.executable, bare_server) as bare:
        for name, (measure, *use) in uses.items():
            costs_us = [
                [measure(*server, *use) for server in (service, bare)] for _ in range(rounds)
            ]
            ratio = np.median([ours / least for ours, least in costs_us])
            rows.append(
                [name, *(f"{us:.0f}" for us in np.median(costs_us, axis=0)), f"{ratio:.1f}"]
            )
    header = ["A frame of six bodies", "kinesic, µs", "Bare server, µs", "Times the bare server"]
    show(header, rows)


def holds(sensors):
    """Whether p99 stays under a frame's time, with no frame dropped."""
    with serving() as (_, address):
        heard = asyncio.run(exercise(address, sensors, ["types=action"] * 10, lines(6, 8)))
        dropped = sum(s["dropped_frames"] for s in json.loads(fetch(f"{address}/v1/streams")))
    p99_s = np.percentile([delay for messages in heard for delay, _ in messages], 99)
    print(sensors, f"{1000 * p99_s:.1f} ms", dropped, file=sys.stderr)
    return p99_s < 1 / 30 and not dropped


def load():
    most = 4 * bisect(range(4, MAX_STREAMS + 1, 4), False, key=lambda sensors: not holds(sensors))
    publish("load", ["On one core", ""], [["Sensors of six bodies, with p99 under 33 ms", most]])


def neighbours():
    """A sender that floods 16 bodies, in frames 0.6 s apart, so that each brings nine hops."""
    flood = [to_line(replace(frame, time_s=18 * frame.time_s)) for frame in crowd(16, 900)]

    async def run(address):
        async def heavy():
            async with opened(f"{address}/v1/streams/heavy/frames") as pusher:
                for line in chain([to_line(Header(KINECT_V2))], cycle(flood)):
                    await pusher.send(line)
                    await asyncio.sleep(0.002)

        def health_s():
            began = time.perf_counter()
            fetch(f"{address}/healthz")
            return time.perf_counter() - began

        flooding = asyncio.create_task(heavy())
        await asyncio.sleep(0.5)
        checks = [await asyncio.to_thread(health_s) for _ in range(100)]
        (heard,) = await exercise(address, 1, ["stream=s0&types=window"], lines(1, 5))
        flooding.cancel()
        return percentiles(checks)[1], percentiles([delay for delay, _ in heard])[1]

    with serving() as (_, address):
        rows = zip(
            ["`/healthz`", "Another stream's `window`"], asyncio.run(run(address)), strict=True
        )
    show(["Beside a flooding sender", "p99, ms"], rows)


def nats_out_kb_per_s(nodes, seconds=8):
    """Each node has a sensor of six bodies, and a subscriber to the actions of the next one's."""
    port, monitor = free_port(), free_port()

    def sent_bytes():
        return json.loads(fetch(f"http://127.0.0.1:{monitor}/varz"))["out_bytes"]

    async def run(addresses):
        async with AsyncExitStack() as stack:
            for n, address in enumerate(addresses):
                url = f"{address}/v1/events?types=action&stream=s{(n + 1) % nodes}"
                await stack.enter_async_context(opened(url))
            await asyncio.sleep(1)
            before, now_s = sent_bytes(), time.perf_counter()
            urls = (f"{address}/v1/streams/s{n}/frames" for n, address in enumerate(addresses))
            await asyncio.gather(*(sensor(url, now_s, {}, lines(6, seconds)) for url in urls))
            return (sent_bytes() - before) / 1000 / (time.perf_counter() - now_s)

    with ExitStack() as stack:
        stack.enter_context(running("nats-server", "-a", "127.0.0.1", "-p", port, "-m", monitor))
        node = (*SERVE, "--nats", f"nats://127.0.0.1:{port}")
        return asyncio.run(run([stack.enter_context(serving(*node))[1] for _ in range(nodes)]))


def cluster():
    rows = [[nodes, f"{nats_out_kb_per_s(nodes):.0f}"] for nodes in (4, 8)]
    show(["Nodes", "KB a second out of NATS"], rows)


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
            await asyncio.gather(sensor(url, start, sent, lines(6, 15)), stall(process))
            reader.cancel()
        late = (at for at, text in arrivals[1:] if at - sent[json.loads(text)["t"]] > 0.05)
        return max(late) - resumed[0]

    with serving() as service:
        return asyncio.run(run(*service))


def failover_s():
    """From killing a node, and from restarting NATS, until the other node has an action."""
    port = free_port()
    nats = ("nats-server", "-a", "127.0.0.1", "-p", port)
    node = (*SERVE, "--nats", f"nats://127.0.0.1:{port}")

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
    show(["", "Seconds"], rows)


if __name__ == "__main__":
    sections = {run.__name__: run for run in (latency, cost, load, neighbours, cluster, recovery)}
    for section in sys.argv[1:] or sections:
        sections[section]()
