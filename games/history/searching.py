"""Finding matches by part of a name, as lists of matches show it in English or when translated."""

import re
import unicodedata

from django.db.models import Count, Exists, OuterRef, Q

from games.blocks.hiding import shown_to
from games.bots import LEVELS
from games.matches.models.match import Seat
from games.matches.views.seat_names import seat_name, untranslated_seat_name
from players.directory.finding import PlayerView, player_view
from players.models import Player
from uno_api.language.sentences import marked, marked_as, say, say_as

_BOT = re.compile(r"(?P<level>\w+ )?bots?(?: ?(?P<number>[0-9]{1,3}))?")
# These are the web client's names for bots.
_LEVEL_NAMES = {
    "easy": (marked_as("bot level", "Easy"), marked("Easy bot"), marked("Easy bot {number}")),
    "normal": (
        marked_as("bot level", "Normal"),
        marked("Normal bot"),
        marked("Normal bot {number}"),
    ),
    "strong": (
        marked_as("bot level", "Strong"),
        marked("Strong bot"),
        marked("Strong bot {number}"),
    ),
}


def at_table_with(name: str, player: Player, viewer: Player | None) -> Q:
    """Filter a player's seats to the matches in which another seat's name holds this text."""
    others = Seat.objects.filter(match=OuterRef("match")).exclude(pk=OuterRef("pk"))
    sought = _folded(name)
    found = Q(Exists(others.filter(player__in=_people_named(sought, player, viewer))))
    sought = _bot_in_english(sought)
    bot = _BOT.fullmatch(sought)
    level = (bot["level"] or "").strip() if bot else sought
    if level in LEVELS:
        return found | Q(Exists(others.filter(kind="bot", level=level)))
    if bot and not level:
        # Bots are numbered only where there are several.
        at_least = max(2, int(bot["number"])) if bot["number"] else 1
        counts = others.filter(kind="bot").values("match").annotate(bots=Count("pk"))
        return found | Q(Exists(counts.filter(bots__gte=at_least)))
    return found


def _bot_in_english(sought: str) -> str:
    """Turn a bot's translated name into its English one, and leave any other text as it is."""
    number = "".join(re.findall("[0-9]", sought))
    for level, (word, plain, numbered) in _LEVEL_NAMES.items():
        names = (say_as(*word), say(plain), say(numbered, number=number), seat_name(None, level))
        if sought in map(_folded, names):
            return level
    return f"bot{number}" if sought == _folded(say("Bot {number}", number=number)) else sought


def _people_named(sought: str, player: Player, viewer: Player | None) -> list[int]:
    """Search the player's opponents here, since databases differ on case and accents.

    A name that a block hides from the viewer is not searched.
    """
    met = Seat.objects.filter(match__in=player.seats.values("match")).values("player")
    views = {one.pk: player_view(one) for one in Player.objects.filter(pk__in=met)}
    return [
        player_id
        for player_id, view in shown_to(viewer, views).items()
        if any(sought in _folded(name) for name in _names(view))
    ]


def _names(view: PlayerView) -> list[str]:
    if view.get("deleted"):
        return ["deleted player", say("Deleted player")]
    names = [seat_name(view, None), untranslated_seat_name(view, None)]
    if view["username"]:
        return [*names, f"@{view['username']}"]
    if view["display_name"]:
        return [*names, f"{view['display_name']} #{view['id'][:6]}"]
    nameless = marked("Player {id}") if view.get("registered") else marked("Guest {id}")
    return [say(nameless, id=view["id"][:4]), nameless.format(id=view["id"][:4])]


def _folded(text: str) -> str:
    """Drop the differences of case, accents, width, apostrophes and spacing."""
    parts = unicodedata.normalize("NFKD", text.casefold().replace("\u2019", "'")).casefold()
    shown = (one for one in parts if unicodedata.category(one) not in ("Mn", "Cf"))
    return " ".join("".join(shown).split())
