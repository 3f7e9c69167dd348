"""Checks the URLs that users give, and posts to them without reaching inside our network."""

import re
import socket
import time
from collections.abc import Mapping
from contextlib import closing, suppress
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

import httpx
from django.conf import settings

from uno_api.db.connection_slots import releasing_slot
from uno_api.language.sentences import marked
from uno_api.outgoing.http import (
    TIMEOUT_SECONDS,
    Connection,
    UnreachableError,
    build_request,
    explaining_failure,
)
from uno_api.outgoing.replies import Reply

_IPV6_UNICAST = ip_network("2000::/3")
_HOLDING_IPV4 = [ip_network("::ffff:0:0/96"), ip_network("64:ff9b::/96")]
# Some versions of Python call these global. The first is a cloud's agent on each of its hosts.
_SPECIAL = [
    ip_network(network)
    for network in ("168.63.129.16", "192.0.0.0/24", "192.88.99.0/24", "2002::/16", "3fff::/20")
]


class RefusedUrlError(UnreachableError):
    """The message is marked but not translated, since a failed delivery stores it."""

    def __init__(self, cause: str, sentence: str) -> None:
        super().__init__(sentence)
        self.cause = cause


def is_public(text: str) -> bool:
    address = ip_address(text)
    if any(address in network for network in _HOLDING_IPV4):
        address = IPv4Address(address.packed[-4:])
    if isinstance(address, IPv6Address) and address not in _IPV6_UNICAST:
        return False
    special = address.is_multicast or any(address in network for network in _SPECIAL)
    return address.is_global and not special


def check_url(url: str) -> httpx.URL:
    """Refuse what can be known to be wrong without asking DNS, whose answer may change anyway."""
    target = _parse(url)
    name = target.raw_host.decode().rstrip(".")
    if f".{name}".endswith(".localhost"):
        _check_addresses(["127.0.0.1"])
    # The resolver's own parser knows every spelling of an address, such as `0x7f.1`.
    with suppress(socket.gaierror):
        _check_addresses(_look_up(name, socket.AI_NUMERICHOST))
    return target


def post(
    url: str, body: bytes, headers: Mapping[str, str], seconds: float = TIMEOUT_SECONDS
) -> Reply:
    """Post to an address that was checked, and not to its name, which could be looked up anew."""
    target, deadline = _parse(url), time.monotonic() + seconds
    host = target.raw_host.decode()

    def send(address: str, share_for_connecting: float) -> Reply:
        left = deadline - time.monotonic()
        request = build_request(
            target.copy_with(host=address),
            body,
            {"Host": target.netloc.decode(), **headers},
            sni_hostname=host.rstrip("."),
            timeout={"connect": left * share_for_connecting},
        )
        with closing(Connection()) as connection:
            return connection.send(request, left, read_success=False)

    with releasing_slot(), explaining_failure(seconds):
        addresses = _look_up(host)
        _check_addresses(addresses)
        for address in addresses[:-1]:
            with suppress(httpx.ConnectError, httpx.ConnectTimeout):
                return send(address, 0.5)
        return send(addresses[-1], 1)


def _parse(text: str) -> httpx.URL:
    if not re.fullmatch("[!-~]+", text):
        raise RefusedUrlError("url_not_ascii", marked("Write the URL in ASCII, with no spaces."))
    try:
        url = httpx.URL(text)
        url.raw_host.decode().encode("idna")
    except (httpx.InvalidURL, ValueError):
        raise RefusedUrlError(
            "malformed_host", marked("The URL's host or port is malformed.")
        ) from None
    is_web = url.scheme in ("http", "https") and 0 <= (url.port or 0) < 65_536
    if not is_web or not re.fullmatch(rb"[\w.:-]+", url.raw_host):
        raise RefusedUrlError("not_a_url", marked("Give a URL such as https://example.com/path."))
    if url.userinfo:
        raise RefusedUrlError(
            "url_with_credentials", marked("The URL may not hold a username or password.")
        )
    return url


def _look_up(host: str, flags: int = 0) -> list[str]:
    found = socket.getaddrinfo(host, None, type=socket.SOCK_STREAM, flags=flags)
    return [str(address[0]) for *_, address in found]


def _check_addresses(addresses: list[str]) -> None:
    if not settings.PRIVATE_RECEIVERS and not all(map(is_public, addresses)):
        raise RefusedUrlError(
            "private_address", marked("This server sends only to public addresses.")
        )
