// The API's errors in a player's words, each with the way to mend it where there is one.

import { fieldName, plain } from "./labels.js";
import { paragraph, t } from "./language.js";
import { returning } from "./session.js";
import { dateAndTime, fromNow } from "./time.js";

/** @typedef {Partial<Schemas["Problem"]>} Body */
/** @typedef {"signIn" | "signUp" | "refresh" | "home" | "matches" | "blocks"} Mend */
/** @typedef {[text: string | null, mend?: Mend]} Wording A null text keeps the server's. */

/** @type {Record<Mend, () => { text: string, href: string }>} */
const MENDS = {
  signIn: () => ({ text: t("Sign in"), href: returning("#/sign-in") }),
  signUp: () => ({ text: t("Sign up"), href: returning("#/sign-up") }),
  refresh: () => ({ text: t("Refresh"), href: location.hash || "#/" }),
  home: () => ({ text: t("Find a game"), href: "#/" }),
  matches: () => ({ text: t("Your matches"), href: "#/history?show=playing" }),
  blocks: () => ({ text: t("Blocked players"), href: "#/blocks" }),
};

/** @type {Wording} */
const TOO_LATE = [t("Too late: the table had moved on.")];
/** @type {Wording} */
const OUT_OF_STEP = [t("This page is out of step with the server."), "refresh"];
/** @type {Wording} */
const TOO_LONG = [t("That is too long to send.")];
/** @type {Wording} */
const TROUBLE = [t("The server had trouble. Try again in a moment.")];

/** @type {Record<string, Wording | null>} Null means that the server's sentence suits players. */
export const BY_CODE = {
  invalid_request: null,
  forbidden: null,
  unauthenticated: [t("You are not signed in."), "signIn"],
  not_seated: [t("You are not playing in this match."), "refresh"],
  not_found: [t("That is not there, or is private."), "home"],
  method_not_allowed: OUT_OF_STEP,
  match_not_active: [t("The match is paused, or is over."), "refresh"],
  stale_turn: TOO_LATE,
  not_your_turn: TOO_LATE,
  move_not_allowed: TOO_LATE,
  match_full: [t("Someone else took the last seat."), "home"],
  match_started: [t("The match has started already."), "refresh"],
  move_pending: [t("Your last move is still on its way.")],
  tournament_not_active: [t("The tournament is over, or not ready for that."), "refresh"],
  tournament_started: [t("The tournament has started already."), "refresh"],
  tournament_full: [t("The tournament is full.")],
  too_few_players: null,
  username_taken: [t("That username is taken, or is too like another. Choose another.")],
  identity_taken: [t("Another account signs in that way.")],
  merge_conflict: [t("You and the guest are in one match. Finish or leave it first."), "matches"],
  too_large: TOO_LONG,
  url_too_long: TOO_LONG,
  headers_too_large: TOO_LONG,
  request_timeout: [t("The connection was too slow. Try again.")],
  card_not_in_hand: [t("You no longer hold that card."), "refresh"],
  card_not_playable: [t("That card cannot be played now.")],
  color_required: [t("Name a colour for that card.")],
  target_required: [t("Choose whom to swap hands with.")],
  idempotency_key_reused: OUT_OF_STEP,
  rate_limited: [t("That was too much at once.")],
  server_error: TROUBLE,
  unavailable: TROUBLE,
};

/** @type {Record<string, Wording>} These go by the `code` of an entry in `errors`. */
const BY_CAUSE = {
  wrong_credentials: [null],
  shared_address: [null],
  no_password: [t("Your account has no password. Do this in your app.")],
  sign_up_closed: [null, "signIn"],
  blocked_by_you: [null, "blocks"],
  not_accepting: [t("That player does not accept your invitations.")],
  outside_rating_range: [t("That table is for players with another rating."), "home"],
  no_such_player: [t("No player has that username. Check its spelling.")],
  seated_twice: [t("A player can have only one seat.")],
  own_friend: [null],
  no_address: [t("Your account has no address now.")],
  rated_with_guests: [t("A rated match needs an account for every player."), "signUp"],
  too_many_matches: [t("You have too many unfinished matches. Finish one first."), "matches"],
  jump_in_needs_live_pace: [t("Jumping in needs a live match. Choose 5 minutes a turn or less.")],
  teams_need_even_seats: [t("Teams need 4, 6, 8 or 10 players.")],
  custom_card_needs_modern_deck: [t("A custom card needs the modern deck.")],
  rated_with_house_rules: [t("A rated match cannot have these house rules.")],
  removed_from_tournament: [null],
  started_without_you: [null],
  next_stage_has_begun: [null],
  correction_after_the_end: [null],
  stop_already_met: [t("An opponent already has that few cards. Choose a later stop, or “Never”.")],
  rated_with_bots: [t("A rated match cannot have bots.")],
  start_out_of_range: [t("Choose a start that is in the future, and within a year.")],
};

/**
 * @param {Schemas["FieldProblem"]} [error]
 * @returns {Wording | undefined}
 */
function byCause(error) {
  if (error?.code !== "check_in_not_open") return error && BY_CAUSE[error.code];
  const time = dateAndTime(String(error.args.time));
  // Translators: {time} is a date with a time of day.
  return [t("Check-in opens at {time}.", { time })];
}

/** @type {Record<string, string>} These go by a field's name and its `code`. */
const BY_FIELD = {
  "password min_length": t("A password needs at least 8 characters."),
  "username min_length": t("A username needs at least 2 characters."),
  "username max_length": t("That username is too long."),
  "username username_characters": t(
    "A username has only letters, digits, “_”, “-” and “.”, and starts with a letter or a digit.",
  ),
  "username invisible": t("That username has an invisible character, or one that is out of place."),
  "display_name invisible": t("A name must show something. Clear it to have none."),
  "display_name refused_word": t("That name has a word that this server refuses."),
  "email not_an_address": t("That is not an e-mail address. Check its spelling."),
};

/** @type {Record<string, (field: string) => string>} These serve any other field. */
const BY_FAULT = {
  required: (field) => t("Fill in “{field}”.", { field }),
  blank: (field) => t("Fill in “{field}”.", { field }),
  min_length: (field) => t("“{field}” is too short.", { field }),
  max_length: (field) => t("“{field}” is too long.", { field }),
  min_value: (field) => t("“{field}” is too low.", { field }),
  max_value: (field) => t("“{field}” is too high.", { field }),
};

/** @param {Schemas["FieldProblem"]} error */
function aboutField({ field, code, detail }) {
  const name = field.split(".").findLast((part) => !/^(\d*|body|request)$/.test(part));
  if (!name) return plain(detail);
  const label = fieldName(name);
  const worded = BY_FIELD[`${name} ${code}`] ?? BY_FAULT[code]?.(label);
  return worded ?? t("{field}: {problem}", { field: label, problem: plain(detail) });
}

/**
 * @param {Body} body
 * @param {number} retryAfter in seconds
 */
export function inPlayersWords({ code, detail, errors = [], ban }, retryAfter) {
  if (ban) return { text: detail };
  const wording = detail ? (byCause(errors[0]) ?? BY_CODE[code ?? ""]) : TROUBLE;
  if (!wording && errors.length) return { text: errors.map(aboutField).join("\n") };
  const [text, mend] = wording ?? [null];
  const when = code === "rate_limited" && !mend && fromNow(retryAfter || 1);
  // Translators: {when} is such as "in 30 seconds", with its preposition.
  const wait = when && t("Try again {when}.", { when });
  return {
    text: paragraph(text ?? plain(errors[0]?.detail ?? detail ?? ""), wait),
    mend: mend && MENDS[mend](),
  };
}
