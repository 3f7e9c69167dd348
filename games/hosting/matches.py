"""The matches that an app hosts or may see."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from games.hosting.feed_shapes import Participant
from games.hosting.feed_views import participants
from games.hosting.models import Hosting
from games.lobby.creating import SeatWish, Setup, create_match
from games.lobby.starting import start_with_bots
from games.matches.card_texts import note_text_edit
from games.matches.ending import abort_match
from games.matches.finding import match_within, no_such_match
from games.matches.hooks import Change
from games.matches.models.match import Match, Seat, add_apps
from games.matches.views.drawing import draw_view
from games.matches.views.shapes import MatchView
from games.store.recording import Cause
from players.accounts.app_players import find_app_player
from players.directory.communities import within
from players.directory.finding import player_view
from players.models import App, Player
from uno_api.api.errors import invalid, refusal
from uno_api.language.sentences import say, say_counted
from uno_api.workers.wakeups import wake_on_commit

FURTHEST_START = timedelta(days=366)


class AppMatchView(MatchView):
    """A spectator's view, with the app's own `metadata`, and its ids for the `players`.

    While a match that it hosts has open seats, the app gets the `invite_code` too.
    """

    metadata: dict[str, Any] | None
    players: list[Participant]


def app_match(match_id: str, app: App, *, lock: bool = False) -> Match:
    match = match_within(match_id, app, lock=lock)
    known = match.community_id == app.pk or app.pk in (match.apps or ())
    # Until it starts, a match knows only of the app that hosts it.
    if known or match.seats.filter(kind="human", player__app=app).exists():
        return match
    raise no_such_match()


def app_matches(app: App) -> QuerySet[Match]:
    if not app.shared:
        return Match.objects.filter(within(app))
    seats = Seat.objects.filter(kind="human", player__app=app).values("match")
    return Match.objects.filter(pk__in=seats.union(app.hostings.values("match")))


def app_match_views(matches: list[Match], app: App, now: datetime) -> list[AppMatchView]:
    metadata = dict(app.hostings.filter(match__in=matches).values_list("match", "metadata"))
    players = Player.objects.in_bulk({pk for match in matches for pk in match.snapshot.player_ids})
    names = {pk: player_view(player) for pk, player in players.items()}

    def view(match: Match) -> AppMatchView:
        by_seat = [players.get(seat.player_id) for seat in match.snapshot.seats]
        joinable = match.pk in metadata and match.status == "waiting" and match.open_seats
        return {
            **draw_view(match, None, names, now),
            "name": match.name or None,
            "invite_code": match.invite_code if joinable else None,
            "metadata": metadata.get(match.pk),
            "players": participants(app.pk, by_seat),
        }

    return [view(match) for match in matches]


def player_to_seat(app: App, external_id: str, field: str) -> Player:
    return fit_to_seat(find_app_player(app, external_id), field)


def fit_to_seat(player: Player | None, field: str) -> Player:
    """Return the player whom a request names in `field`, if they may be given a seat."""
    if player is None:
        detail = say("Your app has no such player. PUT /service/players first.")
        raise invalid(field, detail, "no_such_player")
    if player.banned_at:
        raise invalid(field, say("This player is banned."), "player_banned")
    return player


def wishes_of(app: App, wishes: Sequence[SeatWish]) -> list[SeatWish]:
    """Return the wishes with the player that each external id stands for."""
    return [
        wish._replace(player=player_to_seat(app, wish.external_id, f"seats.{seat}.external_id"))
        if wish.kind == "player"
        else wish
        for seat, wish in enumerate(wishes)
    ]


@transaction.atomic
def host_match(*, app: App, setup: Setup, metadata: dict[str, Any] | None, now: datetime) -> Match:
    if setup.seed and not app.test:
        detail = say(
            "Only an app that was made with `service_key create NAME --test` may give a seed."
        )
        raise refusal("forbidden", "not_a_test_app", detail, field="seed")
    if setup.seed and setup.rated:
        raise invalid("rated", say("A match with a `seed` cannot be rated."), "rated_with_seed")
    if all(seat.kind == "bot" for seat in setup.seats):
        raise invalid("seats", say("At least one seat must be for a person."), "only_bots")
    if setup.starts_at and setup.starts_at - now > FURTHEST_START:
        detail = say_counted(
            "It may be at most {count} day away.",
            "It may be at most {count} days away.",
            FURTHEST_START.days,
        )
        raise invalid("starts_at", detail, "start_too_far")
    # A time that has passed means now, and an answer should not say that it waits for one.
    if setup.starts_at and setup.starts_at < now:
        setup = setup._replace(starts_at=now)
    match = create_match(creator=None, setup=setup._replace(sponsor=app), now=now)
    app.hostings.create(match=match, metadata=metadata)
    return match


def host_rematch(change: Change) -> None:
    """Give a hosted match's new rematch to the same app, with the same metadata."""
    match = change.match
    if change.before is None and match.hosted and match.rematch_of_id:
        old = Hosting.objects.get(match=match.rematch_of_id)
        Hosting.objects.create(match_id=match.pk, app_id=old.app_id, metadata=old.metadata)
        add_apps(match, [old.app_id])


@transaction.atomic
def relabel(
    *, match_id: str, app: App, name: str | None = None, metadata: dict[str, Any] | None = None
) -> Match:
    match = own_match(match_id, app)
    if name not in (None, match.name):
        Match.objects.filter(pk=match.pk).update(name=name)
        note_text_edit(match.pk)
        wake_on_commit(match_id=match.pk, player_ids=match.snapshot.player_ids)
    if metadata is not None:
        app.hostings.filter(match=match).update(metadata=metadata)
    return app_match(match_id, app)


@transaction.atomic
def start_hosted(*, match_id: str, app: App, now: datetime) -> Match:
    match = own_match(match_id, app)
    if match.status == "waiting" and not match.snapshot.people:
        raise refusal("forbidden", "nobody_seated", say("Nobody has taken a seat yet."))
    start_with_bots(match, Cause("server", None, {"type": "start"}), now)
    return match


@transaction.atomic
def abort_hosted(*, match_id: str, app: App, now: datetime) -> Match:
    abort_match(match_id=str(own_match(match_id, app).pk), reason="app", now=now)
    return app_match(match_id, app)


def own_match(match_id: str, app: App) -> Match:
    """Lock a match that the app hosts."""
    match = app_match(match_id, app, lock=True)
    if not app.hostings.filter(match=match).exists():
        detail = say("Only the app that hosts a match can do this.")
        raise refusal("forbidden", "not_the_host", detail)
    return match
