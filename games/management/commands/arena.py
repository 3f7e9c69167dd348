"""`uno-api arena`."""

import os
import time
from argparse import ArgumentParser, ArgumentTypeError
from typing import Any

from django.core.management import BaseCommand, CommandError
from tqdm import tqdm

from games.arena.players import PLAYERS
from games.arena.rounds import Contest, Tally
from games.arena.running import interval, run
from games.arena.setups import read_contest
from games.rules.errors import SetupError
from games.rules.presets import PRESET_RULES
from games.wording.refusals import refusal_in_words


def _count(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise ArgumentTypeError(f"{text} is not a whole number above 0")
    return int(text)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _unit(contest: Contest) -> str:
    return "matches" if contest.whole_matches else "rounds"


class Command(BaseCommand):
    help = "Play bots against each other, and print the share of rounds or matches that each wins."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("players", nargs="+", metavar="player", help=f"one a seat: {', '.join(PLAYERS)}")
        length = parser.add_mutually_exclusive_group().add_argument
        length("--rounds", type=_count, default=2_000, help="default: %(default)s")
        length("--matches", type=_count, help="play whole matches, in place of single rounds")
        add("--seed", type=int, default=0, help="default: %(default)s")
        add("--preset", choices=PRESET_RULES, default="standard", help="default: %(default)s")
        add("--rules", default="{}", help="options over the preset's, such as '{\"teams\": true}'")
        add("--jobs", type=_count, default=_cores(), help="processes; default: one a core")

    def handle(self, *_: Any, players: list[str], rounds: int, jobs: int, **options: Any) -> None:
        try:
            contest = read_contest(players, options["preset"], options["rules"], options["seed"])
        except SetupError as error:
            raise CommandError(refusal_in_words(error)) from None
        except ValueError as error:
            raise CommandError(str(error)) from None
        if options["matches"]:
            contest, rounds = contest._replace(whole_matches=True), options["matches"]
        began = time.perf_counter()
        try:
            # With `disable=None` the bar shows only on a terminal.
            with tqdm(total=rounds, unit=f" {_unit(contest)}", leave=False, disable=None) as bar:
                tally = run(contest, rounds, jobs, bar.update)
        except KeyboardInterrupt:
            raise CommandError("Interrupted.", returncode=130) from None
        self._report(contest, tally, time.perf_counter() - began)

    def _report(self, contest: Contest, tally: Tally, seconds: float) -> None:
        self.stdout.write(f"{'Player':<12}{'Seats':>5}{'Wins':>10}{'Share':>8}  95% interval")
        for name in dict.fromkeys(contest.players):
            wins = tally.wins[name]
            low, high = interval(wins, tally.rounds)
            self.stdout.write(
                f"{name:<12}{contest.players.count(name):>5}{wins:>10,}"
                f"{wins / tally.rounds:>8.1%}  {low:.1%} to {high:.1%}"
            )
        self.stdout.write(
            f"{tally.rounds:,} {_unit(contest)} from seed {contest.seed} in {seconds:.1f} s:"
            f" {tally.decisions / seconds:,.0f} decisions a second"
        )
