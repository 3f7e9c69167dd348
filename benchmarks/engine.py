"""Decisions a second of the rules package beside RLCard's UNO game, in one process.

Both play two-seat rounds from the deal on. A decision is the mover's view with its legal moves, a
random card if one fits, and the move. They take turns, and are timed by the CPU that they use.
"""

import time
from collections import Counter
from random import Random

from rlcard.games.uno.game import UnoGame

from games.arena.rounds import Contest, play_rounds
from games.rules.dealing import start
from games.rules.options import Rules
from games.rules.shuffle import SEED_BYTES, Shuffler
from games.rules.turns import apply
from games.rules.views import view

TURNS = 20
ROUNDS_A_TURN = 50


def engine(seed: int) -> int:
    dice, decisions = Random(seed), 0
    for _ in range(ROUNDS_A_TURN):
        game, _ = start(Rules(max_rounds=1), Shuffler(dice.randbytes(SEED_BYTES)), [False] * 2)
        while not game.result:
            moves = view(game, game.to_move).legal_moves
            plays = [move for move in moves if move.type == "play"]
            game, _ = apply(game, game.to_move, dice.choice(plays) if plays else moves[0])
            decisions += 1
    return decisions


def arena(seed: int) -> int:
    """The engine, with each seat's redacted events and the `random` player."""
    return play_rounds(Contest(("random", "random"), seed=seed), range(ROUNDS_A_TURN)).decisions


def rlcard(seed: int) -> int:
    dice, decisions, game = Random(seed), 0, UnoGame()
    game.np_random.seed(seed)
    for _ in range(ROUNDS_A_TURN):
        state, _ = game.init_game()
        while not game.is_over():
            state, _ = game.step(dice.choice(state["legal_actions"]))
            decisions += 1
    return decisions


def main() -> None:
    decisions, seconds = Counter(), Counter()
    for seed in range(TURNS):
        for play in (engine, arena, rlcard):
            began = time.process_time()
            decisions[play] += play(seed)
            seconds[play] += time.process_time() - began
    speeds = {play: decisions[play] / seconds[play] for play in decisions}
    for play, speed in speeds.items():
        ratio = speed / speeds[rlcard]
        print(f"{play.__name__:<8}{speed:>9,.0f} decisions a second, {ratio:.2f} of RLCard's")


if __name__ == "__main__":
    main()
