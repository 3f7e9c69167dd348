// What a plan has played, and why it stopped.

import { h } from "../lib/dom.js";
import { listed, t, tc, tn } from "../lib/language.js";
import { cardName } from "../lib/words.js";
import { card } from "../parts/cards.js";

/** @typedef {Schemas["PlanView"]} Plan */

/** More cards than this are counted, not named. */
const NAMED_CARDS = 3;

/** @type {Record<string, string>} */
export const STOPS = {
  hand_exchanged: t("Your plan stopped because your hand changed places."),
  opponent_close: t("Your plan stopped because an opponent ran low on cards."),
  flipped: t("Your plan stopped because the cards were flipped."),
  out: t("Your plan stopped because you are out for this round."),
  used_up: t("Your plan has played all of its cards."),
  round_ended: t("Your plan ended with its round."),
  seat_left: t("Your plan ended when a bot took your seat."),
  no_card_fits: t("No card in your plan fits."),
  would_bluff: t("The only planned card that fits would be a bluff."),
  needs_target: t("Your planned card needs someone to swap with."),
  cards_owed: t("You owe cards, and a plan does not answer that."),
  card_drawn: t("A plan does not play a card that was just drawn."),
  color_needed: t("You must name a colour, and a plan only plays cards."),
};

/**
 * @param {string} heading
 * @param {string[]} [cards] They keep their order.
 */
const strip = (heading, cards = []) =>
  cards.length > 0 &&
  h(
    "div.row",
    { role: "group", "aria-label": heading },
    h("small", heading),
    h(
      "span.card-row",
      cards.map((name) => card(name)),
    ),
  );

/** @param {Plan} plan */
export const planSoFar = ({ cards, played, stopped, previous }) => [
  previous && [
    strip(
      tc("before a row of cards", "In round {round} your plan played", { round: previous.round }),
      previous.played,
    ),
    h("small", STOPS[previous.stopped]),
  ],
  strip(tc("before a row of cards", "Your plan has played"), played),
  strip(
    tc("before a row of cards", "Your plan will play"),
    cards.map((planned) => planned.card),
  ),
  stopped && !cards.length && h("small", STOPS[stopped]),
];

/** @param {Plan} plan */
export function whatWasPlayed({ played, stopped, previous }) {
  const cards = (stopped ? played : previous?.played) ?? [];
  if (cards.length > NAMED_CARDS) {
    return tn("Your plan played {count} card.", "Your plan played {count} cards.", cards.length);
  }
  return cards.length ? t("Your plan played {cards}.", { cards: listed(cards.map(cardName)) }) : "";
}

/**
 * Says why the plan makes no move, as a key of `STOPS`, if it makes none.
 * @param {Plan} plan
 * @returns {string}
 */
export function whyStopped({ cards, stopped, previous }) {
  if (stopped) return stopped;
  if (!previous || cards.length) return "";
  return previous.stopped === "seat_left" ? "seat_left" : "round_ended";
}
