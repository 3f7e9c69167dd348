"""A player's matches as CSV, with one row for each."""

import csv
import re
from collections.abc import Iterator
from datetime import datetime
from io import StringIO

from games.history.exports import own_matches
from games.matches.views.seat_names import untranslated_seat_name
from games.matches.views.shapes import MatchView
from games.store.projections import has_won
from players.models import Player

COLUMNS = (
    *("id", "created_at", "ended_at", "status", "pace", "rated", "seats", "rounds"),
    *("seat", "score", "rank", "outcome", "reason", "others"),
)
_OUTCOMES = {True: "won", False: "lost", None: ""}
_FORMULA_START = re.compile(r"""(^|[,;])([\s"]*[=+\-@\uff1d\uff0b\uff0d\uff20])""")


def matches_csv(player: Player, now: datetime) -> Iterator[str]:
    # Without the byte order mark, Excel reads UTF-8 as the machine's own code page.
    yield "\ufeff" + csv_line(COLUMNS)
    for _, view in own_matches(player, now):
        yield csv_line(_row(view))


def _row(view: MatchView) -> tuple[object, ...]:
    assert view["you"] is not None
    seat, result = view["you"]["seat"], view["result"]
    ending: tuple[object, ...] = (None, None, None)
    if result:
        [rank] = [standing["rank"] for standing in result["standings"] if standing["seat"] == seat]
        ending = (rank, _OUTCOMES[has_won(seat, result["winners"])], result["reason"])
    others = [
        untranslated_seat_name(one["player"], one["level"])
        for one in view["seats"]
        if one["seat"] != seat
    ]
    return (
        *(view["id"], view["created_at"], view["ended_at"], view["status"], view["pace"]),
        str(view["rated"]).lower(),
        len(view["seats"]),
        view["round"]["number"] if view["round"] else 0,
        seat,
        view["seats"][seat]["score"],
        *ending,
        # A bar in a name is escaped, or one name could pass for two.
        " | ".join(inert(name).replace("|", r"\|") for name in others),
    )


def inert(name: str) -> str:
    """Keep a spreadsheet from running a name as a formula, even if it splits cells at `;`."""
    return _FORMULA_START.sub(r"\1'\2", name)


def csv_line(cells: tuple[object, ...]) -> str:
    line = StringIO()
    csv.writer(line).writerow(cells)
    return line.getvalue()
