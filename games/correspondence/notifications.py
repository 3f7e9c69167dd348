"""Notifications in words. They are drawn from public facts alone, so they can hold no card."""

from collections.abc import Collection, Mapping, Sequence
from uuid import UUID
from zoneinfo import ZoneInfo

from games.blocks.hiding import shown_to
from games.matches.models.match import Match
from games.matches.views.drawing import Names
from games.matches.views.seat_names import seat_name
from games.wording.events import part_in_words, round_part
from players.directory.finding import player_view
from players.directory.local_time import local_time
from players.models import Notification, Player
from players.notifications.hooks import Description
from uno_api.language.sentences import marked, paragraph, say

# News of a lobby is mailed at any pace, since whoever waits for one may be away.
_OF_A_LOBBY = ("invited", "ready_to_start", "invitation_declined")
# Each notification about a match has a title and a text, listed by its kind or its case.
_WORDS = {
    "invited_live": (
        marked("You are invited"),
        marked("You are invited to a live match by {name}."),
    ),
    "invited_correspondence": (
        marked("You are invited"),
        marked("You are invited to a correspondence match by {name}."),
    ),
    "invited_live_by_host": (marked("You are invited"), marked("You are invited to a live match.")),
    "invited_correspondence_by_host": (
        marked("You are invited"),
        marked("You are invited to a correspondence match."),
    ),
    "rematch_offered": (
        marked("A rematch is offered"),
        marked("You are offered a rematch by {name}."),
    ),
    "rematch_by_host": (marked("A rematch is offered"), marked("You are offered a rematch.")),
    "invitation_declined": (
        marked("An invitation was declined"),
        marked("{name} declined your invitation. Share the match's link, or call it off."),
    ),
    "ready_to_open": (
        marked("Your match is full"),
        marked("Your match with {others}: every seat is taken, and it starts when you open it."),
    ),
    "ready_to_start": (
        marked("Your match is full"),
        marked("Your match with {others}: every seat is taken, and it is yours to start."),
    ),
    "pause_requested": (
        marked("A pause is asked for"),
        marked("Your match with {others}: {name} asks for a pause. Agree, or decline."),
    ),
    "round_ended": (
        marked("Round {round} has ended"),
        marked("Your match with {others}: the next round is dealt."),
    ),
    "match_started": (
        marked("Your match has started"),
        marked("Your match with {others}: the cards are dealt."),
    ),
    "your_turn": (
        marked("It is your turn"),
        marked("Your match with {others}: it is your turn until {time}."),
    ),
    "deadline_near": (
        marked("Your time is running out"),
        marked("Your match with {others}: move by {time}, or a move is made for you."),
    ),
    "timed_out": (
        marked("You ran out of time"),
        marked("Your match with {others}: a move was made for you."),
    ),
    "seat_lost": (
        marked("You ran out of time"),
        marked(
            "Your match with {others}: a move was made for you."
            " A bot has your seat until you join again."
        ),
    ),
    "match_won": (marked("Your match has ended"), marked("Your match with {others}: you won.")),
    "match_lost": (
        marked("Your match has ended"),
        marked("Your match with {others}: you did not win."),
    ),
    "match_aborted": (
        marked("Your match was called off"),
        marked("Your match with {others}: it will not start."),
    ),
    "match_stopped": (
        marked("Your match was called off"),
        marked("Your match with {others}: it will not go on."),
    ),
}


def describe(
    notifications: Sequence[Notification], table_winners: Mapping[UUID | None, Collection[int]]
) -> list[Description]:
    """Word each notification. `table_winners` has the seats that tournaments placed first."""
    matches = Match.objects.in_bulk({notification.match_id for notification in notifications})
    ids = {player_id for match in matches.values() for player_id in match.snapshot.player_ids}
    for one in notifications:
        ids |= {one.player_id, (one.facts or {}).get("player", one.player_id)}
    players = Player.objects.in_bulk(ids)
    names = {pk: player_view(player) for pk, player in players.items()}
    shown = {pk: shown_to(players[pk], names) for pk in {n.player_id for n in notifications}}
    return [
        _describe(
            one,
            matches[one.match_id],
            shown[one.player_id],
            players[one.player_id].time_zone,
            table_winners.get(one.match_id),
        )
        for one in notifications
    ]


