"""The sentence for each thing that happens at a table. A pair has a singular and a plural."""

from uno_api.language.sentences import marked, marked_counted

Sentences = dict[str, str | tuple[str, str]]

SENTENCES: Sentences = {
    "dealer_drawn": marked("{name} drew the highest number, and deals first."),
    "round_started": marked("Round {round}. {name} dealt, and turned up {card}."),
    "card_played": marked("{name} played {card}."),
    "wild_played": marked("{name} played {card} and named {color}."),
    # Translators: "It" is the Discard All that was just played.
    "cards_discarded": marked("{name} discarded {cards} with it."),
    "flipped_light": marked("All cards were turned to the light side, with {card} on top."),
    "flipped_dark": marked("All cards were turned to the dark side, with {card} on top."),
    "seat_out": marked("{name} reached the mercy limit, and sat out the rest of the round."),
    "jumped_in": marked("{name} jumped in."),
    "wrong_card": marked("{name} tried {card}, which does not match."),
    "cards_drawn_turn": marked("{name} drew {cards}."),
    "cards_drawn_draw2": marked("{name} drew {cards} for a Draw 2."),
    "cards_drawn_wild_draw4": marked("{name} drew {cards} for a Wild Draw 4."),
    "cards_drawn_draw_card": marked("{name} drew {cards} for a draw card."),
    "cards_drawn_draw_color": marked("{name} drew {cards} for a Wild Draw Color."),
    "cards_drawn_roulette": marked("{name} drew {cards} for a Wild Color Roulette."),
    "cards_drawn_bluff": marked("{name} drew {cards} for bluffing."),
    "cards_drawn_failed_challenge": marked("{name} drew {cards} for a failed challenge."),
    "cards_drawn_missed_uno": marked("{name} drew {cards} for a missed UNO."),
    "cards_drawn_custom_card": marked("{name} drew {cards} for the custom card."),
    "cards_drawn_wrong_card": marked("{name} drew {cards} for a wrong card."),
    "cards_drawn_advice": marked("{name} drew {cards} for giving advice."),
    "reshuffled": marked_counted(
        "{count} discard was shuffled into the draw pile.",
        "{count} discards were shuffled into the draw pile.",
    ),
    "passed": marked("{name} passed."),
    "color_chosen": marked("{name} named {color}."),
    "skipped": marked("{name} missed a turn."),
    "reversed": marked("Play changed direction."),
    "challenged_bluff": marked("{name} challenged {target}, and it was a bluff."),
    "challenged_no_bluff": marked("{name} challenged {target}, but it was no bluff."),
    "hands_exchanged_swapped": marked("{name} swapped hands with {target}."),
    "hands_exchanged_passed": marked("Every hand was passed on."),
    "hands_exchanged_shuffled": marked("All hands were shuffled together and dealt out."),
    "uno_called": marked("{name} called UNO."),
    "uno_caught": marked("{name} caught {target} for not calling UNO."),
    "advice_reported": marked("{name} reported {target} for giving advice."),
    "timed_out": marked("{name} ran out of time."),
    "seat_left_timed_out": marked("{name} left the match."),
    "seat_left_resigned": marked("{name} resigned."),
    "seat_returned": marked("{name} came back."),
    "player_replaced": marked("{name} took over a seat that was left."),
    "match_paused": marked("The match was paused."),
    "match_resumed": marked("The match went on after a pause."),
    "vacation_started": marked("{name} went on vacation."),
    "vacation_ended": marked("{name} came back from vacation."),
    "round_blocked": marked("Round {round} was blocked, and nobody scored."),
    "round_won": marked_counted(
        "{name} won round {round}, for {count} point.",
        "{name} won round {round}, for {count} points.",
    ),
    # Translators: To go out is to play one's last card, which wins the round.
    "went_out": marked("{name} went out in round {round}."),
    "went_out_for_points": marked_counted(
        "{name} went out in round {round}, for {count} point.",
        "{name} went out in round {round}, for {count} points.",
    ),
    "match_ended_target_score": marked_counted(
        "{winners} won the match, which reached its target.",
        "{winners} won the match, which reached its target.",
    ),
    "match_ended_max_rounds": marked_counted(
        "{winners} won the match, after its last round.",
        "{winners} won the match, after its last round.",
    ),
    "match_ended_forfeit": marked_counted(
        "{winners} won the match by forfeit.", "{winners} won the match by forfeit."
    ),
    "match_ended_time_limit": marked_counted(
        "{winners} won the match, as its time was up.",
        "{winners} won the match, as its time was up.",
    ),
    "match_ended_abandoned": marked("The match was abandoned, and nobody won."),
    # The rest are only in recaps.
    "round_dealt": marked("Round {round} was dealt."),
    # Translators: {cards} is a list of cards, or a number such as "5 cards".
    "played": marked("{name} played {cards}."),
    "drew": marked_counted("{name} drew {count} card.", "{name} drew {count} cards."),
    "played_and_drew": marked_counted(
        "{name} played {cards} and drew {count} card.",
        "{name} played {cards} and drew {count} cards.",
    ),
    "automatic_moves": marked_counted(
        "Your plan or orders made {count} move for you.",
        "Your plan or orders made {count} moves for you.",
    ),
    # Nobody but the seat itself may read about its plan.
    "plan_hand_exchanged": marked("Your plan stopped because your hand changed places."),
    "plan_opponent_close": marked("Your plan stopped because an opponent ran low on cards."),
    "plan_flipped": marked("Your plan stopped because the cards were flipped."),
    "plan_out": marked("Your plan stopped because you are out for this round."),
    "plan_used_up": marked("Your plan has played all of its cards."),
    "plan_round_ended": marked("Your plan ended with its round."),
    "plan_seat_left": marked("Your plan ended when a bot took your seat."),
    "plan_no_card_fits": marked("No card in your plan fits."),
    "plan_would_bluff": marked(
        "The only planned card that fits would be a bluff, and a plan never bluffs."
    ),
    "plan_needs_target": marked(
        "The planned card that fits swaps hands, and needs you to say with whom."
    ),
    "plan_cards_owed": marked("You owe cards, and a plan does not answer that."),
    "plan_card_drawn": marked("A plan does not play a card that was just drawn."),
    "plan_color_needed": marked("You must name a colour, and a plan only plays cards."),
}
# A recap or a notification says these of its reader.
BY_READER: Sentences = {
    "seat_out": marked("You reached the mercy limit, and sat out the rest of the round."),
    "challenged_bluff": marked("You challenged {target}, and it was a bluff."),
    "challenged_no_bluff": marked("You challenged {target}, but it was no bluff."),
    "hands_exchanged_swapped": marked("You swapped hands with {target}."),
    "uno_caught": marked("You caught {target} for not calling UNO."),
    "timed_out": marked("You ran out of time."),
    "seat_left_timed_out": marked("You left the match."),
    "seat_left_resigned": marked("You resigned."),
    "seat_returned": marked("You came back."),
    "player_replaced": marked("You took over a seat that was left."),
    "round_won": marked_counted(
        "You won round {round}, for {count} point.", "You won round {round}, for {count} points."
    ),
    "went_out": marked("You went out in round {round}."),
    "went_out_for_points": marked_counted(
        "You went out in round {round}, for {count} point.",
        "You went out in round {round}, for {count} points.",
    ),
    "played": marked("You played {cards}."),
    "drew": marked_counted("You drew {count} card.", "You drew {count} cards."),
    "played_and_drew": marked_counted(
        "You played {cards} and drew {count} card.", "You played {cards} and drew {count} cards."
    ),
}
TO_READER: Sentences = {
    "challenged_bluff": marked("{name} challenged you, and it was a bluff."),
    "challenged_no_bluff": marked("{name} challenged you, but it was no bluff."),
    "hands_exchanged_swapped": marked("{name} swapped hands with you."),
    "uno_caught": marked("{name} caught you for not calling UNO."),
}
