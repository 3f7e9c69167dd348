"""Why the rules refuse a move or a setup, in words.

These speak to programmers, so cards, colours and options keep the names that they have in the API.
"""

from games.rules.errors import IllegalMoveError, RuleError
from uno_api.api.errors import ApiError, refusal
from uno_api.language.sentences import Said, marked, say

_OF_MOVES = {
    "match_ended": marked("The match has ended."),
    "another_seats_turn": marked("Wait for your turn: seat {seat} is on."),
    # Translators: {type} is a move's name in the API, such as draw, and is never translated.
    "must_play": marked("You cannot {type} now: these rules make you play a card."),
    # Translators: {type} is a move's name in the API, such as pass, and is never translated.
    "must_play_or_draw": marked("You cannot {type} now: play a card or draw."),
    # Translators: {type} is a move's name in the API, such as draw, and is never translated.
    "must_play_or_pass": marked("You cannot {type} now: play the card that you drew, or pass."),
    # Translators: {type} is a move's name in the API, such as pass, and is never translated.
    "must_respond": marked("You cannot {type} now: answer the card that was played on you."),
    # Translators: {type} and choose_color are moves' names in the API, and are never translated.
    "must_choose_color": marked("You cannot {type} now: name a colour with choose_color."),
    # Translators: {card} is a card's name in the API, such as red-7.
    "card_not_held": marked("You hold no {card}. Play one that you do."),
    "not_the_drawn_card": marked(
        "After drawing you can play only the card that you drew, {drawn}."
    ),
    # Translators: {color} is a colour's name in the API, such as red, and is never translated.
    "bluff_not_allowed": marked("These rules allow no bluff, and you hold a {color} card."),
    "card_does_not_stack": marked("{card} cannot be stacked on {top}. See your legal moves."),
    "card_does_not_match": marked(
        # Translators: The cards and the colour have their names in the API, such as red-7 and red.
        "{card} does not go on {top} with {color} in force. See your legal moves."
    ),
    "color_not_in_play": marked("Name a `color`: {colors}."),
    "no_other_seat_named": marked("Name another seat as the `target`."),
    "target_out": marked("Seat {seat} is out. Name another `target`."),
    "not_catchable": marked("You can call UNO only while you are catchable."),
    "nobody_catchable": marked("Nobody can be caught now."),
    "caller_out": marked("You are out until the next round."),
    "target_not_catchable": marked("Seat {seat} is not catchable."),
    "target_is_partner": marked("You cannot catch your partner."),
    "no_advice_penalty": marked("Advice can be reported only under `advice_penalty`."),
    "reported_already": marked("You have reported seat {seat} this round."),
    "planned_card_not_held": marked("You hold no {card}. Plan cards that you do."),
    # Translators: {held} is a number, and {card} a card's name in the API, such as red-7.
    "too_few_planned_held": marked("You hold only {held} {card}. Plan cards that you do."),
    "planned_color": marked("Name a `color` for {card}: {colors}."),
    "planned_target": marked("Name another seat as {card}'s `target`."),
}
_OF_OPTIONS = {
    "teams_need_even_seats": marked(
        "`teams` needs 4, 6, 8 or 10 `seats`, and this match has {seats}."
    ),
    "custom_card_needs_modern_deck": marked(
        # Translators: Leave "modern" as it is, since it is a value in the API.
        "`custom_card` needs `deck` to be modern: the classic deck has no such card."
    ),
    "too_many_seats_for_edition": marked(
        "`edition` {edition} takes at most {max_seats} `seats`, and this match has {seats}."
    ),
    "not_in_edition": marked("`{option}` must be {allowed} when `edition` is {edition}."),
    "mercy_limit_clashes": marked(
        "`mercy_limit` does not work when `{option}` is {value}. Set `mercy_limit` to 0 for none."
    ),
    # Only the commands meet these three, so they are not translated.
    "not_an_object": "`{path}` must be a JSON object.",
    "unknown_option": "`{path}` has no `{name}`. It has {known}.",
    "wrong_value": "`{name}` must be {wanted}.",
}
_OF_POSITIONS = {
    "hand_over_mercy_limit": marked("Keep every hand under rules.mercy_limit, {limit}."),
    "aside_with_nobody_out": marked("Cards lie aside only if a seat is `out`."),
    "out_needs_mercy_limit": marked("A seat can be out only under rules.mercy_limit."),
    "wrong_seats_out": marked("Name seats from 0 to {last}, each once, and leave at least two in."),
    "seat_to_move_out": marked("Name a seat that is not `out`."),
    "wrong_hands": marked("Give {seats} hands, one for each seat, none empty."),
    "wrong_hands_for_seats_out": marked(
        "Give {seats} hands, one for each seat, empty for those that are `out` alone."
    ),
    "no_such_seat": marked("Name a seat from 0 to {last}."),
    "wrong_scores": marked("Give {seats} scores, one for each seat."),
    "score_over_target": marked("Keep every score under rules.target_score, {target}."),
    "partners_scores_differ": marked("Under rules.teams, partners share one score."),
    "cards_have_one_face": marked("Cards have one face when rules.edition is {edition}."),
    "too_many_copies_for_deck": marked(
        # Translators: "It" is a set position, and {deck} a name in the API, such as classic.
        "It names {copies} of {card}, but the {deck} deck has {most}."
    ),
    "too_many_copies_for_side": marked(
        # Translators: "It" is a set position, and {side} a name in the API: light or dark.
        "It names {copies} of {card}, but the {side} side has {most}."
    ),
    "wild_top_needs_color": marked("Name the colour in force ({colors}): the top card is {top}."),
    "top_sets_color": marked("The top card is {top}, which sets the colour."),
    "set_by_opening_card": marked("Leave it out, or give a `discard`: the opening card sets it."),
    "not_at_opening": marked(
        "Leave it out, or give a `discard`: a round opens on the light side with all seats in."
    ),
    "no_opening_card": marked("There is no card to open on. Add one, or a `discard`."),
}
REFUSALS = _OF_MOVES | _OF_OPTIONS | _OF_POSITIONS


def refusal_in_words(error: RuleError) -> Said:
    shown = dict(error.facts)
    if "value" in shown:
        shown["value"] = str(shown["value"]).lower()
    if isinstance(allowed := shown.get("allowed"), list):
        *most, last = (str(value).lower() for value in allowed)
        shown["allowed"] = say("{items} or {last}", items=most, last=last) if most else last
    said = say(REFUSALS[error.cause], **shown)
    said.args = error.facts
    return said


def refused_move(error: IllegalMoveError) -> ApiError:
    return refusal(error.code, error.cause, refusal_in_words(error))
