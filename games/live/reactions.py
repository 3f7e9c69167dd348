"""Reactions, which a seat sends to whoever follows its match at that moment. None is stored."""

from typing import Literal, TypedDict, get_args

from games.blocks.finding import blocks_of
from games.matches.finding import visible_match
from games.matches.playing import own_seat
from players.models import Player
from uno_api.api.inputs import Input, Name
from uno_api.api.limits import spend
from uno_api.workers.wakeups import Wakeup, wake

ReactionName = Literal[
    "hello", "good_game", "well_played", "thanks", "oops", "wow", "laugh", "hurry"
]


class ReactionInput(Input):
    reaction = Name(get_args(ReactionName))


class Reaction(TypedDict):
    """A seat has reacted. It is sent only to those who are listening, and never across a block."""

    match_id: str
    seat: int
    reaction: ReactionName


def react(*, match_id: str, player: Player, reaction: ReactionName) -> None:
    match = visible_match(match_id, player)
    seat = own_seat(match, player.pk)
    spend("reactions_per_seat", (match.pk, seat))
    said = Reaction(match_id=str(match.pk), seat=seat, reaction=reaction)
    body = {"said": said, "kept_from": list(blocks_of([player.pk])[player.pk].apart)}
    people = [one.player_id for one in match.snapshot.seats if one.kind == "human"]
    wake(Wakeup("reaction", match.pk, [one for one in people if one], body))
