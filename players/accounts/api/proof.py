"""Reads from a request the proof of who its caller is: an ID token or the current password."""

from typing import Any

from django.conf import settings
from django.utils import timezone
from rest_framework.request import Request

from players.accounts.proof import check_proof
from players.auth.callers import caller_token
from uno_api.api.inputs import Input, Text, wrong
from uno_api.config.integrations import Provider
from uno_api.language.sentences import say


class IdTokenInput(Input):
    provider = Text(max_length=40, help_text="One of `sign_in_providers` in `/meta`.")
    id_token = Text(max_length=16_384, help_text="An OpenID Connect ID token.")
    nonce = Text(
        required=False,
        max_length=500,
        trim_whitespace=False,
        help_text="The token must hold it, or its SHA-256 in hex.",
    )
    authorization_code = Text(
        required=False,
        max_length=1000,
        help_text="For Sign in with Apple: the code that came with the ID token. It lets the server"
        " revoke the sign-in when the account is deleted or the identity is unlinked.",
    )
    redirect_uri = Text(
        required=False,
        max_length=2000,
        help_text="For Sign in with Apple on the web: the one that the code was issued for.",
    )

    def validate(self, body: dict[str, Any]) -> dict[str, Any]:
        if body.get("authorization_code") and not body["provider"].apple_key:
            fault = say(
                "This provider takes none, since UNO_OIDC_PROVIDERS gives it no `key_file`."
            )
            raise wrong("no_key_file", fault, field="authorization_code")
        return body

    def validate_provider(self, name: str) -> Provider:
        providers: dict[str, Provider] = settings.OIDC_PROVIDERS
        if not providers:
            detail = say(
                "'{name}' is not known. This server has none, until the operator sets"
                " UNO_OIDC_PROVIDERS.",
                name=name,
            )
            raise wrong("no_providers", detail)
        if name not in providers:
            detail = say(
                "'{name}' is not known. This server has {providers}.",
                name=name,
                providers=list(providers),
            )
            raise wrong("unknown_provider", detail)
        return providers[name]


class ProofInput(Input):
    current_password = Text(
        required=False,
        allow_blank=True,
        max_length=1024,
        trim_whitespace=False,
        help_text="This or `current_identity` is needed to change how the account signs in, or to"
        " delete it. Guests and an app's own players need neither.",
    )
    current_identity = IdTokenInput(
        required=False,
        help_text="An ID token of the last five minutes, for one of the account's identities.",
    )


def take_proof(request: Request, body: dict[str, Any], *, needed: bool = True) -> None:
    """Remove the fields of `ProofInput` from a body that has been read, and check them."""
    check_proof(
        token=caller_token(request),
        password=body.pop("current_password", None),
        identity=body.pop("current_identity", None),
        needed=needed,
        now=timezone.now(),
    )
