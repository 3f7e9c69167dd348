"""Every reason is true. Each is checked here on the real game, by making the moves."""

from collections import Counter
from itertools import islice
from random import Random
from string import Formatter
from typing import NamedTuple, get_args

import pytest

from games.judging.judging import MARKED, Decision, advise, judge
from games.judging.reasons import Reason, ReasonCode, points_kept, reason_against, reason_for
from games.rules.legality import legal_moves
from games.rules.moves import DRAW, SIDE_MOVES, Move
from games.rules.options import Rules
from games.rules.presets import PRESET_RULES
from games.rules.state import Game
from games.rules.turns import apply
from games.wording.reasons import TEMPLATES, reason_in_words
from tests.games.judging.rounds import known, turns_between
from tests.games.rules.table import lay_out


def color_of(card):
    return None if card.startswith("wild") else card.split("-")[0]


class Made(NamedTuple):
    """A move that was really made, with the games before and after it."""

    before: Game
    move: Move
    after: Game
    events: list

    @classmethod
    def of(cls, game, move):
        # The next deal would hide the hands that the move left.
        one_round = game._replace(rules=game.rules._replace(max_rounds=1))
        return cls(game, move, *apply(one_round, game.to_move, move._replace(uno=True)))

    @property
    def seat(self):
        return self.before.to_move

    @property
    def hand(self):
        return self.after.hands[self.seat]

    @property
    def rivals(self):
        game = self.before
        sides = 2 if game.rules.teams else len(game.hands)
        return [one for one in game.seats_in if one % sides != self.seat % sides]

    @property
    def fewest(self):
        return min(len(self.before.hands[one]) for one in self.rivals)

    @property
    def next_seat(self):
        return self.before.others(self.seat)[0]

    def threatens_with(self, count):
        return self.next_seat in self.rivals and len(self.before.hands[self.next_seat]) == count

    @property
    def next_seat_plays(self):
        game = self.after
        if not game.result and game.phase == "respond" and game.to_move == self.seat:
            return True  # The seat owes its own card, and the next follows whatever it answers.
        answers_with_a_card = game.rules.stacking != "off" and game.pending_draw
        plays = game.phase == "play" or answers_with_a_card
        return not game.result and game.to_move == self.next_seat and bool(plays)

    def holds(self, color):
        return sum(color_of(card) == color for card in self.hand)

    def points(self, cards):
        return sum(self.before.rules.played.points[card] for card in cards)

    def passes_on(self, count):
        passed = self.after.pending_draw > count and self.after.to_move != self.seat
        return self.before.pending_draw == count and (passed or not self.hand)

    @property
    def is_bluff(self):
        return bool(
            self.after.claim and self.after.claim.seat == self.seat and self.after.claim.bluff
        )

    @property
    def honest_others(self):
        moves = (
            move for move in legal_moves(self.before, self.seat) if move.type not in SIDE_MOVES
        )
        others = (move for move in moves if move != self.move._replace(uno=False))
        return [move for move in others if not Made.of(self.before, move).is_bluff]

    @property
    def wins_for_sure(self):
        return wins_whatever_follows(self.after, self.seat)


def wins_whatever_follows(game, seat):
    if game.result:
        return seat in game.result.winners
    answers = [(one, move) for one in game.others(seat) for move in legal_moves(game, one)]
    if any(move.card for _, move in answers):
        return False
    if game.to_move == seat:
        plays = (move._replace(uno=True) for move in legal_moves(game, seat) if move.card)
        return any(wins_whatever_follows(apply(game, seat, move)[0], seat) for move in plays)
    return game.phase == "respond" and all(
        wins_whatever_follows(apply(game, one, move)[0], seat) for one, move in answers
    )


def forgot(own):
    game = own.before._replace(rules=own.before.rules._replace(uno_call="automatic"))
    events = apply(game, own.seat, own.move)[1]
    return any(event.get("reason") == "missed_uno" for event in events)


