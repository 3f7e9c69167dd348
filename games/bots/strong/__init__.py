"""The `strong` level. In the original, a trained network picks the best of its choices."""

from collections.abc import Sequence
from random import Random

from games.bots import normal
from games.bots.strong import editions
from games.bots.strong.features import Scene, choice_features, odds_in, shortest, table_features
from games.bots.strong.memory import coded, scene_of
from games.bots.strong.stakes import FAR, stake_features, stakes_in
from games.bots.strong.weights import MATCH_WEIGHTS_FILE, trained
from games.rules.events import Event
from games.rules.moves import SIDE_MOVES, Move
from games.rules.views import View


def decide(view: View, events: Sequence[Event], dice: Random) -> Move | None:
    moves = view.legal_moves
    # Calls, catches and jumps leave little to weigh.
    if view.seat != view.to_move:
        return normal.decide(view, events, dice)
    for move in moves:
        if move.type in SIDE_MOVES:
            return move
    if view.rules.edition in editions.trait_weights():
        return editions.decide(view, events, dice)
    # The network knows only the original's cards, at a table with every seat in.
    if view.rules.edition != "original" or view.out or view.phase == "color":
        return normal.decide(view, events, dice)
    if not _may_hold_back(view):
        moves = [move for move in moves if move.type == "play"] or moves
    best = moves[0] if len(moves) == 1 else _best(view, scene_of(view, events), moves)
    return best._replace(uno=True) if best.type == "play" and len(view.hand) == 2 else best


def _may_hold_back(view: View) -> bool:
    """Say whether to consider keeping a card that fits. In training, that always cost one card."""
    goes_out = len(view.hand) == 1
    nothing_to_draw = view.draw_pile + view.discard_pile == 1
    draws_many = view.rules.draw_until_playable and view.phase == "play"
    return not (goes_out or nothing_to_draw or draws_many)


def _best(view: View, scene: Scene, moves: Sequence[Move]) -> Move:
    targets = (None, shortest(scene, partner=False))
    moves = [move for move in moves if move.target in targets]
    odds, codes = odds_in(scene), [coded(move, scene.color) for move in moves]
    choices = [choice_features(scene, odds, *choice) for choice in codes]
    # A match of one round goes to whoever is out first, whatever the points.
    network = trained()
    if view.rules.max_rounds != 1:
        network, stakes = trained(MATCH_WEIGHTS_FILE), stakes_in(scene, _needs(view))
        choices = [
            own + stake_features(stakes, card)
            for own, (card, _) in zip(choices, codes, strict=True)
        ]
    scores = [score for [score] in network.outputs(table_features(scene, odds), choices)]
    return moves[scores.index(max(scores))]


def _needs(view: View) -> list[int]:
    """List the points that each seat lacks. Under `lowest`, all count as far from the target."""
    if view.rules.scoring == "lowest":
        return [FAR] * len(view.scores)
    return [min(view.rules.target_score - score, FAR) for score in view.scores]
