"""Latency, load, a stall and a failover, against real services on loopback. Every run is bounded.

Usage: uv run benchmarks/load.py RELEASED [latency cost load neighbours cluster recovery]

RELEASED is the `kinesic` program of 0.2.0, with its extra `nats`. This needs Linux and nats-server.
"""

import asyncio
import json
import signal
import sys
import time
from bisect import bisect
from collections import defaultdict
from contextlib import AsyncExitStack, ExitStack
from dataclasses import replace
from itertools import chain, cycle
from pathlib import Path

import numpy as np
from crowd import crowd
from loopback import (
    ECHO,
    KINESIC,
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
from report import publish

from kinesic.sensors.formats.native import to_line
from kinesic.sensors.frames import Header
from kinesic.sensors.layouts import KINECT_V2
from kinesic.service.settings import MAX_STREAMS

SERVE = ("serve", "--port", "0")


def latency(programs):
    rows = []
    for people in (1, 6):
        frames, delays = lines(people, 3), defaultdict(list)
        with ExitStack() as stack:
            echo = stack.enter_context(serving(sys.executable, "-c", ECHO))[1]
            services = {n: stack.enter_context(serving(*p, *SERVE))[1] for n, p in programs.items()}
            for _ in range(3):
                delays["echo"] += asyncio.run(echo_delays(echo, frames))
                for name, address in services.items():
                    (heard,) = asyncio.run(exercise(address, 1, ["types=window"], frames))
                    delays[name] += [delay for delay, _ in heard]
        for name in programs:
            ratio = f"{np.median(delays[name]) / np.median(delays['echo']):.1f}"
            rows.append([f"{name}, {people} in view", *percentiles(delays[name]), ratio])
    header = ["Frame in to `window` out", "Median, ms", "p99, ms", "Times a bare echo"]
    publish("running.md", "latency", header, rows)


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


def cost(programs, rounds=5):
    """All run in turns, and a ratio is the median of the rounds' ratios."""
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
    with ExitStack() as stack:
        now, released = (stack.enter_context(serving(*p, *SERVE)) for p in programs.values())
        bare = stack.enter_context(
            serving(sys.executable, Path(__file__).with_name("bare_server.py"))
        )
        servers = now, released, bare
        costs = np.array(
            [
                [[measure(*server, *use) for server in servers] for measure, *use in uses.values()]
                for _ in range(rounds)
            ]
        )
    rows = [
        [
            name,
            *(f"{us:.0f}" for us in np.median(each, axis=0)),
            *(f"{np.median(each[:, 0] / each[:, other]):.2f}" for other in (1, 2)),
        ]
        for name, each in zip(uses, costs.swapaxes(0, 1), strict=True)
    ]
    header = ["A frame of six bodies", *(f"{name}, µs" for name in (*programs, "Bare server"))]
    publish("running.md", "cost", [*header, "Times 0.2.0", "Times the bare server"], rows)
    print(f"The pointer and repetitions add {np.median(costs[:, 1, 0] / costs[:, 0, 0]) - 1:.0%}")


def holds(program, sensors):
    """Whether p99 stays under a frame's time, with no frame dropped."""
    with serving(*program, *SERVE) as (_, address):
        heard = asyncio.run(exercise(address, sensors, ["types=action"] * 10, lines(6, 8)))
        dropped = sum(s["dropped_frames"] for s in json.loads(fetch(f"{address}/v1/streams")))
    p99_s = np.percentile([delay for own in heard for delay, _ in own], 99)
    print(program[-1], sensors, f"{1000 * p99_s:.1f} ms", dropped, file=sys.stderr)
    return p99_s < 1 / 30 and not dropped


def load(programs):
    ladder = range(4, MAX_STREAMS + 1, 4)
    most = [
        4 * bisect(ladder, False, key=lambda n, p=p: not holds(p, n)) for p in programs.values()
    ]
    rows = [["Sensors of six bodies, with p99 under 33 ms", *most]]
    publish("running.md", "load", ["", *programs], rows)


def neighbours(programs):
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

    rows = []
    for name, program in programs.items():
        with serving(*program, *SERVE) as (_, address):
            rows.append([name, *asyncio.run(run(address))])
    header = ["Beside a flooding sender, p99 in ms", "`/healthz`", "Another stream's `window`"]
    publish("running.md", "neighbours", header, rows)


def nats_out_kb_per_s(program, nodes, seconds=8):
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
        node = (*program, *SERVE, "--nats", f"nats://127.0.0.1:{port}")
        return asyncio.run(run([stack.enter_context(serving(*node))[1] for _ in range(nodes)]))


def cluster(programs):
    rows = [
        [f"{nodes} nodes", *(f"{nats_out_kb_per_s(p, nodes):.0f}" for p in programs.values())]
        for nodes in (4, 8)
    ]
    publish("running.md", "cluster", ["KB a second out of NATS", *programs], rows)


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


def recovery(_):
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
    sections = {
        each.__name__: each for each in (latency, cost, load, neighbours, cluster, recovery)
    }
    for section in sys.argv[2:] or sections:
        sections[section]({"Now": KINESIC, "0.2.0": [sys.argv[1]]})
