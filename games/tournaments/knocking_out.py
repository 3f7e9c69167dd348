"""Who is out of a knockout, and seating its next stage again after a correction."""

from games.tournaments.formats.stages import going_on, surely_out
from games.tournaments.models import STILL_IN, Table, Tournament
from games.tournaments.standings import field_of
from uno_api.api.errors import refusal
from uno_api.language.sentences import say


def eliminate_losers(tournament: Tournament, table: Table) -> None:
    """Mark those who cannot go on from a table that has ended, unless it was the final."""
    if tournament.format != "knockout" or tournament.status != "active":
        return
    if tournament.tables.filter(stage=table.stage).count() > 1:
        out = surely_out(table.seated, tournament.advance)
        tournament.entries.filter(pk__in=out, status__in=STILL_IN).update(status="eliminated")


def who_goes_on(tournament: Tournament, stage: int) -> set[int]:
    """Find who goes on from a stage. It is nobody until the stage is over, or in other formats."""
    if tournament.format != "knockout":
        return set()
    field = field_of(tournament, tournament.tables.filter(stage__lte=stage))
    if not all(table.places for table in field.tables):
        return set()
    return going_on(tournament.plan, field.draws, field.draws, field.tables)


def follow_correction(tournament: Tournament, table: Table, went_on: set[int]) -> None:
    """Send on those whom a corrected table now sends on, or refuse if it is too late."""
    if tournament.format != "knockout":
        return
    if went_on != who_goes_on(tournament, table.stage):
        _unseat_after(tournament, table.stage)
    if tournament.status != "active" or tournament.tables.filter(stage__gt=table.stage).exists():
        return
    for one in tournament.tables.filter(stage=table.stage, status="finished"):
        # Whoever missed the table is out again at once, unless the correction cleared them.
        out = tournament.entries.filter(pk__in=one.entries, status="eliminated")
        out.update(status="playing")
        eliminate_losers(tournament, one)


def _unseat_after(tournament: Tournament, stage: int) -> None:
    """Take back the next stage. A worker or the caller aborts its matches, and seats it again."""
    if tournament.ended_at:
        detail = say("This would change who went on, and the tournament is over.")
        raise refusal("tournament_not_active", "correction_after_the_end", detail)
    later = tournament.tables.filter(stage__gt=stage)
    matches = [one.match for one in later.select_related("match")]
    for match in filter(None, matches):
        if match.ended_at or (match.snapshot.game and match.snapshot.game.turn):
            detail = say("This would change who goes on, and play has begun in the next stage.")
            raise refusal("tournament_started", "next_stage_has_begun", detail)
        tournament.void_matches.append(str(match.pk))
    later.delete()
