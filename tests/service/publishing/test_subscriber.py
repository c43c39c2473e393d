"""A slow subscriber loses windows first, and never an action."""

import asyncio
import json

import pytest

from kinesic.service.messages import Refusal
from kinesic.service.publishing.subscriber import MAX_PERISHABLE, MAX_QUEUED, Subscriber


def drain(subscriber):
    async def read():
        texts = []
        while len(subscriber):
            texts.append(await subscriber.get())
        return texts

    return asyncio.run(read())


def test_a_stalled_subscriber_loses_windows_keeps_actions_and_is_told():
    subscriber = Subscriber()
    for index in range(10 * MAX_PERISHABLE):
        subscriber.put("window", "window")
        if index % 1000 == 0:
            subscriber.put("action", f"action {index}")
    assert len(subscriber) <= MAX_PERISHABLE + 6
    gap, *texts = drain(subscriber)
    assert [text for text in texts if text != "window"] == [f"action {1000 * i}" for i in range(6)]
    assert json.loads(gap) == {
        "type": "gap",
        "dropped": 10 * MAX_PERISHABLE - texts.count("window"),
    }


def test_it_is_cut_off_rather_than_lose_an_action():
    subscriber = Subscriber()
    for _ in range(2 * MAX_QUEUED):
        subscriber.put("action", "action")
    assert len(subscriber) == MAX_QUEUED
    with pytest.raises(Refusal, match="too far behind"):
        asyncio.run(subscriber.until_overflowed())
