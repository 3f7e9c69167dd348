"""Writes the entries of apps' feeds, each in the transaction of its cause."""

from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import Any

from games.hosting.models import FeedEntry, FeedEntryType
from games.matches.hooks import Change
from games.matches.models.match import Match, add_apps
from games.moderation.models import Report
from games.rules.events import Event
from games.rules.scoring import standings
from games.tournaments.models import Tournament
from players.accounts.hooks import Author, Detail
from players.models import Player
from uno_api.api.times import rfc3339

News = tuple[FeedEntryType, dict[str, Any]]


def add_change_to_feeds(change: Change) -> None:
    """Note which apps follow the match, and write the move's news to their feeds."""
    match, before, events, was_automatic = change
    if match.status != "waiting" and (before is None or before.status == "waiting"):
        seated = Player.objects.filter(pk__in=_seated(match), app__isnull=False)
        add_apps(match, seated.values_list("app_id", flat=True))
    if not match.apps:
        return
    entries = _entries(match, match.apps, _news(match, events), match.updated_at)
    if _has_a_turn(match) and any("deadline" in event for event in events):
        # Standing orders are secret, so only the player's own app is spared the turns they make.
        spared = _own_app(match) if match.automatic_at else None
        told = [app_id for app_id in match.apps if app_id != spared]
        entries += _entries(match, told, [("your_turn", _turn(match))], match.updated_at)
        was_automatic = False
    FeedEntry.objects.bulk_create(entries)
    if was_automatic:
        add_returned_turn_to_feed(match, match.updated_at)


def add_returned_turn_to_feed(match: Match, now: datetime) -> None:
    """Tell the player's own app of a turn that their standing orders will not make after all."""
    if match.apps and _has_a_turn(match) and not match.automatic_at and (own := _own_app(match)):
        FeedEntry.objects.bulk_create(_entries(match, [own], [("your_turn", _turn(match))], now))


def add_reminder_to_feeds(match: Match, now: datetime) -> None:
    if match.apps:
        news: News = ("deadline_near", _turn(match))
        FeedEntry.objects.bulk_create(_entries(match, match.apps, [news], now))


def _seated(match: Match) -> list[int | None]:
    return [seat.player_id if seat.kind == "human" else None for seat in match.snapshot.seats]


def _has_a_turn(match: Match) -> bool:
    return match.deadline is not None and match.to_move in match.snapshot.people


def _own_app(match: Match) -> int | None:
    """Return the id of the app that the player to move belongs to."""
    player = Player.objects.filter(pk__in=[_seated(match)[match.to_move or 0]])
    return player.values_list("app_id", flat=True).first()


def _entries(
    match: Match, app_ids: list[int], news: Iterable[News], at: datetime
) -> list[FeedEntry]:
    players = _seated(match)
    return [
        FeedEntry(app_id=app_id, type=kind, at=at, match_id=match.pk, players=players, facts=facts)
        for kind, facts in news
        for app_id in app_ids
    ]


def _news(match: Match, events: list[Event]) -> Iterator[News]:
    """Pick the news out of events. Each fact is named, so that no hidden one can come along."""
    game = match.snapshot.game
    for event in events:
        match event["type"]:
            case "match_started":
                yield "match_started", {}
            case "timed_out":
                yield "timed_out", {"player": event["seat"]}
            case "seat_left":
                yield "seat_left", {"player": event["seat"], "reason": event["reason"]}
            case "round_ended":
                public = ("round", "winner", "points", "scores")
                yield "round_ended", {name: event[name] for name in public}
            case "match_ended":
                assert game is not None and game.result is not None
                table = [standing._asdict() for standing in standings(game, game.result)]
                winners = list(game.result.winners)
                outcome = {"reason": game.result.reason, "winners": winners, "standings": table}
                yield "match_ended", outcome
            case "match_aborted":
                yield "match_aborted", {"reason": event["reason"]}


def _turn(match: Match) -> dict[str, Any]:
    game = match.snapshot.game
    assert game is not None
    return {"player": game.to_move, "turn": game.turn, "deadline": rfc3339(match.deadline)}


def add_player_change(player: Player, changed: list[Detail], by: Author, now: datetime) -> None:
    _tell_app(player, "player_changed", {"changed": changed, "by": by}, now)


def add_deletion(player: Player, now: datetime) -> None:
    # Without the external id, the app could not tell which of its users is gone.
    _tell_app(player, "player_deleted", {"external_id": player.external_id}, now)


def _tell_app(player: Player, kind: FeedEntryType, facts: dict[str, Any], at: datetime) -> None:
    if player.app_id:
        FeedEntry.objects.create(
            app_id=player.app_id, type=kind, at=at, players=[player.pk], facts=facts
        )


def add_report(report: Report) -> None:
    if app_id := report.player.app_id:
        FeedEntry.objects.create(
            app_id=app_id,
            type="player_reported",
            at=report.created_at,
            match_id=report.match_id,
            players=[report.player_id, report.reporter_id],
            facts={"report_id": str(report.public_id), "reason": report.reason},
        )


def add_tournament_end(tournament: Tournament, now: datetime) -> None:
    """Tell the app that runs the tournament, and those of its organiser and its entrants."""
    organiser = tournament.organiser
    entrants = tournament.entries.values_list("player__app", flat=True).distinct()
    owners = [tournament.app_id, organiser.app_id if organiser else None, *entrants]
    apps = set(filter(None, owners))
    if not apps:
        return
    ranked = list(tournament.entries.exclude(rank=None).order_by("rank"))
    facts = {
        "tournament_id": str(tournament.pk),
        "status": tournament.status,
        "cancel_reason": tournament.cancel_reason or None,
        "standings": [{"rank": entry.rank, "points": entry.points} for entry in ranked],
    }
    players = [entry.player_id for entry in ranked]
    FeedEntry.objects.bulk_create(
        FeedEntry(app_id=app_id, type="tournament_ended", at=now, players=players, facts=facts)
        for app_id in sorted(apps)
    )
