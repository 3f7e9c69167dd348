"""Counts rate limits in Redis, or in this process when Redis is absent or down."""

import hashlib
import math
import re
import threading
import time
from functools import cache
from ipaddress import IPv6Address, ip_address, ip_network

from django.conf import settings
from django.db.models import Model
from limits import parse
from limits.storage import MemoryStorage, RedisStorage
from limits.strategies import FixedWindowRateLimiter
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request
from rest_framework.throttling import BaseThrottle

from uno_api.api.errors import refusal
from uno_api.language.sentences import say
from uno_api.workers.redis_breaker import IMPATIENT, on_failure, try_redis

RATES = {
    "writes_per_caller_and_route": "600/10 minutes",
    "seat_changes_per_player_and_match": "120/hour",
    "vacation_changes_per_player": "20/hour",
    "order_changes_per_player": "60/hour",
    "entry_changes_per_player_and_tournament": "120/hour",
    "reports_per_player": "30/day",
    "friend_requests_per_player": "50/day",
    "searches_per_caller": "600/10 minutes",
    "sign_ups_per_address": "600/hour",
    "sign_ins_per_address": "300/10 minutes",
    "sign_ins_per_username_and_address": "30/10 minutes",
    "sign_ins_per_username": "100/10 minutes",
    "password_checks_per_token": "30/10 minutes",
    "password_changes_per_player": "30/hour",
    "mails_per_address": "60/hour",
    "verifications_per_player": "10/hour",
    "verifications_per_mailbox": "10/day",
    "password_resets_per_mailbox": "5/hour",
    "matches_per_player": "600/hour",
    "tournaments_per_player": "30/hour",
    "moves_per_player": "6000/minute",
    "reactions_per_seat": "10/minute",
    "exports_per_caller": "600/hour",
    "bulk_exports_per_player": "20/hour",
    "identity_changes_per_player": "30/hour",
    "merges_per_player": "30/hour",
    "writes_per_app": "30000/minute",
    "exports_per_app": "600/minute",
    "reviews_per_caller": "30/hour",
    "round_reviews_per_player": "200/hour",
    "hints_per_player": "120/minute",
}
_PARSED = {name: parse(rate) for name, rate in RATES.items()}
_local = FixedWindowRateLimiter(MemoryStorage())
# Two threads can otherwise both start the storage's timer, which raises.
_local_lock = threading.Lock()


@cache
def _shared() -> FixedWindowRateLimiter:
    return FixedWindowRateLimiter(
        RedisStorage(settings.REDIS_URL, **IMPATIENT, **settings.REDIS_TLS)
    )


on_failure(_shared.cache_clear)


def spend(name: str, subject: object) -> None:
    """Count one use against a limit, and raise `rate_limited` if it is over."""
    if not settings.RATE_LIMITS:
        return
    rate = _PARSED[name]
    key = hashlib.sha256(f"{name}:{subject}".encode()).hexdigest()[:32]

    def seconds_to_wait(limiter: FixedWindowRateLimiter) -> int:
        if limiter.hit(rate, key):
            return 0
        wait = math.ceil(limiter.get_window_stats(rate, key).reset_time - time.time())
        if wait > rate.get_expiry() + 1:
            # The window was opened by a clock that has been set back since.
            limiter.clear(rate, key)
            return 0
        return max(1, wait)

    wait = try_redis(lambda: seconds_to_wait(_shared())) if settings.REDIS_URL else None
    if wait is None:
        with _local_lock:
            wait = seconds_to_wait(_local)
    if wait:
        detail = say(
            # Translators: {limit} is a code, such as moves_per_player, and "s" stands for seconds.
            "The limit `{limit}` is {most} in {seconds} s. Wait {wait} s.",
            limit=name,
            most=rate.amount,
            seconds=rate.get_expiry(),
            wait=wait,
        )
        raise refusal("rate_limited", "over_limit", detail, retry_after=wait)


def spend_guess(account: object, address: str, *, known: bool) -> None:
    """Count an attempt at an account's password.

    One address is stopped long before it could spend the allowance that all strangers share. A
    caller who is `known` to have had the password does not draw on that allowance.
    """
    spend("sign_ins_per_username_and_address", (account, address))
    if not known:
        spend("sign_ins_per_username", account)


def client_address(request: Request) -> str:
    """Return the nearest address that is not a trusted proxy. An IPv6 one counts as its /64."""
    forwarded = request.headers.get("X-Forwarded-For", "").split(",")
    hops = [hop.strip() for hop in (*forwarded, request.META.get("REMOTE_ADDR", "")) if hop.strip()]
    trusted = settings.TRUSTED_PROXIES
    nearest = ""
    for distance, hop in enumerate(reversed(hops)):
        try:
            address = ip_address(_without_port(hop))
        except ValueError:
            break
        if isinstance(address, IPv6Address):
            address = address.ipv4_mapped or address
        nearest = str(ip_network((address, 64), strict=False) if address.version == 6 else address)
        if isinstance(trusted, int):
            if distance >= trusted:
                break
        elif not any(address in network for network in trusted):
            break
    return nearest


def _without_port(hop: str) -> str:
    """Some proxies forward `203.0.113.9:4711` or `[2001:db8::1]:4711`."""
    found = re.fullmatch(r"\[(.+)\](?::\d+)?|([^:]+):\d+", hop)
    return found[1] or found[2] if found else hop


class WriteLimit(BaseThrottle):
    """Gives every write a limit, so that no new route can be left without one.

    A view may name one of `RATES` as its `write_limit`, in place of the usual one.
    """

    def allow_request(self, request: Request, view: object) -> bool:
        if request.method not in SAFE_METHODS:
            spend_write(type(view), request.user or client_address(request))
        return True


def spend_write(view: type, caller: object) -> None:
    """Count a write to this view's route by a player or an app, or else by an address."""
    subject = f"{type(caller).__name__} {caller.pk}" if isinstance(caller, Model) else caller
    if own := getattr(view, "write_limit", None):
        spend(own, subject)
    else:
        spend("writes_per_caller_and_route", (subject, view))
