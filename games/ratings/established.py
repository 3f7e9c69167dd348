"""The established ranking: a second rating, which only play can raise, less its uncertainty."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from openskill.models import PlackettLuce

from games.ratings.models import RatedPreset, Rating
from games.rules.presets import EDITION_PRESETS

PEOPLE_NEEDED = 3
DEVIATIONS = 3
# The figures are tuned by `benchmarks.ranking`. Skill in UNO is small beside luck, and changes
# slowly.
MODELS: dict[RatedPreset, PlackettLuce] = {
    **dict.fromkeys(
        ("standard", *EDITION_PRESETS), PlackettLuce(sigma=25 / 6, beta=25 / 3, tau=25 / 600)
    ),
    "quick": PlackettLuce(sigma=25 / 6, beta=25, tau=25 / 600),
}


class Proven(NamedTuple):
    """A player's record in one pool. It is stored as a list, in this order."""

    mu: float
    sigma: float
    # These are opponents in matches that were really played, up to as many as are needed.
    people: tuple[int, ...] = ()

    @classmethod
    def at_first(cls, model: PlackettLuce) -> "Proven":
        return cls(model.mu, model.sigma)

    @classmethod
    def of(cls, rating: Rating) -> "Proven":
        return cls(*rating.proven) if rating.proven else cls.at_first(MODELS[rating.preset])

    @property
    def strength(self) -> float:
        return self.mu - DEVIATIONS * self.sigma

    @property
    def figure(self) -> float | None:
        """Return the figure that orders the ranking, or None until the player is established."""
        return self.strength if len(self.people) >= PEOPLE_NEEDED else None


def weigh(
    model: PlackettLuce,
    before: Mapping[int, Proven],
    ranks: Mapping[int, int],
    played: Collection[int],
) -> dict[int, Proven]:
    """Return each player's record after a match. `played` lists those who really played.

    Finishing behind someone always counts, or resigning would hide a loss. Finishing ahead of
    someone counts only if they played.
    """
    after = {}
    for player, own in before.items():
        others = [one for one in ranks if one != player]
        counted = [one for one in others if one in played or ranks[one] < ranks[player]]
        if not counted:
            after[player] = own
            continue
        table = [player, *counted]
        skills = [[model.rating(before[one].mu, before[one].sigma)] for one in table]
        [skill], *_ = model.rate(skills, ranks=[float(ranks[one]) for one in table])
        met = [one for one in others if one in played and player in played]
        people = tuple(dict.fromkeys([*own.people, *met]))[:PEOPLE_NEEDED]
        # A loss without play must not buy the certainty that would raise the figure.
        after[player] = Proven(skill.mu, skill.sigma if met else own.sigma, people)
    return after
