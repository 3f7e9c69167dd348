// The score sheet, and the dialogs that end a round and a match.

import { getAll } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { counted, outcome, who } from "../lib/words.js";
import { cardRow } from "../parts/cards.js";
import { closeButton, openDialog } from "../parts/dialogs.js";
import { dataTable, empty } from "../parts/layout.js";
import { afterMatch } from "./menu.js";

/** @type {Record<string, string>} */
const REASONS = {
  forfeit: "The other side left the match.",
  abandoned: "Everyone left the match.",
};

/**
 * @param {View} view
 * @returns {Promise<ScoreLine[]>}
 */
export const scoreLines = (view) => getAll(`/matches/${view.id}/rounds?limit=500`);

/**
 * @param {View} view
 * @param {ScoreLine[]} rounds
 */
export function scoreSheet(view, rounds) {
  if (!rounds.length) return empty("No round has been played out.");
  const names = view.seats.map(({ seat }) => h("bdi", who(view, seat)));
  const rows = rounds.map(({ number, winner, scores }) => [
    number,
    ...scores.map((score, seat) =>
      seat === winner ? h("b.won", score, h("span.unseen", ", won the round")) : score,
    ),
  ]);
  return dataTable("Running scores", ["Round", ...names], rows);
}

/** @param {View} view */
export async function showScoreSheet(view) {
  openDialog("Score sheet", scoreSheet(view, await scoreLines(view)), closeButton("Close"));
}

/**
 * @param {View} view
 * @param {MatchEvent | undefined} ended The `round_ended` event, unless the match was forfeited.
 */
export function showResult(view, ended) {
  const order = view.result?.standings ?? view.seats;
  const rows = order.map(({ seat, score }) => [
    h("bdi", who(view, seat)),
    ...(ended ? [ended.hands[seat].length ? cardRow(ended.hands[seat]) : "Out"] : []),
    h("b", ended?.scores[seat] ?? score),
  ]);
  const sheet = dataTable("Scores", ["Player", ...(ended ? ["Cards left"] : []), "Score"], rows);
  const worth = ended && `Round ${ended.round} was worth ${counted(ended.points, "point")}.`;
  const summary = h("p.muted", REASONS[view.result?.reason ?? ""] ?? worth);
  if (view.result) {
    const actions = h("div.row", afterMatch(view), closeButton("Close"));
    return openDialog(`${outcome(view)} the match`, summary, sheet, actions);
  }
  const title = ended?.winner == null ? "Nobody" : who(view, ended.winner);
  return openDialog(`${title} won the round`, summary, sheet, closeButton("Play on", "primary"));
}
