"""The AsyncAPI document describes the real messages."""

import json
import re

import jsonschema

from kinesic.sensors.formats.native import to_line
from kinesic.service.messages import MESSAGE_TYPES
from tests.needs import ROOT
from tests.serving import until


def test_real_messages_and_the_docs_examples_fit_the_asyncapi_document(service, show):
    document = service.http("/asyncapi.json")[1]
    with service.subscribe(f"stream=checked&types={','.join(MESSAGE_TYPES)}") as socket:
        service.push("checked", show)
        real = {message["type"]: message for message in until(socket, state="ended")}
    page = (ROOT / "docs/protocol.md").read_text("utf-8")
    documented = [json.loads(text) for text in re.findall(r"```json\n(.*)\n```", page)]
    assert {message["type"] for message in documented} == set(MESSAGE_TYPES)
    for message in (*real.values(), *documented, json.loads(to_line(next(show.frames())))):
        payload = document["components"]["messages"][message["type"]]["payload"]
        jsonschema.validate(message, payload | {"components": document["components"]})
    for example in (message for message in documented if message["type"] in real):
        assert example.keys() == real[example["type"]].keys()
