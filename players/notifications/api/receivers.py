"""The endpoints for a player's webhooks and devices."""

import re
from typing import Any

from cryptography.hazmat.primitives.asymmetric import ec
from django.conf import settings
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.http import urlsafe_base64_decode, urlsafe_base64_encode
from drf_spectacular.utils import PolymorphicProxySerializer
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from players.auth.callers import caller, caller_token
from players.directory.owned import find_owned, list_owned
from players.idempotency.requests import once
from players.notifications.models import Receiver
from players.notifications.receiver_views import Device, Webhook, device_view, webhook_view
from players.notifications.receivers import add_device, add_webhook
from uno_api.api.bodies import json_body
from uno_api.api.inputs import Boolean, Input, Name, Number, Text, read_body, wrong
from uno_api.api.openapi import IDEMPOTENCY_KEY, operation, page_of
from uno_api.api.pages import PageQuery
from uno_api.language.sentences import marked, say, say_counted
from uno_api.outgoing.user_urls import RefusedUrlError, check_url


class Url(Text):
    def __init__(self, *, https_only: bool = False) -> None:
        super().__init__(max_length=2000)
        self.https_only = https_only

    def to_internal_value(self, data: Any) -> str:
        url = super().to_internal_value(data)
        try:
            target = check_url(url)
        except RefusedUrlError as error:
            raise wrong(error.cause, say(str(error))) from None
        if self.https_only and target.scheme != "https" and not settings.PRIVATE_RECEIVERS:
            raise wrong("https_required", say("Must start with https://."))
        return url


class Key(Text):
    """Reads a key of a given size from base64, in either alphabet."""

    def __init__(self, size: int) -> None:
        super().__init__(help_text=f"{size} bytes in base64url.")
        self.size = size

    def to_internal_value(self, data: Any) -> str:
        text = super().to_internal_value(data).rstrip("=")
        if not re.fullmatch("[A-Za-z0-9+/_-]+", text) or len(text) != (self.size * 4 + 2) // 3:
            detail = say_counted(
                "Must be {count} byte in base64url.",
                "Must be {count} bytes in base64url.",
                self.size,
            )
            raise wrong("not_a_key", detail)
        return urlsafe_base64_encode(urlsafe_base64_decode(text))


class WebhookInput(Input):
    url = Url()


class DeviceKeysInput(Input):
    p256dh = Key(65)
    auth = Key(16)

    def validate_p256dh(self, key: str) -> str:
        try:
            ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), urlsafe_base64_decode(key))
        except ValueError:
            raise wrong("not_a_public_key", say("Must be a P-256 public key.")) from None
        return key


class DeviceInput(Input):
    """A browser's `PushSubscription`, as `JSON.stringify` writes it."""

    kind = Name(["web_push"], hint=marked("Use one of: web_push, apns, fcm."), default="web_push")
    endpoint = Url(https_only=True)
    expirationTime = Number(required=False, help_text="Ignored.")  # noqa: N815
    keys = DeviceKeysInput()


class NativeDeviceInput(Input):
    """An installation of a native app."""

    kind = Name(["apns", "fcm"])
    token = Text(max_length=2000, help_text="APNs's device token in hex, or what FCM gave.")
    installation_id = Boolean(default=False, help_text="For FCM: `token` is an installation id.")
    data_only = Boolean(
        default=False,
        help_text="For FCM on Android: send data messages, which the app must show itself. `data`"
        " then holds `title` and `body`, or `title_loc_key`, `body_loc_key` and `body_loc_args` as"
        " JSON. An offline phone gets all data messages, but only the last of any others.",
    )
    sandbox = Boolean(default=False, help_text="For APNs: it is a development build.")
    localized = Boolean(default=True, help_text="With false, pushes have words in place of keys.")

    def validate(self, fields: dict[str, Any]) -> dict[str, Any]:
        kind, token = fields.pop("kind"), fields.pop("token")
        if kind == "apns" and not re.fullmatch("([0-9a-f]{2})+", token := token.lower()):
            raise wrong("not_hex", say("Write the token's bytes in hex."), field="token")
        if not re.fullmatch("[!-~]+", token):
            raise wrong(
                "not_an_fcm_token", say("Give it as FCM did, with no spaces."), field="token"
            )
        for option, owner in (
            ("sandbox", "apns"),
            ("installation_id", "fcm"),
            ("data_only", "fcm"),
        ):
            if fields[option] and kind != owner:
                detail = say("This is only for kind {kind}.", kind=owner)
                raise wrong("for_another_kind", detail, field=option)
        return {"kind": kind, "endpoint": token, "keys": fields}


def _device(request: Request) -> dict[str, Any]:
    given = json_body(request)
    native = "token" in given or str(given.get("kind")).lower() in ("apns", "fcm")
    return read_body(request, NativeDeviceInput if native else DeviceInput)


class NewWebhook(Webhook):
    """The secret is shown only here."""

    secret: str


def _own(request: Request, channel: str) -> QuerySet[Receiver]:
    return caller(request).receivers.filter(channel=channel)


class Webhooks(APIView):
    @operation("list_webhooks", {200: page_of(Webhook)}, parameters=[PageQuery])
    def get(self, request: Request) -> Response:
        """The caller's webhooks, newest first, each with the outcome of its last attempt."""
        return list_owned(request, _own(request, "webhook"), webhook_view)

    @operation("add_webhook", {201: NewWebhook}, body=WebhookInput, errors=["forbidden"])
    def post(self, request: Request) -> Response:
        """Have notifications posted to a URL, signed as Standard Webhooks describes."""
        url = read_body(request, WebhookInput)["url"]
        webhook = add_webhook(token=caller_token(request), url=url, now=timezone.now())
        answer: NewWebhook = {**webhook_view(webhook), "secret": webhook.keys["secret"]}
        return Response(answer, status=201)


class OneWebhook(APIView):
    @operation("delete_webhook", {204: None}, errors=["not_found"])
    def delete(self, request: Request, webhook_id: str) -> Response:
        """Stop posting to a webhook."""
        read_body(request)
        find_owned(_own(request, "webhook"), webhook_id, "webhook").delete()
        return Response(status=204)


class Devices(APIView):
    @operation("list_devices", {200: page_of(Device)}, parameters=[PageQuery])
    def get(self, request: Request) -> Response:
        """The caller's devices, newest first."""
        return list_owned(request, _own(request, "push"), device_view)

    @operation(
        "add_device",
        {201: Device},
        body=PolymorphicProxySerializer("AnyDevice", [DeviceInput, NativeDeviceInput], None),
        parameters=[IDEMPOTENCY_KEY],
        errors=["forbidden"],
    )
    def post(self, request: Request) -> Response:
        """Have notifications pushed to a device, for as long as this request's token lasts."""
        body = _device(request)
        body.pop("expirationTime", None)

        def act() -> Response:
            device = add_device(token=caller_token(request), **body, now=timezone.now())
            return Response(device_view(device), status=201)

        return once(request, act)


class OneDevice(APIView):
    @operation("delete_device", {204: None}, errors=["not_found"])
    def delete(self, request: Request, device_id: str) -> Response:
        """Stop pushing to a device."""
        read_body(request)
        find_owned(_own(request, "push"), device_id, "device").delete()
        return Response(status=204)
