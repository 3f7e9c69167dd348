"""Set positions, which replace a match's first deal."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain
from typing import Any, Literal, NamedTuple

from games.rules.backs import Backs
from games.rules.cards import COLOR_OF, Card, Cards, Color
from games.rules.edition import SIDE_NAMES, SideName
from games.rules.errors import SetupError
from games.rules.options import Rules
from games.rules.piles import shuffle
from games.rules.state import Claim, Game, Report
from games.rules.storing import without_defaults

Rest = Literal["draw", "discard", "out"]
# A card with two faces is written `light/dark`, or as its face in play alone.
BETWEEN_FACES = "/"
# These are written only where they are used, so that older exports stay as they were.
_RARE_FIELDS = ("side", "out", "aside", "round", "moment")
# A fork's `moment` has these of the game, so that play goes on from the middle of a turn.
_OF_A_MOMENT = (
    *("phase", "drawn", "drawn_at", "pending_draw", "claim", "catchable"),
    *("reports", "fined_for_advice", "round_turns", "idle_turns"),
)


class Position(NamedTuple):
    hands: tuple[Cards, ...]
    discard: Cards = ()
    draw: Cards = ()
    color: Color | None = None
    rest: Rest = "draw"
    to_move: int | None = None
    direction: int | None = None
    dealer: int | None = None
    scores: tuple[int, ...] | None = None
    side: SideName = "light"
    out: tuple[int, ...] = ()
    aside: Cards = ()
    # Only a fork sets these two.
    round: int = 1
    moment: dict[str, Any] | None = None

    @classmethod
    def from_json(cls, fields: dict[str, Any]) -> "Position":
        return cls(**{name: _frozen(value) for name, value in fields.items()})

    def as_json(self) -> dict[str, Any]:
        return {
            name: _listed(value)
            for name, value in self._asdict().items()
            if name not in _RARE_FIELDS or value != self._field_defaults[name]
        }

    @property
    def flipped(self) -> bool:
        return self.side == "dark"

    def face(self, card: str, *, back: bool = False) -> Card | None:
        """Read a card's face in play or its back, which is None if the position leaves it open."""
        if BETWEEN_FACES in card:
            return card.split(BETWEEN_FACES, 1)[self.flipped != back]
        return None if back else card

    def named_cards(self, *, back: bool = False) -> Counter[Card]:
        cards = chain(*self.hands, self.discard, self.draw, self.aside)
        faces = (self.face(card, back=back) for card in cards)
        return Counter(face for face in faces if face is not None)

    def deck(self, rules: Rules, *, back: bool = False) -> Counter[Card]:
        return Counter(rules.played.sides[self.flipped != back].decks[rules.deck])

    def unnamed_cards(self, rules: Rules, *, back: bool = False) -> Cards:
        return tuple((self.deck(rules, back=back) - self.named_cards(back=back)).elements())


def _listed(value: Any) -> Any:
    if isinstance(value, dict):
        return {name: _listed(item) for name, item in value.items()}
    return list(map(_listed, value)) if isinstance(value, tuple) else value


def _frozen(value: Any) -> Any:
    if isinstance(value, dict):
        return {name: _frozen(item) for name, item in value.items()}
    return tuple(map(_frozen, value)) if isinstance(value, list | tuple) else value


def position_of(game: Game) -> Position:
    """Write down a game as it stands, with every card where it lies."""

    def written(faces: Cards, backs: Cards) -> Cards:
        pairs = zip(*((backs, faces) if game.flipped else (faces, backs)), strict=True)
        return tuple(map(BETWEEN_FACES.join, pairs)) if game.backs else faces

    backs, changed = game.backs or game, without_defaults(game)
    return Position(
        hands=tuple(map(written, game.hands, backs.hands)),
        discard=written(game.discard_pile, backs.discard_pile),
        draw=written(game.draw_pile, backs.draw_pile),
        color=game.color,
        rest="out",
        to_move=game.to_move,
        direction=game.direction,
        dealer=game.dealer,
        scores=game.scores,
        side=SIDE_NAMES[game.flipped],
        out=game.out,
        aside=written(game.aside, backs.aside),
        round=game.round,
        moment={name: changed[name] for name in _OF_A_MOMENT if name in changed} or None,
    )


def at_moment(game: Game, moment: dict[str, Any]) -> Game:
    game = game._replace(**{name: moment[name] for name in _OF_A_MOMENT if name in moment})
    return game._replace(
        claim=game.claim and Claim(*game.claim),
        reports=tuple(Report(*report) for report in game.reports),
    )


def lay_cards(game: Game, position: Position) -> Game:
    """Put the position's cards on the table. What it leaves open is shuffled."""
    game, rest = shuffle(game, position.unnamed_cards(game.rules))
    game = game._replace(**_laid(position, iter(rest), back=False), flipped=position.flipped)
    if game.rules.played.two_sided:
        game, rest = shuffle(game, position.unnamed_cards(game.rules, back=True))
        game = game._replace(backs=Backs(**_laid(position, iter(rest), back=True)))
    return game


