"""Playing rounds or whole matches, each of which follows from a seed and its number alone."""

from collections import Counter
from collections.abc import Iterator, Sequence
from hashlib import sha256
from random import Random
from typing import NamedTuple

from games.arena.players import PLAYERS
from games.bots import Bot
from games.rules.dealing import start
from games.rules.events import Event, redact
from games.rules.matching import open_to_jumps
from games.rules.moves import Move
from games.rules.options import Rules
from games.rules.scoring import round_winner
from games.rules.shuffle import Shuffler
from games.rules.state import Game
from games.rules.teams import side_of
from games.rules.turns import apply
from games.rules.views import view


class Contest(NamedTuple):
    """What the arena is to play. `players` has a bot's name for each seat."""

    players: tuple[str, ...]
    rules: Rules = Rules()
    seed: int = 0
    # If this is set, whole matches are played and counted in place of rounds.
    whole_matches: bool = False


class Tally(NamedTuple):
    """A contest's results. `wins` is by bot, and counts a round once even if partners shared it."""

    rounds: int
    wins: Counter[str]
    decisions: int


def play_rounds(contest: Contest, numbers: range) -> Tally:
    """Play the rounds with these numbers. Everyone moves one seat on with each round."""
    rules = contest.rules if contest.whole_matches else contest.rules._replace(max_rounds=1)
    wins: Counter[str] = Counter()
    decisions = 0
    for number in numbers:
        shift = number % len(contest.players)
        names = contest.players[-shift:] + contest.players[:-shift]
        shuffler = Shuffler(sha256(f"cards {contest.seed} {number}".encode()).digest())
        dice = Random(f"dice {contest.seed} {number}")
        opening = start(rules, shuffler, [False] * len(names))
        games = list(play_out(*opening, [PLAYERS[name] for name in names], dice))
        decisions += len(games)
        last = games[-1] if games else opening[0]
        if contest.whole_matches and last.result:
            wins.update({names[seat] for seat in last.result.winners})
        elif (winner := round_winner(last)) is not None:
            wins.update({names[seat] for seat in side_of(last, winner)})
    return Tally(len(numbers), wins, decisions)


def play_out(game: Game, events: list[Event], bots: Sequence[Bot], dice: Random) -> Iterator[Game]:
    """Play to the end of the match, and yield the game after each move."""
    log = list(events)
    stories: list[list[Event]] = [[] for _ in bots]

    def ask(seat: int) -> Move | None:
        shown, story = view(game, seat), stories[seat]
        if not shown.legal_moves:
            return None
        story += [redact(event, seat) for event in log[len(story) :]]
        return bots[seat](shown, story, dice)

    while not game.result:
        interruptible = game.catchable is not None or open_to_jumps(game)
        for seat in (*(game.others(game.to_move) if interruptible else ()), game.to_move):
            if move := ask(seat):
                break
        assert move is not None
        round_number = game.round
        game, events = apply(game, seat, move)
        if game.round != round_number:
            log.clear()
            for story in stories:
                story.clear()
        log += events
        yield game
