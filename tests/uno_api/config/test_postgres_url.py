"""DATABASE_URL takes one host of Postgres, or a list of them."""

import pytest
from django.core.exceptions import ImproperlyConfigured

from uno_api.config.postgres_url import postgres_database


@pytest.mark.parametrize(
    ("hosts", "names", "ports", "wanted"),
    [
        ("h1", "h1", "", None),
        ("%2Frun%2Fpostgresql", "/run/postgresql", "", None),
        ("", "", "", None),
        ("h1:5432,h2:5433", "h1,h2", "5432,5433", "read-write"),
        ("h1, [::1]:5433", "h1,::1", ",5433", "read-write"),
    ],
)
def test_each_host_keeps_its_port_and_a_list_leads_to_the_primary(hosts, names, ports, wanted):
    config = postgres_database(f"postgres://uno:a,b%2F@c@{hosts}/db?tcp_user_timeout=9", 5)

    assert (config["HOST"], config["PORT"], config["NAME"]) == (names, ports, "db")
    assert (config["USER"], config["PASSWORD"]) == ("uno", "a,b/@c")
    assert config["OPTIONS"].get("target_session_attrs") == wanted
    assert config["OPTIONS"]["tcp_user_timeout"] == 9


@pytest.mark.parametrize("rest", ["h1:5432,h2:port/db", "uno:pass/word@h1/db", "[::1/db"])
def test_a_bad_url_is_refused_and_not_quoted(rest):
    with pytest.raises(ImproperlyConfigured, match=r"^DATABASE_URL is not a valid URL"):
        postgres_database(f"postgres://{rest}", 5)


def test_a_prepare_threshold_is_kept_from_psycopg_and_must_be_a_number():
    config = postgres_database("postgres://uno@db/uno?prepare_threshold=0", 5)

    assert (config["PREPARE_THRESHOLD"], config["OPTIONS"].get("prepare_threshold")) == (0, None)
    assert postgres_database("postgres://uno@db/uno", 5)["PREPARE_THRESHOLD"] is None
    with pytest.raises(ImproperlyConfigured, match="whole number"):
        postgres_database("postgres://uno@db/uno?prepare_threshold=yes", 5)
