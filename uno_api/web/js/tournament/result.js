// How a tournament placed one of its tables, for the table's own page and its result dialog.

import { get } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { listed, t, tc, tn } from "../lib/language.js";
import { sleep } from "../lib/time.js";
import { seatName } from "../lib/words.js";
import { ordinal, pointsName } from "./words.js";

/** @type {Record<string, string>} */
const CONDUCT = {
  stalled: tc("conduct at a table", "Held the table up"),
  left: tc("conduct at a table", "Left"),
  missed: tc("conduct at a table", "Did not play"),
};

/**
 * Says why a seat was placed behind the others, if it was.
 * @param {TournamentTable} table
 * @param {number} seat
 */
export const conductOf = ({ conduct }, seat) => CONDUCT[conduct?.[seat] ?? ""];

/**
 * Loads a match's table. There is none if a correction took it back.
 * @param {View} view
 * @returns {Promise<TournamentTable | undefined>}
 */
export const tableOf = async ({ id, tournament }) =>
  (await get(`/tournaments/${tournament?.id}/tables?match_id=${id}`)).results[0];

/**
 * Waits for a worker to place the table, for as long as the dialog is open.
 * @param {View} view
 * @param {HTMLDialogElement} dialog
 */
export async function oncePlaced(view, dialog) {
  for (let wait = 250; dialog.open; wait *= 1.5) {
    const table = await tableOf(view);
    if (table?.status !== "active") return table?.places ? table : null;
    await sleep(wait);
  }
  return null;
}

/**
 * Lists a table's seats, best first.
 * @param {TournamentTable} table
 */
export const byPlace = ({ players, places }) =>
  [...players.keys()].sort((one, other) => (places?.[one] ?? 0) - (places?.[other] ?? 0));

/**
 * @param {TournamentTable} table
 * @param {number} seat
 */
export function placing(table, seat) {
  const earned = pointsName(table.points?.[seat] ?? 0);
  const facts = [ordinal(table.places?.[seat] ?? 0), earned, conductOf(table, seat)];
  return facts.filter(Boolean).join(" · ");
}

/**
 * @param {View} view
 * @param {TournamentTable} table
 */
export function headline(view, table) {
  const winners = byPlace(table).filter((seat) => table.places?.[seat] === 1);
  const alone = winners.length === 1 && table.points?.[winners[0]];
  if (!view.you) {
    if (!alone) return t("The table has ended");
    return tn("{names} won the match", "{names} won the match", 1, {
      names: seatName(view, winners[0]),
    });
  }
  const { seat } = view.you;
  if (alone && winners[0] === seat) return t("You won the match");
  if (table.conduct?.[seat] === "missed") return t("You missed this table");
  const place = table.places?.[seat] ?? 0;
  const shared = table.places?.some((one, other) => one === place && other !== seat);
  const gaps = { place: ordinal(place) };
  // Translators: {place} is such as "2nd".
  return shared ? t("You share {place} place", gaps) : t("You came {place}", gaps);
}

/**
 * @param {TournamentTable} table
 * @param {(seat: number) => string} name
 */
export const corrections = (table, name) =>
  table.corrections.map(({ before, reason }) => {
    const placed = before.map((place, seat) =>
      // Translators: This is one of a list of players with their places, such as "Ann 2nd".
      t("{name} {place}", { name: name(seat), place: ordinal(place) }),
    );
    // Translators: {places} is how they stood before, such as "Ann 1st and Bob 2nd".
    const note = t("Corrected by the organiser, from {places}.", { places: listed(placed) });
    return h("small", note, " ", h("bdi", reason));
  });
