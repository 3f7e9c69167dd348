"""A player's statistics and ratings, and the leaderboard."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import TypedDict, cast
from uuid import UUID

from django.db.models import F, Q, QuerySet

from games.friends.models import FriendStatus
from games.friends.views import status_with
from games.matches.access import hidden_by_a_block, seats_visible_to
from games.matches.models.clock import Pace
from games.matches.models.match import Seat
from games.ratings.established import PEOPLE_NEEDED, Proven
from games.ratings.models import (
    SETTLED_AFTER,
    RatedPreset,
    Rating,
    RatingChange,
    Rivalry,
    Statistics,
)
from games.ratings.rating import MODELS, rated_preset
from games.rules.options import Rules
from games.rules.presets import EDITION_PRESETS
from players.directory.communities import Asker, within
from players.directory.finding import PlayerView, player_view
from players.models import Player
from uno_api.api.times import Time, rfc3339

# openskill starts a player at 25, give or take 25/3. This shows that as 1500, give or take 500.
_SCALE = 60


class Counts(TypedDict):
    """Counts from finished matches, leaving out those that began from a set position.

    `points` were won in rounds. `matches_left` counts those that the player resigned, or was timed
    out of at the end. `challenges_won` are their challenges that found a bluff, and `bluffs_caught`
    their bluffs that were challenged. `uno_catches` are missed calls that they caught, and
    `times_caught` their own.
    """

    matches: int
    matches_won: int
    matches_left: int
    rounds: int
    rounds_won: int
    points: int
    challenges: int
    challenges_won: int
    bluffs: int
    bluffs_caught: int
    uno_catches: int
    times_caught: int
    timeouts: int


class Results(TypedDict):
    matches: int
    matches_won: int


class ResultsApart(TypedDict):
    """A match is against `people` if a person began it on another side, and else against `bots`."""

    people: Results
    bots: Results


class RatingView(TypedDict):
    """`established` is the strength that play has proved, which orders the leaderboard.

    The player is listed there once they have really played against `people_needed` more people.
    """

    pace: Pace
    preset: RatedPreset
    rating: int
    deviation: int
    matches: int
    provisional: bool
    established: int
    people_needed: int


class HeadToHead(TypedDict):
    """How often the caller finished ahead of this opponent, and behind."""

    opponent: PlayerView
    matches: int
    ahead: int
    behind: int


class Profile(PlayerView):
    """`head_to_head` is null unless the caller has finished a match against this player.
    `blocked` says whether the caller has blocked them. `friendship` is their `status` in the
    caller's list of friends, or null.

    `ratings` are those of the standard match, `quick_ratings` those of one round, and
    `edition_ratings` those of the other editions.
    """

    created_at: Time
    statistics: Counts
    against: ResultsApart
    ratings: list[RatingView]
    quick_ratings: list[RatingView]
    edition_ratings: list[RatingView]
    head_to_head: HeadToHead | None
    blocked: bool
    friendship: FriendStatus | None


class RatingStep(TypedDict):
    """`opponents` is null if the caller may not see the match."""

    match_id: str
    opponents: list[PlayerView] | None
    pace: Pace
    preset: RatedPreset
    at: Time
    before: int
    rating: int
    deviation: int


class Leader(RatingView):
    """`established` orders the ranking. It is the strength that play has proved.

    Among friends `rating` orders it instead, since some may have proved little yet.
    """

    rank: int
    player: PlayerView


def profile(player: Player, viewer: Player | None) -> Profile:
    counts = Statistics.objects.filter(pk=player.pk).values_list("counts", flat=True).first() or {}
    rivalry = rivalries(viewer).filter(opponent=player).first() if viewer else None
    ratings = [_rating_view(rating) for rating in player.ratings.order_by("-pace")]
    return {
        **player_view(player),
        "created_at": rfc3339(player.created_at),
        "statistics": counts_view(counts),
        "against": _results_apart(Counter(counts)),
        "ratings": [rating for rating in ratings if rating["preset"] == "standard"],
        "quick_ratings": [rating for rating in ratings if rating["preset"] == "quick"],
        "edition_ratings": [rating for rating in ratings if rating["preset"] in EDITION_PRESETS],
        "head_to_head": head_to_head(rivalry) if rivalry else None,
        "blocked": bool(viewer and viewer.has_blocks and viewer.blocks.filter(blocked=player)),
        "friendship": status_with(viewer, player) if viewer else None,
    }


def counts_view(counts: Mapping[str, int]) -> Counts:
    return cast(Counts, {name: counts.get(name, 0) for name in Counts.__annotations__})


def _results_apart(counts: Counter[str]) -> ResultsApart:
    matches, won = counts["people_matches"], counts["people_matches_won"]
    return {
        "people": {"matches": matches, "matches_won": won},
        "bots": {
            "matches": counts["matches"] - matches,
            "matches_won": counts["matches_won"] - won,
        },
    }


def rivalries(player: Player) -> QuerySet[Rivalry]:
    return player.rivalries.select_related("opponent")


def head_to_head(rivalry: Rivalry) -> HeadToHead:
    return {
        "opponent": player_view(rivalry.opponent),
        "matches": rivalry.matches,
        "ahead": rivalry.ahead,
        "behind": rivalry.behind,
    }


def rating_steps(
    player: Player, changes: Sequence[RatingChange], viewer: Player | None
) -> list[RatingStep]:
    """Describe a player's changes, with their opponents in the matches that the viewer may see."""
    seats = Seat.objects.filter(match__in=[change.match_id for change in changes])
    seats = seats.filter(seats_visible_to(viewer.pk if viewer else None)).exclude(player=player)
    if viewer:
        seats = seats.exclude(hidden_by_a_block(viewer, "match"))
    opponents: dict[UUID, list[PlayerView]] = {}
    for seat in seats.select_related("player").order_by("number"):
        if seat.player:
            opponents.setdefault(seat.match_id, []).append(player_view(seat.player))
    return [rating_step(change, opponents.get(change.match_id)) for change in changes]


