// The backs of the other seats' cards in Flip: a strip at each seat, and all of them in a dialog.

import { fill, h } from "../lib/dom.js";
import { t, tc } from "../lib/language.js";
import { seatName } from "../lib/words.js";
import { backSide, cardRow, chip, sorted } from "../parts/cards.js";
import { closeButton, openDialog } from "../parts/dialogs.js";
import { button } from "../parts/forms.js";

/** @type {Record<number, number>} A phone has room for this many in a strip, by the table's size. */
const ROOM = { 2: 19, 3: 18, 4: 12, 5: 12, 6: 8 };
const ROOM_IN_A_CROWD = 4;

/**
 * @param {View} view
 * @param {string[]} backs
 */
export function backsStrip(view, backs) {
  const room = ROOM[view.seats.length] ?? ROOM_IN_A_CROWD;
  const shown = sorted(backs).slice(0, backs.length > room ? room - 1 : room);
  return h(
    "span.chips",
    { "aria-hidden": true },
    shown.map((name) => chip(name, backSide(view))),
    shown.length < backs.length && h("b", "…"),
  );
}

/** Builds the button for the dialog, which keeps up with the play while it is open. */
export function allBacks() {
  const list = h("ul.list", { tabindex: 0, "aria-label": tc("backs of cards", "Backs by seat") });
  /** @type {View} */
  let latest;

  function drawList() {
    const rows = latest.seats.map(
      ({ seat, backs }) =>
        backs &&
        backs.length > 0 &&
        h("li.open-hand", h("bdi", seatName(latest, seat)), cardRow(backs, backSide(latest))),
    );
    fill(list, rows);
  }
  function show() {
    drawList();
    const about = h("p.muted", t("After a Flip, these are the cards that the others hold."));
    openDialog(tc("backs of cards", "Backs"), about, list, closeButton(t("Close")));
  }
  const element = button(tc("backs of cards", "Backs"), show);
  return {
    element: h("div.small.all-backs", element),
    /** @param {View} view */
    draw(view) {
      latest = view;
      element.hidden = !view.seats.some(({ backs }) => backs);
      if (list.isConnected) drawList();
    },
  };
}
