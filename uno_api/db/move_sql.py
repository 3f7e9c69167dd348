"""The statements of a move, written out as SQL. Every other query goes through the ORM.

The ORM takes longer to build each of these than the database takes to run it, and it cannot send
several writes in one trip. Callers pass in the models, since this package lies below them all.
"""

from collections.abc import Sequence
from datetime import UTC, datetime
from functools import cache
from typing import Any, TypeVar
from uuid import UUID

import orjson
import psycopg
from django.db import DEFAULT_DB_ALIAS, connection
from django.db.models import JSONField, Model
from psycopg.pq import Format

from uno_api.db.json_text import json_text
from uno_api.db.lock_timeouts import Loggable, Preparable

M = TypeVar("M", bound=Model)
P = TypeVar("P", bound=Model)
# This maps a round and a seat to its cards.
Hands = dict[tuple[int, int], list[str]]

# Django's own loader of times is written in Python, and takes 20 times as long as psycopg's.
_TIME_LOADER = psycopg.adapters.get_loader(psycopg.adapters.types["timestamptz"].oid, Format.TEXT)

_TOKEN = """
    FROM players_token JOIN players_player ON players_player.id = player_id WHERE digest = %s
"""
_MATCH = """
    FROM games_match
    LEFT JOIN games_seat ON match_id = games_match.id
    LEFT JOIN players_player ON players_player.id = player_id
    WHERE games_match.id = %s
"""
_LOCK_MATCH = "FOR NO KEY UPDATE OF games_match"
# This lists the ids of a player's newest tokens, with the aggregate that is put in for `{}`. The
# limit keeps a move small. A stream with an older token reads the database instead.
_TOKEN_IDS = """(
    SELECT {}(CAST(id AS text), ' ') FROM (
        SELECT id FROM players_token WHERE player_id = players_player.id
        ORDER BY created_at DESC LIMIT 50
    ) AS tokens WHERE players_player.banned_at IS NULL
)"""
_UPDATE_MATCH = """
    UPDATE games_match SET
        status = %(status)s, state = %(state)s, tallies = %(tallies)s, version = %(version)s,
        last_move = %(number)s, updated_at = %(at)s, ended_at = %(ended_at)s,
        to_move = %(to_move)s, deadline = %(deadline)s, apps = %(apps)s, autoplay = %(autoplay)s,
        automatic_at = %(automatic_at)s, remind_at = %(remind_at)s, due_at = %(due_at)s,
        bot_notes = %(bot_notes)s
    WHERE id = %(match)s
"""
_INSERT_MOVE = """
    INSERT INTO games_move (match_id, number, version, round, at, actor, seat, input, body)
    VALUES (%(match)s, %(number)s, %(version)s, %(round)s, %(at)s, %(actor)s, %(seat)s, %(input)s,
        %(body)s)
"""
_UPSERT_HAND = """
    INSERT INTO games_hand (match_id, round, seat, cards)
    VALUES (%(match)s, %(round{0})s, %(seat{0})s, %(cards{0})s)
    ON CONFLICT (match_id, round, seat) DO UPDATE SET cards = EXCLUDED.cards
"""
_INSERT_KEY = """
    INSERT INTO players_idempotencykey
        (player_id, key, request_digest, status, location, body, version, created_at)
    VALUES (%(player)s, %(key)s, %(digest)s, 0, '', %(no_body)s, %(version)s, %(asked_at)s)
"""


def read_token(token: type[M], player: type[P], digest: str) -> tuple[M | None, list[P]]:
    """Return the token that has this digest, if any has, and its player."""
    # A token is random, so its digest neither gives it away nor stands in for it.
    return _read(token, player, _TOKEN, Loggable(digest))[:2]


def read_match(
    match: type[M], player: type[P], match_id: UUID, *, lock: bool
) -> tuple[M | None, list[P], list[int]]:
    """Return the match that has this id, if any has, and the players in its seats.

    With `lock`, it also returns the ids of their newest tokens, unless they are banned.
    """
    clauses, token_ids = _MATCH, "NULL"
    if lock and connection.vendor == "postgresql":
        clauses, token_ids = _MATCH + _LOCK_MATCH, _TOKEN_IDS.format("string_agg")
    elif lock:
        # SQLite has no row locks. Its transactions hold the lock on the whole database.
        token_ids = _TOKEN_IDS.format("group_concat")
    found, players, listed = _read(match, player, clauses, match_id, token_ids)
    return found, players, [int(one) for ids in listed if ids for one in ids.split()]


