// What players, cards, moves and settings are called.

import { isolated, listed, t, tc, tn } from "./language.js";
import { span } from "./time.js";

/** @param {Player} player */
const isGuest = (player) => !player.username && !player.registered;

/** @param {Player} player */
export function playerName(player) {
  if (player.deleted) return t("Deleted player");
  const id = player.id.slice(0, 4);
  const nameless = player.registered ? t("Player {id}", { id }) : t("Guest {id}", { id });
  return player.display_name ?? player.username ?? nameless;
}

/**
 * Names a player, with their username or the start of their id if another has the same name.
 * @param {Player} player
 * @param {(Player | null)[]} others
 */
export function nameAmong(player, others) {
  const name = playerName(player);
  if (!others.some((one) => one && one.id !== player.id && playerName(one) === name)) return name;
  return `${isolated(name)} ${player.username ? `@${player.username}` : `#${player.id.slice(0, 6)}`}`;
}

/** @type {Record<string, [level: string, bot: string, numbered: (number: number) => string]>} */
const LEVELS = {
  easy: [tc("bot level", "Easy"), t("Easy bot"), (number) => t("Easy bot {number}", { number })],
  normal: [
    tc("bot level", "Normal"),
    t("Normal bot"),
    (number) => t("Normal bot {number}", { number }),
  ],
  strong: [
    tc("bot level", "Strong"),
    t("Strong bot"),
    (number) => t("Strong bot {number}", { number }),
  ],
};

/** @param {string} level */
export const levelName = (level) => LEVELS[level]?.[0] ?? level;

/** @param {string} level */
export const botName = (level) => LEVELS[level]?.[1] ?? level;

/** @type {(level: string, number: number) => string} */
export const numberedBot = (level, number) =>
  LEVELS[level]?.[2](number) ?? t("Bot {number}", { number });

/**
 * @param {Preview} match
 * @param {number} number
 */
export function seatName({ seats }, number) {
  const { player, level, bot_number } = seats[number];
  // Anyone but a guest has a handle of their own, which is shown beside the name.
  const guests = seats.map((seat) => seat.player).filter((one) => one && isGuest(one));
  if (player) return isGuest(player) ? nameAmong(player, guests) : playerName(player);
  if (!level) return t("Open seat");
  if (bot_number) return numberedBot(level, bot_number);
  const bots = seats.filter((seat) => seat.kind === "bot");
  if (bots.length <= 1) return botName(level);
  return t("Bot {number}", { number: bots.indexOf(seats[number]) + 1 });
}

/**
 * Labels a seat in a list or a table. This is never part of a sentence, since it may be "You".
 * @param {View} view
 * @param {number} seat
 */
export const seatLabel = (view, seat) =>
  seat === view.you?.seat ? t("You") : seatName(view, seat);

/** @type {Record<string, string>} These are the names that the server's own sentences use. */
const FACES = {
  skip: tc("card", "Skip"),
  "skip-all": tc("card", "Skip Everyone"),
  reverse: tc("card", "Reverse"),
  flip: tc("card", "Flip"),
  "discard-all": tc("card", "Discard All"),
  draw1: tc("card", "Draw 1"),
  draw2: tc("card", "Draw 2"),
  draw4: tc("card", "Draw 4"),
  draw5: tc("card", "Draw 5"),
  wild: tc("card", "Wild"),
  "wild-swap": tc("card", "Wild Swap"),
  "wild-custom": tc("card", "Wild Custom"),
  "wild-draw2": tc("card", "Wild Draw 2"),
  "wild-draw4": tc("card", "Wild Draw 4"),
  "wild-draw6": tc("card", "Wild Draw 6"),
  "wild-draw10": tc("card", "Wild Draw 10"),
  "wild-draw-color": tc("card", "Wild Draw Color"),
  "wild-reverse-draw4": tc("card", "Wild Reverse Draw 4"),
  "wild-roulette": tc("card", "Wild Color Roulette"),
};

/** @type {Record<string, [label: string, noun: string, card: (face: string) => string]>} */
const COLORS = {
  // Translators: "Red" stands alone, "red" is used within sentences, and {face} is such as "7" or "Draw 2".
  red: [tc("colour", "Red"), tc("colour", "red"), (face) => tc("card", "Red {face}", { face })],
  yellow: [
    tc("colour", "Yellow"),
    tc("colour", "yellow"),
    (face) => tc("card", "Yellow {face}", { face }),
  ],
  green: [
    tc("colour", "Green"),
    tc("colour", "green"),
    (face) => tc("card", "Green {face}", { face }),
  ],
  blue: [tc("colour", "Blue"), tc("colour", "blue"), (face) => tc("card", "Blue {face}", { face })],
  pink: [tc("colour", "Pink"), tc("colour", "pink"), (face) => tc("card", "Pink {face}", { face })],
  teal: [tc("colour", "Teal"), tc("colour", "teal"), (face) => tc("card", "Teal {face}", { face })],
  orange: [
    tc("colour", "Orange"),
    tc("colour", "orange"),
    (face) => tc("card", "Orange {face}", { face }),
  ],
  purple: [
    tc("colour", "Purple"),
    tc("colour", "purple"),
    (face) => tc("card", "Purple {face}", { face }),
  ],
};

