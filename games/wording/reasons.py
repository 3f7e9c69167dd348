"""The reasons that reviews and hints give, in words."""

from games.judging.reasons import Reason, ReasonCode
from games.wording.cards import card_name, color_name
from uno_api.language.sentences import marked, marked_counted, paragraph, say_counted, say_from

# A pair has the sentence for a `count` of one, and then the one for any other.
TEMPLATES: dict[ReasonCode, str | tuple[str, str]] = {
    # Translators: A review says this of a past move, which anyone may have made.
    "forgot_uno": marked("Forgot to call UNO with {played}, which can cost two cards."),
    "wrong_card": marked("{played} did not match, which costs two cards and the turn."),
    "missed_last_card": marked("Missed a sure win: {better} was the last card."),
    "missed_last_cards": marked("Missed a sure win: {better} would have emptied the hand."),
    "missed_run": marked("Missed a sure win: {better} began a run of the whole hand."),
    "kept_points": marked_counted(
        "Kept {better} while an opponent had one card left.",
        "Kept {better} while an opponent had {count} cards left.",
    ),
    "bluffed": marked(
        "Played {played} while holding {color}, which is a bluff that can be challenged."
    ),
    "took_debt": marked_counted(
        "Accepted a debt of one card, when {better} would have passed it on.",
        "Accepted a debt of {count} cards, when {better} would have passed it on.",
    ),
    "let_through": marked_counted(
        "Gave the turn to an opponent with one card left, when {better} would have kept it from"
        " them.",
        "Gave the turn to an opponent with {count} cards left, when {better} would have kept it"
        " from them.",
    ),
    "drew_instead": marked("Drew, although {better} could have been played."),
    "passed_instead": marked("Passed, although {better} could have been played."),
    "challenged_instead": marked("Challenged, although {better} could have been played."),
    "more_cards": marked_counted(
        "Was left with one card, when {better} would have left {fewer}.",
        "Was left with {count} cards, when {better} would have left {fewer}.",
    ),
    "wrong_swap": marked_counted(
        "Swapped for a hand of one card, when another hand had {fewer}.",
        "Swapped for a hand of {count} cards, when another hand had {fewer}.",
    ),
    "spent_wild": marked("Spent the {played}, when {better} could have been played instead."),
    "spent_wild_freely": marked("Spent the {played}, which could have been kept for later."),
    "left_color": marked_counted(
        "Left {color} in force for an opponent with one card, when {better} could have made it"
        " {other}.",
        "Left {color} in force for an opponent with {count} cards, when {better} could have made"
        " it {other}.",
    ),
    "few_followers": marked_counted(
        # Translators: The count may be 0, so use {count} in each form. {other} is a colour.
        "Left {color} in force with one card to follow, when {other} had {more}.",
        "Left {color} in force with {count} cards to follow, when {other} had {more}.",
    ),
    "goes_out": marked("{card} empties your hand and wins the round."),
    "starts_run": marked(
        "{card} begins a run of your whole hand, in which nobody else gets to play."
    ),
    "only_card": marked("The rules leave you no other honest move."),
    "nothing_to_play": marked("You have no card that you can honestly play now."),
    "passes_debt": marked_counted(
        "{card} passes on the card that you owe.",
        "{card} passes on the {count} cards that you owe.",
    ),
    "stops_next": marked_counted(
        "{card} keeps the turn from the next player, who has one card left.",
        "{card} keeps the turn from the next player, who has {count} cards left.",
    ),
    "fewer_cards": marked_counted(
        "{card} leaves you with one card.", "{card} leaves you with {count} cards."
    ),
    "keeps_wild": marked("This keeps your {card} for later."),
    "sheds_points": marked_counted(
        "{card} sheds points while an opponent has one card left.",
        "{card} sheds points while an opponent has {count} cards left.",
    ),
    "can_follow": marked_counted(
        # Translators: {color} is a colour's name, which does not change its form.
        "You then hold one {color} card to follow with.",
        "You then hold {count} {color} cards to follow with.",
    ),
    "best_estimate": marked("No other move is estimated to do better."),
}
_NAMED_BY = {
    **dict.fromkeys(("card", "played", "better"), card_name),
    **dict.fromkeys(("color", "other"), color_name),
}


def reason_in_words(reason: Reason) -> str:
    named = {key: _NAMED_BY[key](str(one)) for key, one in reason.args.items() if key in _NAMED_BY}
    said = say_from(TEMPLATES[reason.code], reason.args | named)
    if "points" not in reason.args:
        return said
    # A sentence can agree with only one number, so the points have their own.
    points = int(reason.args["points"])
    worth = say_counted(
        "That card is worth one point.", "That card is worth {count} points.", points
    )
    return paragraph([said, worth])
