"""All that the server holds about a player, as one JSON object in pieces."""

import json
from collections.abc import Iterable, Iterator
from datetime import datetime
from itertools import islice
from typing import Any, TypedDict

from games.blocks.hiding import shown_to
from games.history.exports import own_exports
from games.history.json_pieces import json_pieces
from games.history.sharing import share_view, shares_of
from games.matches.models.queue import QueuedMove
from games.matches.orders.views import autoplay_in_matches, orders_of_account
from games.matches.views.receipts import receipt_view
from games.moderation.reports import report_view
from games.ratings import profiles
from games.tournaments.exports import own_tournaments
from players.accounts.measures import measure_view, measures_told
from players.accounts.views import account_view, identity_view
from players.auth.tokens import token_view
from players.directory.finding import player_view
from players.models import Player, Token
from players.notifications.receiver_views import device_view, webhook_view
from players.notifications.views import notification_views, settings_view
from uno_api.api.pages import every_page, every_row
from uno_api.api.times import rfc3339
from uno_api.language.choosing import in_language_of

# The schema has only the export's outline.
_Part = dict[str, Any]


class AccountExport(TypedDict):
    """All that the server holds about a player. Most parts are as their own routes give them."""

    format: str
    version: int
    account: _Part
    app: _Part | None
    profile: _Part
    notification_settings: _Part
    autoplay: _Part
    tokens: list[_Part]
    identities: list[_Part]
    merged_guests: list[_Part]
    webhooks: list[_Part]
    devices: list[_Part]
    notifications: list[_Part]
    receipts: list[_Part]
    friends: list[_Part]
    blocks: list[_Part]
    vacations: list[_Part]
    autoplay_in_matches: list[_Part]
    shares: list[_Part]
    reports: list[_Part]
    measures: list[_Part]
    account_changes: list[_Part]
    held_names: list[_Part]
    no_shows: list[_Part]
    opponents: list[_Part]
    rating_history: list[_Part]
    tournaments: list[_Part]
    matches: list[_Part]


def own_data(player: Player, token: Token | None, now: datetime) -> Iterator[str]:
    """Yield the export in pieces. It leaves out the password's hash and other secrets.

    With no `token` it is for the player's app, and has nothing that names a card in their hand.
    """
    head = {
        "format": "uno-api-account",
        "version": 1,
        "account": account_view(player),
        "app": player.app and {"name": player.app.name, "external_id": player.external_id},
        "profile": profiles.profile(player, None),
        "notification_settings": settings_view(player),
        "autoplay": orders_of_account(player),
    }
    yield json.dumps(head).removesuffix("}")
    for name, items in _lists(player, token, now).items():
        yield f', "{name}": ['
        for place, item in enumerate(_in_english(items)):
            yield ",\n" if place else "\n"
            yield from json_pieces(item)
        yield "]"
    yield "}\n"


def _in_english(items: Iterable[object]) -> Iterator[object]:
    """Draw each item in English. No language is held between two, since the thread may change."""
    rest = iter(items)
    while True:
        with in_language_of("en"):
            drawn = list(islice(rest, 1))
        if not drawn:
            return
        yield from drawn


def _lists(player: Player, token: Token | None, now: datetime) -> dict[str, Iterable[object]]:
    receipts = QueuedMove.objects.filter(player=player)
    if token is None:
        receipts = receipts.filter(match__status="finished")
    notifications = every_page(player.notifications.all(), ("created_at", "id"))
    return {
        "tokens": (token_view(one, current=token) for one in every_row(player.tokens.all())),
        "identities": map(identity_view, player.identities.all()),
        "merged_guests": map(player_view, player.aliases.all()),
        "webhooks": map(webhook_view, player.receivers.filter(channel="webhook")),
        "devices": map(device_view, player.receivers.filter(channel="push")),
        "notifications": (view for page in notifications for view in notification_views(page)),
        "receipts": map(receipt_view, every_row(receipts)),
        "friends": (
            {
                "player": player_view(row.other),
                "status": row.status,
                "since": rfc3339(row.created_at),
            }
            for row in every_row(player.friendships.select_related("other"))
        ),
        "blocks": (
            player_view(block.blocked)
            for block in every_row(player.blocks.select_related("blocked"))
        ),
        "vacations": (
            {"from": rfc3339(vacation.began_at), "until": rfc3339(vacation.ends_at)}
            for vacation in every_row(player.vacations.all())
        ),
        "autoplay_in_matches": autoplay_in_matches(player) if token else (),
        "shares": map(share_view, every_row(shares_of(player))),
        "reports": map(report_view, every_row(player.reports.select_related("player"))),
        "measures": map(measure_view, every_row(measures_told(player))),
        "account_changes": (
            {"at": rfc3339(change.created_at), "what": change.what, "old_email": change.email}
            for change in every_row(player.changes.all())
        ),
        "held_names": (
            {"skeleton": claim.skeleton, "until": rfc3339(claim.held_until)}
            for claim in player.name_claims.exclude(held_until=None)
        ),
        "no_shows": (
            {"match_id": str(one.match_id), "at": rfc3339(one.at)} for one in player.no_shows.all()
        ),
        "opponents": (
            shown_to(player, profiles.head_to_head(rivalry))
            for rivalry in every_row(profiles.rivalries(player))
        ),
        "rating_history": (
            step
            for page in every_page(player.rating_changes.all(), ("id", "id"))
            for step in shown_to(player, profiles.rating_steps(player, page, player))
        ),
        "tournaments": (shown_to(player, one) for one in own_tournaments(player)),
        "matches": own_exports(player, now, with_cards=token is not None),
    }
