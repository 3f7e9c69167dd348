// A finished match: its replay, review and scores.

import { get, getAll } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { date } from "../lib/time.js";
import { outcome, terms } from "../lib/words.js";
import { notice, panel } from "../parts/layout.js";
import { playerLink } from "../parts/players.js";
import { player } from "../replay/player.js";
import { review } from "../replay/review.js";
import { scoreChart } from "../replay/score-chart.js";
import { downloads } from "../table/menu.js";
import { scoreLines, scoreSheet } from "../table/scores.js";

/** @param {Visit} visit */
export async function replayScreen({ id, signal }) {
  /** @type {View} */
  const view = await get(`/matches/${id}`);
  const table = h("a.button.quiet", { href: `#/matches/${id}` }, "Go to the table");
  if (view.status !== "finished") {
    return notice("No replay yet", "Hands are opened only once a match has finished.", table);
  }
  /** @type {[MatchEvent[], ScoreLine[]]} */
  const [events, rounds] = await Promise.all([
    getAll(`/matches/${id}/events?reveal=true&limit=500`),
    scoreLines(view),
  ]);
  const verdicts = review(view, (seq) => replay.seek(seq), signal);
  const replay = player(view, events, verdicts.follow, signal);
  await replay.start();
  const people = view.seats.map((seat) => seat.player && playerLink(seat.player));
  return h(
    "div.page.replay",
    h(
      "header.row",
      h(
        "div.grow",
        h("h1", outcome(view)),
        h("p.muted", `${terms(view)} · ${date(view.updated_at)}`),
      ),
      h("div.row.small", table, downloads(view)),
    ),
    h(
      "div.columns",
      h("div.stack", replay.element, replay.hands),
      h(
        "div.stack",
        verdicts.element,
        panel("Scores", scoreChart(view, rounds), scoreSheet(view, rounds)),
        panel("Players", h("p.row", people)),
      ),
    ),
  );
}
