"""TypeScript declarations for the JavaScript client, generated from the message types."""

import json
from typing import Any

import msgspec

from kinesic.service.messages import MESSAGE_TYPES

_PRIMITIVES = {"integer": "number", "number": "number", "string": "string", "boolean": "boolean"}
_CLIENT_DECLARATIONS = """\
/** The connection to the service is lost. The client is trying again. */
export interface Offline {
  type: "offline";
  detail: string;
}

export interface Options {
  /** The service's address. The default is the one that served this module. */
  url?: string | URL;
  /** Only this stream. */
  stream?: string;
  /** Only these types. The default omits those sent only on request. */
  types?: Message["type"][];
  /** The service's token, or a function that returns it, called before each connection. */
  token?: string | null | (() => string | null | Promise<string | null>);
  /** Whether to get missed actions after reconnecting, marked `replayed`. The default is true. */
  resume?: boolean;
}

/** Calls `onMessage` with each message, until the function that it returns is called. */
export function subscribe(
  options: Options,
  onMessage: (message: Message | Offline) => void,
): () => void;
"""


def declarations() -> str:
    """The text of `client.d.ts`."""
    _, schemas = msgspec.json.schema_components(MESSAGE_TYPES.values(), ref_template="{name}")
    interfaces = [_interface(name, schema) for name, schema in schemas.items()]
    union = " | ".join(kind.__name__ for kind in MESSAGE_TYPES.values())
    return "\n".join([*interfaces, f"export type Message = {union};", _CLIENT_DECLARATIONS])


def _interface(name: str, schema: dict[str, Any]) -> str:
    fields = "".join(f"  {key}: {_type_of(x)};\n" for key, x in schema["properties"].items())
    return f"/** {schema['description']} */\nexport interface {name} {{\n{fields}}}\n"


def _type_of(schema: dict[str, Any]) -> str:
    """Translate a JSON schema into a TypeScript type."""
    match schema:
        case {"$ref": str(name)}:
            return name
        case {"anyOf": choices}:
            return " | ".join(map(_type_of, choices))
        case {"enum": values}:
            return " | ".join(map(json.dumps, values))
        case {"prefixItems": items}:
            return f"[{', '.join(map(_type_of, items))}]"
        case {"type": "array"}:
            return f"Array<{_type_of(schema.get('items', {}))}>"
        case {"type": "object"}:
            return f"Record<string, {_type_of(schema.get('additionalProperties', {}))}>"
        case {"type": "null"}:
            return "null"
    return _PRIMITIVES.get(schema.get("type", ""), "unknown")
