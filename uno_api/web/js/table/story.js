// Events as sentences.

import { quoted } from "../lib/labels.js";
import { listed, paragraph, t, tc, tn } from "../lib/language.js";
import { cardName, colorWord, effectName, seatName } from "../lib/words.js";
import { deed } from "./deeds.js";

/** More drawn cards than this are counted and not named, unless they were drawn face up. */
const NAMED_CARDS = 4;

/** These are told of the person, even if a bot plays for them. */
const OWN_DEEDS = [
  "timed_out",
  "seat_returned",
  "player_replaced",
  "vacation_started",
  "vacation_ended",
];

/** @type {Record<string, string>} */
const HAPPENINGS = {
  reversed: t("Play changed direction."),
  reshuffled: t("The discards were shuffled into the draw pile."),
  match_paused: t("The match was paused."),
  match_aborted: t("The match was called off."),
  match_resumed: t("The match went on."),
};

/** @param {MatchEvent} event */
export const seatOf = (event) => ("seat" in event ? event.seat : null);

/**
 * Marks each event with what its wording needs to know of those before it.
 * @param {View} view The view after the last event.
 * @param {MatchEvent[]} events They need not go back to the start.
 * @returns {MatchEvent[]}
 */
export function inContext(view, events) {
  const comings = events.filter(
    (event) =>
      event.type === "seat_left" ||
      event.type === "seat_returned" ||
      event.type === "player_replaced",
  );
  let absent = view.seats.flatMap(({ seat, left }) => {
    const first = comings.find((event) => event.seat === seat);
    return (first ? first.type !== "seat_left" : left) ? seat : [];
  });
  /** @type {number[]} */
  let asking = [];
  const turning = events.find((event) => event.type === "flipped");
  let side = turning
    ? turning.side === "dark"
      ? "light"
      : "dark"
    : (view.round?.side ?? undefined);
  const takeovers = comings.filter((event) => event.type === "player_replaced");
  return events.map((event) => {
    const lost = takeovers.filter(({ seq }) => event.seq < seq).map(({ seat }) => seat);
    const marked = { absent, asking, side, lost, ...event };
    side = marked.side ?? undefined;
    const { type } = event;
    if (type === "seat_left") absent = [...absent, event.seat];
    if (type === "seat_returned" || type === "player_replaced") {
      absent = absent.filter((other) => other !== event.seat);
    }
    if (type === "pause_requested") asking = [...marked.asking, event.seat];
    else if (["pause_declined", "match_paused", "seat_left"].includes(type)) asking = [];
    else asking = marked.asking;
    return marked;
  });
}

/**
 * Names the person who had a seat at an event, or returns "" for the reader. The view names only
 * the one who has it now.
 * @param {View} view
 * @param {MatchEvent} event
 * @param {number} seat
 */
function holder(view, { lost }, seat, asObject = false) {
  if (!lost?.includes(seat)) return seat === view.you?.seat ? "" : seatName(view, seat);
  // Translators: It stands for a name in any sentence, so word it as one, with no article if need be.
  return asObject ? tc("object", "an earlier player") : tc("subject", "An earlier player");
}

/**
 * Names whoever was playing a seat's cards at an event: its player, a bot, or "" for the reader.
 * @param {View} view
 * @param {MatchEvent} event
 * @param {number} seat
 */
export function doer(view, event, seat, asObject = false) {
  if (!event.absent?.includes(seat)) return holder(view, event, seat, asObject);
  if (seat === view.you?.seat) {
    // Translators: It stands for a name in any sentence, so word it as one, with no article if need be.
    return asObject ? tc("object", "the bot in your seat") : tc("subject", "The bot in your seat");
  }
  const name = seatName(view, seat);
  // Translators: It stands for a name in any sentence, so word it as one, with no article if need be.
  if (asObject) return tc("object", "the bot in {name}’s seat", { name });
  // Translators: It stands for a name in any sentence, so word it as one, with no article if need be.
  return tc("subject", "The bot in {name}’s seat", { name });
}

/**
 * Says how a match with a result ended, as a heading.
 * @param {View} view
 */
export function ending(view) {
  // A tournament has the last word on its tables' places, and its organiser may correct them.
  if (view.tournament) return t("The table has ended");
  const winners = view.result?.winners ?? [];
  if (view.you && winners.includes(view.you.seat)) return t("You won the match");
  if (!winners.length) return t("Nobody won the match");
  const names = listed(winners.map((seat) => seatName(view, seat)));
  return tn("{names} won the match", "{names} won the match", winners.length, { names });
}

