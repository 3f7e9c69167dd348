"""Drawing a match's view. Cards reach it only through the rules' own view of a seat."""

from collections.abc import Iterable, Mapping
from datetime import datetime
from typing import Any, cast

from games.matches.models.match import Match, OnLeave, Visibility
from games.matches.models.snapshot import ENDED, Snapshot
from games.matches.views import shapes
from games.rules import views as table
from games.rules.options import Rules
from games.rules.scoring import standings
from games.rules.shuffle import seed_hash
from games.rules.state import Game
from games.rules.teams import team_of
from players.directory.finding import PlayerView, player_view
from players.directory.written import written
from players.models import Player
from uno_api.api.times import rfc3339

Names = Mapping[int, PlayerView]


def names_in(snapshots: Iterable[Snapshot], *known: Player | None) -> Names:
    """Return everyone in these seats by id. Those who are not `known` take one query."""
    ids = {player_id for snapshot in snapshots for player_id in snapshot.player_ids}
    players = [player for player in known if player and player.pk in ids]
    if ids := ids - {player.pk for player in players}:
        players += Player.objects.filter(pk__in=ids)
    return {player.pk: player_view(player) for player in players}


def match_views(
    matches: list[Match], viewer: Player | None, now: datetime
) -> list[shapes.MatchView]:
    read = [player for match in matches for player in match.players_read]
    names = names_in((match.snapshot for match in matches), viewer, *read)
    return [draw_view(match, viewer.pk if viewer else None, names, now) for match in matches]


def match_view(match: Match, viewer: Player | None, now: datetime) -> shapes.MatchView:
    return match_views([match], viewer, now)[0]


def draw_view(match: Match, viewer_id: int | None, names: Names, now: datetime) -> shapes.MatchView:
    snapshot = match.snapshot
    game = snapshot.game
    seat = snapshot.seat_of(viewer_id)
    seen = game and table.view(game, seat)
    if seen and snapshot.status == "aborted":
        seen = seen._replace(to_move=None, phase=None, catchable=None, drawn=None)
    stopped = game and snapshot.status not in ENDED and not snapshot.deadline
    return {
        "id": str(match.pk),
        "status": snapshot.status,
        "version": match.version,
        "turn": game.turn if game else 0,
        "from_position": match.position is not None,
        "creator": match.creator_seat,
        **_hosting(match),
        **_hints(match),
        "visibility": cast(Visibility, match.visibility),
        "auto_start": match.auto_start,
        "ready_check": match.ready_check,
        "invite_code": None if seat is None else match.invite_code,
        "pace": match.clock.pace,
        "rated": match.rated,
        "seed_hash": seed_hash(match.shuffler.seed),
        "seed": match.seed if snapshot.status in ENDED else None,
        "created_at": rfc3339(match.created_at),
        "updated_at": rfc3339(match.updated_at),
        "ended_at": rfc3339(match.updated_at) if snapshot.status in ENDED else None,
        "expires_at": rfc3339(match.expires_at),
        "pairing": bool(match.pool),
        "rematch_of": str(match.rematch_of_id) if match.rematch_of_id else None,
        "tournament": _tournament(match),
        "ends_at": rfc3339(snapshot.ends_at or match.ends_at),
        "rules": rules_view(match.rules, match.card_author_id),
        "clock": {
            **_clock(match),
            "deadline": rfc3339(snapshot.deadline),
            "seconds_left": snapshot.seconds_left if stopped else None,
            "now": rfc3339(now),
        },
        "pause": _pause(snapshot),
        "seats": _seats(match, seen, names),
        "round": seen and _round(seen),
        "you": None if seat is None else _own_seat(seat, seen, snapshot),
        "result": game and _result(game),
    }


def open_hands(view: shapes.MatchView, match: Match) -> None:
    """Add all that was hidden. The caller has made sure that the match has finished."""
    game = match.snapshot.game
    view["seed"] = match.seed
    for seat in view["seats"]:
        seat["hand"] = list(game.hands[seat["seat"]]) if game else []
        if game and game.backs:
            seat["backs"] = sorted(game.backs.hands[seat["seat"]])


