"""Finding tournaments, as far as a viewer may see them."""

import hmac
import uuid

from django.db.models import Exists, OuterRef, Q, QuerySet

from games.blocks.finding import kept_from
from games.blocks.models import Block
from games.matches.access import is_inside
from games.matches.finding import read_code
from games.matches.models.tournament_links import Insider
from games.tournaments.models import Entry, Table, Tournament
from players.directory.communities import is_within, within
from players.models import App, Player
from uno_api.api.errors import ApiError, refusal
from uno_api.language.sentences import marked, say

REMOVED = marked("The organiser has removed you from this tournament.")


def no_such_tournament() -> ApiError:
    return ApiError("not_found", say("No such tournament. A private one needs its invite code."))


def find_tournament(tournament_id: str, *, lock: bool = False) -> Tournament:
    """Find a tournament without checking who may see it."""
    rows = Tournament.objects.select_for_update(no_key=True) if lock else Tournament.objects.all()
    try:
        return rows.get(pk=uuid.UUID(tournament_id))
    except (ValueError, Tournament.DoesNotExist):
        raise no_such_tournament() from None


def visible_tournament(
    tournament_id: str, viewer: Player | None, *, code: str | None = None, lock: bool = False
) -> Tournament:
    tournament = find_tournament(tournament_id, lock=lock)
    if not is_within(tournament, viewer):
        raise no_such_tournament()
    if is_inside(tournament.pk, viewer.pk if viewer else None):
        return tournament
    has_code = hmac.compare_digest(read_code(code or "").encode(), tournament.invite_code.encode())
    if not (has_code or tournament.visibility == "public"):
        if viewer and tournament.entries.filter(player=viewer, status="removed").exists():
            raise refusal("not_found", "removed_from_tournament", say(REMOVED))
        raise no_such_tournament()
    if viewer and kept_from(viewer.pk, [tournament.organiser_id]):
        raise no_such_tournament()
    return tournament


def app_tournament(tournament_id: str, app: App, *, lock: bool = False) -> Tournament:
    """Find a tournament that the app runs, or any that is in its own community."""
    tournament = find_tournament(tournament_id, lock=lock)
    if app.pk not in (tournament.app_id, tournament.community_id):
        raise no_such_tournament()
    return tournament


def followed_by(player: Player) -> Q:
    return Q(pk__in=Insider.objects.filter(player=player).values("tournament_id"))


def visible_tournaments(viewer: Player | None) -> QuerySet[Tournament]:
    public = within(viewer) & Q(visibility="public")
    if viewer is None:
        return Tournament.objects.filter(public)
    organiser = OuterRef("organiser")
    between = Q(player=viewer, blocked=organiser) | Q(player=organiser, blocked=viewer)
    unblocked = ~Exists(Block.objects.filter(between))
    return Tournament.objects.filter(public & Q(unblocked) | followed_by(viewer))


def results_of(player: Player, viewer: Player | None) -> QuerySet[Entry]:
    results = player.entries.filter(rank__isnull=False).select_related("tournament")
    return (
        results if viewer == player else results.filter(tournament__in=visible_tournaments(viewer))
    )


def shown_tables(tournament: Tournament) -> QuerySet[Table]:
    """Find the tables that readers may see. A stage is shown only once all of it is dealt."""
    return tournament.tables.filter(stage__lte=tournament.stage)
