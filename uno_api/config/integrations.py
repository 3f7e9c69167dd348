"""Reads the settings for outside services: issuers of ID tokens, APNs, FCM and an app's links."""

import json
import re
from contextlib import suppress
from dataclasses import dataclass, field
from ipaddress import ip_address
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from cryptography.hazmat.primitives.asymmetric import ec, rsa
from cryptography.hazmat.primitives.serialization import load_pem_private_key
from django.core.exceptions import ImproperlyConfigured

from uno_api.config.environment import text

APP_NAME = re.compile(r"[a-z0-9][a-z0-9._-]{0,39}")
_PROVIDER_OPTIONS = {
    "issuer": str,
    "audiences": list,
    "discovery_url": str,
    "jwks_uri": str,
    "sign_up": bool,
    "hashed_nonce": bool,
    "key_file": str,
    "key_id": str,
    "team_id": str,
    "app": str,
}
# Apple's discovery address has been known to redirect, so its keys are fetched directly.
_KNOWN_JWKS_URIS = {
    "https://appleid.apple.com/.well-known/openid-configuration": "https://appleid.apple.com/auth/keys"
}


@dataclass(frozen=True)
class AppleKey:
    pem: str = field(repr=False)
    key_id: str
    team_id: str


@dataclass(frozen=True)
class Provider:
    name: str
    issuer: str
    audiences: tuple[str, ...]
    discovery_url: str
    sign_up: bool
    hashed_nonce: bool
    # If this is empty, the discovery document gives it.
    jwks_uri: str
    apple_key: AppleKey | None
    # This names the app whose own its new players are, or is empty.
    app: str = ""


@dataclass(frozen=True)
class Apns:
    key: str = field(repr=False)
    key_id: str
    team_id: str
    topic: str
    url: str
    sandbox_url: str


@dataclass(frozen=True)
class Fcm:
    key: str = field(repr=False)
    key_id: str
    account: str
    project: str
    token_url: str
    url: str


def is_secure(url: str) -> bool:
    """Say whether the URL is HTTPS, or plain HTTP that never leaves this machine."""
    with suppress(ValueError):
        parts = urlsplit(url)
        if parts.port != 0 and parts.hostname and parts.scheme in ("http", "https"):
            host = parts.hostname
            return parts.scheme == "https" or host == "localhost" or ip_address(host).is_loopback
    return False


def oidc_providers(*, open_sign_up: bool) -> dict[str, Provider]:
    """Read the issuers. One that does not set `sign_up` follows `open_sign_up`."""
    given = _json_object("UNO_OIDC_PROVIDERS", text("UNO_OIDC_PROVIDERS") or "{}")
    return {name: _provider(name, options, open_sign_up) for name, options in given.items()}


def _provider(name: str, options: Any, open_sign_up: bool) -> Provider:
    where = f"UNO_OIDC_PROVIDERS: {name!r}"
    if not re.fullmatch(r"[\w.-]{1,40}", name):
        raise ImproperlyConfigured(f"{where} must be a name of up to 40 letters and digits.")
    if not isinstance(options, dict) or not {"issuer", "audiences"} <= options.keys():
        raise ImproperlyConfigured(f"{where} needs an `issuer` and `audiences`.")
    for option, value in options.items():
        if option not in _PROVIDER_OPTIONS:
            known = ", ".join(_PROVIDER_OPTIONS)
            raise ImproperlyConfigured(f"{where} has no option {option!r}. Known: {known}.")
        if not isinstance(value, kind := _PROVIDER_OPTIONS[option]):
            raise ImproperlyConfigured(f"{where} needs a {kind.__name__} as `{option}`.")
    audiences, issuer = tuple(options["audiences"]), options["issuer"]
    if not audiences or not all(isinstance(one, str) and one for one in audiences):
        raise ImproperlyConfigured(f"{where} must list your app's client ids in `audiences`.")
    usual = f"{_secure(where, issuer).rstrip('/')}/.well-known/openid-configuration"
    discovery_url = _secure(where, options.get("discovery_url", usual))
    switches = options.get("sign_up", open_sign_up), options.get("hashed_nonce", False)
    jwks_uri = options.get("jwks_uri") or _KNOWN_JWKS_URIS.get(discovery_url, "")
    keys = jwks_uri and _secure(where, jwks_uri), _apple_key(where, options)
    if (app := options.get("app", "").lower()) and not APP_NAME.fullmatch(app):
        raise ImproperlyConfigured(f"{where} needs the name of a service key's app as `app`.")
    return Provider(name, issuer, audiences, discovery_url, *switches, *keys, app)


