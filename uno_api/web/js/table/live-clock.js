// Keeps a live match's clock in sight, on any screen, over any dialog and in the tab's title.

import { h, say, set } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { ownNews, unfinishedMatches } from "../lib/own-matches.js";
import { steadily } from "../lib/taps.js";
import { countdown, secondsUntil } from "../lib/time.js";
import { entitle } from "../lib/title.js";
import { closeDialogs } from "../parts/dialogs.js";
import { isMyTurn, mySeat } from "../parts/match-row.js";
import { isFull } from "./ready.js";
import { URGENT_SECONDS } from "./seats.js";
import { sound } from "./sounds.js";

/** @param {View} view */
const address = ({ id }) => `#/matches/${id}`;
/** @param {View} view */
const isOpen = (view) => location.hash.split("?")[0] === address(view);

/** @param {View} view */
function needsThePlayer(view) {
  if (view.pace !== "live" || mySeat(view)?.left !== null) return false;
  if (view.status === "waiting") return isFull(view) && view.auto_start && !view.starts_at;
  return view.status === "active";
}

/** @param {View} view */
const secondsLeft = ({ clock }) => (clock.deadline ? secondsUntil(clock.deadline) : null);

/**
 * Orders matches with the player's own turns first, and of those the one that runs out soonest.
 * @param {View} a
 * @param {View} b
 */
const byUrgency = (a, b) =>
  Number(isMyTurn(b)) - Number(isMyTurn(a)) || (secondsLeft(a) ?? 1e9) - (secondsLeft(b) ?? 1e9);

/** @param {View} view */
function words(view) {
  if (isMyTurn(view)) return t("Your turn");
  return view.status === "waiting" ? t("Your table is ready") : t("Your live match is on");
}

/** @param {View} view */
function time(view) {
  const left = secondsLeft(view);
  return left === null ? "" : countdown(left);
}

/** Says whether the open table's own clock is in the window. On a phone it can be scrolled away. */
function ownClockShows() {
  const box = document.querySelector(".bar .seat")?.getBoundingClientRect();
  return !box || (box.bottom > 0 && box.top < innerHeight);
}

export function keepClockInSight() {
  const [text, clock] = [h("b", { role: "status" }), h("span", { role: "timer" })];
  const way = h("span", t("Go to the table"));
  const strip = h("a.live-clock", clock, text, way);
  strip.addEventListener("click", () => {
    if (way.hidden) return;
    closeDialogs();
    scrollTo(0, 0);
  });
  /** @type {string[]} These are the matches in which it was last the player's turn. */
  let turns = [];

  /** @param {View[]} live */
  function chime(live) {
    const due = live.filter(isMyTurn);
    // An open table makes its own sounds.
    if (due.some((view) => !isOpen(view) && !turns.includes(view.id))) sound("turn");
    turns = due.map(({ id }) => id);
  }

  function draw() {
    const live = unfinishedMatches().filter(needsThePlayer).sort(byUrgency);
    chime(live);
    const titled = live.find((view) => isMyTurn(view) || !isOpen(view));
    entitle({ clock: titled ? [time(titled), words(titled)].filter(Boolean).join(" · ") : "" });
    // Only what is inside a modal dialog can be seen well and pressed.
    const dialog = [...document.querySelectorAll("dialog[open]")].at(-1);
    const covered = Boolean(dialog) || !ownClockShows();
    const view = live.find((view) => !isOpen(view) || (covered && isMyTurn(view)));
    if (!view) return strip.isConnected && steadily(() => strip.remove());
    say(text, words(view));
    say(clock, time(view));
    const atTheTable = Boolean(dialog) && isOpen(view);
    set(way, { hidden: atTheTable });
    set(strip, {
      href: !atTheTable && address(view),
      "data-my-turn": isMyTurn(view),
      "data-urgent": isMyTurn(view) && (secondsLeft(view) ?? Infinity) < URGENT_SECONDS,
      "data-floating": Boolean(dialog) || isOpen(view),
    });
    if (strip.parentNode === (dialog ?? document.body)) return;
    steadily(() => (dialog ? dialog.append(strip) : document.querySelector("main")?.before(strip)));
  }

  setInterval(draw, 250);
  ownNews.listen(draw);
  addEventListener("hashchange", draw);
}