# Each check takes the move, its alternative and the reason's arguments but the cards.
CLAIMS = {
    "forgot_uno": lambda own, _: forgot(own),
    "wrong_card": lambda own, _: own.events[0]["type"] == "wrong_card",
    "missed_last_card": lambda own, other: len(own.before.hands[own.seat]) == 1 and not other.hand,
    "missed_last_cards": lambda own, other: own.hand and not other.hand,
    "missed_run": lambda _, other: other.hand and other.wins_for_sure,
    "kept_points": lambda own, other, points, count: (
        other.move.card in own.hand
        and (points, count) == (own.points([other.move.card]), own.fewest)
    ),
    "bluffed": lambda own, _, color: own.is_bluff and own.holds(color),
    "took_debt": lambda own, other, count: own.move == DRAW and other.passes_on(count),
    "let_through": lambda own, other, count: (
        own.threatens_with(count) and own.next_seat_plays and not other.next_seat_plays
    ),
    "drew_instead": lambda own, other: own.move.type == "draw" and other.move.card,
    "passed_instead": lambda own, other: own.move.type == "pass" and other.move.card,
    "challenged_instead": lambda own, other: own.move.type == "challenge" and other.move.card,
    "more_cards": lambda own, other, count, fewer: (
        len(own.hand) == count > fewer == len(other.hand)
    ),
    "wrong_swap": lambda own, other, count, fewer: (
        len(own.before.hands[own.move.target]) == count > fewer == len(other.hand)
    ),
    "spent_wild": lambda own, other: not color_of(own.move.card) and own.move.card in other.hand,
    "spent_wild_freely": lambda own, other: not color_of(own.move.card) and not other.move.card,
    "left_color": lambda own, alternative, color, other, count: (
        own.before.color == own.after.color == color != other == alternative.after.color
        and own.threatens_with(count)
        and own.next_seat_plays
    ),
    "few_followers": lambda own, alternative, color, count, other, more: (
        (own.after.color, alternative.after.color) == (color, other)
        and color != other
        and own.holds(color) == count < more == alternative.holds(other)
    ),
    "goes_out": lambda own, _: not own.hand and own.wins_for_sure,
    "starts_run": lambda own, _: own.hand and own.wins_for_sure,
    "only_card": lambda own, _: own.move.card and not own.honest_others,
    "nothing_to_play": lambda own, _: not own.move.card and not own.honest_others,
    "passes_debt": lambda own, _, count: own.passes_on(count),
    "stops_next": lambda own, _, count: own.threatens_with(count) and not own.next_seat_plays,
    "fewer_cards": lambda own, _, count: len(own.hand) == count,
    "keeps_wild": lambda own, _: any(not color_of(card) for card in own.hand),
    "sheds_points": lambda own, _, points, count: (
        (points, count) == (own.points([own.move.card]), own.fewest)
    ),
    "can_follow": lambda own, _, color, count: (
        (own.after.color, own.holds(color)) == (color, count)
    ),
    "best_estimate": lambda own, _: own.honest_others,
}


def untrue(reason, game, move, alternative=None):
    """Lists the reason with its position if it is false."""
    arguments, said = dict(reason.args), reason_in_words(reason)
    assert arguments.pop("played", move.card) == move.card
    assert arguments.pop("better", None) in (None, alternative and alternative.card)
    if card := arguments.pop("card", None):
        kept = card != move.card and card in game.hands[game.to_move] and not color_of(card)
        assert kept if reason.code == "keeps_wild" else card == move.card
    other = alternative and Made.of(game, alternative)
    if not CLAIMS[reason.code](Made.of(game, move), other, **arguments):
        return [f"{said} {move} {game.hands} {game.top} {game.phase} {game.rules.as_stored()}"]
    return []


TABLES = [
    *PRESET_RULES.values(),
    {"teams": True, "stacking": "same", "scoring": "lowest"},
    {"edition": "flip", "stacking": "any", "jump_in": True},
]


