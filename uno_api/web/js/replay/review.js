// The move review: luck and play, a seat's chances, and where it went wrong.

import { get, Problem } from "../lib/api.js";
import { fill, h, refill, say } from "../lib/dom.js";
import { paragraph, t, tc } from "../lib/language.js";
import { seatLabel } from "../lib/words.js";
import { button, field, select } from "../parts/forms.js";
import { empty, panel } from "../parts/layout.js";
import { seatHue } from "../parts/players.js";
import { chart } from "./chart.js";
import { pollReview } from "./polling.js";
import {
  errorsIn,
  judgement,
  luckAndPlay,
  method,
  nothingToReview,
  percent,
  tally,
} from "./verdicts.js";

const ERRORS_AT_FIRST = 5;

/**
 * @param {View} view
 * @param {MatchPath} path
 * @param {(seq: number) => void} seek
 * @param {AbortSignal} signal
 * @param {string | null} linked The seat that the address names.
 */
export function review(view, path, seek, signal, linked) {
  const seats = view.seats.filter(({ kind }) => kind === "human").map(({ seat }) => seat);
  const body = h("div.stack");
  const trouble = h("p.problem", { role: "status" });
  const upcoming = h("div.line.upcoming", { hidden: true });
  /** @type {Decision[]} */
  let decisions = [];
  /** @type {(seq: number) => void} */
  let point = () => {};
  let chosen = seats.find((seat) => String(seat) === linked) ?? view.you?.seat;
  let [shownSeq, allErrors] = [0, false];

  function mark() {
    point(shownSeq);
    const next = decisions.find(({ seq }) => seq === shownSeq);
    upcoming.hidden = !decisions.length;
    fill(
      upcoming,
      next ? judgement(view, next) : h("small", t("A person's turn has its verdict here.")),
    );
  }

  /** @param {Decision[]} made One seat's. */
  function chances(made) {
    const last = made.length - 1;
    const x = (/** @type {number} */ at) => (last ? at / last : 0.5);
    const line = made.map(({ chance, margin, verdict }, at) => ({
      x: x(at),
      y: chance,
      margin,
      flag: verdict,
    }));
    // A lone decision is drawn across the chart, so that its margin shows.
    const points = last ? line : [0, 1].map((x) => ({ ...line[0], x }));
    const drawn = chart({
      name: t("The chance of winning the round after each decision, with its margin of error."),
      lines: [{ hue: seatHue(made[0].seat), points }],
      up: [0, 0.5, 1].map(percent),
      across: [t("First decision"), tc("decision", "Last")],
      pick: (share) => seek(made[Math.min(last, Math.max(0, Math.round(share * last)))].seq),
    });
    drawn.element.classList.toggle("dense", made.length > 60);
    point = (seq) => {
      const at = made.findLastIndex((decision) => decision.seq <= seq);
      drawn.point(at < 0 ? null : x(at));
    };
    return [
      drawn.element,
      h("small", paragraph(t("The chance of winning each round."), method(made))),
    ];
  }

  /**
   * @param {Decision[]} made One seat's.
   * @param {() => void} redraw
   */
  function errors(made, redraw) {
    const found = errorsIn(made);
    const rows = found.slice(0, allErrors ? undefined : ERRORS_AT_FIRST).map((decision) => {
      const goThere = { onclick: () => seek(decision.seq), "data-key": decision.seq };
      return h("li", h("button.line", goThere, judgement(view, decision)));
    });
    const showAll = () => {
      allErrors = true;
      redraw();
    };
    return [
      h("h3", tally(view, made), found.length > 1 && [" · ", tc("errors", "The costliest first")]),
      rows.length > 0 && h("ol.list", rows),
      rows.length < found.length &&
        button(tc("errors", "Show all {count}", { count: found.length }), showAll, "quiet"),
    ];
  }

  /** @param {Review} answer */
  function present(answer) {
    decisions = answer.decisions;
    const seat = chosen ?? decisions[0]?.seat ?? seats[0];
    const made = decisions.filter((decision) => decision.seat === seat);
    const summary = answer.summary?.find((one) => one.seat === seat);
    const options = seats.map((seat) => [seat, seatLabel(view, seat)]);
    const chooser = select("seat", options, seat);
    chooser.dataset.key = "seat";
    chooser.oninput = () => {
      chosen = Number(chooser.value);
      present(answer);
    };
    const pending = answer.status === "pending";
    const done = answer.total ? { max: answer.total, value: decisions.length } : {};
    refill(
      body,
      pending && field(t("Weighing the alternatives…"), h("progress", done)),
      seats.length > 1 && field(t("Player"), chooser),
      summary && made.length > 0 && luckAndPlay(view, summary, true),
      made.length > 0 && [errors(made, () => present(answer)), chances(made)],
      !pending && !made.length && empty(nothingToReview(view, seat)),
    );
    mark();
  }

  /** @param {Problem | null} error */
  const report = (error) => say(trouble, error ? paragraph(error.message, t("Still trying.")) : "");
  const start = () => pollReview(path("/review"), present, report, signal);

  /** Shows a review that exists, or else offers one, since starting one counts against a limit. */
  async function offer() {
    const about = h("p.muted", t("See what was luck, and which moves cost the most."));
    fill(body, about, h("div", button(t("Review this match"), start, "primary")));
    try {
      const found = await get(path("/review", { start: false }));
      if (found) present(found);
      if (found?.status === "pending") await start();
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      if (body.querySelector("progress")) body.prepend(button(t("Try again"), start));
    }
  }
  offer();

  return {
    element: panel(t("Move review"), trouble, body),
    upcoming,
    /** Returns the seat whose review is open. */
    seat: () => chosen,
    /** @param {number} seq */
    follow(seq) {
      shownSeq = seq;
      mark();
    },
  };
}
