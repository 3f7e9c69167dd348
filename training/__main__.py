"""`python -m training` learns the `strong` level's weights from nothing but a seed."""

import argparse
import json
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

from games.bots.strong.network import SCALE, WEIGHTS_FILE
from training.experience import FEATURES, empty_batch, gather
from training.learning import Network, learn
from training.table import TABLE

UNITS = 64
DECISIONS_A_STEP = 4_000
RATE = 0.004
CURIOSITY = 0.004
REPORT_EVERY = 1_000


def train(seed: int, steps: int) -> Network:
    dice = np.random.default_rng(seed)
    tables, batch = np.zeros(1, TABLE), empty_batch(DECISIONS_A_STEP)
    # Play at random first, to see how large each input is.
    blank = np.zeros((FEATURES, UNITS), "f4"), np.zeros(UNITS, "f4"), np.zeros(UNITS, "f4")
    count, rounds = gather(tables, blank, batch, DECISIONS_A_STEP, seed)
    policy = Network(batch.features[: batch.starts[count]], UNITS, dice)
    critic = Network(batch.states[:count], UNITS, dice)
    won = 0.0
    for step in range(1, steps + 1):
        left = 1 - step / steps
        luck = int(dice.integers(2**32))
        count, played = gather(tables, policy.plain(), batch, DECISIONS_A_STEP, luck)
        learn(policy, critic, batch, count, RATE * left, CURIOSITY * left)
        rounds += played
        won += batch.won[:count][batch.following[:count] < 0].mean() / REPORT_EVERY
        if step % REPORT_EVERY == 0:
            print(f"Step {step:,}: {rounds:,} rounds, lately winning {won:.2%}", flush=True)
            won = 0.0
    return policy


def save(policy: Network, path: Path) -> None:
    parts = (np.rint(part * SCALE).astype(int).tolist() for part in policy.plain())
    named = dict(zip(("weights", "biases", "outputs"), parts, strict=True))
    path.write_text(json.dumps(named, separators=(",", ":")) + "\n")


def main() -> None:
    parser = argparse.ArgumentParser(description="Learn the weights of the strong level.")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--steps", type=int, default=5_000)
    parser.add_argument("--out", type=Path, default=WEIGHTS_FILE)
    asked = parser.parse_args()
    # More threads would add in another order, and end in other weights.
    with threadpool_limits(1):
        save(train(asked.seed, asked.steps), asked.out)


if __name__ == "__main__":
    main()
