"""What happened at a table, as parts with a code and arguments, and as sentences."""

from collections.abc import Sequence
from string import Formatter
from typing import Annotated, Any, NotRequired, TypedDict, cast

from games.rules.cards import COLOR_OF
from games.rules.events import Event
from games.rules.options import Rules
from games.wording.cards import card_name, card_names, color_name
from games.wording.sentences import BY_READER, SENTENCES, TO_READER
from uno_api.api.openapi import Given
from uno_api.language.sentences import say_counted, say_from, with_and


class PartArgs(TypedDict):
    """`seat` did it to `target`, and either may be the reader's. `count` is of cards or points."""

    seat: NotRequired[int]
    target: NotRequired[int]
    round: NotRequired[int]
    card: NotRequired[str]
    cards: NotRequired[list[str]]
    count: NotRequired[int]


def _last(code: str) -> str:
    """Return the sentence's last form, which has all of its gaps."""
    forms = SENTENCES.get(code, "")
    return forms if isinstance(forms, str) else forms[-1]


_CODES = "\n".join(f"- `{code}`: {_last(code)}" for code in SENTENCES)


class Part(TypedDict):
    """One sentence, for an app that words it by itself. Later releases may add codes."""

    code: Annotated[str, Given({"type": "string", "description": _CODES})]
    args: PartArgs


# The code of such an event is its type and this field's value.
_VARIES_BY = {
    "cards_drawn": "reason",
    "flipped": "side",
    "hands_exchanged": "how",
    "seat_left": "reason",
    "match_ended": "reason",
}
# Of a seat's plays in a recap, more cards than this are counted and not named.
_NAMED_CARDS = 3


def part(code: str, **args: Any) -> Part:
    return {"code": code, "args": cast(PartArgs, args)}


def event_part(event: Event, rules: Rules) -> Part:
    """Pick an event's sentence, and the facts that it speaks of. A draw must show its cards."""
    code, facts = event["type"], dict(event)
    match code:
        case "round_ended":
            return round_part(event, rules)
        case "dealer_drawn" | "round_started":
            facts["seat"] = event["dealer"]
        case "uno_caught":
            facts |= {"seat": event["by"], "target": event["seat"]}
        case "challenged":
            code = "challenged_bluff" if event["bluff"] else "challenged_no_bluff"
        case "card_played" if event["color"] != COLOR_OF[event["card"]]:
            code = "wild_played"
    if event["type"] in ("round_started", "flipped"):
        facts["card"] = event["top"]
    if code in _VARIES_BY:
        code = f"{code}_{event[_VARIES_BY[code]]}"
    # Only what the sentence speaks of is taken, since an event may hold a hand.
    gaps = {"seat" if gap == "name" else gap for _, gap, *_ in Formatter().parse(_last(code))}
    return part(code, **{name: value for name, value in facts.items() if name in gaps})


def round_part(ended: Event, rules: Rules) -> Part:
    """Tell a round's result, from the `round`, `winner` and `points` of its `round_ended`."""
    seat, number = ended["winner"], ended["round"]
    if seat is None:
        return part("round_blocked", round=number)
    if rules.scoring != "winner":
        return part("went_out", seat=seat, round=number)
    # Under a mercy limit, the last seat in wins without going out.
    code = "round_won" if rules.mercy_limit else "went_out_for_points"
    return part(code, seat=seat, round=number, count=ended["points"])


def part_in_words(told: Part, names: Sequence[str], reader: int | None = None) -> str:
    """Word a part. `names` has a name for each seat, and the seat `reader` is called "you"."""
    code, args = told["code"], cast(dict[str, Any], told["args"])
    template, words = SENTENCES[code], dict(args)
    for field, gap, own in (("seat", "name", BY_READER), ("target", "target", TO_READER)):
        if field in args:
            words[gap] = names[args[field]]
            template = own.get(code, template) if args[field] == reader else template
    for field, name_of in (("card", card_name), ("color", color_name), ("cards", card_names)):
        if field in args:
            words[field] = name_of(args[field])
    if code in ("played", "played_and_drew") and len(args["cards"]) > _NAMED_CARDS:
        words["cards"] = say_counted("{count} card", "{count} cards", len(args["cards"]))
    if "winners" in args:
        winners = [names[seat] for seat in args["winners"]]
        words |= {"winners": with_and(winners) if winners else "", "count": len(winners)}
    return say_from(template, words)


def event_in_words(event: Event, rules: Rules, names: Sequence[str]) -> str | None:
    """Tell an event, or return None if it is not worth a sentence."""
    told = event_part(event, rules)
    return part_in_words(told, names) if told["code"] in SENTENCES else None
