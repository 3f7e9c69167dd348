"""What the review's networks are told, in whole numbers, beside what the `strong` level sees.

Training compiles this module with numba, so it keeps to numbers, loops, tuples and indexing.
Any change here, or in the features that it imports, needs new weights.
"""

from collections.abc import MutableSequence, Sequence

from games.bots.strong.features import (
    HOLD,
    Numbers,
    Odds,
    Scene,
    choice_features,
    shortest,
    table_features,
)
from games.bots.strong.notes import (
    BELIEVED,
    BLACK,
    CHALLENGED,
    DRAW2,
    DRAW4,
    FACES,
    FIRST_WILD,
    NAMED,
    SIZE,
    SKIP,
    SLY,
)
from games.bots.strong.stakes import POINTS_OF

# Longer hands are too rare in training to tell apart.
_LONG = 25

# A table is all `normal`, all `strong` in a match of one round, or all `strong` in a longer one.
NORMAL, SPRINTING, SCORING = range(3)
# A seat's habits count its turns on which a card fitted, and on how many of those it kept all its
# cards, or played another than `normal` would have.
COULD_PLAY, HELD_BACK, STRAYED, HABITS = 0, 1, 2, 3
UNPLAYABLE = -1000.0


def position_features(scene: Scene, odds: Odds) -> Numbers:
    """Return the features that all of a turn's choices share."""
    seats, leader = len(scene.notes), shortest(scene, False)
    cards = pressure = help_ = tame = sly = distance = 0
    for steps in range(1, seats):
        other = (scene.seat + steps * scene.direction) % seats
        row = scene.notes[other]
        if scene.teams and steps % 2 == 0:
            help_ += 60 // max(1, row[SIZE])
            continue
        cards += min(row[SIZE], _LONG)
        pressure += 60 // max(1, row[SIZE])
        tame += min(row[BLACK], _LONG)
        sly += min(row[SLY], 3)
        distance = steps if other == leader else distance
    unseen = worth = stoppers = 0
    for card in range(len(scene.unseen)):
        unseen += scene.unseen[card]
        worth += scene.unseen[card] * POINTS_OF[card]
        stoppers += scene.unseen[card] * (card < FIRST_WILD and card % FACES >= SKIP)
    threat = scene.notes[leader]
    second = scene.notes[(scene.seat + 2 * scene.direction) % seats][SIZE] if seats > 2 else 0
    following = scene.notes[(scene.seat + scene.direction) % seats][SIZE]
    own = scene.notes[scene.seat]
    more = (
        seats,
        60 // seats,
        min(len(scene.hand), _LONG),
        cards,
        pressure,
        help_,
        tame,
        sly,
        distance,
        60 // max(1, following),
        60 // second if second else 0,
        60 // max(1, threat[SIZE]),
        min(threat[SIZE] - threat[BLACK], 6),
        threat[NAMED] > 0,
        min(own[SLY], 2),
        worth // max(1, unseen),
        100 * stoppers // max(1, unseen),
        100 * odds.unseen[BLACK] // max(1, unseen),
        scene.unseen[DRAW4],
    )
    return table_features(scene, odds) + more


def move_features(scene: Scene, odds: Odds, card: int, color: int, forgets: bool) -> Numbers:
    """Return one move's features. `card` may be HOLD or DISPUTE, and `forgets` is a missed UNO."""
    points = 0
    for held in scene.hand:
        points += POINTS_OF[held]
    points -= POINTS_OF[card] if card >= 0 else 0
    kept = len(scene.hand) - (card >= 0)
    threat = scene.notes[shortest(scene, False)]
    more = (
        forgets,
        kept == 0,
        kept == 1 and not forgets,
        60 // max(1, kept + 2 * forgets),
        min(points, 400) // 2,
        threat[NAMED] == color + 1,
        min(threat[SIZE] - threat[color], 6),
        card == HOLD and not scene.has_drawn and scene.debt == 0,
    )
    return choice_features(scene, odds, card, color) + more


def habit_features(scene: Scene, habits: Sequence[int]) -> Numbers:
    """Return the features that tell one kind of table from another, beside the position's."""
    challenged = believed = 0
    for seat in range(len(scene.notes)):
        challenged += scene.notes[seat][CHALLENGED]
        believed += scene.notes[seat][BELIEVED]
    return (
        min(habits[COULD_PLAY], 20),
        min(habits[HELD_BACK], 4),
        min(habits[STRAYED], 4),
        habits[HELD_BACK] + habits[STRAYED] > 0,
        min(challenged, 3),
        min(believed, 3),
    )


def appeal(hand: Sequence[int], card: int, color: int, before: int, danger: bool) -> float:
    """Score a card that fits as `normal` does, before it adds a random number under 1.

    `before` and `color` are the colours in force. `danger` means that the next seat is nearly out.
    """
    followers = 0
    for held in hand:
        if card == DRAW4 and held // FACES == before:
            return UNPLAYABLE
        followers += held // FACES == color
    wild = card >= FIRST_WILD
    stops = card == DRAW4 or (not wild and SKIP <= card % FACES <= DRAW2)
    return (
        3.0 * (followers - (not wild)) + POINTS_OF[card] / 10 - 40 * wild + 60 * (danger and stops)
    )


def note_habit(
    habits: MutableSequence[int],
    hand: Sequence[int],
    fitting: Sequence[int],
    card: int,
    color: int,
    before: int,
    danger: bool,
) -> None:
    """Note that the seat could play the `fitting` cards and chose `card`, which may be HOLD."""
    best = UNPLAYABLE
    for other in fitting:
        for named in range(BLACK):
            if other >= FIRST_WILD or other // FACES == named:
                best = max(best, appeal(hand, other, named, before, danger))
    if best > UNPLAYABLE:
        habits[COULD_PLAY] += 1
        if card < 0:
            habits[HELD_BACK] += 1
        elif appeal(hand, card, color, before, danger) + 1.01 < best:
            habits[STRAYED] += 1
