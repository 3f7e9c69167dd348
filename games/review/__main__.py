"""Judges decisions in a process of its own, which leaves a worker's threads their interpreter."""

import os
import pickle
import sys

from games.review.judging import Judgement, judge


def main() -> None:
    os.nice(10)
    decisions, steps_each, steps_in_all = pickle.load(sys.stdin.buffer)
    judgements: list[Judgement] = []
    for decision in decisions:
        judgements.append(judge(decision, steps_each))
        if sum(judgement.steps for judgement in judgements) >= steps_in_all:
            break
    pickle.dump(judgements, sys.stdout.buffer)


if __name__ == "__main__":
    main()
