"""A committed move, with all that its followers need to show it without reading the database."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import Any, Self

from django.db import DEFAULT_DB_ALIAS
from django.db.models import DateTimeField, UUIDField

from games.matches.models.match import Match, Move
from players.directory.finding import PlayerView, player_view
from players.directory.written import Written, written
from uno_api.workers.wakeups import Wakeup, wake

# No view shows these columns, so they stay out of Redis.
_UNSHOWN = ("tallies", "bot_notes", "autoplay", "input", "body")


class _Columns:
    """This turns the columns that a view needs into JSON, and back into a model's row."""

    def __init__(self, model: Any) -> None:
        fields = [field for field in model._meta.concrete_fields if field.name not in _UNSHOWN]
        self._model, self._names = model, [field.attname for field in fields]
        self._texts = [
            (place, field)
            for place, field in enumerate(fields)
            if isinstance(getattr(field, "target_field", field), DateTimeField | UUIDField)
        ]
        self.write = attrgetter(*self._names)

    def read(self, values: list[Any]) -> Any:
        for place, field in self._texts:
            values[place] = values[place] and field.to_python(values[place])
        return self._model.from_db(DEFAULT_DB_ALIAS, self._names, values)


_MATCH, _MOVE = _Columns(Match), _Columns(Move)


@dataclass
class News:
    """News holds hidden cards. It goes only to server processes, which draw each reader's view."""

    match: Match
    move: Move
    names: Mapping[int, PlayerView]
    # These are the seats' newest tokens that were not revoked or banned when the move began.
    token_ids: Sequence[int]

    def as_json(self) -> dict[str, Any]:
        return {
            "match": _MATCH.write(self.match),
            "move": _MOVE.write(self.move),
            "events": self.move.events,
            "names": [[key, view, _stand_ins(view)] for key, view in self.names.items()],
            "token_ids": self.token_ids,
        }

    @classmethod
    def from_json(cls, sent: dict[str, Any]) -> Self:
        match, move = _MATCH.read(sent["match"]), _MOVE.read(sent["move"])
        move.events, move.state = sent["events"], match.state
        for key, view, stand_ins in sent["names"]:
            for name, stand_in in stand_ins.items():
                view[name] = written(view[name], by=key, stand_in=stand_in)
        return cls(match, move, {key: view for key, view, _ in sent["names"]}, sent["token_ids"])


def hand_on(match: Match, move: Move) -> None:
    """Hand a move that has been committed to its followers, or else tell them to read it."""
    player_ids = match.snapshot.player_ids
    names = {one.pk: player_view(one) for one in match.players_read if one.pk in player_ids}
    # A later move in the same transaction has changed the match since this one.
    if match.last_move == move.number and player_ids <= names.keys():
        news = News(match, move, names, match.token_ids_read)
        wake(Wakeup("move", match.pk, list(player_ids), news))
    else:
        wake(Wakeup("change", match.pk, list(player_ids)))


def _stand_ins(view: PlayerView) -> dict[str, str | None]:
    """List the texts that a block hides, since JSON does not keep their mark."""
    return {name: text.stand_in for name, text in view.items() if isinstance(text, Written)}
