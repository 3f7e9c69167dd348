"""Creating a match, and dealing its first round."""

import secrets
from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import NamedTuple
from uuid import UUID

from django.conf import settings
from django.db import transaction

from games.blocks.finding import kept_from
from games.lobby.presence import watches_presence
from games.matches.clocks.deadlines import with_game
from games.matches.clocks.vacations import with_vacations
from games.matches.models.clock import LIVE_SECONDS, Clock
from games.matches.models.events import FirstSeat
from games.matches.models.match import Match, OnLeave, Visibility
from games.matches.models.snapshot import OPEN, UNFINISHED, Occupant, Snapshot
from games.ratings.rating import rated_preset
from games.rules import RULES_VERSION, dealing
from games.rules.errors import SetupError
from games.rules.events import Event
from games.rules.options import Rules, check_rules
from games.rules.positions import Position, check_position
from games.rules.shuffle import SEED_BYTES
from games.rules.storing import without_defaults
from games.store.recording import Cause, record
from games.wording.refusals import refusal_in_words
from players.auth.presence import watch
from players.directory.communities import Asker, community_of
from players.directory.finding import find_player
from players.directory.suspension import refuse_if_suspended
from players.models import App, Player
from uno_api.api.errors import ApiError, field_problem, invalid, refusal
from uno_api.language.sentences import say, say_counted

# This leaves out characters that people mix up. Sixteen of the rest hold 79 bits.
_CODE_LETTERS = "23456789abcdefghjkmnpqrstuvwxyz"
_CODE_LENGTH = 16
MOST_OPEN_MATCHES = 500


class SeatWish(NamedTuple):
    """A requested seat: `me`, `bot`, `open`, `invite`, or in a hosted match `player`."""

    kind: str
    level: str | None = None
    username: str = ""
    player: Player | None = None
    external_id: str = ""
    number: int | None = None


class Setup(NamedTuple):
    seats: Sequence[SeatWish]
    rules: Rules
    clock: Clock
    visibility: Visibility = "private"
    auto_start: bool = True
    ready_check: bool = False
    position: Position | None = None
    rated: bool = False
    hints: bool = False
    pool: str = ""
    rematch_of: Match | None = None
    # This is the author of the custom card's text, if the creator did not write it.
    card_author_id: int | None = None
    # A hosted match has no creator, since an app or a tournament sets it up.
    hosted: bool = False
    name: str = ""
    starts_at: datetime | None = None
    # A hosted match is in the community of this app, organiser or player who asked for a rematch.
    sponsor: Asker = None
    on_leave: OnLeave = "forfeit"
    # Only a test app may give this.
    seed: str | None = None
    tournament_id: UUID | None = None
    stage: int | None = None
    ends_at: datetime | None = None
    vacations: bool = True

    @property
    def standard(self) -> bool:
        return self.rules.normalized() == Rules() and not self.position


def check_setup(setup: Setup) -> None:
    if [seat.kind for seat in setup.seats].count("me") != (0 if setup.hosted else 1):
        raise invalid("seats", say("Exactly one seat must be of kind `me`."), "needs_one_own_seat")
    if setup.rated and (setup.position or not rated_preset(setup.rules)):
        detail = say(
            "A `rated` match needs an edition's own `rules` or the quick ones, and no `position`."
        )
        raise invalid("rated", detail, "rated_with_house_rules")
    if setup.rated and any(seat.kind == "bot" for seat in setup.seats):
        detail = say("A `rated` match has no bots in its `seats`.")
        raise invalid("rated", detail, "rated_with_bots")
    if setup.rated and setup.hints:
        raise invalid("hints", say("A `rated` match has no `hints`."), "rated_with_hints")
    if setup.rules.jump_in and setup.clock.pace != "live":
        detail = say(
            "`jump_in` needs `clock.turn_seconds` of {most} or less, and it is {turn_seconds}.",
            most=LIVE_SECONDS,
            turn_seconds=setup.clock.turn_seconds,
        )
        raise invalid("rules.jump_in", detail, "jump_in_needs_live_pace")
    if setup.ready_check and (setup.clock.pace != "live" or setup.hosted):
        detail = say("`ready_check` is for a live match that a player creates.")
        raise invalid("ready_check", detail, "ready_check_not_possible")
    try:
        check_rules(setup.rules, len(setup.seats))
        if setup.position:
            check_position(setup.position, setup.rules, len(setup.seats))
    except SetupError as error:
        raise invalid(error.field, refusal_in_words(error), error.cause) from None


