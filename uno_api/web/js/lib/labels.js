// What settings, their values and the API's fields are called.

import { numeral, t, tc } from "./language.js";

/** @type {Record<string, string>} */
const SETTINGS = {
  edition: t("Edition"),
  turn_seconds: t("Time for each turn"),
  target_score: tc("setting", "Target score"),
  max_rounds: tc("setting", "Max rounds"),
  hand_size: tc("setting", "Hand size"),
  deck: tc("setting", "Deck"),
  custom_card: tc("setting", "Custom card"),
  text: tc("setting", "Text"),
  effect: tc("setting", "Effect"),
  // Translators: Who names the colour when the first card turned up is a wild.
  opening_wild: tc("setting", "Opening wild"),
  wild_draw4: tc("card", "Wild Draw 4"),
  uno_call: tc("setting", "UNO call"),
  wrong_card_penalty: tc("setting", "Wrong card penalty"),
  advice_penalty: tc("setting", "Advice penalty"),
  drawn_card: tc("setting", "Drawn card"),
  // Translators: A player who can play must play.
  force_play: tc("setting", "Force play"),
  draw_until_playable: tc("setting", "Draw until playable"),
  stacking: tc("setting", "Stacking"),
  // Translators: The house rule in which a 7 swaps hands and a 0 passes them on.
  seven_zero: tc("setting", "Seven zero"),
  // Translators: Playing the top card's twin out of turn.
  jump_in: tc("setting", "Jump in"),
  teams: tc("setting", "Teams"),
  scoring: tc("setting", "Scoring"),
  // Translators: The number of cards that puts a player out.
  mercy_limit: tc("setting", "Mercy limit"),
  max_timeouts: tc("setting", "Max timeouts"),
  // Translators: How long bots wait while someone could be caught for not calling UNO.
  catch_seconds: tc("setting", "Catch seconds"),
  // Translators: How long bots wait before a move.
  bot_seconds: tc("setting", "Bot seconds"),
  // Translators: The pause between rounds.
  break_seconds: tc("setting", "Break seconds"),
  // Translators: Each player's reserve of time.
  bank_seconds: tc("setting", "Bank seconds"),
};

/** @type {Record<string, Record<string, string>>} */
const VALUES = {
  deck: {
    classic: tc("deck", "Classic"),
    modern: tc("deck", "Modern"),
  },
  effect: {
    none: tc("custom card's effect", "None"),
    others_draw_2: tc("custom card's effect", "Others draw 2"),
    skip_everyone: tc("custom card's effect", "Skip everyone"),
    shuffle_hands: tc("custom card's effect", "Shuffle hands"),
  },
  opening_wild: {
    dealer: tc("who names the colour", "Dealer"),
    first_player: tc("who names the colour", "First player"),
  },
  wild_draw4: {
    challenge: tc("rule for bluffing a Wild Draw 4", "Challenge"),
    strict: tc("rule for bluffing a Wild Draw 4", "Strict"),
    free: tc("rule for bluffing a Wild Draw 4", "Free"),
  },
  uno_call: {
    catch: tc("penalty for a missed UNO", "Catch"),
    automatic: tc("penalty for a missed UNO", "Automatic"),
    off: tc("penalty for a missed UNO", "Off"),
  },
  drawn_card: {
    always_ask: tc("rule for a drawn card", "Always ask"),
    may_play: tc("rule for a drawn card", "May play"),
    must_play: tc("rule for a drawn card", "Must play"),
  },
  stacking: {
    off: tc("which draw cards stack", "Off"),
    same: tc("which draw cards stack", "Same"),
    any: tc("which draw cards stack", "Any"),
    rising: tc("which draw cards stack", "Rising"),
  },
  scoring: {
    winner: tc("way of scoring", "Winner"),
    lowest: tc("way of scoring", "Lowest"),
  },
};

/** @type {Record<string, string>} */
const PRESETS = {
  standard: tc("preset", "Standard"),
  quick: tc("preset", "Quick"),
  party: tc("preset", "Party"),
  unforgiving: tc("preset", "Unforgiving"),
};

/** @type {Record<string, string>} The API's fields whose controls have another name, or none. */
const FIELDS = {
  ...SETTINGS,
  username: t("Username"),
  seats: t("Seats"),
  rules: t("Rules"),
  rated: tc("match", "Rated"),
  table_size: t("Table size"),
  max_players: tc("upper limit", "Most players"),
  starts_at: tc("beginning", "Start"),
};

/**
 * Spells out a name that this client has no words for, such as a new house rule's.
 * @param {string} name
 */
const spelled = (name) => name.charAt(0).toUpperCase() + name.slice(1).replaceAll("_", " ");

/** @param {string} name */
export const settingName = (name) => SETTINGS[name] ?? spelled(name);

/** @param {string} name */
export const presetName = (name) => PRESETS[name] ?? spelled(name);

/**
 * @param {string} setting
 * @param {unknown} value
 */
export function valueName(setting, value) {
  if (value == null) return tc("limit", "None");
  if (typeof value === "number") return numeral(value);
  if (typeof value === "boolean") return value ? tc("setting", "On") : tc("setting", "Off");
  return VALUES[setting]?.[String(value)] ?? spelled(String(value));
}

/**
 * Returns the label that the player sees for one of the API's fields.
 * @param {string} name
 */
export function fieldName(name) {
  // An open dialog comes last in the page.
  const control = /** @type {HTMLInputElement} */ ([...document.getElementsByName(name)].at(-1));
  return control?.labels?.[0]?.textContent ?? FIELDS[name] ?? spelled(name);
}

/** @param {string} text */
export const quoted = (text) => tc("quotation marks", "“{text}”", { text });

/**
 * Replaces the API's names in a sentence from the server with their labels.
 * @param {string} text
 */
export const plain = (text) =>
  text.replace(/`([^`]*)`/g, (_, name) =>
    quoted(/^[a-z]/.test(name) ? fieldName(name.split(".").at(-1)) : name),
  );
