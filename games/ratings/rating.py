"""Ratings, by openskill's Plackett-Luce model, which takes a table of any size."""

from openskill.models import PlackettLuce

from games.matches.models.match import Match
from games.ratings import established
from games.ratings.conduct import Conduct, note_no_show
from games.ratings.established import Proven
from games.ratings.models import RatedPreset, Rating, RatingChange
from games.rules.options import Rules
from games.rules.presets import EDITION_PRESETS, PRESET_RULES

# `beta` is how much of a result is luck. `benchmarks.ratings` compares its values for one round.
MODELS: dict[RatedPreset, PlackettLuce] = {
    **dict.fromkeys(("standard", *EDITION_PRESETS), PlackettLuce()),
    "quick": PlackettLuce(beta=50 / 3),
}


def rated_preset(rules: Rules) -> RatedPreset | None:
    rules = rules.normalized()
    return next((name for name in MODELS if rules == Rules.from_json(PRESET_RULES[name])), None)


def rate(match: Match, ranks: dict[int, int]) -> None:
    """Rate a match, given each player's rank by id. The caller holds the players' locks."""
    preset = rated_preset(match.rules)
    assert preset is not None
    conduct = Conduct(match)
    forgiven = [one for one in ranks if conduct.never_showed(one) and note_no_show(match, one)]
    ranks = {player_id: rank for player_id, rank in ranks.items() if player_id not in forgiven}
    if len(ranks) < 2:
        return
    model, pool = MODELS[preset], {"pace": match.pace, "preset": preset}
    stored = Rating.objects.filter(player_id__in=ranks, **pool)
    known = {rating.player_id: rating for rating in stored}
    ratings = [
        known.get(player_id)
        or Rating(player_id=player_id, **pool, mu=model.mu, sigma=model.sigma, matches=0)
        for player_id in ranks
    ]
    before = {rating.player_id: Proven.of(rating) for rating in ratings}
    played = [one for one in ranks if conduct.played(one)]
    proven = established.weigh(established.MODELS[preset], before, ranks, played)
    skills = [[model.rating(rating.mu, rating.sigma)] for rating in ratings]
    rated = model.rate(skills, ranks=[float(rank) for rank in ranks.values()])
    for rating, [skill] in zip(ratings, rated, strict=True):
        RatingChange.objects.create(
            player_id=rating.player_id,
            match=match,
            **pool,
            at=match.updated_at,
            mu_before=rating.mu,
            mu=skill.mu,
            sigma=skill.sigma,
        )
        rating.mu, rating.sigma, rating.matches = skill.mu, skill.sigma, rating.matches + 1
        rating.proven = proven[rating.player_id]
        rating.established = rating.proven.figure
        rating.save()