@transaction.atomic
def create_match(*, creator: Player | None, setup: Setup, now: datetime) -> Match:
    """Create a match from a setup that has passed `check_setup`. A hosted one has no creator."""
    assert setup.hosted == (creator is None)
    if creator:
        refuse_if_suspended(creator, now)
        require_under_match_limit(creator)
    players = _players(creator, setup)
    if setup.hosted and not setup.tournament_id:
        _require_company(setup.seats, players, now)
    if setup.rated:
        require_accounts(players)
    seats = tuple(map(_occupant, setup.seats, players))
    card_author_id = setup.card_author_id or (creator.pk if creator else None)
    match = Match(
        community_id=community_of(creator or setup.sponsor),
        creator_seat=players.index(creator) if creator else 0,
        hosted=setup.hosted,
        apps=[setup.sponsor.pk] if isinstance(setup.sponsor, App) else None,
        name=setup.name,
        starts_at=setup.starts_at,
        tournament_id=setup.tournament_id,
        stage=setup.stage,
        ends_at=setup.ends_at,
        vacations=setup.vacations,
        visibility=setup.visibility,
        invite_code=new_invite_code(),
        auto_start=setup.auto_start,
        ready_check=setup.ready_check,
        rule_options=setup.rules.as_stored(),
        card_author_id=card_author_id if setup.rules.custom_card.text else None,
        clock_options=without_defaults(setup.clock),
        position=setup.position and without_defaults(setup.position),
        seed=setup.seed or secrets.token_hex(SEED_BYTES),
        seeded=setup.seed is not None,
        on_leave=setup.on_leave,
        rules_version=RULES_VERSION,
        created_at=now,
        updated_at=now,
        rated=setup.rated,
        hints=setup.hints,
        entropy=[None] * len(seats),
        tallies=[{} for _ in seats],
        pool=setup.pool,
        rematch_of=setup.rematch_of,
        pace=setup.clock.pace,
        seat_count=len(seats),
        standard=setup.standard,
    )
    first_seats = [
        FirstSeat(
            kind=seat.kind, player_id=str(player.public_id) if player else None, level=seat.level
        )
        for seat, player in zip(seats, players, strict=True)
    ]
    events = [{"type": "match_created", "creator": match.creator_seat, "seats": first_seats}]
    snapshot = start_if_ready(match, Snapshot("waiting", seats), events, now)
    cause = Cause("player" if creator else "server", match.creator, {"type": "create"})
    record(match, snapshot, events, cause, now)
    if creator and match.status == "waiting" and watches_presence(match):
        watch(creator, now)
    return match


def new_invite_code() -> str:
    return "".join(secrets.choice(_CODE_LETTERS) for _ in range(_CODE_LENGTH))


def require_under_match_limit(player: Player) -> None:
    """Refuse a player who has too many unfinished matches.

    Invitations do not count, or other people could use up the allowance.
    """
    held = player.seats.filter(status__in=UNFINISHED, kind="human", left="")
    if settings.RATE_LIMITS and held.count() >= MOST_OPEN_MATCHES:
        detail = say_counted(
            "You have {count} unfinished match. Finish or leave one first.",
            "You have {count} unfinished matches. Finish or leave one first.",
            MOST_OPEN_MATCHES,
        )
        raise refusal("rate_limited", "too_many_matches", detail, retry_after=60)


