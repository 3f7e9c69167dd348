"""Describes endpoints to drf-spectacular.

Answers are plain dicts, for speed. Their schemas come from the TypedDicts that mypy holds the
code to, so the two cannot drift apart.
"""

import inspect
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import wraps
from itertools import groupby
from types import NoneType, UnionType
from typing import (
    Annotated,
    Any,
    Literal,
    NotRequired,
    TypeVar,
    Union,
    cast,
    get_args,
    get_origin,
    get_type_hints,
)

from drf_spectacular.utils import OpenApiParameter, OpenApiResponse, extend_schema
from rest_framework.request import Request

from uno_api.api.errors import PROBLEMS, Code, Problem
from uno_api.api.parameters import refuse_unknown_parameters

Schema = dict[str, Any]
Method = TypeVar("Method", bound=Callable[..., Any])


@dataclass(eq=False)
class Given:
    """`Annotated[T, Given(...)]` has this schema, whatever T is."""

    schema: Schema


@dataclass
class File:
    """An answer that is not JSON."""

    media_type: str


# Generated clients read a plain `int` into 32 bits.
Long = Annotated[int, Given({"type": "integer", "format": "int64"})]

_COMPONENTS: dict[str, Schema] = {}
_SCALARS = {str: "string", int: "integer", float: "number", bool: "boolean", NoneType: "null"}
# With `additionalProperties`, Dart would refuse a null in it, and send an unset one as `{}`.
ANY_OBJECT: Schema = {"type": "object", "patternProperties": {"": {}}}
_ON_ANY_ROUTE: tuple[Code, ...] = (
    "invalid_request",
    "unauthenticated",
    "forbidden",
    "too_large",
    "url_too_long",
    "headers_too_large",
    "request_timeout",
    "rate_limited",
    "server_error",
    "unavailable",
)
IDEMPOTENCY_KEY = OpenApiParameter(
    "Idempotency-Key",
    location=OpenApiParameter.HEADER,
    description="A repeat of a request that succeeded gets the first answer and has no effect.",
)


def component(name: str, schema: Schema) -> Schema:
    _COMPONENTS[name] = schema
    return reference_to(name)


def reference_to(name: str) -> Schema:
    return {"$ref": f"#/components/schemas/{name}"}


def name_in(reference: Schema) -> str:
    return str(reference["$ref"]).rpartition("/")[2]


def add_components(result: Schema, **_: Any) -> Schema:
    schemas = result["components"].get("schemas", {}) | _COMPONENTS
    result["components"]["schemas"] = dict(sorted(schemas.items()))
    return result


def schema_of(kind: Any) -> Schema:
    origin, arguments = get_origin(kind), get_args(kind)
    if origin is Annotated and isinstance(arguments[1], Given):
        return arguments[1].schema
    if origin in (Annotated, NotRequired):
        return schema_of(arguments[0])
    if origin in (Union, UnionType):
        return _union_of(arguments)
    if origin is Literal:
        return {"type": _SCALARS[type(arguments[0])], "x-extensible-enum": list(arguments)}
    if origin in (list, Iterator):
        return {"type": "array", "items": schema_of(arguments[0])}
    if origin is dict:
        values = schema_of(arguments[1])
        return {"type": "object", "additionalProperties": values} if values else ANY_OBJECT
    if kind is Any:
        return {}
    if kind in _SCALARS:
        return {"type": _SCALARS[kind]}
    fields = get_type_hints(kind, include_extras=True)
    return component(kind.__name__, object_of(fields, inspect.cleandoc(kind.__doc__ or "")))


def _union_of(kinds: Sequence[Any]) -> Schema:
    if NoneType not in kinds and _SCALARS.keys() >= set(kinds):
        # openapi-generator reads only the `allOf`. Without it, it makes a class with no fields.
        return {"allOf": [{}], "type": [_SCALARS[kind] for kind in kinds]}
    return {"anyOf": [schema_of(kind) for kind in kinds]}


def object_of(fields: Mapping[str, Any], description: str | None = None) -> Schema:
    return {
        "type": "object",
        **({"description": description} if description else {}),
        "properties": {name: schema_of(kind) for name, kind in fields.items()},
        "required": [name for name, kind in fields.items() if get_origin(kind) is not NotRequired],
    }


def page_of(kind: Any) -> Any:
    item = schema_of(kind)
    name = name_in(item) + "Page"
    results = Annotated[list[Any], Given({"type": "array", "items": item})]
    page = object_of({"results": results, "next": str | None})
    return Annotated[Any, Given(component(name, page))]


def operation(
    name: str,
    answers: Mapping[int, Any],
    *,
    body: Any = None,
    errors: Iterable[Code] = (),
    parameters: Sequence[Any] = (),
) -> Callable[[Method], Method]:
    """Describe a view's method. Its docstring is the description, and `None` an empty answer.

    The method then refuses any query parameter that is not among `parameters`.
    """
    responses: dict[Any, Any] = {}
    for status, kind in answers.items():
        if isinstance(kind, File):
            responses[status, kind.media_type] = OpenApiResponse(schema_of(str), "Success.")
        else:
            responses[status] = kind and OpenApiResponse(schema_of(kind), "Success.")
    anywhere = list(_ON_ANY_ROUTE)
    if IDEMPOTENCY_KEY in parameters:
        anywhere.append("idempotency_key_reused")
    status_of = {code: PROBLEMS[code][0] for code in [*anywhere, *errors]}
    codes = sorted(status_of, key=status_of.__getitem__)
    for status, group in groupby(codes, status_of.__getitem__):
        responses[status, "application/problem+json"] = OpenApiResponse(
            schema_of(Problem), ", ".join(f"`{code}`" for code in group)
        )
    describe = extend_schema(
        operation_id=name,
        summary=name.replace("_", " ").capitalize(),
        request=body,
        responses=responses,
        parameters=list(parameters),
    )
    known = [field for one in parameters if isinstance(one, type) for field in one().fields]

    def decorate(method: Method) -> Method:
        @wraps(method)
        def checked(view: Any, request: Request, *args: Any, **kwargs: Any) -> Any:
            refuse_unknown_parameters(request, known)
            return method(view, request, *args, **kwargs)

        checked.operation_id = name  # type: ignore[attr-defined]
        return cast(Method, describe(checked))

    return decorate


def operation_of(request: Request) -> str:
    """Return the id of the operation that will answer the request, or "" if there is none."""
    view = (request.parser_context or {})["view"]
    return getattr(getattr(view, (request.method or "").lower(), None), "operation_id", "")
