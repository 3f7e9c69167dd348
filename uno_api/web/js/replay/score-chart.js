// Each seat's running score, round by round.

import { h, svg } from "../lib/dom.js";
import { numeral, t, tc } from "../lib/language.js";
import { seatLabel } from "../lib/words.js";
import { seatHue } from "../parts/players.js";
import { chart } from "./chart.js";

const DASHES = ["none", "7 5", "1 5", "10 5 1 5"];

/**
 * @param {View} view
 * @param {ScoreLine[]} rounds
 */
export function scoreChart(view, rounds) {
  if (!rounds.length) return null;
  // The scores that a position starts from are not on the score sheet.
  const start = view.from_position && rounds.length > 1 ? [] : [view.seats.map(() => 0)];
  const totals = [...start, ...rounds.map((round) => round.scores)];
  const top = Math.ceil(Math.max(1, ...totals.flat()) / 20) * 20;
  const lines = view.seats.map(({ seat }) => ({
    hue: seatHue(seat),
    dash: DASHES[seat % DASHES.length],
    points: totals.map((scores, at) => ({ x: at / (totals.length - 1), y: scores[seat] / top })),
  }));
  const key = lines.map(({ hue, dash }, seat) => {
    const sample = svg("path.trace", { d: "M2 5H28", "stroke-dasharray": dash });
    return h(
      "li",
      svg("svg", { "--hue": hue, "aria-hidden": true }, sample),
      h("bdi", seatLabel(view, seat)),
    );
  });
  const name = t("Running scores by round. The table below has the same figures.");
  const [first, last] = [rounds[0].number, rounds[rounds.length - 1].number];
  const across = [
    start.length ? tc("beginning", "Start") : t("Round {number}", { number: first }),
    t("Round {number}", { number: last }),
  ];
  return [
    chart({ name, lines, up: [0, top / 2, top].map((score) => numeral(score)), across }).element,
    h("ul.row.key", key),
  ];
}
