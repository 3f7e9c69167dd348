// A plan: the cards that a player wants played while they are away, best first.

import { call } from "../lib/api.js";
import { h, refill } from "../lib/dom.js";
import { t, tc, tn } from "../lib/language.js";
import { cardName, colorName, seatName } from "../lib/words.js";
import { card, colorsOf, sorted } from "../parts/cards.js";
import { closeButton, openDialog } from "../parts/dialogs.js";
import { button, field, form, select } from "../parts/forms.js";
import { isMyTurn } from "../parts/match-row.js";
import { CAVEAT } from "./orders.js";

/** @typedef {Schemas["PlannedCard"]} PlannedCard */

/**
 * Builds the selects for a card's colour and target, which write into `planned`.
 * @param {View} view
 * @param {PlannedCard} planned
 */
function details(view, planned) {
  const name = cardName(planned.card);
  const selects = [];
  if (planned.card.startsWith("wild") && planned.card !== "wild-roulette") {
    const inPlay = colorsOf(view.round?.side).map((color) => [color, colorName(color)]);
    const colors = [["", t("Most-held colour")], ...inPlay];
    const color = select("", colors, planned.color);
    color.ariaLabel = t("Colour for {card}", { card: name });
    color.oninput = () => Object.assign(planned, { color: color.value || undefined });
    selects.push(color);
  }
  if (planned.card === "wild-swap" || (view.rules.seven_zero && planned.card.endsWith("-7"))) {
    const others = view.seats.filter(({ seat, out }) => seat !== view.you?.seat && !out);
    planned.target = (others.find(({ seat }) => seat === planned.target) ?? others[0]).seat;
    const seats = others.map(({ seat }) => [
      seat,
      t("Swap with {name}", { name: seatName(view, seat) }),
    ]);
    const target = select("", seats, planned.target);
    target.ariaLabel = t("Whom {card} swaps with", { card: name });
    target.oninput = () => Object.assign(planned, { target: Number(target.value) });
    selects.push(target);
  }
  return selects.length > 0 && h("div.row.small", h("span", name), selects);
}

/**
 * @param {View} view
 * @param {Schemas["PlanView"]} plan
 * @param {(plan: Schemas["PlanView"]) => void} saved
 */
export function showPlanner(view, plan, saved) {
  const hand = sorted(view.you?.hand ?? []);
  /** @type {Map<number, PlannedCard>} By place in the hand, in the order in which they were tapped. */
  const chosen = new Map();
  for (const planned of plan.cards) {
    const place = hand.findIndex((name, at) => name === planned.card && !chosen.has(at));
    if (place >= 0) chosen.set(place, { ...planned });
  }
  const named = h("div.stack");
  // A card stays where it is and gets its number, so that none moves under a finger.
  const picks = hand.map((name, place) => {
    const onclick = () => {
      if (!chosen.delete(place)) chosen.set(place, { card: name });
      draw();
    };
    return h("button.pick", { type: "button", onclick }, card(name, view.round?.side), h("b"));
  });

  function draw() {
    const order = [...chosen.keys()];
    picks.forEach((pick, place) => {
      const number = order.indexOf(place) + 1;
      pick.ariaPressed = String(number > 0);
      pick.lastChild?.replaceWith(h("b", number || ""));
    });
    refill(
      named,
      Array.from(chosen.values(), (planned) => details(view, planned)),
    );
  }
  function addTheRest() {
    hand.forEach((name, place) => {
      if (!chosen.has(place)) chosen.set(place, { card: name });
    });
    draw();
  }
  function clear() {
    chosen.clear();
    draw();
  }
  /** @param {Record<string, string>} values */
  async function save({ stop }) {
    const cards = [...chosen.values()];
    const wish = { round: view.round?.number, cards, stop_at_cards: Number(stop) };
    saved(await call("PUT", `/matches/${view.id}/plan`, wish));
    dialog.close();
  }

  draw();
  const limits = [...new Set([1, 2, 3, plan.stop_at_cards || 1])];
  const stops = [
    [0, t("Never")],
    ...limits.map((n) => [
      n,
      tn("When an opponent has {count} card", "When an opponent has {count} cards", n),
    ]),
  ];
  // A stop that has been met would be refused.
  const stop = plan.lapsed === "opponent_close" ? 0 : plan.stop_at_cards;
  const how = isMyTurn(view)
    ? t(
        "Tap cards, best first. On each of your turns, this one too, the first that fits is played.",
      )
    : t("Tap cards, best first. On each of your turns, the first that fits is played.");
  const dialog = openDialog(
    tc("cards to play while away", "Plan"),
    form(
      t("Save the plan"),
      save,
      h("p.small", how),
      h("div.picks", { role: "group", "aria-label": t("Cards to plan") }, picks),
      h(
        "div.row.small",
        button(t("Add the rest"), addTheRest),
        button(tc("action", "Clear"), clear, "quiet"),
      ),
      named,
      field(
        t("Stop and ask me"),
        select("stop", stops, stop),
        t("Your standing orders then wait too."),
      ),
      h("small", CAVEAT),
    ),
    closeButton(t("Cancel")),
  );
  dialog.classList.add("planner");
}
