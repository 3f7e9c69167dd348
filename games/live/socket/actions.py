"""What a socket's frames do. Each runs on a request thread, and calls what its HTTP route calls."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple
from uuid import UUID

from django.utils import timezone
from rest_framework import serializers

from games.blocks.hiding import shown_to
from games.live import hooks
from games.live.opening import claim_room, follow_match, interest_of
from games.live.reactions import ReactionInput, react
from games.live.socket.caller import Caller
from games.live.subscriptions import Batch, PlayerSubscription, Subscription, TokenSubscription
from games.live.table_api import Reactions
from games.matches.api.moves import MoveInput, Moves, answer_move
from players.idempotency.requests import key_for
from uno_api.api.bodies import without_nulls
from uno_api.api.errors import invalid
from uno_api.api.inputs import Input, Integer, Text, validated, wrong
from uno_api.api.limits import spend_write
from uno_api.api.times import rfc3339
from uno_api.language.sentences import say


class Opened(NamedTuple):
    subscription: Subscription
    owner: str
    first: Batch


class Answer(NamedTuple):
    status: int
    data: Any = None
    opened: Opened | None = None


class Hello(Input):
    token = Text(default=None, allow_blank=True)
    locale = Text(default="", allow_blank=True)


class Follow(Input):
    match_id = Text(default=None)
    after = Integer(default=None)
    share = Text(default=None, allow_blank=True)
    tournament_id = Text(default=None)

    def validate(self, fields: dict[str, Any]) -> dict[str, Any]:
        if fields["match_id"] and fields["tournament_id"]:
            raise wrong(
                "match_and_tournament", say("Give this or `match_id`."), field="tournament_id"
            )
        for name in ("after", "share"):
            if fields[name] is not None and not fields["match_id"]:
                raise wrong("needs_match", say("This needs a `match_id`."), field=name)
        return fields


class MoveFrame(Input):
    match_id = Text()
    move = serializers.DictField()
    key = Text(default=None, allow_blank=True, trim_whitespace=False)


class ReactionFrame(ReactionInput):
    match_id = Text()


def subject_of(fields: dict[str, Any]) -> UUID | str | None:
    """Return what a frame is about, the same for every spelling of an id."""
    given: str | None = fields.get("match_id") or fields.get("tournament_id")
    with suppress(ValueError):
        return UUID(given) if given else None
    return given


def time_now() -> dict[str, Any]:
    return {"now": rfc3339(timezone.now())}


def perform(action: Callable[..., Answer], caller: Caller, *fields: dict[str, Any]) -> Answer:
    caller.speak()
    return action(caller, *fields)


def hello(caller: Caller) -> Answer:
    subscription = TokenSubscription(interest_of(caller.token(), None))
    owner = claim_room("sockets", subscription.interest.player_id, caller.address)
    return Answer(200, time_now(), Opened(subscription, owner, Batch([])))


def follow(caller: Caller, fields: dict[str, Any]) -> Answer:
    subscription: Subscription | None
    if fields["tournament_id"]:
        subscription = hooks.follow_tournament(caller.token(), fields["tournament_id"])
    elif match_id := fields["match_id"]:
        after, share = fields["after"], fields["share"]
        subscription = follow_match(caller.token(), match_id, after=after, share=share)
    else:
        subscription = PlayerSubscription(interest_of(caller.signed_in(), None))
    if subscription is None:
        return Answer(204)
    owner = claim_room("streams", subscription.interest.player_id, caller.address)
    return Answer(200, opened=Opened(subscription, owner, subscription.open()))


def move(caller: Caller, fields: dict[str, Any]) -> Answer:
    player, now, match_id = caller.signed_in().player, timezone.now(), fields["match_id"]
    spend_write(Moves, player)
    body, key = validated(MoveInput, fields["move"]), None
    if fields["key"] is not None:
        path = f"/api/v1/matches/{match_id}/moves"
        key = key_for(player, fields["key"], path, without_nulls(fields["move"]), now, field="key")
    answer = answer_move(match_id, player, body, key, now)
    status, data = (200, answer) if isinstance(answer, dict) else (answer.status_code, answer.data)
    return Answer(status, shown_to(player, data))


def send_reaction(caller: Caller, fields: dict[str, Any]) -> Answer:
    player = caller.signed_in().player
    spend_write(Reactions, player)
    react(player=player, **fields)
    return Answer(204)


SHAPES: dict[str, type[Input]] = {
    "hello": Hello,
    "follow": Follow,
    "unfollow": Follow,
    "move": MoveFrame,
    "react": ReactionFrame,
    "ping": Input,
}


def read_action(sent: dict[str, Any]) -> tuple[str, dict[str, Any]]:
    """Return a frame's action and its checked fields."""
    given = sent.get("action")
    action = given.strip().lower() if isinstance(given, str) else ""
    if action not in SHAPES:
        raise invalid("action", say("Use one of: {known}.", known=[*SHAPES]), "unknown_action")
    own = ("action", "id")
    fields = {name: value for name, value in sent.items() if name not in own}
    return action, validated(SHAPES[action], fields)
