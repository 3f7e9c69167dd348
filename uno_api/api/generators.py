"""Words the OpenAPI schema so that openapi-generator makes working classes of it.

It makes one class of a union, which requires every field of every member. But it reads only the
first that a schema has of `allOf`, `anyOf` and `oneOf`. So each union starts with a flat object
that all its members fit. Validators and openapi-typescript read on, and still see the members.
"""

import json
from typing import Any

from uno_api.api.openapi import ANY_OBJECT, Schema, name_in, reference_to

_NULL = {"type": "null"}
# openapi-generator makes no class of a schema that has this.
NO_CLASS = {"x-internal": True}
# Every enum in Kotlin has properties of these names.
_TAKEN_NAMES = {"name", "ordinal", "value", "entries"}


def allow_nulls(schemas: dict[str, Schema], paths: Schema) -> None:
    """Let every optional field of a request be null, which means that it was left out."""
    bodies = [call.get("requestBody") for methods in paths.values() for call in methods.values()]
    for name in sorted(_reached(bodies, schemas, set())):
        shape = schemas[name]
        for key, field in shape.get("properties", {}).items():
            field = _with_safe_names(field)
            if key not in shape.get("required", ()):
                field = _or_null(field, name + key.title().replace("_", ""), schemas)
            shape["properties"][key] = field


def _reached(node: Any, schemas: dict[str, Schema], found: set[str]) -> set[str]:
    if isinstance(node, dict) and "$ref" in node and name_in(node) not in found:
        found.add(name_in(node))
        _reached(schemas[name_in(node)], schemas, found)
    elif isinstance(node, dict | list):
        for inner in node.values() if isinstance(node, dict) else node:
            _reached(inner, schemas, found)
    return found


def _with_safe_names(field: Schema) -> Schema:
    values = field.get("enum", ())
    if _TAKEN_NAMES.isdisjoint(values):
        return field
    names = [f"{value}Value" if value in _TAKEN_NAMES else value for value in values]
    return field | {"x-enum-varnames": names}


def _or_null(field: Schema, name: str, schemas: dict[str, Schema]) -> Schema:
    about = {key: field[key] for key in ("description",) if key in field}
    field = _not_null(field)
    if {"type": "string", "maxLength": 0} in field.get("oneOf", ()):
        # A URL that may be empty would become a class with no fields.
        field = about | {key: value for key, value in field["oneOf"][0].items() if key != "format"}
    if field.get("type") == "array":
        # Dart would send an unset list as an empty one, unless the list has a name of its own.
        schemas[name], field = field, reference_to(name)
    if "type" not in field or "x-extensible-enum" in field:
        [named] = field.get("allOf", [field])
        return about | {"anyOf": [named, _NULL]}
    values = {"enum": [*field["enum"], None]} if "enum" in field else {}
    return field | values | {"type": [field["type"], "null"]}


def _not_null(field: Schema) -> Schema:
    if _NULL in (choices := field.get("anyOf") or field.get("oneOf") or ()):
        [choice] = (one for one in choices if one != _NULL)
        return dict(choice)
    if isinstance(field.get("type"), list):
        values = {"enum": [one for one in field["enum"] if one]} if "enum" in field else {}
        return field | values | {"type": field["type"][0]}
    return field


def flatten_unions(schemas: dict[str, Schema]) -> None:
    """Give every named union of objects a flat form, and no classes for its members."""
    members = set()
    for name, union in list(schemas.items()):
        if choices := union.get("oneOf") or union.get("anyOf"):
            members |= set(map(name_in, choices))
            flat = _flat([schemas[name_in(choice)] for choice in choices])
            if "anyOf" in union:
                schemas[name] = {"allOf": [flat]} | union
            else:
                # Under `allOf`, Swift would take this for the only member of the `oneOf`.
                own = {key: union.pop(key) for key in flat if key in union}
                schemas[f"{name}Fields"] = own or flat
                schemas[name] = {"anyOf": [reference_to(f"{name}Fields")]} | union
    fields = [shape.get("properties") for shape in schemas.values()]
    for name in members - _reached(fields, {name: {} for name in schemas}, set()):
        schemas[name] = schemas[name] | NO_CLASS


def _flat(shapes: list[Schema]) -> Schema:
    forms: dict[str, list[Schema]] = {}
    for shape in shapes:
        for key, field in shape["properties"].items():
            forms.setdefault(key, []).append(field)
    required = [key for key in forms if all(key in shape.get("required", ()) for shape in shapes)]
    fields = {key: _widest(each) for key, each in forms.items()}
    return {"type": "object", "properties": fields, "required": required}


def _widest(forms: list[Schema]) -> Schema:
    """Return a schema that each of these fits. Its enum is open, so that it can hold new values."""
    plain = [_not_null(form) for form in forms]
    kinds = {form.get("type", "object") for form in plain}
    if len(kinds) > 1:
        return {}
    if values := [value for form in plain for value in _values(form)]:
        widest = {"type": kinds.pop(), "x-extensible-enum": list(dict.fromkeys(values))}
    elif len({json.dumps(form) for form in plain}) == 1:
        widest = plain[0]
    elif kinds == {"array"}:
        if not (items := _widest([form["items"] for form in plain])):
            return {}
        widest = {"type": "array", "items": items}
    else:
        widest = ANY_OBJECT if kinds == {"object"} else {"type": kinds.pop()}
    return widest if plain == forms else {"anyOf": [widest, _NULL]}


def _values(form: Schema) -> list[Any]:
    if "const" in form:
        return [form["const"]]
    return list(form.get("enum") or form.get("x-extensible-enum") or ())
