"""A hint for the seat to move, from what that seat has seen and nothing else."""

from typing import TypedDict, cast

from games.judging.judging import advise
from games.judging.knowledge import knowledge_of
from games.judging.reasons import ReasonCode
from games.matches.models.events import EVENTS
from games.matches.models.match import Match
from games.reviews.views import JudgedMove, ReasonArgs
from games.rules.events import redact
from games.store.moves import read_moves
from games.wording.reasons import reason_in_words
from players.models import Player
from uno_api.api.errors import refusal
from uno_api.language.sentences import say


class HintView(TypedDict):
    """`move` can be posted as it is, and `chance` is that of winning the round after it.

    `reason` is worded from `reason_code` and `reason_args`.
    """

    move: JudgedMove
    chance: float
    reason: str
    reason_code: ReasonCode
    reason_args: ReasonArgs


def hint_for(match: Match, player: Player) -> HintView:
    seat, game = _seat_that_may_ask(match, player), match.snapshot.game
    if game is None or match.status != "active":
        detail = say("The match is not active, so nobody is to move.", status=match.status)
        raise refusal("match_not_active", "nobody_to_move", detail)
    if seat != game.to_move:
        detail = say("A hint is for your own turn: seat {seat} is on.", seat=game.to_move)
        raise refusal("not_your_turn", "hint_out_of_turn", detail)
    events = [
        redact(event, seat, EVENTS)
        for move in read_moves(match, in_round=game.round)
        for event in move.events
        if event.get("round") == game.round
    ]
    move, chance, reason = advise(knowledge_of(game, events))
    return {
        "move": cast(JudgedMove, move.as_json()),
        "chance": round(chance, 3),
        "reason": reason_in_words(reason),
        "reason_code": reason.code,
        "reason_args": cast(ReasonArgs, reason.args),
    }


def _seat_that_may_ask(match: Match, player: Player) -> int:
    snapshot = match.snapshot
    seat = snapshot.seat_of(player.pk)
    if seat is None or seat not in snapshot.people:
        detail = say("Only someone who plays a seat can ask for a hint.")
        raise refusal("forbidden", "hint_needs_seat", detail)
    if match.rated or match.tournament_id:
        detail = say("There are no hints in a rated match or a tournament.")
        raise refusal("forbidden", "hint_in_competition", detail)
    # A person who has left still has a seat of this kind.
    people = sum(one.kind == "human" for one in snapshot.seats) + len(match.replaced or ())
    if people > 1 and not match.hints:
        detail = say("Among people, hints need a match that was made with `hints`.")
        raise refusal("forbidden", "hints_not_agreed", detail)
    return seat