def rating_step(change: RatingChange, opponents: list[PlayerView] | None) -> RatingStep:
    return {
        "match_id": str(change.match_id),
        "opponents": opponents,
        "pace": cast(Pace, change.pace),
        "preset": change.preset,
        "at": rfc3339(change.at),
        "before": round(change.mu_before * _SCALE),
        "rating": round(change.mu * _SCALE),
        "deviation": round(change.sigma * _SCALE),
    }


def _rating_view(rating: Rating) -> RatingView:
    proven, ranked = Proven.of(rating), rating.established
    return {
        "pace": cast(Pace, rating.pace),
        "preset": rating.preset,
        "rating": round(rating.mu * _SCALE),
        "deviation": round(rating.sigma * _SCALE),
        "matches": rating.matches,
        "provisional": rating.matches < SETTLED_AFTER,
        "established": round((proven.strength if ranked is None else ranked) * _SCALE),
        "people_needed": PEOPLE_NEEDED - len(proven.people) if ranked is None else 0,
    }


def rating_for(player: Player, pace: Pace, rules: Rules) -> int:
    """Return the rating by which a player is paired. Rules that have none go by the standard's."""
    preset = rated_preset(rules) or "standard"
    stored = player.ratings.filter(pace=pace, preset=preset).values_list("mu", flat=True).first()
    return round((MODELS[preset].mu if stored is None else stored) * _SCALE)


def ranking(pace: Pace, preset: RatedPreset, asker: Asker, among: Q | None) -> QuerySet[Rating]:
    """List the community's established ratings, or all that are `among` a few, by `figure`."""
    shown = Q(player__deleted_at=None, player__banned_at=None, player__unranked_at=None)
    shown &= within(asker, "player__community")
    ratings = Rating.objects.filter(shown, pace=pace, preset=preset).select_related("player")
    if among is not None:
        return ratings.filter(among).annotate(figure=F("mu"))
    return ratings.filter(established__isnull=False).annotate(figure=F("established"))


def leaders(ratings: QuerySet[Rating], page: list[Rating]) -> list[Leader]:
    if not page:
        return []
    top = page[0].figure  # type: ignore[attr-defined]
    above = ratings.filter(Q(figure__gt=top) | Q(figure=top, pk__lt=page[0].pk))
    return [
        {"rank": rank, "player": player_view(rating.player), **_rating_view(rating)}
        for rank, rating in enumerate(page, above.count() + 1)
    ]