/**
 * @param {View} view
 * @param {number[]} winners
 */
function matchEnded(view, winners) {
  if (view.tournament) return t("The table has ended.");
  if (!winners.length) return t("Nobody won the match.");
  const others = winners.filter((seat) => seat !== view.you?.seat);
  if (!others.length) return t("You won the match.");
  const names = listed(others.map((seat) => seatName(view, seat)));
  if (others.length < winners.length)
    return t("You won the match, together with {names}.", { names });
  return tn("{names} won the match.", "{names} won the match.", others.length, { names });
}

/** @param {string[]} cards */
const cardNames = (cards) => listed(cards.map(cardName));

/**
 * @param {View} view
 * @param {MatchEvent} event
 * @returns {string | undefined} Undefined for an event that is not worth a line.
 */
export function sentence(view, event) {
  const seat = seatOf(event);
  const [person, actor] =
    seat == null ? ["", ""] : [holder(view, event, seat), doer(view, event, seat)];
  const whom = (/** @type {number} */ target) => doer(view, event, target, true);
  switch (event.type) {
    case "round_started":
      // Translators: {card} is the first card that was turned up.
      return t("Round {round} opened on {card}.", {
        round: event.round ?? 1,
        card: cardName(event.top),
      });
    case "card_played": {
      const color = event.color && event.card.startsWith("wild") ? colorWord(event.color) : "";
      const played = deed(color ? "wild_played" : "card_played", actor, {
        card: cardName(event.card),
        color,
      });
      if (event.card !== "wild-custom") return played;
      const { text, effect } = view.rules.custom_card;
      return paragraph(played, text && quoted(text), effect !== "none" && effectName(effect));
    }
    case "cards_drawn": {
      const named = event.count <= NAMED_CARDS || event.reason === "roulette";
      const seen = named && event.cards?.length && cardNames(event.cards);
      const cards = seen || tn("{count} card", "{count} cards", event.count);
      return deed(`drew_for_${event.reason}`, actor, { cards }) ?? deed("drew", actor, { cards });
    }
    case "cards_discarded":
      return deed(event.type, actor, { cards: cardNames(event.cards) });
    case "flipped": {
      const card = cardName(event.top);
      return event.side === "dark"
        ? t("The cards flipped to the dark side, with {card} on top.", { card })
        : t("The cards flipped to the light side, with {card} on top.", { card });
    }
    case "seat_out":
      return deed(event.type, actor, { count: view.rules.mercy_limit ?? 0 });
    case "wrong_card":
      return deed(event.type, actor, { card: cardName(event.card) });
    case "color_chosen":
      return deed(event.type, actor, { color: colorWord(event.color) });
    case "hands_exchanged":
      if (event.target !== null) return deed("swapped", actor, { target: whom(event.target) });
      return event.how === "passed"
        ? t("Every hand was passed on.")
        : t("All hands were dealt anew.");
    case "challenged":
      return paragraph(
        deed(event.bluff ? "found_bluff" : "found_fair", actor, { target: whom(event.target) }),
        event.hand?.length ? t("The hand: {cards}.", { cards: cardNames(event.hand) }) : "",
      );
    case "uno_caught":
      return deed(event.type, doer(view, event, event.by), { target: whom(event.seat) });
    case "advice_reported":
      return deed(event.type, actor, { target: whom(event.target) });
    case "pause_requested":
      return deed(event.asking?.length ? "pause_agreed" : event.type, person);
    case "pause_declined":
      return deed(event.asking?.includes(event.seat) ? "pause_cancelled" : event.type, person);
    case "seat_left":
      return deed(event.reason === "resigned" ? "resigned" : event.type, person);
    case "round_ended": {
      if (event.winner === null) return t("The round was blocked.");
      const kind = view.rules.scoring === "lowest" ? "round_won" : "points_won";
      return deed(kind, doer(view, event, event.winner), { count: event.points });
    }
    case "match_ended":
      return matchEnded(view, event.winners);
    default:
      return (
        HAPPENINGS[event.type] ?? deed(event.type, OWN_DEEDS.includes(event.type) ? person : actor)
      );
  }
}