def write_move(match: Any, move: Any, hands: Hands, key: Any) -> None:
    """Store a move of the game with its match, the hands that it changed and its request's key."""
    statements = [_UPDATE_MATCH, _INSERT_MOVE]
    values = {"match": match.pk, "status": match.status, "input": _json(move.input)}
    for name in ("ended_at", "to_move", "deadline", "automatic_at", "remind_at", "due_at"):
        values[name] = getattr(match, name)
    for name in ("state", "tallies", "apps", "autoplay", "bot_notes"):
        values[name] = _json(getattr(match, name))
    for name in ("number", "version", "round", "at", "actor", "seat", "body"):
        values[name] = getattr(move, name)
    for n, ((number, seat), cards) in enumerate(hands.items()):
        statements.append(_UPSERT_HAND.format(n))
        values |= {f"round{n}": number, f"seat{n}": seat, f"cards{n}": _json(cards)}
    if key:
        statements.append(_INSERT_KEY)
        values |= {"player": key.player_id, "key": key.key, "digest": key.request_digest}
        values |= {"no_body": b"", "asked_at": key.created_at}
    if connection.vendor == "postgresql":
        parts = ", ".join(f"part{n} AS ({sql})" for n, sql in enumerate(statements[1:]))
        statements = [f"WITH {parts} {statements[0]}"]
    else:
        values = {name: _for_sqlite(value) for name, value in values.items()}
    with connection.cursor() as cursor:
        for sql in statements:
            cursor.execute(Preparable(sql), values)


def _read(
    owner: type[M], part: type[P], clauses: str, key: Any, extra: str = "NULL"
) -> tuple[M | None, list[P], list[Any]]:
    """Read one row of `owner`, any number of rows of `part`, and the `extra` column of each."""
    with connection.cursor() as cursor:
        on_sqlite = cursor.db.vendor == "sqlite"
        if not on_sqlite:
            cursor.adapters.register_loader("timestamptz", _TIME_LOADER)
        sql = Preparable(f"SELECT {_columns(owner)}, {_columns(part)}, {extra} {clauses}")
        cursor.execute(sql, [_for_sqlite(key) if on_sqlite else key])
        rows, width = cursor.fetchall(), len(owner._meta.fields)
    parts = [_instance(part, row[width:-1], on_sqlite) for row in rows if row[width] is not None]
    found = _instance(owner, rows[0][:width], on_sqlite) if rows else None
    return found, parts, [row[-1] for row in rows]


def _instance(model: type[M], row: Sequence[Any], on_sqlite: bool) -> M:
    values = list(row)
    for place, field in _to_convert(model, on_sqlite):
        if (value := values[place]) is None:
            continue
        if type(field) is JSONField:
            values[place] = orjson.loads(value)
        elif type(value) is datetime:
            values[place] = value.replace(tzinfo=UTC)
        else:
            values[place] = field.to_python(value)
    return model.from_db(DEFAULT_DB_ALIAS, _names(model), values)


@cache
def _to_convert(model: type[Model], on_sqlite: bool) -> list[tuple[int, Any]]:
    fields = enumerate(model._meta.fields)
    return [(place, field) for place, field in fields if on_sqlite or type(field) is JSONField]


@cache
def _names(model: type[Model]) -> list[str]:
    return [field.attname for field in model._meta.fields]


@cache
def _columns(model: type[Model]) -> str:
    return ", ".join(f'{model._meta.db_table}."{field.column}"' for field in model._meta.fields)


def _json(value: object) -> str | None:
    return None if value is None else json_text(value).decode()


def _for_sqlite(value: Any) -> Any:
    if isinstance(value, datetime):
        return connection.ops.adapt_datetimefield_value(value)
    return value.hex if isinstance(value, UUID) else value