/** @type {Record<string, (face: string) => string>} */
const WORD_IN_COLOR = {
  red: (face) => tc("card without a number", "Red {face}", { face }),
  yellow: (face) => tc("card without a number", "Yellow {face}", { face }),
  green: (face) => tc("card without a number", "Green {face}", { face }),
  blue: (face) => tc("card without a number", "Blue {face}", { face }),
  pink: (face) => tc("card without a number", "Pink {face}", { face }),
  teal: (face) => tc("card without a number", "Teal {face}", { face }),
  orange: (face) => tc("card without a number", "Orange {face}", { face }),
  purple: (face) => tc("card without a number", "Purple {face}", { face }),
};

/** @param {string} color It is named as on a button. */
export const colorName = (color) => COLORS[color]?.[0] ?? color;

/** @param {string} color It is named as in the middle of a sentence. */
export const colorWord = (color) => COLORS[color]?.[1] ?? color;

/**
 * Splits a card's name into its colour, or "wild", and its face.
 * @param {string} card
 */
export function partsOf(card) {
  const [color, ...rest] = card.split("-");
  return { color, face: rest.join("-") || "wild" };
}

/** @param {string} card */
export function cardName(card) {
  const { color, face } = partsOf(card);
  const pattern = /\d$/.test(face) ? COLORS[color]?.[2] : WORD_IN_COLOR[color];
  return FACES[card] ?? pattern?.(FACES[face] ?? face) ?? card;
}

/** @type {Record<Edition, string>} */
export const EDITION_NAMES = {
  original: tc("edition", "Original"),
  flip: tc("edition", "Flip"),
  no_mercy: tc("edition", "No Mercy"),
};

/**
 * @param {View} view
 * @param {Move} move
 */
export function moveName(view, move) {
  const card = move.card ? cardName(move.card) : "";
  const color = move.color ? colorWord(move.color) : "";
  const name = move.target === undefined ? "" : seatName(view, move.target);
  if (!card) {
    /** @type {Record<string, string>} */
    const names = {
      play: tc("move", "Play"),
      draw: tc("move", "Draw"),
      pass: tc("move", "Pass"),
      challenge: tc("move", "Challenge"),
      choose_color: tc("move", "Name {color}", { color }),
      call_uno: tc("move", "Call UNO"),
      catch: tc("move", "Catch {name}", { name }),
      report_advice: tc("move", "Report {name} for advice", { name }),
    };
    return names[move.type];
  }
  if (color && name) return t("{card}, naming {color}, on {name}", { card, color, name });
  // Translators: A wild is played, and {color} is the colour that is named, such as "red".
  if (color) return t("{card}, naming {color}", { card, color });
  // Translators: The card is played to swap hands with the named player.
  return name ? t("{card}, on {name}", { card, name }) : card;
}

/** @type {Record<string, string>} */
const EFFECTS = {
  none: t("It only names a colour."),
  others_draw_2: t("Everyone else draws two."),
  skip_everyone: t("Everyone else misses a turn."),
  shuffle_hands: t("All hands are shuffled together and dealt again."),
};

/** @param {string} effect A custom card's. */
export const effectName = (effect) => EFFECTS[effect] ?? effect;

/** @param {number} team */
export const teamName = (team) => t("Team {letter}", { letter: "AB"[team] });

/** @param {Pick<Preview["rules"], "max_rounds" | "target_score">} rules */
export function lengthName({ max_rounds, target_score }) {
  // Translators: How long a match is: it is played until someone has this score.
  const target = tn("To {count} point", "To {count} points", target_score);
  if (!max_rounds) return target;
  if (max_rounds === 1) return tn("{count} round", "{count} rounds", max_rounds);
  // Translators: {target} is "To 500 points".
  return tn("{target}, at most {count} round", "{target}, at most {count} rounds", max_rounds, {
    target,
  });
}

/** @param {Pick<Preview, "rules" | "clock" | "rated">} match */
export function terms({ rules, clock, rated }) {
  return [
    rules.edition && rules.edition !== "original" && EDITION_NAMES[rules.edition],
    lengthName(rules),
    t("{time} a turn", { time: span(clock.turn_seconds) }),
    // Translators: The bank is a reserve of time, for turns that run over.
    clock.bank_seconds && t("{time} in the bank", { time: span(clock.bank_seconds) }),
    rated && tc("match", "Rated"),
  ]
    .filter(Boolean)
    .join(" · ");
}

/**
 * Says whether a match's winners are level, so that its tournament places them by their hands.
 * @param {View} view
 */
export const isPlacedLater = ({ tournament, result }) =>
  Boolean(tournament && result && result.winners.length !== 1);

/** @param {View} view */
export function outcome(view) {
  if (!view.result) return tc("match", "Called off");
  if (isPlacedLater(view)) return tc("match", "Finished");
  const { winners } = view.result;
  if (view.you && winners.includes(view.you.seat)) return t("You won");
  if (!winners.length) return t("Nobody won");
  const names = listed(winners.map((seat) => seatName(view, seat)));
  return tn("{names} won", "{names} won", winners.length, { names });
}