def invite_preview(match: Match) -> shapes.InvitePreview:
    snapshot = match.snapshot
    seen = snapshot.game and table.view(snapshot.game, None)
    return {
        "id": str(match.pk),
        "status": snapshot.status,
        "from_position": match.position is not None,
        "creator": match.creator_seat,
        **_hosting(match),
        "pace": match.clock.pace,
        "rated": match.rated,
        "seed_hash": seed_hash(match.shuffler.seed),
        "rules": rules_view(match.rules, match.card_author_id),
        "clock": _clock(match),
        "seats": _seats(match, seen, names_in([snapshot])),
    }


def rules_view(rules: Rules, card_author_id: int | None) -> dict[str, Any]:
    view = rules.as_json()
    view["custom_card"]["text"] = written(rules.custom_card.text, by=card_author_id)
    return view


def _hints(match: Match) -> shapes.Hints:
    return {"hints": True} if match.hints else {}


def _hosting(match: Match) -> shapes.Hosting:
    if not match.hosted:
        return {}
    return {
        "hosted": True,
        "name": match.name or None,
        "starts_at": rfc3339(match.starts_at),
        "on_leave": cast(OnLeave, match.on_leave),
        "seeded": match.seeded,
    }


def _tournament(match: Match) -> shapes.TableOf | None:
    return {"id": str(match.tournament_id), "stage": match.stage} if match.stage else None


def _clock(match: Match) -> shapes.ClockSettings:
    return cast(shapes.ClockSettings, match.clock._asdict())


def _seats(match: Match, seen: table.View | None, names: Names) -> list[shapes.SeatView]:
    rules, snapshot = match.rules, match.snapshot
    seats: list[shapes.SeatView] = [
        {
            "seat": seat,
            "team": team_of(rules, seat),
            "kind": occupant.kind,
            "player": names[occupant.player_id] if occupant.player_id else None,
            "level": occupant.level,
            "score": seen.scores[seat] if seen else 0,
            "cards": seen.hand_sizes[seat] if seen else 0,
            "left": seen.left[seat] if seen else None,
            "out": seat in seen.out if seen else False,
            "backs": seen.backs[seat] if seen else None,
            "vacation_until": rfc3339(snapshot.away.get(seat)),
            "bank_seconds": snapshot.bank_left(match.clock, seat),
        }
        for seat, occupant in enumerate(snapshot.seats)
    ]
    for view, occupant in zip(seats, snapshot.seats, strict=True):
        if occupant.number:
            view["bot_number"] = occupant.number
    return seats


def _pause(snapshot: Snapshot) -> shapes.PauseView | None:
    if not snapshot.pause_requests:
        return None
    return {"requested_by": list(snapshot.pause_requests), "until": rfc3339(snapshot.paused_until)}


def _round(seen: table.View) -> shapes.RoundView:
    return {
        "number": seen.round,
        "dealer": seen.dealer,
        "direction": seen.direction,
        "to_move": seen.to_move,
        "phase": seen.phase,
        "top": seen.top,
        "color": seen.color,
        "draw_pile": seen.draw_pile,
        "discard_pile": seen.discard_pile,
        "pending_draw": seen.pending_draw,
        "catchable": seen.catchable,
        "side": seen.side,
        "draw_back": seen.draw_back,
        "draw_until": seen.draw_until,
    }


def _own_seat(seat: int, seen: table.View | None, snapshot: Snapshot) -> shapes.OwnSeat:
    if seen is None:
        return {"seat": seat, "hand": [], "drawn": None, "legal_moves": []}
    may_move = snapshot.status == "active" and not seen.left[seat]
    moves = [cast(shapes.LegalMove, move.as_json()) for move in seen.legal_moves if may_move]
    return {"seat": seat, "hand": list(seen.hand), "drawn": seen.drawn, "legal_moves": moves}


def _result(game: Game) -> shapes.ResultView | None:
    if game.result is None:
        return None
    return {
        "winners": list(game.result.winners),
        "reason": game.result.reason,
        "standings": [
            {"seat": seat, "rank": rank, "score": score}
            for seat, rank, score in standings(game, game.result)
        ],
    }
