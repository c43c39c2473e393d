"""The websockets' AsyncAPI document, generated from the message types."""

from importlib.metadata import version
from typing import Any

import msgspec

from kinesic.sensors.formats.native import BreakLine, FrameLine, HeaderLine
from kinesic.service.messages import MESSAGE_TYPES

_PUSHED_TYPES = {"header": HeaderLine, "frame": FrameLine, "break": BreakLine}
_QUERY_HELP = {
    "stream": "Only this stream.",
    "types": "Only these types, comma-separated. The default omits those sent only on request.",
    "after": "Resume after this cursor.",
    "token": "The service's token, if it has one.",
}


def asyncapi_document(host: str) -> dict[str, Any]:
    """Build the document that is served at `/asyncapi.json`."""
    query = {name: {"type": "string", "description": text} for name, text in _QUERY_HELP.items()}
    return {
        "asyncapi": "3.0.0",
        "info": {"title": "kinesic", "version": version("kinesic")},
        "defaultContentType": "application/json",
        "servers": {"this": {"host": host, "protocol": "ws"}},
        "channels": {
            "events": {
                "address": "/v1/events",
                "messages": _references("components", *MESSAGE_TYPES),
                "bindings": {"ws": {"query": {"type": "object", "properties": query}}},
            },
            "frames": {
                "address": "/v1/streams/{stream}/frames",
                "parameters": {"stream": {"description": "Letters, digits, - and _, up to 64."}},
                "messages": _references("components", *_PUSHED_TYPES, "error"),
            },
        },
        "operations": {
            "publish": _operation("send", "events", *MESSAGE_TYPES),
            "accept": _operation("receive", "frames", *_PUSHED_TYPES),
            "refuse": _operation("send", "frames", "error"),
        },
        "components": _components(),
    }


def _references(section: str, *names: str) -> dict[str, dict[str, str]]:
    """A `$ref` to each named message in one section of the document."""
    return {name: {"$ref": f"#/{section}/messages/{name}"} for name in names}


def _operation(action: str, channel: str, *names: str) -> dict[str, Any]:
    messages = list(_references(f"channels/{channel}", *names).values())
    return {"action": action, "channel": {"$ref": f"#/channels/{channel}"}, "messages": messages}


def _components() -> dict[str, Any]:
    """The document's `components`: every message, and the JSON schemas of their payloads."""
    kinds = {**MESSAGE_TYPES, **_PUSHED_TYPES}
    payloads, schemas = msgspec.json.schema_components(
        kinds.values(), ref_template="#/components/schemas/{name}"
    )
    messages = {
        name: {"name": name, "summary": kind.__doc__ or name, "payload": payload}
        for (name, kind), payload in zip(kinds.items(), payloads, strict=True)
    }
    return {"messages": messages, "schemas": schemas}