def require_accounts(players: Sequence[Player | None]) -> None:
    if any(player and player.is_guest for player in players):
        detail = say("A rated match is not for guests. PATCH /me sets a username and password.")
        raise refusal("forbidden", "rated_with_guests", detail)


def _require_company(wishes: Sequence[SeatWish], named: list[Player | None], now: datetime) -> None:
    """Refuse to seat players who have blocked each other, unless a tournament seats them."""
    table = {seat: one for seat, one in enumerate(named) if one}
    for seat, wish in enumerate(wishes):
        if wish.player:
            refuse_if_suspended(wish.player, now)
            refuse_blocked_pair(seat, wish.player, table)


def refuse_blocked_pair(seat: int, player: Player, table: Mapping[int, Player]) -> None:
    """Refuse to seat an app's player across a block. Name both, but not who blocked whom."""
    apart = kept_from(player.pk, [one.pk for one in table.values()])
    for other_seat, other in table.items():
        if other.pk in apart:
            known = other.external_id if other.app_id == player.app_id else str(other.public_id)
            detail = say(
                "One of '{player}' and '{other}' has blocked the other.",
                player=player.external_id,
                other=known,
            )
            errors = [
                field_problem(f"seats.{number}", "blocked_pair", detail)
                for number in sorted([seat, other_seat])
            ]
            raise ApiError("forbidden", detail, errors=errors)


def _occupant(wish: SeatWish, player: Player | None) -> Occupant:
    if player:
        return Occupant("invite" if wish.kind == "invite" else "human", player.pk)
    return Occupant("bot", None, wish.level, wish.number) if wish.kind == "bot" else OPEN


def _players(creator: Player | None, setup: Setup) -> list[Player | None]:
    players: list[Player | None] = []
    for seat, wish in enumerate(setup.seats):
        if wish.kind != "invite":
            if wish.player and wish.player in players:
                detail = say("This player already has a seat.")
                raise invalid(f"seats.{seat}", detail, "seated_twice")
            players.append(creator if wish.kind == "me" else wish.player)
            continue
        invitee = find_player(wish.username, creator or setup.sponsor)
        if invitee is None or invitee.banned_at:
            detail = say("There is no player '{name}'.", name=wish.username)
            raise invalid(f"seats.{seat}.username", detail, "no_such_player")
        if invitee == creator or invitee in players:
            detail = say("'{name}' already has a seat.", name=wish.username)
            raise invalid(f"seats.{seat}.username", detail, "seated_twice")
        if creator and invitee.blocks.filter(blocked=creator).exists():
            detail = say("'{name}' does not accept your invitations.", name=wish.username)
            raise refusal("forbidden", "not_accepting", detail)
        if creator and creator.has_blocks and creator.blocks.filter(blocked=invitee).exists():
            detail = say("You have blocked '{name}'. Unblock them first.", name=wish.username)
            raise refusal("forbidden", "blocked_by_you", detail)
        players.append(invitee)
    return players


def start_if_ready(
    match: Match, snapshot: Snapshot, events: list[Event], now: datetime
) -> Snapshot:
    if match.ready_check and len(snapshot.people) > 1:
        return snapshot
    early = match.starts_at is not None and now < match.starts_at
    if (
        match.auto_start
        and not early
        and all(seat.kind in ("human", "bot") for seat in snapshot.seats)
    ):
        return start_play(match, snapshot, events, now)
    return snapshot


def start_play(match: Match, snapshot: Snapshot, events: list[Event], now: datetime) -> Snapshot:
    game, dealt = dealing.start(
        match.rules,
        match.shuffler,
        humans=[seat.kind == "human" for seat in snapshot.seats],
        position=match.position and Position.from_json(match.position),
        rules_version=match.rules_version,
    )
    game = game._replace(plays_on=match.on_leave == "bot")
    events.append({"type": "match_started"})
    snapshot, _ = with_vacations(match, snapshot._replace(status="active"), events, now)
    events += dealt
    return with_game(snapshot, game, events, match.clock, match.time_of_move(now))
