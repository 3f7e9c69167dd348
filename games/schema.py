"""The last touches to the OpenAPI schema, for the sake of the types that are generated from it."""

import json
from typing import Any

from games.hosting.api.feed import AnyEntry
from players.notifications.channels.webhook import NotificationWebhook
from uno_api.api.generators import NO_CLASS, allow_nulls, flatten_unions
from uno_api.api.openapi import Schema, name_in, schema_of

_SIGNED = [
    {"name": name, "in": "header", "required": True, "schema": {"type": "string"}}
    for name in ("webhook-id", "webhook-timestamp", "webhook-signature")
]


def _webhook(name: str, about: str, body: Any) -> Schema:
    post = {
        "operationId": name,
        "description": f"{about} It is signed as Standard Webhooks describes.",
        "parameters": _SIGNED,
        "requestBody": {
            "required": True,
            "content": {"application/json": {"schema": schema_of(body)}},
        },
        "responses": {"2XX": {"description": "Received. Anything else is tried again."}},
    }
    return {"post": post}


_WEBHOOKS = {
    "notification": _webhook("post_notification", "To a player's webhook.", NotificationWebhook),
    "feed_entry": _webhook("post_feed_entry", "To an app's webhook.", AnyEntry),
}


def refine(result: Schema, **_: Any) -> Schema:
    schemas = result["components"]["schemas"]
    for name, shape in schemas.items():
        if "properties" in shape:
            fields = {key: _optional(field) for key, field in shape["properties"].items()}
            schemas[name] = shape | {"properties": fields}
    # TypeScript learns from this that a legal move is a `Move`.
    schemas["LegalMove"] |= {"oneOf": schemas["Move"]["oneOf"]}
    flatten_unions(schemas)
    allow_nulls(schemas, result["paths"])
    schemas |= _known(schemas, "Event") | _known(schemas, "FeedEntry")
    schemas |= _stream_messages(result["paths"])
    return result | {"webhooks": _WEBHOOKS}


def _known(schemas: dict[str, Schema], name: str) -> dict[str, Schema]:
    """Copy a union without its catch-all member, so that a client can narrow it by `type`.

    No answer is declared with the copy, since later releases may add types.
    """
    members = schemas[name]["anyOf"][:-1]
    shapes = [schemas[name_in(member)] for member in members]
    types = [shape["properties"]["type"]["const"] for shape in shapes]
    return {
        f"Known{name}": {"oneOf": members} | NO_CLASS,
        f"Known{name}Type": {"type": "string", "enum": types} | NO_CLASS,
    }


def _stream_messages(paths: Schema) -> dict[str, Schema]:
    """Name a union of each stream's frames, since generators do not read `x-events`."""
    unions = {}
    for call in (methods["get"] for methods in paths.values() if "get" in methods):
        if stream := call["responses"].get("200", {}).get("content", {}).get("text/event-stream"):
            name = call["operationId"].removeprefix("stream_").title().replace("_", "")
            frames = [
                {
                    "type": "object",
                    "properties": {"event": {"type": "string", "const": kind}, "data": data},
                    "required": ["event", "data"],
                    **NO_CLASS,
                }
                for kind, data in stream["schema"]["x-events"].items()
            ]
            unions[f"{name}StreamMessage"] = {"oneOf": frames} | NO_CLASS
    return unions


def _optional(field: Schema) -> Schema:
    """Move a `default` into the description, or openapi-typescript makes the field required."""
    if "default" not in field:
        return field
    rest = {key: value for key, value in field.items() if key != "default"}
    about = f"{field.get('description', '')} Default: {json.dumps(field['default'])}.".strip()
    # Swagger UI fills a request in from `examples`, and without them turns every switch on.
    shown = {"examples": [field["default"]]}
    return shown | rest | {"description": about, "x-default": field["default"]}