def _apple_key(where: str, options: dict[str, Any]) -> AppleKey | None:
    parts = [options.get(name, "") for name in ("key_file", "key_id", "team_id")]
    if not any(parts):
        return None
    if not all(parts):
        raise ImproperlyConfigured(f"{where} needs `key_file`, `key_id` and `team_id` together.")
    name = f"the `key_file` in {where}"
    pem = _private_key(name, _file(name, parts[0]), ec.EllipticCurvePrivateKey)
    return AppleKey(pem, *parts[1:])


def apns() -> Apns | None:
    names = [f"UNO_APNS_{name}" for name in ("KEY_FILE", "KEY_ID", "TEAM_ID", "TOPIC")]
    missing = [name for name in names if not text(name)]
    if missing == names:
        return None
    if missing:
        raise ImproperlyConfigured(f"For APNs, set {' and '.join(missing)} too.")
    key = _private_key(names[0], _file(names[0]), ec.EllipticCurvePrivateKey)
    # This replaces both of Apple's addresses, so that a test setup never reaches the real ones.
    stand_in = _address("UNO_APNS_URL")
    sandbox = _address("UNO_APNS_SANDBOX_URL") or stand_in
    return Apns(
        key=key,
        key_id=text("UNO_APNS_KEY_ID"),
        team_id=text("UNO_APNS_TEAM_ID"),
        topic=text("UNO_APNS_TOPIC"),
        url=stand_in or "https://api.push.apple.com",
        sandbox_url=sandbox or "https://api.sandbox.push.apple.com",
    )


def fcm() -> Fcm | None:
    name = "UNO_FCM_CREDENTIALS_FILE"
    if not text(name):
        return None
    account = _json_object(name, _file(name))
    for part in ("private_key", "private_key_id", "client_email", "project_id", "token_uri"):
        if not isinstance(account.get(part), str):
            raise ImproperlyConfigured(f"{name} is no service account's key: it has no `{part}`.")
    return Fcm(
        key=_private_key(name, account["private_key"], rsa.RSAPrivateKey),
        key_id=account["private_key_id"],
        account=account["client_email"],
        project=account["project_id"],
        token_url=_secure(name, account["token_uri"]),
        url=_address("UNO_FCM_URL") or "https://fcm.googleapis.com",
    )


def match_link() -> str:
    form = text("UNO_MATCH_LINK")
    whole = re.fullmatch(r"[A-Za-z][A-Za-z0-9+.-]*:[!-~]{1,300}", form)
    if form and not (whole and set(re.findall(r"\{.*?\}", form)) == {"{match_id}"}):
        raise ImproperlyConfigured("UNO_MATCH_LINK must be like myapp://matches/{match_id}.")
    return form


def _address(name: str) -> str:
    return text(name) and _secure(name, text(name)).rstrip("/")


def _secure(name: str, url: str) -> str:
    if not is_secure(url) or len(url) > 255:
        raise ImproperlyConfigured(f"{name} needs an https:// URL, and has {url!r}.")
    return url


def _json_object(name: str, written: str) -> dict[str, Any]:
    try:
        value = json.loads(written)
    except ValueError as error:
        raise ImproperlyConfigured(f"{name} is not valid JSON: {error}.") from None
    if not isinstance(value, dict):
        raise ImproperlyConfigured(f"{name} must be a JSON object.")
    return value


def _file(name: str, path: str = "") -> str:
    try:
        return Path(path or text(name)).expanduser().read_text(encoding="utf-8-sig")
    except (OSError, UnicodeDecodeError) as error:
        raise ImproperlyConfigured(f"Cannot read {name}: {error}.") from None


def _private_key(name: str, pem: str, kind: type) -> str:
    with suppress(ValueError, TypeError):
        if isinstance(load_pem_private_key(pem.encode(), None), kind):
            return pem
    raise ImproperlyConfigured(f"{name} does not hold the private key that the service issued.")
