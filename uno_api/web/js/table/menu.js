// What can be done with a match beside moving in it.

import { download, post } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { enter, join } from "../lib/matches.js";
import { seatName } from "../lib/words.js";
import { choose, confirmed } from "../parts/dialogs.js";
import { button } from "../parts/forms.js";
import { mySeat } from "../parts/match-row.js";

/** @param {View} view */
export const afterMatch = ({ id, you }) => [
  you && button("Rematch", () => enter(`/matches/${id}/rematch`), "primary"),
  h("a.button", { href: `#/matches/${id}/replay` }, "Replay and review"),
];

/** @param {View} view */
export const downloads = ({ id }) => [
  button("Export", () => download(`/matches/${id}/export`, `uno-${id}.json`), "quiet"),
  button("Transcript", () => download(`/matches/${id}/transcript`, `uno-${id}.txt`), "quiet"),
];

/**
 * What the match is waiting for from this player, other than a move.
 * @param {View} view
 */
export function pressing(view) {
  const seat = mySeat(view);
  if (view.ended_at) return view.result && afterMatch(view);
  if (seat?.left === "timed_out") {
    return button("Take my seat back", () => join(view.id), "primary");
  }
  if (!seat || seat.left || view.status !== "paused") return null;
  return button("Resume", () => post(`/matches/${view.id}/resume`), "primary");
}

/**
 * @param {View} view
 * @param {(moves: Move[]) => void} make
 */
export function menu(view, make) {
  const seat = mySeat(view);
  if (view.ended_at) return view.result && downloads(view);
  if (!seat || seat.left) return [];
  const act = (/** @type {string} */ action) => () => post(`/matches/${view.id}/${action}`);
  const askers = view.pause?.requested_by ?? [];
  const pausing = askers.includes(seat.seat)
    ? [button("Cancel the pause", act("resume"), "quiet")]
    : askers.length
      ? [button("Agree to pause", act("pause"), "primary"), button("Decline", act("resume"))]
      : [button("Pause", act("pause"), "quiet")];

  async function report() {
    const others = view.seats.filter((other) => other !== seat);
    const choices = others.map(({ seat }) => ({ value: seat, content: seatName(view, seat) }));
    const target = await choose("Who gave advice?", choices);
    if (target !== undefined) make([{ type: "report_advice", target }]);
  }
  async function resign() {
    if (await confirmed("Resign?", "You leave this match for good.", "Resign")) {
      await act("resign")();
    }
  }
  return [
    view.status === "active" && pausing,
    view.rules.advice_penalty && button("Report advice", report, "quiet"),
    button("Resign", resign, "quiet"),
  ];
}