def test_every_reason_in_hundreds_of_rounds_is_true_and_no_hint_is_a_bluff():
    dice, seen, false = Random(0), Counter(), []
    for table, seats in ((table, seats) for table in TABLES for seats in (2, 4)):
        rules = Rules.from_json(table | {"hand_size": 4})
        rounds = turns_between(["easy"] * (4 if rules.teams else seats), rules, seats, share=0.25)
        for turns, _ in islice(rounds, 15):
            for game, decision in turns:
                moves = [
                    one for one in legal_moves(game, game.to_move) if one.type not in SIDE_MOVES
                ]
                played, hint = dice.choice(moves), advise(decision.knowledge)
                found = judge(decision._replace(played=played))

                assert not Made.of(game, hint.move).is_bluff
                false += untrue(hint.reason, game, hint.move)
                seen[hint.reason.code] += 1
                if found.verdict in MARKED:
                    assert found.match_loss >= 0.001
                    assert found.loss > 0 or found.reason.code in ("kept_points", "forgot_uno")
                if found.reason:
                    false += untrue(found.reason, game, played, found.alternative)
                    seen[found.reason.code] += 1

    assert not false, "\n".join(false)
    # These are too rare to count on, and the first two have positions of their own below.
    rare = {"wrong_card", "missed_last_cards", "challenged_instead", "wrong_swap", "left_color"}
    assert set(CLAIMS) - set(seen) <= rare


@pytest.mark.parametrize(
    ("code", "hand", "move", "rules"),
    [
        ("wrong_card", "red-5 blue-1", Move("play", "blue-1"), {"wrong_card_penalty": True}),
        (
            "missed_last_cards",
            "red-discard-all red-1 red-2",
            Move("play", "red-1"),
            {"edition": "no_mercy"},
        ),
    ],
)
def test_rare_reasons_are_true(code, hand, move, rules):
    game, events = lay_out([hand, "green-1 green-2"], top="red-3", **rules)

    found = judge(Decision(known(game, events), move))

    assert found.reason.code == code
    assert not untrue(found.reason, game, move, found.alternative)


def no_mercy(hand, other="green-1"):
    return lay_out([hand, other], top="red-3", edition="no_mercy")


def test_at_two_seats_a_wild_reverse_draw_4_stops_nobody():
    game, events = no_mercy("wild-reverse-draw4 blue-1")

    hint = advise(known(game, events))

    assert not untrue(hint.reason, game, hint.move)


def test_at_two_seats_stacking_on_one_s_own_wild_reverse_draw_4_is_a_sure_win():
    game, events = no_mercy("wild-reverse-draw4 blue-draw4")

    hint = advise(known(game, events))

    assert (hint.chance, hint.reason.code) == (1, "starts_run")
    assert not untrue(hint.reason, game, hint.move)


def test_a_hint_calls_no_uno_where_the_rules_have_no_call():
    game, events = lay_out(["red-5 blue-1", "green-1"], top="red-3", uno_call="off")

    assert advise(known(game, events)).move == Move("play", "red-5")


def test_a_colour_is_not_compared_with_itself():
    seen = known(*no_mercy("red-5 red-6 wild-draw6", "green-1 green-2 green-3"))

    assert reason_against(seen, Move("play", "red-5"), Move("play", "wild-draw6", "red")) is None


def test_a_seat_that_a_debt_puts_out_is_not_said_to_keep_or_to_take_cards():
    many = " ".join(f"{color}-{n}" for color in ("blue", "green", "yellow") for n in range(1, 8))
    game, events = no_mercy("wild-draw10 red-1 red-2", f"{many} wild-draw10")
    stack = Move("play", "wild-draw10", "red")
    game, more = apply(game, 0, stack)
    seen = known(game, events + more)

    assert apply(game, 1, DRAW)[1][0]["count"] == 3
    assert points_kept(seen, DRAW, stack) is None
    assert reason_for(seen, DRAW, [stack]).code == "best_estimate"
    assert reason_in_words(reason_against(seen, DRAW, stack)) == (
        "Accepted a debt of 10 cards, when Wild Draw 10 would have passed it on."
    )


def test_every_code_has_a_sentence_and_a_check_and_its_plural_has_the_same_arguments():
    assert set(get_args(ReasonCode)) == set(TEMPLATES) == set(CLAIMS)
    for pair in (one for one in TEMPLATES.values() if isinstance(one, tuple)):
        one, many = ({name for _, name, *_ in Formatter().parse(text) if name} for text in pair)
        assert one | {"count"} == many


def test_cards_and_points_each_have_their_own_plural():
    def kept(card, points, count):
        args = {"better": card, "points": points, "count": count}
        return reason_in_words(Reason("kept_points", args))

    assert kept("red-1", 1, 2) == (
        "Kept Red 1 while an opponent had 2 cards left. That card is worth one point."
    )
    assert kept("wild", 50, 1) == (
        "Kept Wild while an opponent had one card left. That card is worth 50 points."
    )
