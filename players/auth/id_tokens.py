"""Checking an OpenID Connect ID token."""

import hashlib
from contextlib import suppress
from typing import Any, NamedTuple

import jwt
from django.core.exceptions import ValidationError
from django.core.validators import validate_email

from players.auth.issuer_keys import keys_of
from uno_api.config.integrations import Provider
from uno_api.language.sentences import marked, say

_LEEWAY_SECONDS = 30
_OTHER_SPELLINGS = {"https://accounts.google.com": ["accounts.google.com"]}
_FAULTS: dict[type, str] = {
    jwt.ExpiredSignatureError: "expired",
    jwt.ImmatureSignatureError: "not_yet_valid",
    jwt.InvalidAudienceError: "wrong_audience",
    jwt.InvalidIssuerError: "wrong_issuer",
    jwt.InvalidSignatureError: "wrong_signature",
    jwt.InvalidAlgorithmError: "wrong_algorithm",
    jwt.MissingRequiredClaimError: "incomplete",
}
_SENTENCES = {
    "expired": marked("This ID token is refused: it has expired."),
    "not_yet_valid": marked("This ID token is refused: it is not valid yet."),
    "wrong_audience": marked("This ID token is refused: it is for another app."),
    "wrong_issuer": marked("This ID token is refused: it is from another issuer."),
    "wrong_signature": marked("This ID token is refused: its signature is wrong."),
    "wrong_algorithm": marked("This ID token is refused: it is not signed as its key requires."),
    "incomplete": marked("This ID token is refused: it lacks one of iss, sub, aud, exp and iat."),
    "malformed_subject": marked("This ID token is refused: its `sub` is malformed."),
    "wrong_party": marked("This ID token is refused: it was issued to another app."),
    "needs_nonce": marked("This ID token is refused: its `nonce` must come with it."),
    "wrong_nonce": marked("This ID token is refused: its nonce is another."),
    "unknown_key": marked("This ID token is refused: its issuer has no such key."),
    "malformed": marked("This ID token is refused: it is malformed."),
}


class FalseTokenError(Exception):
    def __init__(self, fault: str) -> None:
        self.cause, self.detail = f"id_token_{fault}", say(_SENTENCES[fault])
        super().__init__(self.detail)


class Vouched(NamedTuple):
    """The user that a valid ID token names. `email` is empty unless the issuer has verified it."""

    provider: Provider
    subject: str
    email: str
    issued_at: int
    # If Apple's authorization came along, this has its `code`, `client_id` and `redirect_uri`.
    authorization: dict[str, str] | None

    @property
    def identity(self) -> dict[str, str]:
        """Give the columns by which a stored identity is found."""
        return {"issuer": self.provider.issuer, "subject": self.subject}


def check_id_token(
    *,
    provider: Provider,
    id_token: str,
    nonce: str | None = None,
    authorization_code: str | None = None,
    redirect_uri: str | None = None,
) -> Vouched:
    claims = _claims(provider, id_token)
    subject, audience = claims["sub"], claims["aud"]
    if not (isinstance(subject, str) and 0 < len(subject) <= 255 and subject.isprintable()):
        raise FalseTokenError("malformed_subject")
    shared = isinstance(audience, list) and not set(audience) <= set(provider.audiences)
    if shared and claims.get("azp", provider.audiences[0]) not in provider.audiences:
        raise FalseTokenError("wrong_party")
    if provider.hashed_nonce and not nonce:
        raise FalseTokenError("needs_nonce")
    if nonce:
        # By custom, an Apple client gives Apple only the hash.
        hashed = hashlib.sha256(nonce.encode()).hexdigest()
        if claims.get("nonce") not in ((hashed,) if provider.hashed_nonce else (hashed, nonce)):
            raise FalseTokenError("wrong_nonce")
    authorization = None
    if authorization_code:
        named = audience if isinstance(audience, list) else [audience]
        authorization = {
            "code": authorization_code,
            "client_id": next(client for client in named if client in provider.audiences),
            "redirect_uri": redirect_uri or "",
        }
    return Vouched(provider, subject, _verified_address(claims), int(claims["iat"]), authorization)


def _claims(provider: Provider, id_token: str) -> dict[str, Any]:
    try:
        key = keys_of(provider).find(jwt.get_unverified_header(id_token).get("kid"))
        if key is None:
            raise FalseTokenError("unknown_key")
        return jwt.decode(
            id_token,
            key,
            algorithms=[key.algorithm_name],
            audience=provider.audiences,
            issuer=[provider.issuer, *_OTHER_SPELLINGS.get(provider.issuer, ())],
            leeway=_LEEWAY_SECONDS,
            options={"require": ["iss", "sub", "aud", "exp", "iat"]},
        )
    except (jwt.PyJWTError, TypeError, OverflowError, RecursionError) as error:
        raise FalseTokenError(_FAULTS.get(type(error), "malformed")) from None


def _verified_address(claims: dict[str, Any]) -> str:
    address = claims.get("email")
    # Apple may write the flag as a string.
    if claims.get("email_verified") in (True, "true") and isinstance(address, str):
        with suppress(ValidationError):
            validate_email(address)
            return address if len(address) <= 254 and address.isprintable() else ""
    return ""
