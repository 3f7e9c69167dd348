// Events as sentences.

import { cardName, counted, listed, seatName, who } from "../lib/words.js";

/** @type {Record<string, string>} */
const WHY_DRAWN = {
  bluff: " for bluffing",
  failed_challenge: " for a wrong challenge",
  missed_uno: " for not calling UNO",
  wrong_card: " for a wrong card",
  advice: " for giving advice",
};

/** @type {Record<string, string>} What follows the seat's name, where nothing else varies. */
const DEEDS = {
  jumped_in: "jumped in!",
  passed: "kept the card.",
  skipped: "missed a turn.",
  uno_called: "called UNO!",
  timed_out: "ran out of time.",
  seat_returned: "came back.",
  pause_requested: "asked for a pause.",
  pause_declined: "turned down the pause.",
  vacation_started: "went on vacation.",
  vacation_ended: "came back from vacation.",
};

/** @type {Record<string, string>} */
const HAPPENINGS = {
  reversed: "Play changed direction.",
  reshuffled: "The discards were shuffled into the draw pile.",
  match_paused: "The match was paused.",
  match_aborted: "The match was called off.",
  match_resumed: "The match went on.",
};

/**
 * @param {View} view
 * @param {MatchEvent} event
 * @returns {string | undefined} Undefined for an event that is not worth a line.
 */
export function sentence(view, event) {
  const actor = event.seat == null ? "" : who(view, event.seat);
  const whom = (/** @type {number} */ seat) =>
    seat === view.you?.seat ? "you" : seatName(view, seat);
  switch (event.type) {
    case "round_started":
      return `Round ${event.round} opened on ${cardName(event.top)}.`;
    case "card_played": {
      const named = event.card.startsWith(event.color) ? "" : ` and named ${event.color}`;
      const text = event.card === "wild-custom" && view.rules.custom_card.text;
      return `${actor} played ${cardName(event.card)}${named}.${text ? ` “${text}”` : ""}`;
    }
    case "cards_drawn": {
      const seen = event.cards?.length && event.count < 5 && listed(event.cards.map(cardName));
      return `${actor} drew ${seen || counted(event.count, "card")}${WHY_DRAWN[event.reason] ?? ""}.`;
    }
    case "wrong_card":
      return `${actor} tried ${cardName(event.card)}, which does not match.`;
    case "color_chosen":
      return `${actor} named ${event.color}.`;
    case "hands_exchanged":
      if (event.how === "swapped") return `${actor} swapped hands with ${whom(event.target)}.`;
      return event.how === "passed" ? "Every hand was passed on." : "All hands were dealt anew.";
    case "challenged": {
      const verdict = event.bluff ? "it was a bluff" : "it was fair";
      const held = event.hand?.length ? ` The hand: ${listed(event.hand.map(cardName))}.` : "";
      return `${actor} challenged ${whom(event.target)}: ${verdict}.${held}`;
    }
    case "uno_caught":
      return `${who(view, event.by)} caught ${whom(event.seat)} not calling UNO.`;
    case "advice_reported":
      return `${actor} reported ${whom(event.target)} for giving advice.`;
    case "seat_left":
      return `${actor} ${event.reason === "resigned" ? "resigned" : "timed out of the match"}.`;
    case "round_ended":
      if (event.winner === null) return "The round was blocked.";
      return `${who(view, event.winner)} won the round, worth ${counted(event.points, "point")}.`;
    case "match_ended":
      return `${listed(event.winners.map((seat) => who(view, seat))) || "Nobody"} won the match.`;
    default:
      return DEEDS[event.type] ? `${actor} ${DEEDS[event.type]}` : HAPPENINGS[event.type];
  }
}
