// The move review: a seat's chance of winning at each decision, and where it went wrong.

import { get, Problem } from "../lib/api.js";
import { fill, h, refill } from "../lib/dom.js";
import { sleep } from "../lib/time.js";
import { counted, label, moveName, who } from "../lib/words.js";
import { button, field, select } from "../parts/forms.js";
import { empty, loading, panel } from "../parts/layout.js";
import { seatHue } from "../parts/players.js";
import { chart } from "./chart.js";

const POLL = 1500;

/** @param {number | null} share */
const points = (share) => Math.round((share ?? 0) * 100);

/** @param {Decision} decision */
const isError = ({ verdict }) => verdict === "mistake" || verdict === "blunder";

/**
 * @param {View} view
 * @param {Decision} decision
 */
function judgement(view, decision) {
  const { played, chance, margin, alternative, verdict } = decision;
  const better = isError(decision) &&
    alternative && [
      ` ${moveName(view, alternative)} gave ${points(decision.alternative_chance)}%,`,
      ` which is ${points(decision.loss)} ± ${points(decision.loss_margin)} points more.`,
    ];
  return [
    h("span.tag", { "data-tone": isError(decision) ? "bad" : "good" }, label(verdict)),
    h(
      "span.grow",
      h("strong", `Round ${decision.round}: ${moveName(view, played)}`),
      h("small", `Chance of winning the round: ${points(chance)}% ± ${points(margin)}.`, better),
    ),
  ];
}

/**
 * @param {View} view
 * @param {(seq: number) => void} seek
 * @param {AbortSignal} signal
 */
export function review(view, seek, signal) {
  const body = h("div.stack");
  const upcoming = h("div.line.upcoming");
  /** @type {(seq: number) => void} */
  let mark = () => {};
  let shownSeq = 0;
  let chosen = view.you?.seat;

  /** @param {Decision[]} made One seat's. */
  function report(made) {
    const last = made.length - 1;
    const x = (/** @type {number} */ at) => (last ? at / last : 0.5);
    const line = made.map(({ chance, margin, verdict }, at) => ({
      x: x(at),
      y: chance,
      margin,
      flag: verdict,
    }));
    const errors = made.filter(isError);
    const { element, point } = chart({
      name: "The chance of winning the round after each decision, with its margin of error.",
      // A lone decision is drawn across the chart, so that its margin shows.
      lines: [
        {
          hue: seatHue(made[0].seat),
          points: last ? line : [0, 1].map((x) => ({ ...line[0], x })),
        },
      ],
      up: ["0%", "50%", "100%"],
      across: ["First decision", "Last"],
      pick: (share) => seek(made[Math.min(last, Math.max(0, Math.round(share * last)))].seq),
    });
    mark = (seq) => {
      const at = made.findLastIndex((decision) => decision.seq <= seq);
      point(at < 0 ? null : x(at));
      const next = made[at]?.seq === seq && judgement(view, made[at]);
      fill(upcoming, next || h("small", "Step to one of this player's turns to see its verdict."));
    };
    mark(shownSeq);
    const rows = errors.map((decision) =>
      h(
        "li",
        h(
          "button.line",
          { onclick: () => seek(decision.seq), "data-key": decision.seq },
          judgement(view, decision),
        ),
      ),
    );
    const found = errors.length ? counted(errors.length, "clear error") : "No clear error";
    return [
      element,
      h("small", "The band is the 95% margin. Chances come from bots playing the round out."),
      upcoming,
      h("h3", `${found} in ${counted(made.length, "decision")}`),
      rows.length > 0 && h("ul.list", rows),
    ];
  }

  /** @param {Review} answer */
  function present({ status, complete, total, decisions }) {
    const seats = [...new Set(decisions.map(({ seat }) => seat))];
    const seat = seats.find((seat) => seat === chosen) ?? seats[0];
    const chooser = select(
      "seat",
      seats.map((seat) => [seat, who(view, seat)]),
      seat,
    );
    chooser.dataset.key = "seat";
    chooser.oninput = () => {
      chosen = Number(chooser.value);
      present({ status, complete, total, decisions });
    };
    const pending = status === "pending";
    const done = total ? { max: total, value: decisions.length } : {};
    refill(
      body,
      pending && field("Playing out the alternatives…", h("progress", done)),
      seats.length > 1 && field("Player", chooser),
      seats.length > 0 && report(decisions.filter((decision) => decision.seat === seat)),
      complete && !seats.length && empty("No person made a decision to review."),
      !pending && !complete && h("p.muted", "The review stopped before the end of the match."),
    );
  }

  async function load() {
    fill(body, loading("Loading the review"));
    try {
      for (let known = -1; !signal.aborted; await sleep(POLL)) {
        /** @type {Review} */
        const answer = await get(`/matches/${view.id}/review`);
        if (answer.status !== "pending") return present(answer);
        if (answer.decisions.length > known) present(answer);
        known = answer.decisions.length;
      }
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      fill(body, empty(error.message), button("Try again", load));
    }
  }
  load();

  return {
    element: panel("Move review", body),
    /** @param {number} seq */
    follow(seq) {
      shownSeq = seq;
      mark(seq);
    },
  };
}
