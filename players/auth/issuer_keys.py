"""Keeps, in each process, the keys that an issuer signs ID tokens with.

`PyJWKClient` alone would fetch on the request's thread, and refuse every sign-in once its cache
has expired during an outage. So it runs on a thread of its own, and its last keys are kept. A
request waits only a moment for that thread, and only one request at a time may wait longer.
"""

import logging
import threading
import time
from collections import deque
from functools import cache
from typing import Any

from jwt import PyJWK, PyJWKClient, PyJWTError

from uno_api.api.errors import refusal
from uno_api.config.integrations import Provider, is_secure
from uno_api.language.sentences import say
from uno_api.outgoing.http import UnreachableError, fetch

logger = logging.getLogger(__name__)

FRESH_SECONDS = 600
# While the issuer is down, its last keys are trusted for this long.
TRUSTED_SECONDS = 86_400
RETRY_SECONDS = 2
ALL_WAIT_SECONDS = 0.5
ONE_WAITS_SECONDS = 3.0
# Anyone can make up a key's id, so unknown ids cause only this many fetches a minute.
MISSES_A_MINUTE = 5
_long_wait = threading.Lock()


class IssuerKeys(PyJWKClient):
    def __init__(self, provider: Provider) -> None:
        super().__init__(provider.discovery_url, cache_jwk_set=False)
        self._provider = provider
        self._keys: list[PyJWK] = []
        self._starting = threading.Lock()
        self._thread: threading.Thread | None = None
        self._failing = False
        self._fetched_at = self._began_at = self._ended_at = float("-inf")
        self._misses = deque([float("-inf")] * MISSES_A_MINUTE, maxlen=MISSES_A_MINUTE)

    def find(self, key_id: str | None) -> PyJWK | None:
        """Return the key, or None if the issuer has none such. An outage raises `unavailable`."""
        now = time.monotonic()
        stale = now - self._fetched_at > FRESH_SECONDS
        if key := self._known(key_id):
            if stale:
                self._start_refresh()
            return key
        if not stale and now - self._misses[0] < 60:
            return None
        fetched = self._wait_for(self._start_refresh())
        if key := self._known(key_id):
            return key
        if not fetched:
            detail = say(
                "The keys of {provider} cannot be fetched. Try again shortly.",
                provider=self._provider.name,
            )
            raise refusal("unavailable", "issuer_unreachable", detail, retry_after=RETRY_SECONDS)
        self._misses.append(now)
        return None

    def fetch_data(self) -> dict[str, Any]:
        """Replace the library's request, which knows no discovery and has no total deadline."""
        keys = _document(self._provider.jwks_uri or _discover_jwks_uri(self._provider)).get("keys")
        # The library skips a key with no id, which an issuer with a single key may publish.
        return {"keys": [{"kid": "unnamed"} | key for key in keys or ()]}

    def _known(self, key_id: str | None) -> PyJWK | None:
        keys = self._keys if time.monotonic() - self._fetched_at < TRUSTED_SECONDS else []
        if key_id is None:
            return keys[0] if len(keys) == 1 else None
        return self.match_kid(keys, key_id)

    def _start_refresh(self) -> threading.Thread:
        with self._starting:
            resting = self._failing and time.monotonic() - self._ended_at < RETRY_SECONDS
            if self._thread is None or not (self._thread.is_alive() or resting):
                self._began_at = time.monotonic()
                self._thread = threading.Thread(target=self._refresh, name="keys", daemon=True)
                self._thread.start()
            return self._thread

    def _wait_for(self, refresh: threading.Thread) -> bool:
        """Wait briefly for the thread, and say whether it has brought the keys."""
        if not self._failing:
            refresh.join(max(0, self._began_at + ALL_WAIT_SECONDS - time.monotonic()))
        if _long_wait.acquire(blocking=False):
            try:
                refresh.join(max(0, self._began_at + ONE_WAITS_SECONDS - time.monotonic()))
            finally:
                _long_wait.release()
        return not (refresh.is_alive() or self._failing)

    def _refresh(self) -> None:
        fetched = False
        try:
            # A shared secret that is published would let anyone sign.
            self._keys = [key for key in self.get_signing_keys() if key.key_type != "oct"]
            self._fetched_at, fetched = time.monotonic(), True
        except (UnreachableError, PyJWTError, TypeError) as error:
            logger.warning("The keys of %s cannot be fetched. %s", self._provider.name, error)
        finally:
            self._ended_at, self._failing = time.monotonic(), not fetched


@cache
def keys_of(provider: Provider) -> IssuerKeys:
    return IssuerKeys(provider)


def _discover_jwks_uri(provider: Provider) -> str:
    match _document(provider.discovery_url):
        case {"issuer": provider.issuer, "jwks_uri": str(url)} if is_secure(url):
            return url
    raise UnreachableError(f"{provider.discovery_url} gives no https:// `jwks_uri` for the issuer.")


def _document(url: str) -> dict[str, Any]:
    if (reply := fetch(url)).status != 200:
        raise UnreachableError(f"{url} answered with status {reply.status}.")
    return reply.fields()
