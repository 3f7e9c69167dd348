// The running account of the play.

import { h } from "../lib/dom.js";
import { tc } from "../lib/language.js";
import { card } from "../parts/cards.js";
import { seatOf, sentence } from "./story.js";

const KEPT = 200;

/**
 * @param {View} view
 * @param {MatchEvent[]} events
 */
export function lines(view, events) {
  return events.flatMap((event) => {
    const text = sentence(view, event);
    if (!text) return [];
    const shown = event.type === "flipped" ? event.top : "card" in event && event.card;
    const picture = h("span.thumb", { "aria-hidden": true }, shown && card(shown, event.side));
    const forMe = event.automatic && seatOf(event) === view.you?.seat;
    const mark = forMe && h("small.for-you", tc("move", "Automatic"));
    return h("li", { "data-type": event.type }, picture, h("span", text), mark);
  });
}

export function playLog() {
  const list = h("ol.story");
  const element = h(
    "div.log",
    { role: "log", "aria-label": tc("log of moves", "The play"), tabindex: 0 },
    list,
  );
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
