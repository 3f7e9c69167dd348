"""What speaks against a marked move, and for a hint.

A reason is a code with arguments, and states a fact that is checked against the position here.
Where no fact applies, there is no reason. `games.wording.reasons` puts them into words.
"""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from games.bots.normal import DANGER
from games.judging.forecast import Forecast
from games.judging.knowledge import Knowledge
from games.judging.runs import is_sure_win
from games.rules.cards import COLOR_OF
from games.rules.effects import hand_after, moves_hands
from games.rules.matching import is_bluff
from games.rules.moves import DRAW, Move
from games.rules.penalties import is_foul
from games.rules.teams import same_side

ReasonCode = Literal[
    # These speak against a move that was played.
    "forgot_uno",
    "wrong_card",
    "missed_last_card",
    "missed_last_cards",
    "missed_run",
    "kept_points",
    "bluffed",
    "took_debt",
    "let_through",
    "drew_instead",
    "passed_instead",
    "challenged_instead",
    "more_cards",
    "wrong_swap",
    "spent_wild",
    "spent_wild_freely",
    "left_color",
    "few_followers",
    # These speak for a hint.
    "goes_out",
    "starts_run",
    "only_card",
    "nothing_to_play",
    "passes_debt",
    "stops_next",
    "fewer_cards",
    "keeps_wild",
    "sheds_points",
    "can_follow",
    "best_estimate",
]


class Reason(NamedTuple):
    """The arguments `card`, `played` and `better` are cards, and `color` and `other` colours."""

    code: ReasonCode
    args: dict[str, str | int]


_INSTEAD_OF_PLAYING: dict[str, ReasonCode] = {
    "draw": "drew_instead",
    "pass": "passed_instead",
    "challenge": "challenged_instead",
}


class _Option(NamedTuple):
    """A move, with what the seat can tell of its outcome."""

    known: Knowledge
    move: Move
    then: Forecast

    @classmethod
    def of(cls, known: Knowledge, move: Move) -> "_Option":
        return cls(known, move, Forecast(known, move))

    @property
    def keeps_hand(self) -> bool:
        """Say whether the cards that are not played stay with the seat, face for face."""
        card, rules = self.move.card, self.known.game.rules
        if rules.mercy_limit and self.then.own.size >= rules.mercy_limit:
            return False
        return not card or not (moves_hands(rules, card) or self.then.effect == "flip")

    @property
    def followers(self) -> int:
        return sum(COLOR_OF[card] == self.then.color for card in self.then.own.cards)

    @property
    def points(self) -> int:
        return sum(self.known.game.rules.played.points[card] for card in self.then.own.cards)

    @property
    def passes_debt(self) -> bool:
        return bool(self.known.game.pending_draw and self.move.card) and (
            self.then.to_move != self.then.seat
        )

    @property
    def stops_next(self) -> bool:
        """Say whether the next seat will not get to play a card on this one."""
        game, then = self.known.game, self.then
        # A seat that owes its own card only answers it, and then the next seat is on.
        if then.debt and then.to_move == then.seat:
            return False
        return bool(self.move.card) and then.to_move != game.after(game.to_move)


def _reason(code: ReasonCode, **arguments: str | int | None) -> Reason:
    return Reason(code, {name: one for name, one in arguments.items() if one is not None})


def _threat(known: Knowledge) -> int | None:
    """Count the next seat's cards, if it is an opponent who is about to go out."""
    game = known.game
    following = game.after(game.to_move)
    cards = known.hand_sizes[following]
    return cards if cards <= DANGER and not same_side(game.rules, game.to_move, following) else None


def _fewest(known: Knowledge) -> int:
    game = known.game
    rivals = (one for one in game.seats_in if not same_side(game.rules, game.to_move, one))
    return min(known.hand_sizes[one] for one in rivals)


def plain_error(known: Knowledge, played: Move, better: Move, *, forgot: bool) -> Reason | None:
    """Name an error that is beyond doubt, whatever the estimates are."""
    game = known.game
    hand = game.hands[game.to_move]
    if forgot:
        return _reason("forgot_uno", played=played.card)
    if played.card and is_foul(game, played.card):
        return _reason("wrong_card", played=played.card)
    if not is_sure_win(known, better) or is_sure_win(known, played):
        return None
    if len(hand) == 1:
        return _reason("missed_last_card", better=better.card)
    empties = not hand_after(game.rules, hand, better.card)
    return _reason("missed_last_cards" if empties else "missed_run", better=better.card)


