"""Serializer fields that refuse a wrong type instead of guessing, and their errors."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from functools import cache
from itertools import islice
from typing import Any

from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers
from rest_framework.exceptions import ErrorDetail
from rest_framework.request import Request

from uno_api.api.bodies import check_storable, json_body, without_nulls
from uno_api.api.errors import MOST_PROBLEMS, FieldProblem, field_problem, invalid_fields
from uno_api.api.field_errors import bound_error, library_error, plain_error
from uno_api.api.times import to_the_millisecond
from uno_api.language.sentences import Said, say

MAX_INTEGER = 2**31 - 1
# This limits a list that sets no `max_length`.
MOST_ITEMS = 1000
_DIRECTION_OVERRIDES = re.compile("[\u202a-\u202e\u2066-\u2069]")


class _Cause(str):
    """DRF keeps only an error's text and its code, so the code carries the sentence."""

    said: Said


def wrong(cause: str, detail: Said, *, field: str = "") -> serializers.ValidationError:
    """Make the error that a field raises, or that `validate` raises about one of its fields."""
    error = _coded(cause, detail)
    return serializers.ValidationError({field: error} if field else error)


def _coded(cause: str, detail: Said) -> ErrorDetail:
    code = _Cause(cause)
    code.said = detail
    return ErrorDetail(detail, code)


class Input(serializers.Serializer[Any]):
    # No docstring: drf-spectacular would publish it for every child that has none.

    def to_internal_value(self, data: Any) -> Any:
        if not isinstance(data, dict):
            raise wrong(*plain_error("not_a_dict"))
        data = without_nulls(data)
        if unknown := [key for key in data if key not in self.fields]:
            raise serializers.ValidationError(
                {key: self._unknown(key[:40]) for key in unknown[:MOST_PROBLEMS]}
            )
        for name, value in data.items():
            if isinstance(value, list) and (error := _too_long(self.fields[name], value)):
                raise serializers.ValidationError({name: error})
        return super().to_internal_value(data)

    def _unknown(self, name: str) -> ErrorDetail:
        if known := list(self.fields):
            detail = say("Unknown field '{name}'. Known here: {known}.", name=name, known=known)
        else:
            detail = say("Unknown field '{name}'. Leave it out.", name=name)
        return _coded("unknown_field", detail)


def _too_long(field: object, items: object) -> Any:
    """DRF checks a list's length only after each of its items, and a wrong item is costly."""
    if not (isinstance(field, serializers.ListField) and isinstance(items, list)):
        return None
    most = field.max_length or MOST_ITEMS
    if len(items) > most:
        return _coded(*bound_error("max_length", most, of_a_list=True))
    inner = {place: _too_long(field.child, item) for place, item in enumerate(items)}
    return {place: error for place, error in inner.items() if error}


class Integer(serializers.IntegerField):
    def __init__(self, low: int = 0, high: int = MAX_INTEGER, **options: Any) -> None:
        super().__init__(min_value=low, max_value=high, **options)

    def to_internal_value(self, data: Any) -> int:
        # JSON does not tell 7 from 7.0, and some clients can write only the latter.
        if type(data) is int or (type(data) is float and data.is_integer()):
            return int(data)
        raise wrong(*plain_error("not_a_whole_number"))


class Number(serializers.FloatField):
    def to_internal_value(self, data: Any) -> Any:
        if type(data) not in (int, float):
            raise wrong(*plain_error("not_a_number"))
        return data


class Boolean(serializers.BooleanField):
    def to_internal_value(self, data: Any) -> bool:
        if not isinstance(data, bool):
            raise wrong(*plain_error("not_a_boolean"))
        return data


class Text(serializers.CharField):
    def to_internal_value(self, data: Any) -> str:
        if not isinstance(data, str):
            raise wrong(*plain_error("not_a_string"))
        return super().to_internal_value(data)


class Line(Text):
    """Text that other people are shown, so it may not break or reorder what is around it."""

    def to_internal_value(self, data: Any) -> str:
        line = super().to_internal_value(data)
        if _DIRECTION_OVERRIDES.search(line) or any(
            unicodedata.category(character) in ("Cc", "Zl", "Zp") for character in line
        ):
            raise wrong("not_one_line", say("Must be one line, with no control characters."))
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
        raise wrong("not_a_time", say("Write a time with its zone, as 2030-03-01T12:00:00Z."))


class Name(serializers.ChoiceField):
    """One of a fixed set of names, in any letter case, with a space, `_` or `-` between words.

    `hint` is a marked sentence that refuses the name `{given}`, in place of the list of names.
    """

    # DRF deep-copies `names`, which for a mapping would take in values that other threads use.
    def __init__(self, names: Sequence[str], *, hint: str = "", **options: Any) -> None:
        super().__init__(choices=list(names), **options)
        self.hint = hint

    def to_internal_value(self, data: Any) -> Any:
        if not isinstance(data, str):
            raise wrong(*plain_error("not_a_string"))
        words = re.split(r"[\s_-]+", data.strip().lower())
        for spelling in ("-".join(words), "_".join(words)):
            if spelling in self.choices:
                return spelling
        if self.hint:
            raise wrong("unknown_name", say(self.hint, given=data[:40]))
        detail = say(
            "'{given}' is not known. Use one of: {known}.", given=data[:40], known=[*self.choices]
        )
        raise wrong("unknown_name", detail)


class Names(serializers.CharField):
    """A query parameter that lists several of a fixed set of names, with commas."""

    def __init__(self, names: Sequence[str], **options: Any) -> None:
        self.name = Name(names)
        options.setdefault("help_text", f"Any of {', '.join(self.name.choices)}, with commas.")
        super().__init__(**options)

    def to_internal_value(self, data: Any) -> Any:
        if data.count(",") >= MOST_ITEMS:
            raise wrong(*bound_error("max_length", MOST_ITEMS, of_a_list=True))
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
        problems = _flatten(error.detail, (), _reader(shape))
        raise invalid_fields(list(islice(problems, MOST_PROBLEMS))) from None


@cache
def _reader(shape: type[Input]) -> Input:
    """Return one shared serializer, since making one is costly and validating changes nothing."""
    return shape()


def _flatten(errors: Any, path: tuple[str, ...], field: Any) -> Iterator[FieldProblem]:
    """List DRF's nested errors. `field` is the serializer or the field that they are about."""
    if isinstance(errors, ErrorDetail):
        where, code = ".".join(path) or "body", errors.code or "invalid"
        worded = (str(code), code.said) if isinstance(code, _Cause) else library_error(code, field)
        yield field_problem(where, *worded)
    elif isinstance(errors, list):
        for inner in errors:
            yield from _flatten(inner, path, field)
    else:
        for name, inner in errors.items():
            part = (
                field.fields.get(name)
                if isinstance(field, Input)
                else getattr(field, "child", None)
            )
            within = path if name == "non_field_errors" else (*path, str(name))
            yield from _flatten(inner, within, part)
