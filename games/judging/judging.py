"""One decision against its best alternative, and the move to advise."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from games.judging.equity import Score
from games.judging.knowledge import Knowledge
from games.judging.outlooks import Estimate, estimates
from games.judging.reasons import Reason, plain_error, points_kept, reason_against, reason_for
from games.judging.runs import keeps_the_turn
from games.rules.effects import hand_after, moves_hands
from games.rules.legality import essential, legal_moves
from games.rules.matching import is_bluff
from games.rules.moves import CHALLENGE, DRAW, SIDE_MOVES, Move
from games.rules.penalties import is_foul

Verdict = Literal["only_move", "fine", "mistake", "blunder"]

# Costs are measured in rounds: 1 is the difference between winning a round and losing it.
MISTAKE, BLUNDER = 0.08, 0.25
# An error that is beyond doubt is a mistake if it costs anything.
PLAIN_MISTAKE = 0.02
# Each must also cost this much of the match, which may be as good as decided.
MISTAKE_IN_THE_MATCH, BLUNDER_IN_THE_MATCH = 0.001, 0.01
MARKED: tuple[Verdict, ...] = ("mistake", "blunder")
# Once the match is as good as decided, a round is played for its own sake.
_PRIDE = 0.01


class Decision(NamedTuple):
    """A move to judge. Orders made an `automatic` one, and `caught` means caught without UNO."""

    knowledge: Knowledge
    played: Move
    automatic: bool = False
    caught: bool = False


class Judgement(NamedTuple):
    """What a decision was worth. A margin says how far off an estimate may be."""

    verdict: Verdict
    chance: float
    margin: float
    alternative: Move | None = None
    alternative_chance: float | None = None
    loss: float | None = None
    loss_margin: float | None = None
    match_loss: float = 0.0
    reason: Reason | None = None


class Advice(NamedTuple):
    move: Move
    chance: float
    reason: Reason


def honest_moves(known: Knowledge) -> list[Move]:
    """List the turn moves, with UNO called where it is due. Bluffs are left out."""
    game, seat = known.game, known.game.to_move
    return [
        essential(game, seat, move._replace(uno=True))
        for move in legal_moves(game, seat)
        if move.type not in SIDE_MOVES and not is_bluff(game, seat, move.card)
    ]


def alternatives(decision: Decision) -> list[Move]:
    moves, played = honest_moves(decision.knowledge), decision.played
    if decision.automatic and played.type == "play":
        # Orders play a card that fits, so only another card would have been a choice.
        moves = [move for move in moves if move.type == "play"]
    return [move for move in moves if move != played]


def advise(known: Knowledge) -> Advice:
    """Pick the move that does most for the match. A sure win of the round comes first."""
    moves = honest_moves(known)
    found = estimates(known, moves)
    best = _best(found, _worths(known, found))
    others = moves[:best] + moves[best + 1 :]
    move = moves[best]._replace(uno=False) if known.game.rules.uno_call == "off" else moves[best]
    return Advice(move, found[best].outlook.chance, reason_for(known, move, others))


def judge(decision: Decision) -> Judgement:
    known, others, forgot = decision.knowledge, alternatives(decision), _forgets_uno(decision)
    played, *found = estimates(
        known, [decision.played, *others], decision.played if forgot else None
    )
    chance = played.outlook.chance
    if not others:
        return Judgement("only_move", chance, played.margin())

    own, *worths = _worths(known, [played, *found])
    best = _best(found, worths)
    alternative, better = others[best], found[best]
    loss = better.outlook.chance - chance
    judgement = Judgement(
        "fine", chance, played.margin(), alternative, chance + loss, loss, better.margin(played)
    )
    # A sure win is never faulted, and whether a card is a bluff is a guess about a person.
    if played.certain or {decision.played, alternative} == {DRAW, CHALLENGE}:
        return judgement
    gain, score, seat = worths[best] - own, _score(known), known.game.to_move
    # Long hands raise the stakes, and with them what each small error of the network seems to cost.
    a_round = max(score.swing(seat), score.stake(seat, played.outlook, known.hand_sizes))
    judgement = judgement._replace(match_loss=max(0.0, gain))
    return _marked(judgement, decision, (gain + _PRIDE * loss) / (a_round + _PRIDE), forgot)


def _worths(known: Knowledge, found: Sequence[Estimate]) -> list[float]:
    score, seat = _score(known), known.game.to_move
    return [score.worth(seat, one.outlook, known.hand_sizes) for one in found]


def _best(found: Sequence[Estimate], worths: Sequence[float]) -> int:
    ranks = [
        (one.certain, worth + _PRIDE * one.outlook.chance)
        for one, worth in zip(found, worths, strict=True)
    ]
    return ranks.index(max(ranks))


def _marked(judgement: Judgement, decision: Decision, cost: float, forgot: bool) -> Judgement:
    """Mark the move if its `cost`, in rounds, is high enough, and say why where a fact does."""
    known, played, better = decision.knowledge, decision.played, judgement.alternative
    loss = judgement.loss
    assert better is not None and loss is not None
    # A loss of the round counts in full, unless the move saved enough points to make up for it.
    size = max(cost, loss) if cost > loss / 2 else cost
    reason = plain_error(known, played, better, forgot=forgot)
    if size < (PLAIN_MISTAKE if reason else MISTAKE) or judgement.match_loss < MISTAKE_IN_THE_MATCH:
        return judgement
    if reason is None and cost > 2 * loss:
        reason = points_kept(known, played, better)
        # The chances would show no error, and nothing in the hand would explain one.
        if reason is None and loss < MISTAKE / 2:
            return judgement
    grave = size >= BLUNDER and judgement.match_loss >= BLUNDER_IN_THE_MATCH
    return judgement._replace(
        verdict="blunder" if grave else "mistake",
        reason=reason or reason_against(known, played, better),
    )


def _score(known: Knowledge) -> Score:
    return Score(known.game.rules, known.game.scores, known.game.round - 1)


def _forgets_uno(decision: Decision) -> bool:
    """Say whether the move left out an UNO call that mattered.

    A seat that moves again at once can go out before anyone speaks, so it counts only if caught.
    """
    game, played = decision.knowledge.game, decision.played
    if played.type != "play" or played.uno or is_foul(game, played.card):
        return False
    kept = hand_after(game.rules, game.hands[game.to_move], played.card)
    if len(kept) != 1 or game.rules.uno_call == "off":
        return False
    if decision.caught or game.rules.uno_call == "automatic":
        return True
    # Nobody can be caught once the hands have changed places.
    moves_again = keeps_the_turn(game.rules, len(game.seats_in) == 2, played.card, honest=False)
    return not (moves_again or moves_hands(game.rules, played.card))
