// A tournament in words, and as a line in a list.

import { h } from "../lib/dom.js";
import { language, numeral, paragraph, t, tc, tn } from "../lib/language.js";
import { session } from "../lib/session.js";
import { countdown, date, secondsUntil } from "../lib/time.js";

/**
 * Translates the English stand-in that the API gives for a name that was cleared or is hidden.
 * @param {string} name
 */
export const tournamentName = (name) => (name === "A tournament" ? t("A tournament") : name);

/** @type {Record<string, string>} */
export const FORMAT_NAMES = {
  swiss: tc("tournament format", "Swiss"),
  league: tc("tournament format", "League"),
  knockout: tc("tournament format", "Knockout"),
};

/** @type {Record<string, string>} */
const STATUSES = {
  open: tc("tournament", "Open"),
  active: tc("tournament", "Running"),
  finished: tc("tournament", "Finished"),
  cancelled: tc("tournament", "Cancelled"),
};

/** @type {Record<string, string>} */
const WHY_CANCELLED = {
  organiser: t("The organiser called it off."),
  operator: t("The server’s operator called it off."),
  too_few_players: t("Too few players were there at the start."),
  organiser_left: t("The organiser has left."),
  expired: t("It was never started."),
};

/** @param {Tournament} tournament */
export const isOrganiser = (tournament) =>
  tournament.organiser !== null && tournament.organiser.id === session()?.id;

/** @param {Tournament} tournament */
export const isOver = ({ status }) => status === "finished" || status === "cancelled";

/** @param {Tournament} tournament */
export const takesEntries = ({ status, format, stage, stages }) =>
  status === "open" || (status === "active" && format === "swiss" && stage !== stages);

/** @param {Tournament} tournament */
export const checkingIn = ({ status, starts_at, check_in_seconds }) =>
  status === "open" &&
  starts_at !== null &&
  check_in_seconds > 0 &&
  secondsUntil(starts_at) <= check_in_seconds;

/** @param {Tournament} tournament */
export const mustCheckIn = (tournament) =>
  tournament.you?.status === "absent" ||
  (tournament.you?.status === "playing" && checkingIn(tournament) && !tournament.you.checked_in);

/** @param {number} points */
const rounded = (points) => Math.round(points * 100) / 100;

/** @param {number} points */
export const score = (points) => numeral(rounded(points));

/** @param {number} points */
export const pointsName = (points) => tn("{count} point", "{count} points", rounded(points));

const ordinals = new Intl.PluralRules(language, { type: "ordinal" });

/** @param {number} number */
export function ordinal(number) {
  const form = ordinals.select(number);
  // Translators: A place in a ranking, for the ordinal category "one" of the Unicode CLDR.
  if (form === "one") return tc("place", "{number}st", { number });
  // Translators: A place in a ranking, for the ordinal category "two" of the Unicode CLDR.
  if (form === "two") return tc("place", "{number}nd", { number });
  // Translators: A place in a ranking, for the ordinal category "few" of the Unicode CLDR.
  if (form === "few") return tc("place", "{number}rd", { number });
  // Translators: A place in a ranking. Many languages use this form for every number.
  return tc("place", "{number}th", { number });
}

/** @param {Tournament} tournament */
export const outline = ({ format, players, table_size }) =>
  [
    FORMAT_NAMES[format],
    tn("{count} player", "{count} players", players),
    // Translators: {size} is the number of players at each table.
    t("Tables of {size}", { size: table_size }),
  ].join(" · ");

/** @param {Tournament} tournament */
export function progress(tournament) {
  const { status, stage, stages, starts_at, stage_ends_at } = tournament;
  if (status === "finished") return STATUSES.finished;
  if (status === "cancelled") {
    return paragraph(tc("tournament", "Cancelled."), WHY_CANCELLED[tournament.cancel_reason ?? ""]);
  }
  if (status === "open") {
    if (!starts_at) return t("Open until the organiser starts it");
    // Translators: {time} is such as "4:30" or "2 days", and cannot be declined.
    const starts = t("Starts in {time}", { time: countdown(secondsUntil(starts_at)) });
    return paragraph(checkingIn(tournament) && t("Check-in is open."), starts);
  }
  if (!stage) return t("Dealing the first tables");
  const atOnce = tournament.format === "league" && tournament.pace === "correspondence";
  const current = stages
    ? t("Stage {number} of {total}", { number: stage, total: stages })
    : t("Stage {number}", { number: stage });
  const where = atOnce ? t("All stages at once") : current;
  if (!stage_ends_at) return where;
  // Translators: {time} is such as "4:30" or "2 days".
  return [where, t("{time} left", { time: countdown(secondsUntil(stage_ends_at)) })].join(" · ");
}

/**
 * @param {{ id: string, name: string }} tournament
 * @param {string} note
 * @param {Child} tag
 */
const line = ({ id, name }, note, tag) =>
  h(
    "li",
    h(
      "a.line",
      { href: `#/tournaments/${id}` },
      h("span.grow", h("bdi", tournamentName(name)), h("small", note)),
      tag,
    ),
  );

/** @param {Tournament} tournament */
export function tournamentRow(tournament) {
  if (mustCheckIn(tournament)) {
    const tag = h("span.tag", { "data-tone": "urgent" }, t("Check in"));
    return line(tournament, progress(tournament), tag);
  }
  const playing = Boolean(tournament.you?.match_id);
  const state = playing ? t("Your table") : STATUSES[tournament.status];
  const tone = playing ? "urgent" : tournament.status === "open" && "good";
  return line(tournament, outline(tournament), h("span.tag", { "data-tone": tone }, state));
}

/** @param {TournamentResult} result */
export function resultRow(result) {
  // Translators: A place among all the players, such as "2nd of 16".
  const place = t("{place} of {total}", { place: ordinal(result.rank), total: result.players });
  const tag = h("span.tag", { "data-tone": result.rank === 1 && "good" }, place);
  return line(result, date(result.ended_at), tag);
}
