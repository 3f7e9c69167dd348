// The player's own cards, fanned, in as many rows as it takes to keep each one easy to tap.

import { h, set } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { card, sorted } from "../parts/cards.js";
import { arrive, turnOver } from "./motion.js";

const NARROWEST_STRIP = 29;

/**
 * @param {(card: string) => void} play
 * @param {Element} drawPile
 */
export function hand(play, drawPile) {
  const element = h("div.hand", { role: "toolbar", "aria-label": t("Your hand") });
  /** @type {HTMLButtonElement[]} */
  let held = [];
  /** @type {HTMLButtonElement | undefined} */
  let tapped;
  /** @type {Side} */
  let side = null;

  function fan() {
    const width = held[0]?.offsetWidth;
    if (!width) return;
    const spareWidth = element.clientWidth - width - 28;
    const rows = Math.ceil(
      held.length / (Math.floor(Math.max(spareWidth, 0) / NARROWEST_STRIP) + 1),
    );
    const perRow = Math.ceil(held.length / rows);
    const step = Math.min(width * 0.68, spareWidth / Math.max(perRow - 1, 1));
    held.forEach((button, index) => {
      const row = Math.floor(index / perRow);
      const inRow = Math.min(perRow, held.length - row * perRow);
      const place = (index % perRow) - (inRow - 1) / 2;
      const lean = place / Math.max((perRow - 1) / 2, 3);
      const arc = rows > 1 ? lean / 3 : lean;
      set(button, { "--x": place * step, "--row": row, "--lean": arc, "--drop": arc * arc });
    });
    set(element, { "--rows": rows });
  }
  new ResizeObserver(() => requestAnimationFrame(fan)).observe(element);

  /** @param {HTMLButtonElement | undefined} stop The one card that Tab reaches. */
  function rove(stop) {
    for (const button of held) button.tabIndex = button === stop ? 0 : -1;
  }

  element.addEventListener("keydown", (event) => {
    const at = held.findIndex((button) => button.contains(document.activeElement));
    const to = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: -1 }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    const next = held.at(to % held.length);
    rove(next);
    next?.focus();
  });

  /** @param {string} name */
  function take(name) {
    const button = h("button.held", { value: name }, card(name, side));
    button.addEventListener("click", () => {
      if (button.ariaDisabled === "true") return;
      tapped = button;
      play(name);
    });
    return button;
  }

  return {
    element,
    focus: () => held.find((button) => button.tabIndex === 0)?.focus({ preventScroll: true }),
    tappedAt: () => (tapped?.isConnected ? tapped.getBoundingClientRect() : undefined),
    /**
     * @param {Omit<Schemas["OwnSeat"], "legal_moves"> & { legal_moves: Move[] }} you
     * @param {Side} sideInPlay
     * @param {boolean} busy
     * @param {string} [leaving] The card that is on its way to the server.
     */
    draw(you, sideInPlay, busy, leaving) {
      const flipped = held.length > 0 && side !== sideInPlay;
      side = sideInPlay;
      const focused = held.findIndex((button) => button.contains(document.activeElement));
      // Of two equal cards, the one that was tapped leaves the hand.
      const spare = held.toSorted((a, b) => Number(a === tapped) - Number(b === tapped));
      const before = held;
      held = sorted(you.hand).map((name) => {
        const index = spare.findIndex((button) => !flipped && button.value === name);
        return index < 0 ? take(name) : spare.splice(index, 1)[0];
      });
      for (const button of spare) button.remove();
      const playable = new Set(you.legal_moves.map((move) => move.card));
      const sent = held.filter((button) => button.value === leaving);
      const marked = sent.find((button) => button === tapped) ?? sent[0];
      held.forEach((button, index) => {
        const there = element.children[index] ?? null;
        if (there !== button) element.insertBefore(button, there);
        const fits = playable.has(button.value);
        set(button, {
          "data-playable": fits,
          "aria-disabled": busy || !fits,
          "data-sent": button === marked,
        });
      });
      fan();
      const fresh = held.filter((button) => !before.includes(button));
      for (const [index, button] of fresh.entries()) {
        if (flipped) turnOver(button.children[0]);
        else if (element.isConnected) arrive(button, drawPile.getBoundingClientRect(), index * 60);
      }
      const kept = held.includes(before[focused]) ? before[focused] : held[focused];
      const stop = kept ?? held.find((button) => playable.has(button.value)) ?? held[0];
      rove(stop);
      if (focused >= 0) stop?.focus({ preventScroll: true });
    },
  };
}
