// What can be done with a match beside moving in it.

import { befriendButton } from "../friends/asking.js";
import { download, post } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { language, listed, t, tc, tn, withElements } from "../lib/language.js";
import { join } from "../lib/matches.js";
import { reactionsSwitch, soundsSwitch } from "../lib/switches.js";
import { seatName } from "../lib/words.js";
import { choose, confirmed } from "../parts/dialogs.js";
import { showFairness } from "../parts/fairness.js";
import { button, field } from "../parts/forms.js";
import { mySeat } from "../parts/match-row.js";
import { reportButton } from "../parts/reporting.js";
import { toStandings } from "../tournament/following.js";
import { rematchButton } from "./rematch.js";

/**
 * @param {View} view
 * @param {View | null} offer A rematch that someone else has offered.
 */
export const afterMatch = (view, offer) => [
  toStandings(view) || (view.you && !offer && rematchButton(view)),
  h(
    "a.button",
    { href: `#/matches/${view.id}/replay`, "data-key": "replay" },
    t("Replay and review"),
  ),
];

/**
 * @param {string} name
 * @param {typeof soundsSwitch} stored
 */
export function checkbox(name, stored) {
  const box = h("input", { type: "checkbox", checked: stored.isOn() });
  box.addEventListener("change", () => stored.turn(box.checked));
  return field(name, box);
}

/**
 * A seat mutes reactions where it sends them. Someone who watches has no such place, and no sounds.
 * @param {View} view
 */
export const switches = ({ you }) =>
  you ? checkbox(t("Sounds"), soundsSwitch) : checkbox(t("Show reactions"), reactionsSwitch);

/** @param {View} view */
const downloads = ({ id }) => [
  button(
    tc("action", "Export"),
    () => download(`/matches/${id}/export`, `uno-${id}.json`),
    "quiet",
  ),
  button(
    t("Transcript"),
    () => download(`/matches/${id}/transcript?locale=${language}`, `uno-${id}.txt`),
    "quiet",
  ),
];

/**
 * Builds the actions that a player has while they cannot move.
 * @param {View} view
 * @param {View | null} offer
 */
export function pressing(view, offer) {
  const seat = mySeat(view);
  if (view.ended_at) return view.result && afterMatch(view, offer);
  if (seat?.left === "timed_out") {
    return button(t("Take my seat back"), () => join(view.id), "primary");
  }
  if (!seat || seat.left || view.status !== "paused") return null;
  return button(tc("action", "Resume"), () => post(`/matches/${view.id}/resume`), "primary");
}

/**
 * Shows a request for a pause, with this player's choices.
 * @param {View} view
 */
export function pauseQuestion(view) {
  const seat = mySeat(view);
  const askers = view.pause?.requested_by ?? [];
  if (!seat || seat.left || view.status !== "active" || !askers.length) return null;
  const refuse = () => post(`/matches/${view.id}/resume`);
  if (askers.includes(seat.seat)) {
    return [h("p", t("Play goes on until all agree.")), button(t("Cancel the pause"), refuse)];
  }
  const names = h("bdi", listed(askers.map((asker) => seatName(view, asker))));
  const asking = tn("{names} asks for a pause.", "{names} ask for a pause.", askers.length);
  return [
    h("p", withElements(asking, { names })),
    button(t("Agree"), () => post(`/matches/${view.id}/pause`), "primary"),
    button(t("Decline"), refuse),
  ];
}

/**
 * @param {View} view
 * @param {(moves: Move[]) => void} make
 */
export function menu(view, make) {
  const seat = mySeat(view);
  const fairness = button(t("Fairness"), () => showFairness(view), "quiet");
  if (view.ended_at)
    return [view.result && [befriendButton(view), downloads(view), fairness], reportButton(view)];
  if (!seat || seat.left) return [fairness, reportButton(view)];
  const act = (/** @type {string} */ action) => () => post(`/matches/${view.id}/${action}`);

  async function report() {
    const others = view.seats.filter((other) => other !== seat);
    const choices = others.map(({ seat }) => ({ value: seat, content: seatName(view, seat) }));
    const target = await choose(t("Who gave advice?"), choices);
    if (target !== undefined) make([{ type: "report_advice", target }]);
  }
  async function resign() {
    if (await confirmed(t("Resign?"), t("You leave this match for good."), t("Resign"))) {
      await act("resign")();
    }
  }
  return [
    !view.pause && button(tc("action", "Pause"), act("pause"), "quiet"),
    // Translators: It reports a player who gave advice, which a house rule forbids.
    view.rules.advice_penalty && button(t("Report advice"), report, "quiet"),
    fairness,
    button(t("Resign"), resign, "quiet"),
    reportButton(view),
  ];
}
