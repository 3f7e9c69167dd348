"""Serializer fields that refuse a wrong type instead of guessing, and their errors."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import UTC, datetime
from functools import cache
from typing import Any

from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers
from rest_framework.exceptions import ErrorDetail
from rest_framework.request import Request

from uno_api.api.bodies import check_storable, json_body, without_nulls
from uno_api.api.errors import FieldProblem, invalid_fields
from uno_api.api.times import to_the_millisecond
from uno_api.language.sentences import Said

MAX_INTEGER = 2**31 - 1
# This limits a list that sets no `max_length`.
MOST_ITEMS = 1000
_DIRECTION_OVERRIDES = re.compile("[\u202a-\u202e\u2066-\u2069]")


class _Cause(str):
    """DRF keeps only an error's text and its code, so the code carries the arguments."""

    args: dict[str, Any]


def wrong(cause: str, detail: Said, *, field: str = "") -> serializers.ValidationError:
    """Make the error that a field raises, or that `validate` raises about one of its fields."""
    error = _coded(cause, detail)
    return serializers.ValidationError({field: error} if field else error)


def _coded(cause: str, detail: Said) -> ErrorDetail:
    code = _Cause(cause)
    code.args = detail.args
    return ErrorDetail(detail, code)


class Input(serializers.Serializer[Any]):
    # No docstring: drf-spectacular would publish it for every child that has none.

    default_error_messages = {"invalid": "Must be an object."}

    def to_internal_value(self, data: Any) -> Any:
        if not isinstance(data, dict):
            return super().to_internal_value(data)
        data = without_nulls(data)
        if unknown := [key for key in data if key not in self.fields]:
            hint = f"Known here: {', '.join(self.fields)}." if self.fields else "Leave it out."
            raise serializers.ValidationError(
                {key: f"Unknown field {key[:40]!r}. {hint}" for key in unknown[:50]},
                "unknown_field",
            )
        for name, value in data.items():
            if isinstance(value, list) and (error := _too_long(self.fields[name], value)):
                raise serializers.ValidationError({name: error}, "max_length")
        return super().to_internal_value(data)


def _too_long(field: object, items: object) -> Any:
    """DRF checks a list's length only after each of its items, and a wrong item is costly."""
    if not (isinstance(field, serializers.ListField) and isinstance(items, list)):
        return None
    most = field.max_length or MOST_ITEMS
    if len(items) > most:
        return str(field.error_messages["max_length"]).format(max_length=most)
    inner = {place: _too_long(field.child, item) for place, item in enumerate(items)}
    return {place: error for place, error in inner.items() if error}


class Integer(serializers.IntegerField):
    def __init__(self, low: int = 0, high: int = MAX_INTEGER, **options: Any) -> None:
        super().__init__(min_value=low, max_value=high, **options)

    def to_internal_value(self, data: Any) -> int:
        # JSON does not tell 7 from 7.0, and some clients can write only the latter.
        if type(data) is int or (type(data) is float and data.is_integer()):
            return int(data)
        raise serializers.ValidationError("Must be a whole number.")


class Number(serializers.FloatField):
    def to_internal_value(self, data: Any) -> Any:
        if type(data) not in (int, float):
            raise serializers.ValidationError("Must be a number.")
        return data


class Boolean(serializers.BooleanField):
    def to_internal_value(self, data: Any) -> bool:
        if not isinstance(data, bool):
            raise serializers.ValidationError("Must be true or false.")
        return data


class Text(serializers.CharField):
    def to_internal_value(self, data: Any) -> str:
        if not isinstance(data, str):
            raise serializers.ValidationError("Must be a string.")
        return super().to_internal_value(data)


class Line(Text):
    """Text that other people are shown, so it may not break or reorder what is around it."""

    def to_internal_value(self, data: Any) -> str:
        line = super().to_internal_value(data)
        if _DIRECTION_OVERRIDES.search(line) or any(
            unicodedata.category(character) in ("Cc", "Zl", "Zp") for character in line
        ):
            raise serializers.ValidationError("Must be one line, with no control characters.")
        return line


@extend_schema_field(OpenApiTypes.DATETIME)
class Moment(Text):
    """A time with its offset from UTC, to the millisecond."""

    def run_validation(self, data: Any = serializers.empty) -> Any:
        if (text := super().run_validation(data)) is None:
            return None
        with suppress(ValueError, OverflowError):
            if (moment := datetime.fromisoformat(text.upper())).tzinfo:
                return to_the_millisecond(moment.astimezone(UTC))
        raise serializers.ValidationError("Write a time with its zone, as 2030-03-01T12:00:00Z.")


class Name(serializers.ChoiceField):
    """One of a fixed set of names, in any letter case, with a space, `_` or `-` between words."""

    def __init__(self, names: Iterable[str], *, hint: str = "", **options: Any) -> None:
        super().__init__(choices=list(names), **options)
        self.hint = hint

    def to_internal_value(self, data: Any) -> Any:
        if isinstance(data, str):
            words = re.split(r"[\s_-]+", data.strip().lower())
            for spelling in ("-".join(words), "_".join(words)):
                if spelling in self.choices:
                    return spelling
        given = f"{data[:40]!r} is not known." if isinstance(data, str) else "Must be a string."
        raise serializers.ValidationError(
            f"{given} {self.hint or 'Use one of: ' + ', '.join(self.choices) + '.'}"
        )


class Names(serializers.CharField):
    """A query parameter that lists several of a fixed set of names, with commas."""

    def __init__(self, names: Iterable[str], **options: Any) -> None:
        self.name = Name(names)
        options.setdefault("help_text", f"Any of {', '.join(self.name.choices)}, with commas.")
        super().__init__(**options)

    def to_internal_value(self, data: Any) -> Any:
        if data.count(",") >= MOST_ITEMS:
            raise serializers.ValidationError(f"Give no more than {MOST_ITEMS} names.")
        return [self.name.to_internal_value(part) for part in data.split(",")]


def read_body(request: Request, shape: type[Input] = Input) -> dict[str, Any]:
    return validated(shape, json_body(request))


def read_query(request: Request, shape: type[Input]) -> dict[str, Any]:
    """Read the parameters that `shape` has. An empty one counts as absent."""
    given = {
        name: ",".join(values)
        for name, values in request.query_params.lists()
        if name in _reader(shape).fields and any(values)
    }
    for name, value in given.items():
        check_storable(name, value)
    return validated(shape, given)


def validated(shape: type[Input], data: dict[str, Any]) -> dict[str, Any]:
    try:
        return dict(_reader(shape).run_validation(data))
    except serializers.ValidationError as error:
        raise invalid_fields(list(_flatten(error.detail, ()))) from None


@cache
def _reader(shape: type[Input]) -> Input:
    """Return one shared serializer, since making one is costly and validating changes nothing."""
    return shape()


def _flatten(errors: Any, path: tuple[str, ...]) -> Iterator[FieldProblem]:
    if isinstance(errors, ErrorDetail):
        field, args = ".".join(path) or "body", getattr(errors.code, "args", {})
        yield {"field": field, "code": str(errors.code), "args": args, "detail": str(errors)}
    elif isinstance(errors, dict):
        for name, inner in errors.items():
            yield from _flatten(inner, path if name == "non_field_errors" else (*path, str(name)))
    else:
        for index, inner in enumerate(errors):
            yield from _flatten(inner, path if isinstance(inner, str) else (*path, str(index)))
