// Standing orders: the moves with no choice in them, which the server makes for a player.

import { call, get } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { session } from "../lib/session.js";
import { closeButton, closeDialogs, openDialog, toast } from "../parts/dialogs.js";
import { button, field, form, select } from "../parts/forms.js";
import { panel } from "../parts/layout.js";

/** @typedef {Record<string, boolean | string>} Orders */

const ORDERS = {
  draw: [t("Draw when I cannot play"), t("Also takes a penalty that I can do nothing about.")],
  play_drawn: [
    t("Play the card that I drew, if it fits"),
    t("Without this you are asked, and the wait shows the others that it fits."),
  ],
  only_card: [t("Play my only card that fits")],
  wild_color: [t("Do both with wilds too"), t("It names the colour that I hold most of.")],
};
const DRAW_FOUR = [
  ["ask", t("Ask me")],
  ["draw", t("Take the cards")],
  ["challenge", t("Challenge it")],
];
const ALL = { draw: true, play_drawn: true, only_card: true, wild_color: true, draw4: "draw" };
export const CAVEAT = t(
  "A move made at once tells the others that you had no choice, or a plan. It never bluffs and always calls UNO, but it catches nobody who forgot to.",
);

/**
 * @param {Orders} one
 * @param {Orders} other
 */
const same = (one, other) => Object.keys(one).every((name) => one[name] === other[name]);

const offerKey = () => `uno.orders-offered.${session()?.id}`;
const noteOffered = () => localStorage.setItem(offerKey(), "yes");

/**
 * @param {string} path
 * @param {Orders} orders
 * @param {Orders} [usual] What a match follows when it has no orders of its own.
 */
function ordersForm(path, orders, usual) {
  const boxes = Object.entries(ORDERS).map(([name, [text, hint]]) =>
    field(text, h("input", { type: "checkbox", name, checked: Boolean(orders[name]) }), hint),
  );
  /**
   * @param {Record<string, string>} _values
   * @param {Record<string, string>} changed
   */
  async function save(_values, changed) {
    /** @type {Orders} */
    const current = await get(path);
    for (const [name, value] of Object.entries(changed)) {
      current[name] = name in ORDERS ? Boolean(value) : value;
    }
    // A copy of the usual orders would stop the match from following them.
    if (usual && same(current, usual)) await call("DELETE", path);
    else await call("PUT", path, current);
    if (path.startsWith("/me/")) noteOffered();
    closeDialogs();
    toast(t("Orders saved."));
  }
  const answer = field(
    t("On a Wild Draw 4"),
    select("draw4", DRAW_FOUR, orders.draw4),
    t("In Flip, on a Wild Draw 2 or a Wild Draw Color."),
  );
  return form(t("Save orders"), save, boxes, answer, h("small", CAVEAT));
}

export async function ordersPanel() {
  const about = h(
    "p.muted",
    t(
      "In matches that take days, these moves are made for you, unless a match has its own orders.",
    ),
  );
  return panel(t("Standing orders"), about, ordersForm("/me/autoplay", await get("/me/autoplay")));
}

/** @param {View} view */
export async function showOrders(view) {
  const path = `/matches/${view.id}/autoplay`;
  async function reset() {
    await call("DELETE", path);
    closeDialogs();
    toast(t("This match follows your usual orders."));
  }
  const slow = view.pace !== "live";
  const [orders, usual] = await Promise.all([get(path), slow ? get("/me/autoplay") : undefined]);
  const own = slow && !same(orders, usual);
  const about = own
    ? t("This match has its own orders. Those under Account do not apply here.")
    : t("These are your usual orders. If you change one here, this match keeps its own.");
  openDialog(
    t("Orders for this match"),
    slow && h("p.small.muted", about),
    ordersForm(path, orders, usual),
    closeButton(t("Cancel")),
    slow && button(t("Use my usual orders"), reset, "quiet"),
  );
}

/** Asks a player who has no orders whether they want them, until they have answered once. */
export async function ordersOffer() {
  if (!session() || offerKey() in localStorage) return null;
  /** @type {Orders} */
  const orders = await get("/me/autoplay");
  if (Object.values(orders).some((value) => value && value !== "ask")) {
    noteOffered();
    return null;
  }
  const offer = h("section.offer.stack.small", { "aria-label": t("Standing orders") });
  /** @param {boolean} wanted */
  async function answer(wanted) {
    if (wanted) await call("PUT", "/me/autoplay", ALL);
    noteOffered();
    offer.remove();
    toast(
      wanted
        ? t("Standing orders are on. You can change that under Account.")
        : t("Standing orders are off. You can change that under Account."),
    );
  }
  return fill(
    offer,
    h("h2", t("Finish in days, not weeks")),
    h(
      "p",
      t(
        "Let the server draw when you cannot play, play your only card that fits, and take a Wild Draw 4. You are asked whenever two cards fit.",
      ),
    ),
    h("small", CAVEAT),
    h(
      "div.row",
      button(t("Make those moves for me"), () => answer(true), "primary"),
      button(t("No thanks"), () => answer(false), "quiet"),
    ),
  );
}
