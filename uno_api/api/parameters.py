"""Refuses a query parameter that a route does not have, since ignoring it would mislead."""

from collections.abc import Sequence

from rest_framework.request import Request

from uno_api.api.errors import MOST_PROBLEMS, FieldProblem, field_problem, invalid_fields
from uno_api.language.sentences import say


def refuse_unknown_parameters(request: Request, known: Sequence[str]) -> None:
    """Refuse all but the route's own parameters, a way of signing in, and the cache buster `_`."""
    if not request.META.get("QUERY_STRING"):
        return
    signing = (getattr(one, "query_parameter", "_") for one in request.authenticators or ())
    allowed = {*known, *signing, "_"}
    if unknown := [name[:40] for name in request.query_params if name not in allowed]:
        names = list(dict.fromkeys(known))
        raise invalid_fields([_unknown(name, names) for name in unknown[:MOST_PROBLEMS]])


def _unknown(name: str, known: list[str]) -> FieldProblem:
    if known:
        detail = say(
            "Unknown query parameter '{name}'. Known here: {known}.", name=name, known=known
        )
    else:
        detail = say("Unknown query parameter '{name}'. This route takes none.", name=name)
    return field_problem(name, "unknown_field", detail)
