"""Reads a DATABASE_URL that names Postgres, which may list a primary and its standbys."""

from typing import Any
from urllib.parse import unquote, urlsplit

import dj_database_url
from django.core.exceptions import ImproperlyConfigured

# The kernel then ends a connection whose packets have gone unanswered for 4 seconds. Otherwise its
# thread would wait for many minutes, or for ever if it has sent its query already.
DEAD_PEER_OPTIONS = {
    "keepalives_idle": 1,
    "keepalives_interval": 1,
    "keepalives_count": 3,
    "tcp_user_timeout": 4000,
}


def postgres_database(address: str, pool_size: int) -> dict[str, Any]:
    config = _parse(address)
    options = DEAD_PEER_OPTIONS | {
        # Each host in a list gets this long before the next is tried.
        "connect_timeout": 2,
        # A statement's values travel apart from its SQL, and so stay out of Postgres's log.
        "server_side_binding": True,
        # Connections are not checked before use, since the watchdog drops them after an outage.
        "pool": {"min_size": 2, "max_size": pool_size, "timeout": 3, "reconnect_timeout": 3},
    }
    if "," in config["HOST"]:
        options["target_session_attrs"] = "read-write"
    # A cursor that outlives its transaction is lost behind a pooler.
    config["DISABLE_SERVER_SIDE_CURSORS"] = True
    options |= config.get("OPTIONS", {})
    # psycopg would prepare every statement, so `db.lock_timeouts` applies this to a move's alone.
    config["PREPARE_THRESHOLD"] = options.pop("prepare_threshold", None)
    if not isinstance(config["PREPARE_THRESHOLD"], int | None):
        raise ImproperlyConfigured("In DATABASE_URL, prepare_threshold must be a whole number.")
    return config | {"OPTIONS": options}


def _parse(address: str) -> dict[str, Any]:
    """Parse the hosts one by one, since a URL parser takes only one."""
    scheme, _, rest = address.partition("://")
    netloc = rest.replace("?", "/").partition("/")[0]
    login, at, listed = netloc.rpartition("@")
    try:
        hosts = [urlsplit(f"//{host.strip()}") for host in listed.split(",")]
        names = ",".join(unquote(host.hostname or "") for host in hosts)
        ports = ",".join(str(host.port or "") for host in hosts)
        config = dj_database_url.parse(f"{scheme}://{login}{at}{rest.removeprefix(netloc)}")
    except ValueError:
        raise ImproperlyConfigured(
            "DATABASE_URL is not a valid URL. Check its port, and percent-encode its password."
        ) from None
    return {**config, "HOST": names, "PORT": ports}
