"""An app's feed and webhooks, as the app sees them.

An entry stores few facts. The rest is read when it is shown, so that it follows a change or a
deletion, and so that writing it costs a move little.
"""

from collections.abc import Sequence
from typing import Any, TypedDict, cast

from games.hosting.feed_shapes import FeedEntryView, Participant, PlayerIds
from games.hosting.models import FeedEntry, FeedEntryType, FeedWebhook, Hosting
from games.matches.models.match import Match
from games.moderation.models import Report
from games.ratings.models import RatingChange
from games.ratings.profiles import counts_view, rating_step
from games.ratings.statistics import counts_in
from games.tournaments.models import Tournament
from players.models import Player
from players.notifications.receiver_views import Attempt
from uno_api.api.times import Time, rfc3339

Data = dict[str, Any]


class AppWebhook(TypedDict):
    """`after` is the last entry that it is done with. If `types` is null, it takes all types.

    It is `disabled` once it has answered 410, or has failed for five days.
    """

    id: str
    url: str
    types: list[FeedEntryType] | None
    created_at: Time
    after: int
    disabled: bool
    last_attempt: Attempt | None


def entry_views(app_id: int, entries: Sequence[FeedEntry]) -> list[FeedEntryView]:
    page = _Page(app_id, entries)
    return [
        {
            "id": cast(int, entry.number),
            "type": cast(FeedEntryType, entry.type),
            "at": rfc3339(entry.at),
            "match_id": str(entry.match_id) if entry.match_id else None,
            "metadata": page.metadata.get(str(entry.match_id or entry.facts.get("tournament_id"))),
            "data": page.data(entry),
        }
        for entry in entries
    ]


def external_id_for(app_id: int, player: Player | None) -> str | None:
    return player.external_id if player and player.app_id == app_id else None


def participants(app_id: int, by_seat: Sequence[Player | None]) -> list[Participant]:
    return [{"seat": seat, **_ids(app_id, player)} for seat, player in enumerate(by_seat)]


def _ids(app_id: int, player: Player | None) -> PlayerIds:
    return {
        "id": str(player.public_id) if player else None,
        "external_id": external_id_for(app_id, player),
    }


class _Page:
    """Reads all that some entries refer to, with one query for each kind of thing."""

    def __init__(self, app_id: int, entries: Sequence[FeedEntry]) -> None:
        def facts(name: str) -> list[str]:
            return [entry.facts[name] for entry in entries if name in entry.facts]

        self._app_id = app_id
        self._players = Player.objects.in_bulk({pk for one in entries for pk in one.players if pk})
        hosted = Hosting.objects.filter(app=app_id, match__in={one.match_id for one in entries})
        cups = Tournament.objects.filter(app=app_id, pk__in=facts("tournament_id"))
        labels = [*hosted.values_list("pk", "metadata"), *cups.values_list("pk", "metadata")]
        self.metadata = {str(pk): metadata for pk, metadata in labels}
        ended = [entry.match_id for entry in entries if entry.type == "match_ended"]
        self._matches = Match.objects.in_bulk(ended)
        changes = RatingChange.objects.filter(match__in=ended)
        self._steps = {(one.match_id, one.player_id): rating_step(one, None) for one in changes}
        reports = Report.objects.filter(public_id__in=facts("report_id"))
        self._texts = {str(key): text for key, text in reports.values_list("public_id", "text")}

    def data(self, entry: FeedEntry) -> Data:
        players = [self._players.get(pk) for pk in entry.players]
        ids = [_ids(self._app_id, player) for player in players]
        facts: Data = entry.facts
        match entry.type:
            case "player_changed":
                return {"player": ids[0], **facts}
            case "player_deleted":
                return {"player": {**ids[0], **facts}}
            case "player_reported":
                own = ids[1]["external_id"] is not None
                text = (own and self._texts.get(facts["report_id"])) or None
                reporter = ids[1] if own else None
                return {"player": ids[0], **facts, "reporter": reporter, "text": text}
            case "tournament_ended":
                lines = zip(ids, facts["standings"], strict=True)
                return facts | {"standings": [{**who, **line} for who, line in lines]}
        return self._of_match(entry, participants(self._app_id, players))

    def _of_match(self, entry: FeedEntry, seats: list[Participant]) -> Data:
        """Replace the seat numbers in the stored facts with their participants."""
        data: Data = entry.facts | {"players": seats}
        for name in ("player", "winner"):
            if data.get(name) is not None:
                data[name] = seats[data[name]]
        if entry.type != "match_ended":
            return data
        match = self._matches[entry.match_id]
        return data | {
            "winners": [seats[seat] for seat in data["winners"]],
            "standings": [
                seats[line["seat"]] | line | self._record(match, line["seat"], entry)
                for line in data["standings"]
            ],
            "rated": match.rated,
            "pace": match.pace,
            "tournament_id": str(match.tournament_id) if match.tournament_id else None,
        }

    def _record(self, match: Match, seat: int, entry: FeedEntry) -> Data:
        player_id = entry.players[seat]
        step = self._steps.get((match.pk, player_id))
        return {
            "rating": step["rating"] if step else None,
            "rating_change": step["rating"] - step["before"] if step else None,
            "statistics": counts_view(counts_in(match, seat)) if player_id else None,
        }


def app_webhook_view(webhook: FeedWebhook) -> AppWebhook:
    at = rfc3339(webhook.attempted_at)
    return {
        "id": str(webhook.public_id),
        "url": webhook.url,
        "types": webhook.types,
        "created_at": rfc3339(webhook.created_at),
        "after": webhook.after,
        "disabled": bool(webhook.disabled_at),
        "last_attempt": {"at": at, "error": webhook.error or None} if at else None,
    }
