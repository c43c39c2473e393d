"""Streams share batches without changing or delaying each other's events."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import product

import pytest

from kinesic.models.engine import Engine
from kinesic.service.runtime.service import Service
from kinesic.service.settings import Settings
from tests.serving import events, until


def test_streams_that_share_batches_give_the_same_events_as_one_alone(serve, show):
    service = serve()

    def heard(name):
        with service.subscribe(f"stream={name}") as socket:
            service.push(name, show)
            messages = until(socket, state="ended")
        return [m["type"] for m in messages], events(messages)

    types, alone = heard("alone")
    with ThreadPoolExecutor(6) as pool:
        for shared in pool.map(heard, "abcdef"):
            assert shared == (types, [pytest.approx(event, abs=0.0015) for event in alone])


@pytest.mark.parametrize(("step_s", "turns"), [(0.01, {8, 10}), (0.6, set(range(2, 11)))])
def test_a_backlog_is_taken_a_short_turn_at_a_time(model, show, step_s, turns):
    service, first = Service(model, Settings()), next(show.frames())
    frames = [replace(first, time_s=step_s * index) for index in range(10)]

    async def frames_at_each_turn():
        stream, counts = service.claim("s"), []
        for frame in frames:
            service.feed(stream, frame, paced=False)
        while not stream.backlog.is_empty:
            await asyncio.sleep(0)
            counts.append(stream.frames)
        return counts

    assert set(asyncio.run(frames_at_each_turn())) - {0} == turns


def test_a_failed_batch_ends_its_streams_and_leaves_nobody_waiting(model, show, monkeypatch):
    service, frames = Service(model, Settings()), list(show.frames())

    async def states():
        streams = [service.claim(name) for name in "ab"]
        with monkeypatch.context() as patch:
            patch.setattr(Engine, "_step", lambda *_: 1 / 0)
            for stream, frame in product(streams, frames[:12]):
                service.feed(stream, frame, paced=False)
            await asyncio.wait_for(asyncio.gather(*(s.backlog.drained() for s in streams)), 30)
        service.feed(later := service.claim("a"), frames[0], paced=False)
        await later.backlog.drained()
        return [stream.status.state for stream in (*streams, later)]

    assert asyncio.run(states()) == ["failed", "failed", "running"]