def points_kept(known: Knowledge, played: Move, better: Move) -> Reason | None:
    """Name the card whose points stayed in hand, if the better move would have left fewer."""
    rules = known.game.rules
    own, other = _Option.of(known, played), _Option.of(known, better)
    if rules.max_rounds == 1 or not (own.keeps_hand and other.keeps_hand):
        return None
    if better.card not in own.then.own.cards or own.points <= other.points:
        return None
    points = rules.played.points[better.card]
    return _reason("kept_points", better=better.card, points=points, count=_fewest(known))


def reason_against(known: Knowledge, played: Move, better: Move) -> Reason | None:
    """Name the weightiest fact in which a move falls short of the better one."""
    return next(_shortfalls(_Option.of(known, played), _Option.of(known, better)), None)


def _shortfalls(own: _Option, other: _Option) -> Iterator[Reason]:
    known, played, better = own.known, own.move, other.move
    game, threat = known.game, _threat(known)
    if is_bluff(game, game.to_move, played.card):
        yield _reason("bluffed", played=played.card, color=game.color)
    if played == DRAW and other.passes_debt:
        yield _reason("took_debt", better=better.card, count=game.pending_draw)
    # A seat that draws or challenges may yet get to play a card.
    hands_over = (played.card or played.type == "pass") and own.keeps_hand and not own.stops_next
    if threat and hands_over and other.stops_next:
        yield _reason("let_through", better=better.card, count=threat)
    if better.card and not played.card:
        yield _reason(_INSTEAD_OF_PLAYING[played.type], better=better.card)
    if played.card and better.card and own.then.own.size > other.then.own.size:
        sizes = own.then.own.size, other.then.own.size
        code: ReasonCode = "wrong_swap" if played.card == better.card else "more_cards"
        yield _reason(code, better=better.card, count=sizes[0], fewer=sizes[1])
    if own.keeps_hand and other.keeps_hand:
        yield from _in_the_hand(own, other)


def _in_the_hand(own: _Option, other: _Option) -> Iterator[Reason]:
    known, played, better = own.known, own.move, other.move
    color, changed, threat = own.then.color, other.then.color, _threat(known)
    if played.card and not COLOR_OF[played.card] and COLOR_OF.get(better.card):
        yield _reason("spent_wild", played=played.card, better=better.card)
    if played.card and not COLOR_OF[played.card] and better.type in ("draw", "pass"):
        yield _reason("spent_wild_freely", played=played.card)
    if not (color and changed and (played.card or played.color) and (better.card or better.color)):
        return
    if threat and color == known.game.color != changed and not own.stops_next:
        yield _reason("left_color", color=color, other=changed, better=better.card, count=threat)
    # At a Roulette the colour is what the seat must draw for, and not one to follow.
    draws_nothing = own.then.own.size == len(own.then.own.cards)
    if color != changed and own.followers < other.followers and draws_nothing:
        yield _reason(
            "few_followers", color=color, count=own.followers, other=changed, more=other.followers
        )


def reason_for(known: Knowledge, move: Move, others: list[Move]) -> Reason:
    """Name the weightiest fact that speaks for a move. `others` are its alternatives."""
    return next(_merits(_Option.of(known, move), others), Reason("best_estimate", {}))


def _merits(own: _Option, others: list[Move]) -> Iterator[Reason]:
    known, move = own.known, own.move
    game, threat = known.game, _threat(known)
    if is_sure_win(known, move):
        yield _reason("starts_run" if own.then.own.size else "goes_out", card=move.card)
    if not others:
        yield _reason("only_card" if move.card else "nothing_to_play")
    if own.passes_debt:
        yield _reason("passes_debt", card=move.card, count=game.pending_draw)
    if threat and own.stops_next:
        yield _reason("stops_next", card=move.card, count=threat)
    if move.card and own.then.own.size < len(game.hands[game.to_move]) - 1:
        yield _reason("fewer_cards", card=move.card, count=own.then.own.size)
    if own.keeps_hand:
        yield from _merits_in_the_hand(own, others)


def _merits_in_the_hand(own: _Option, others: list[Move]) -> Iterator[Reason]:
    known, move = own.known, own.move
    points = known.game.rules.played.points
    cards = [other.card for other in others if other.card and other.card != move.card]
    wilds = [card for card in cards if not COLOR_OF[card]]
    if wilds and (COLOR_OF.get(move.card) or move.type in ("draw", "pass")):
        yield _reason("keeps_wild", card=wilds[0])
    dearest = move.card and cards and points[move.card] > max(points[card] for card in cards)
    if dearest and known.game.rules.max_rounds != 1 and _fewest(known) <= DANGER:
        yield _reason(
            "sheds_points", card=move.card, points=points[move.card], count=_fewest(known)
        )
    draws_nothing = own.then.own.size == len(own.then.own.cards)
    if (move.card or move.color) and own.then.color and own.followers and draws_nothing:
        yield _reason("can_follow", color=own.then.color, count=own.followers)
