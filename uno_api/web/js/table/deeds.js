// What a player did, as whole sentences.

import { t, tn } from "../lib/language.js";

/** @typedef {import("../lib/language.js").Values} Values */

/** @type {Record<string, (gaps: Values) => [byYou: string, byAnother: string, toYou?: string]>} */
const DEEDS = {
  card_played: (gaps) => [t("You played {card}.", gaps), t("{name} played {card}.", gaps)],
  wild_played: (gaps) => [
    t("You played {card} and named {color}.", gaps),
    t("{name} played {card} and named {color}.", gaps),
  ],
  cards_discarded: (gaps) => [
    t("You also discarded {cards}.", gaps),
    t("{name} also discarded {cards}.", gaps),
  ],
  wrong_card: (gaps) => [
    t("You tried {card}, which does not match.", gaps),
    t("{name} tried {card}, which does not match.", gaps),
  ],
  color_chosen: (gaps) => [t("You named {color}.", gaps), t("{name} named {color}.", gaps)],
  jumped_in: (gaps) => [t("You jumped in!"), t("{name} jumped in!", gaps)],
  passed: (gaps) => [t("You kept the card."), t("{name} kept the card.", gaps)],
  skipped: (gaps) => [t("You missed a turn."), t("{name} missed a turn.", gaps)],
  uno_called: (gaps) => [t("You called UNO!"), t("{name} called UNO!", gaps)],
  // Translators: {cards} is a list of cards, such as "Red 7 and Wild", or a number, such as "5 cards".
  drew: (gaps) => [t("You drew {cards}.", gaps), t("{name} drew {cards}.", gaps)],
  drew_for_bluff: (gaps) => [
    t("You drew {cards} for bluffing.", gaps),
    t("{name} drew {cards} for bluffing.", gaps),
  ],
  drew_for_failed_challenge: (gaps) => [
    t("You drew {cards} for a wrong challenge.", gaps),
    t("{name} drew {cards} for a wrong challenge.", gaps),
  ],
  drew_for_missed_uno: (gaps) => [
    t("You drew {cards} for not calling UNO.", gaps),
    t("{name} drew {cards} for not calling UNO.", gaps),
  ],
  drew_for_wrong_card: (gaps) => [
    t("You drew {cards} for a wrong card.", gaps),
    t("{name} drew {cards} for a wrong card.", gaps),
  ],
  drew_for_advice: (gaps) => [
    t("You drew {cards} for giving advice.", gaps),
    t("{name} drew {cards} for giving advice.", gaps),
  ],
  drew_for_draw_color: (gaps) => [
    t("You drew {cards} for the Wild Draw Color.", gaps),
    t("{name} drew {cards} for the Wild Draw Color.", gaps),
  ],
  drew_for_roulette: (gaps) => [
    t("You drew {cards} face up for the Roulette.", gaps),
    t("{name} drew {cards} face up for the Roulette.", gaps),
  ],
  swapped: (gaps) => [
    // Translators: {target} is another player, here and in the next sentences.
    t("You swapped hands with {target}.", gaps),
    t("{name} swapped hands with {target}.", gaps),
    t("{name} swapped hands with you.", gaps),
  ],
  found_bluff: (gaps) => [
    t("You challenged {target}: it was a bluff.", gaps),
    t("{name} challenged {target}: it was a bluff.", gaps),
    t("{name} challenged you: it was a bluff.", gaps),
  ],
  found_fair: (gaps) => [
    t("You challenged {target}: it was fair.", gaps),
    t("{name} challenged {target}: it was fair.", gaps),
    t("{name} challenged you: it was fair.", gaps),
  ],
  uno_caught: (gaps) => [
    t("You caught {target} not calling UNO.", gaps),
    t("{name} caught {target} not calling UNO.", gaps),
    t("{name} caught you not calling UNO.", gaps),
  ],
  advice_reported: (gaps) => [
    t("You reported {target} for giving advice.", gaps),
    t("{name} reported {target} for giving advice.", gaps),
    t("{name} reported you for giving advice.", gaps),
  ],
  seat_out: (gaps) => [
    tn(
      "You reached {count} card and dropped out of the round.",
      "You reached {count} cards and dropped out of the round.",
      Number(gaps.count),
      gaps,
    ),
    tn(
      "{name} reached {count} card and dropped out of the round.",
      "{name} reached {count} cards and dropped out of the round.",
      Number(gaps.count),
      gaps,
    ),
  ],
  round_won: (gaps) => [t("You won the round."), t("{name} won the round.", gaps)],
  points_won: (gaps) => [
    tn(
      "You won the round, worth {count} point.",
      "You won the round, worth {count} points.",
      Number(gaps.count),
      gaps,
    ),
    tn(
      "{name} won the round, worth {count} point.",
      "{name} won the round, worth {count} points.",
      Number(gaps.count),
      gaps,
    ),
  ],
  pause_requested: (gaps) => [t("You asked for a pause."), t("{name} asked for a pause.", gaps)],
  pause_agreed: (gaps) => [t("You agreed to the pause."), t("{name} agreed to the pause.", gaps)],
  pause_cancelled: (gaps) => [
    t("You cancelled the pause."),
    t("{name} cancelled the pause.", gaps),
  ],
  pause_declined: (gaps) => [
    t("You turned down the pause."),
    t("{name} turned down the pause.", gaps),
  ],
  timed_out: (gaps) => [t("You ran out of time."), t("{name} ran out of time.", gaps)],
  resigned: (gaps) => [t("You resigned."), t("{name} resigned.", gaps)],
  seat_left: (gaps) => [
    t("You timed out of the match."),
    t("{name} timed out of the match.", gaps),
  ],
  seat_returned: (gaps) => [t("You came back."), t("{name} came back.", gaps)],
  player_replaced: (gaps) => [
    t("You took over a seat that was left."),
    t("{name} took over a seat that was left.", gaps),
  ],
  vacation_started: (gaps) => [t("You went on vacation."), t("{name} went on vacation.", gaps)],
  vacation_ended: (gaps) => [
    t("You came back from vacation."),
    t("{name} came back from vacation.", gaps),
  ],
};

/**
 * Tells a deed, if there is a sentence for it.
 * @param {string} kind
 * @param {string} name Who did it. This and `gaps.target` are "" for the reader.
 * @param {Values} [gaps]
 */
export function deed(kind, name, gaps = {}) {
  const [byYou, byAnother, toYou] = DEEDS[kind]?.({ name, ...gaps }) ?? [];
  if (!name) return byYou;
  return gaps.target === "" ? toYou : byAnother;
}
