"""Reads a request's body as JSON, whatever it is labelled."""

import json
import re
from collections import Counter
from typing import Any, cast

from rest_framework.request import Request

from uno_api.api.errors import ApiError, invalid
from uno_api.language.sentences import say, say_counted

_READ = "json_body"
MAX_DEPTH = 8
# No database stores these as text.
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


def json_body(request: Request) -> dict[str, Any]:
    """Return the body. Every call for a request shares one dict, so do not change it."""
    if (body := request.parser_context.get(_READ)) is None:
        body = request.parser_context[_READ] = parse_json(request.body)
    return cast(dict[str, Any], body)


def parse_json(sent: bytes) -> dict[str, Any]:
    if not sent.strip():
        return {}
    try:
        body = json.loads(sent, object_pairs_hook=_object, parse_constant=_no_constant)
    except RecursionError:
        raise _too_deep("body") from None
    except UnicodeDecodeError:
        raise invalid("body", say("It is not valid UTF-8."), "not_utf8") from None
    except json.JSONDecodeError as error:
        detail = say(
            "It is not valid JSON: see line {line}, column {column}.",
            line=error.lineno,
            column=error.colno,
        )
        raise invalid("body", detail, "not_json") from None
    except ValueError:
        detail = say("A number in it has too many digits.")
        raise invalid("body", detail, "number_too_large") from None
    if not isinstance(body, dict):
        raise invalid("body", say("It must be a JSON object."), "not_a_dict")
    _check(body, ())
    return without_nulls(body)


def without_nulls(fields: dict[str, Any]) -> dict[str, Any]:
    """Drop the fields that are null, since generated clients send that for all that is unset."""
    return {name: value for name, value in fields.items() if value is not None}


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        [(name, _)] = Counter(name for name, _ in pairs).most_common(1)
        raise invalid(name, say("This field is given twice."), "given_twice")
    return fields


def _no_constant(name: str) -> None:
    detail = say("It is not valid JSON: {constant} is not a number.", constant=name)
    raise invalid("body", detail, "not_a_json_number")


def _check(value: Any, path: tuple[str, ...]) -> None:
    if len(path) > MAX_DEPTH:
        raise _too_deep(path[0])
    if isinstance(value, str):
        check_storable(".".join(path), value)
    elif isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            _check(item, (*path, str(key)))


def _too_deep(field: str) -> ApiError:
    detail = say_counted(
        "It is nested too deeply: more than {count} level.",
        "It is nested too deeply: more than {count} levels.",
        MAX_DEPTH,
    )
    return invalid(field, detail, "too_deep")


def check_storable(field: str, text: str) -> None:
    if _UNSTORABLE.search(text):
        detail = say("Text may not hold a NUL character or half a surrogate pair.")
        raise invalid(field, detail, "unstorable_text")
