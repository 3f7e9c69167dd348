// The running account of the play, and what a returning player has missed.

import { h } from "../lib/dom.js";
import { card } from "../parts/cards.js";
import { byMove } from "./feed.js";
import { sentence } from "./story.js";

const KEPT = 200;
const OWN_MOVES = ["card_played", "passed", "color_chosen", "challenged", "cards_drawn"];

/**
 * @param {View} view
 * @param {MatchEvent[]} events
 */
export function lines(view, events) {
  return events.flatMap((event) => {
    const text = sentence(view, event);
    if (!text) return [];
    const picture = h("span.thumb", { "aria-hidden": true }, event.card && card(event.card));
    return h("li", { "data-type": event.type }, picture, h("span", text));
  });
}

export function playLog() {
  const list = h("ol.story");
  const element = h("div.log", { role: "log", "aria-label": "The play", tabindex: 0 }, list);
  const toEnd = () => element.scrollTo(0, element.scrollHeight);
  new ResizeObserver(toEnd).observe(element);
  return {
    element,
    /**
     * @param {View} view
     * @param {MatchEvent[]} events
     */
    add(view, events) {
      const reading = element.scrollHeight - element.scrollTop - element.clientHeight > 60;
      list.append(...lines(view, events));
      while (list.children.length > KEPT) list.firstChild?.remove();
      if (!reading) toEnd();
    },
  };
}

/**
 * A move's first event says whose it is. One that was made for a seat starts with `timed_out`.
 * @param {View} view
 * @param {MatchEvent[]} events
 */
export function sinceMyLastMove(view, events) {
  const moves = byMove(events.filter((event) => event.round && event.type !== "jumped_in"));
  const mine = moves.findLastIndex(
    ([first]) => first.seat === view.you?.seat && OWN_MOVES.includes(first.type),
  );
  const since = moves.slice(mine + 1).flat();
  const absent = since.some(({ type, seat }) => type === "timed_out" && seat === view.you?.seat);
  return mine >= 0 || absent ? since : [];
}