def _laid(position: Position, unnamed: Iterator[Card], *, back: bool) -> dict[str, Any]:
    def faces(cards: Cards) -> Cards:
        return tuple(position.face(card, back=back) or next(unnamed) for card in cards)

    hands = tuple(map(faces, position.hands))
    discard, draw, aside = map(faces, (position.discard, position.draw, position.aside))
    rest = tuple(unnamed)
    return {
        "hands": hands,
        "draw_pile": draw + (rest if position.rest == "draw" else ()),
        "discard_pile": (rest if position.rest == "discard" else ()) + discard,
        "aside": aside,
    }


def check_position(position: Position, rules: Rules, seats: int) -> None:
    _check_out(position, rules, seats)
    _check_seats(position, rules, seats)
    _check_cards(position, rules)
    if position.discard:
        _check_top(position, rules)
    else:
        _check_opening(position, rules)


def _check_out(position: Position, rules: Rules, seats: int) -> None:
    out, limit = position.out, rules.mercy_limit
    if limit and any(len(hand) >= limit for hand in position.hands):
        raise SetupError("position.hands", "hand_over_mercy_limit", limit=limit)
    if position.aside and not out:
        raise SetupError("position.aside", "aside_with_nobody_out")
    if not out:
        return
    if not limit:
        raise SetupError("position.out", "out_needs_mercy_limit")
    if len(set(out) & set(range(seats))) != len(out) or seats - len(out) < 2:
        raise SetupError("position.out", "wrong_seats_out", last=seats - 1)
    if (position.to_move or 0) in out:
        raise SetupError("position.to_move", "seat_to_move_out")


def _check_seats(position: Position, rules: Rules, seats: int) -> None:
    empty = {seat for seat, hand in enumerate(position.hands) if not hand}
    if len(position.hands) != seats or empty != set(position.out):
        cause = "wrong_hands_for_seats_out" if position.out else "wrong_hands"
        raise SetupError("position.hands", cause, seats=seats)
    for name, seat in (("to_move", position.to_move), ("dealer", position.dealer)):
        if seat is not None and seat not in range(seats):
            raise SetupError(f"position.{name}", "no_such_seat", last=seats - 1)
    if position.scores is None:
        return
    if len(position.scores) != seats:
        raise SetupError("position.scores", "wrong_scores", seats=seats)
    if max(position.scores) >= rules.target_score:
        raise SetupError("position.scores", "score_over_target", target=rules.target_score)
    if rules.teams and position.scores != position.scores[:2] * (seats // 2):
        raise SetupError("position.scores", "partners_scores_differ")


def _check_cards(position: Position, rules: Rules) -> None:
    two_sided = rules.played.two_sided
    if not two_sided and (position.flipped or position.named_cards(back=True)):
        field = "position.side" if position.flipped else "position"
        raise SetupError(field, "cards_have_one_face", edition=rules.edition)
    for back in (False, True) if two_sided else (False,):
        in_deck = position.deck(rules, back=back)
        for card, copies in position.named_cards(back=back).items():
            if copies > in_deck[card]:
                facts = {"card": card, "copies": copies, "most": in_deck[card]}
                if two_sided:
                    side = SIDE_NAMES[position.flipped != back]
                    raise SetupError("position", "too_many_copies_for_side", **facts, side=side)
                deck = rules.deck if rules.edition == "original" else rules.edition
                raise SetupError("position", "too_many_copies_for_deck", **facts, deck=deck)


def _check_top(position: Position, rules: Rules) -> None:
    top, colors = position.face(position.discard[-1]), rules.played.sides[position.flipped].colors
    assert top is not None
    to_be_named = (position.moment or {}).get("phase") == "color"
    if COLOR_OF[top] is None and position.color not in colors and not to_be_named:
        raise SetupError("position.color", "wild_top_needs_color", colors=list(colors), top=top)
    if COLOR_OF[top] and position.color not in (None, COLOR_OF[top]):
        raise SetupError("position.color", "top_sets_color", top=top)


def _check_opening(position: Position, rules: Rules) -> None:
    for name in ("to_move", "direction", "color"):
        if getattr(position, name) is not None:
            raise SetupError(f"position.{name}", "set_by_opening_card")
    if position.flipped or position.out:
        raise SetupError("position.side" if position.flipped else "position.out", "not_at_opening")
    rest = position.unnamed_cards(rules) if position.rest == "draw" else ()
    pile = filter(None, map(position.face, position.draw + rest))
    if not any(rules.played.symbols[card].opens for card in pile):
        raise SetupError("position.draw", "no_opening_card")
