"""What the networks expect of each move, at a table of equals.

One network knows the standard game well. A general one judges under any other rules.
"""

from collections.abc import Sequence
from math import exp, sqrt
from typing import NamedTuple

from games.bots.strong.features import odds_in
from games.bots.strong.memory import coded
from games.judging.equity import Outlook, Score
from games.judging.features import (
    NORMAL,
    SPRINTING,
    habit_features,
    move_features,
    position_features,
)
from games.judging.general_features import general_features
from games.judging.knowledge import Knowledge
from games.judging.runs import is_sure_win
from games.judging.weights import predict
from games.rules.moves import Move
from games.rules.penalties import is_foul

# The standard network gives points in hundreds, and the general one in twos of usual hands.
POINTS_UNIT, HANDS_IN_A_UNIT = 100, 2
# The network's chances are taken to be this far off, even when it knows the kind of table.
MARGIN = 0.03


class Estimate(NamedTuple):
    outlook: Outlook
    # For each kind of table, these say how likely it is and what the chance is at such a table.
    kinds: Sequence[float]
    chances: Sequence[float]

    @property
    def certain(self) -> bool:
        return min(self.chances) == 1

    def margin(self, other: "Estimate | None" = None) -> float:
        """Return the margin of error of this chance, or of its difference from another."""
        if self.certain and (other is None or other.certain):
            return 0.0
        theirs = other.chances if other else [0.0] * len(self.chances)
        gaps = [one - two for one, two in zip(self.chances, theirs, strict=True)]
        mean = _blend(self.kinds, gaps)
        doubt = _blend(self.kinds, [(gap - mean) ** 2 for gap in gaps])
        return sqrt(MARGIN**2 + 1.96**2 * doubt)


def estimates(
    knowledge: Knowledge, moves: Sequence[Move], forgets: Move | None = None
) -> list[Estimate]:
    """Estimate each move. `forgets` is the move that misses an UNO call, and draws two for it."""
    # The standard network has never seen a wrong card played.
    fouls = any(move.card and is_foul(knowledge.game, move.card) for move in moves)
    by_network = _by_standard if knowledge.scene and not fouls else _by_general
    return [
        _certain(found) if move != forgets and is_sure_win(knowledge, move) else found
        for move, found in zip(moves, by_network(knowledge, moves, forgets), strict=True)
    ]


def _certain(found: Estimate) -> Estimate:
    return Estimate(found.outlook._replace(chance=1.0), found.kinds, [1.0] * len(found.kinds))


def _by_general(known: Knowledge, moves: Sequence[Move], forgets: Move | None) -> list[Estimate]:
    score = Score(known.game.rules, known.game.scores, 0)
    usual = score.usual_gain, score.usual_hand, score.usual_gain
    units = [HANDS_IN_A_UNIT * points for points in usual]
    rows = (general_features(known, move, forgets=move == forgets) for move in moves)
    return [_estimate([1.0], [outputs], units) for outputs in predict("general", (), rows)]


def _by_standard(
    knowledge: Knowledge, moves: Sequence[Move], forgets: Move | None
) -> list[Estimate]:
    assert knowledge.scene is not None
    scene = knowledge.scene._replace(stacking=False, seven_zero=False, jump_in=False)
    odds = odds_in(scene)
    position = position_features(scene, odds)
    [signs] = predict("tables", position, [habit_features(scene, knowledge.habits)])
    possible = (NORMAL, SPRINTING if knowledge.game.rules.max_rounds == 1 else len(signs) - 1)
    likely = [exp(signs[kind] - max(signs[one] for one in possible)) for kind in possible]
    kinds = [one / sum(likely) for one in likely]
    rows = (
        move_features(scene, odds, *coded(move, scene.color), move == forgets) for move in moves
    )
    return [
        _estimate(kinds, [_part(outputs, kind) for kind in possible], [POINTS_UNIT] * 3)
        for outputs in predict("values", position, rows)
    ]


def _part(outputs: Sequence[float], kind: int) -> Sequence[float]:
    width = len(Outlook._fields)
    return outputs[kind * width :][:width]


def _estimate(
    kinds: Sequence[float], parts: list[Sequence[float]], units: Sequence[float]
) -> Estimate:
    logits, *points = zip(*parts, strict=True)
    chances = [1 / (1 + exp(-max(-20, min(one, 20)))) for one in logits]
    held = (max(0.0, _blend(kinds, part)) * unit for part, unit in zip(points, units, strict=True))
    return Estimate(Outlook(_blend(kinds, chances), *held), kinds, chances)


def _blend(shares: Sequence[float], values: Sequence[float]) -> float:
    return sum(share * value for share, value in zip(shares, values, strict=True))
