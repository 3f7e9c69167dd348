"""What keeps the shared serializers safe among threads."""

import copy
from types import FunctionType

from django.urls import get_resolver
from rest_framework.fields import Field

from uno_api.api.inputs import Input


def descendants(kind):
    for child in kind.__subclasses__():
        yield from (child, *descendants(child))


def kinds_of_objects(value):
    """Yield the type of all that is in this, besides plain data, functions, classes and fields."""
    if isinstance(value, dict | list | tuple):
        for part in value.values() if isinstance(value, dict) else value:
            yield from kinds_of_objects(part)
    elif not isinstance(value, str | int | float | type | FunctionType | Field | None):
        yield type(value)


def test_drf_copies_no_object_that_another_thread_may_be_changing(monkeypatch):
    assert get_resolver().url_patterns
    copied, deepcopy = [], copy.deepcopy
    monkeypatch.setattr(copy, "deepcopy", lambda one, *memo: copied.append(one) or deepcopy(one))

    fields = [field for shape in descendants(Input) for field in shape().fields]

    assert len(copied) > len(fields) > 200
    assert set(kinds_of_objects(copied)) == set()
