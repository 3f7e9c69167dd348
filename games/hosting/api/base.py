"""What every route under `/service` shares."""

import json
from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers
from rest_framework.views import APIView

from players.auth.service_keys import KeyAuthentication
from uno_api.api.field_errors import plain_error
from uno_api.api.inputs import Text, wrong
from uno_api.api.openapi import ANY_OBJECT
from uno_api.language.sentences import say, say_counted

LONGEST_ID = 200
METADATA_BYTES = 4096


class ServiceView(APIView):
    authentication_classes = (KeyAuthentication,)
    write_limit = "writes_per_app"


def external_id_field(**options: Any) -> Text:
    return Text(max_length=LONGEST_ID, trim_whitespace=False, **options)


@extend_schema_field(ANY_OBJECT)
class Metadata(serializers.JSONField):
    def to_internal_value(self, data: Any) -> Any:
        if not isinstance(data, dict):
            raise wrong(*plain_error("not_a_dict"))
        written = json.dumps(data, ensure_ascii=False, separators=(",", ":"))
        if len(written.encode()) > METADATA_BYTES:
            detail = say_counted(
                "Must be at most {count} byte of JSON.",
                "Must be at most {count} bytes of JSON.",
                METADATA_BYTES,
            )
            raise wrong("too_many_bytes", detail)
        return json.loads(written, parse_int=_exact, parse_constant=_too_large)


def _exact(digits: str) -> int:
    """Refuse a number that is too long for the 64 bits that most clients read it into."""
    return int(digits) if len(digits) < 20 else _too_large(digits)


def _too_large(_: str) -> int:
    raise wrong("number_too_large", say("One of its numbers is too large. Send that as a string."))


def metadata_field() -> Metadata:
    return Metadata(required=False, help_text="Only the app sees it.")
