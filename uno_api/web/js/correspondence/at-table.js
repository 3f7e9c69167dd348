// What a table offers a player who will be away between turns.

import { get } from "../lib/api.js";
import { h, refill, say } from "../lib/dom.js";
import { paragraph, tc } from "../lib/language.js";
import { steadily } from "../lib/taps.js";
import { button } from "../parts/forms.js";
import { isMyTurn, mySeat } from "../parts/match-row.js";
import { isOnTheWay, nextMatchButton, othersWaiting } from "./next-match.js";
import { ordersOffer, showOrders } from "./orders.js";
import { showPlanner } from "./plan.js";
import { planSoFar, STOPS, whatWasPlayed, whyStopped } from "./plan-record.js";

/** @type {Schemas["PlanView"]} */
const NO_PLAN = { round: 0, cards: [], stop_at_cards: 0 };
/** Ignores a part that fails to load, since the table works without it. */
const doWithout = () => {};

/** @param {View} view */
export function awayFromTable(view) {
  const slow = view.pace !== "live" && Boolean(view.you);
  const plays = () => Boolean(view.you && !view.ended_at && !mySeat(view)?.left);
  /** @type {Record<string, HTMLElement>} */
  const { near, menu, soFar, offer, note } = {
    note: h("p.plan-stop", { role: "status" }),
    near: h("div.moves.onward.small"),
    menu: h("div.row.small"),
    soFar: h("div.stack.plan"),
    offer: h("div"),
  };
  let [plan, hasPlanned, waiting, loads] = [NO_PLAN, false, false, 0];
  /** This is why the plan was last seen to be over, and the turn on which the player was told. */
  let told = { why: "", turn: 0 };

  /** @param {Schemas["PlanView"]} latest */
  function keep(latest) {
    loads++;
    plan = latest;
    const { cards, stop_at_cards, stopped, previous } = plan;
    if (plan !== NO_PLAN)
      hasPlanned = Boolean(cards.length || stop_at_cards || stopped || previous);
    drawParts();
  }
  async function loadPlan() {
    const ticket = ++loads;
    const latest = await get(`/matches/${view.id}/plan`);
    if (ticket === loads) keep(latest);
  }
  async function openPlanner() {
    await loadPlan();
    showPlanner(view, plan, keep);
  }

  /** Says why the turn is the player's. That a plan is over is said on one turn only. */
  function drawNote() {
    let why = isMyTurn(view) ? whyStopped(plan) : "";
    if (plan.cards.length) told = { why: "", turn: 0 };
    else if (why && why !== told.why) told = { why, turn: view.turn };
    else if (view.turn !== told.turn) why = "";
    const text = why && paragraph(whatWasPlayed(plan), STOPS[why]);
    if (text !== note.textContent) steadily(() => say(note, text));
  }

  function drawParts() {
    drawNote();
    // Beside the prompt there is room only while that asks for nothing.
    const idle = slow && view.status === "active" && plays() && !isMyTurn(view);
    const onward = [
      plays() &&
        button(tc("cards to play while away", "Plan"), openPlanner, idle ? undefined : "quiet"),
      waiting && nextMatchButton(view, idle ? "primary" : "quiet"),
    ];
    refill(near, idle && onward);
    refill(
      menu,
      !idle && onward,
      plays() && button(tc("standing orders", "Orders"), () => showOrders(view), "quiet"),
    );
    refill(soFar, plays() && planSoFar(plan));
    offer.hidden = !plays();
  }

  if (slow) {
    othersWaiting(view).then((others) => {
      waiting = others.length > 0 || isOnTheWay();
      drawParts();
    }, doWithout);
  }
  if (slow && plays()) ordersOffer().then((found) => refill(offer, found), doWithout);
  if (plays()) loadPlan().catch(doWithout);

  return {
    near: [note, near],
    aside: h("div.stack.away", offer, soFar, menu),
    /** @param {View} next */
    draw(next) {
      const newRound = next.round?.number !== view.round?.number;
      const moved = next.version !== view.version;
      view = next;
      if (newRound) keep(NO_PLAN);
      // Why one turn was left to the player says nothing about the next.
      else if (moved && plan.cards.length) plan = { ...plan, stopped: undefined };
      if (moved && hasPlanned && plays()) loadPlan().catch(doWithout);
      drawParts();
    },
  };
}