def _describe(
    notification: Notification,
    match: Match,
    names: Names,
    zone: str,
    winners: Collection[int] | None,
) -> Description:
    seat = match.snapshot.seat_of(notification.player_id)
    facts = notification.facts or {}
    by_mail = match.pace == "correspondence" or notification.kind in _OF_A_LOBBY
    if notification.kind == "invited":
        invited = match.snapshot.seat_of(notification.player_id, "invite") is not None
        inviter = "" if match.hosted else _name(match, match.creator_seat, names)
        if facts.get("rematch"):
            case = "rematch_by_host" if match.hosted else "rematch_offered"
        else:
            case = f"invited_{match.pace}_by_host" if match.hosted else f"invited_{match.pace}"
        title, text = _say(case, name=inviter)
        words = Description(title, text, invited and match.status == "waiting", by_mail)
        if match.hosted:
            return words._replace(variant="invited_by_host", arguments=[match.name])
        words = words._replace(sender=str(match.snapshot.seats[match.creator_seat].player_id))
        return words._replace(variant="rematch_offered" * ("rematch" in facts), arguments=[inviter])
    if notification.kind == "invitation_declined":
        name = seat_name(names[facts["player"]], None)
        still_open = match.status == "waiting" and match.open_seats > 0
        title, text = _say("invitation_declined", name=name)
        return Description(title, text, still_open, by_mail, arguments=[name])

    others = [_name(match, other, names) for other in range(match.seat_count) if other != seat]
    variant = _variant(notification, match, seat, winners)
    title, text = _say(
        _case(variant or notification.kind, match, seat),
        others=others,
        time=local_time(notification.deadline, zone) if notification.deadline else "",
        name=_name(match, facts["seat"], names) if "seat" in facts else "",
        round=facts.get("round"),
    )
    if notification.kind == "match_ended" and match.status == "aborted" and match.rematch_of_id:
        title = say("Your rematch was called off")
    if "round" in facts:
        everyone = [_name(match, one, names) for one in range(match.seat_count)]
        text = paragraph([text, part_in_words(round_part(facts, match.rules), everyone, seat)])
    detail = _detail(notification, match, names, zone)
    words = Description(title, text, _is_current(notification, match, seat), by_mail)
    return words._replace(variant=variant, arguments=[", ".join(others), *detail])


def _variant(
    notification: Notification, match: Match, seat: int | None, winners: Collection[int] | None
) -> str:
    game = match.snapshot.game
    if notification.kind == "match_ended":
        if not (game and game.result):
            return "match_aborted"
        won = seat in (game.result.winners if winners is None else winners)
        return "match_won" if won else "match_lost"
    return "seat_lost" if notification.kind == "timed_out" and _lost(match, seat) else ""


def _detail(notification: Notification, match: Match, names: Names, zone: str) -> list[str]:
    """List the further arguments with which an app words the notification itself."""
    facts = notification.facts or {}
    match notification.kind:
        case "your_turn" | "deadline_near" if notification.deadline:
            return [f"{notification.deadline.astimezone(ZoneInfo(zone or 'UTC')):%Y-%m-%d %H:%M}"]
        case "round_ended":
            return [str(facts["round"])]
        case "pause_requested":
            return [_name(match, facts["seat"], names)]
    return []


def _lost(match: Match, seat: int | None) -> bool:
    """Say whether a bot has the seat, until its player comes back."""
    game = match.snapshot.game
    return bool(game and not match.ended_at and seat is not None and game.left[seat] == "timed_out")


def _case(case: str, match: Match, seat: int | None) -> str:
    """Choose the notification's entry in `_WORDS`."""
    if case == "ready_to_start" and (match.auto_start or seat != match.creator):
        return "ready_to_open"
    return "match_stopped" if case == "match_aborted" and match.snapshot.game else case


def _say(case: str, **arguments: object) -> tuple[str, str]:
    title, text = _WORDS[case]
    return say(title, **arguments), say(text, **arguments)


def _is_current(notification: Notification, match: Match, seat: int | None) -> bool:
    snapshot = match.snapshot
    match notification.kind:
        case "your_turn" | "deadline_near":
            return _still_on(notification, match) and not match.automatic_at
        case "ready_to_start":
            return snapshot.ready_to_start
        case "pause_requested":
            asked = snapshot.pause_requests if snapshot.status == "active" else ()
            unanswered = seat in snapshot.people and seat not in asked
            return asked[:1] == ((notification.facts or {})["seat"],) and unanswered
    return True


def _still_on(notification: Notification, match: Match) -> bool:
    game = match.snapshot.game
    return (
        game is not None
        and (game.turn, match.deadline) == (notification.turn, notification.deadline)
        and game.to_move in match.snapshot.people
    )


def _name(match: Match, seat: int, names: Names) -> str:
    occupant = match.snapshot.seats[seat]
    return seat_name(names[occupant.player_id] if occupant.player_id else None, occupant.level)
