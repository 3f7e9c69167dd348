// What a player should read before going on: what they have missed, or a hand that they were shown.

import { fill, h } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { steadily } from "../lib/taps.js";
import { seatName } from "../lib/words.js";
import { cardRow } from "../parts/cards.js";
import { button } from "../parts/forms.js";
import { lines } from "./log.js";
import { byMove } from "./pacing.js";
import { seatOf } from "./story.js";

const OWN_MOVES = [
  "card_played",
  "passed",
  "color_chosen",
  "challenged",
  "cards_drawn",
  "wrong_card",
];

/**
 * Returns the events since the player's own last move, and whether they have made one. A move's
 * first event says whose it is, and a move that was made for a seat starts with `timed_out`.
 * @param {View} view
 * @param {MatchEvent[]} events
 */
function sinceMyLastMove(view, events) {
  const me = view.you?.seat;
  const moves = byMove(events.filter((event) => event.round && event.type !== "jumped_in"));
  const mine = moves.findLastIndex(
    ([first]) =>
      seatOf(first) === me &&
      !first.automatic &&
      !first.absent?.some((seat) => seat === me) &&
      OWN_MOVES.includes(first.type),
  );
  const since = moves.slice(mine + 1).flat();
  const movedFor = since.some(
    (event) => event.automatic || (event.type === "timed_out" && event.seat === me),
  );
  // Whoever comes late to a live table has the log, and no time to read more.
  const begun = view.pace !== "live" && since.some(({ type }) => OWN_MOVES.includes(type));
  return { hasMoved: mine >= 0, since: mine >= 0 || movedFor || begun ? since : [] };
}

/** @param {() => void} dismissed */
export function recap(dismissed) {
  const title = h("h2");
  const body = h("div.recap-body", { tabindex: 0 });
  const dismiss = () => {
    hide();
    dismissed();
  };
  const heading = h("header", title, button(t("Got it"), dismiss));
  const element = h("section.recap.small", { hidden: true }, heading, body);
  /** This stays true until the player has read the recap or has moved, here or elsewhere. */
  let catchingUp = true;

  /**
   * @param {string} name
   * @param {Child} content
   */
  function show(name, content) {
    steadily(() => {
      fill(title, name);
      fill(body, content);
      Object.assign(element, { ariaLabel: name, hidden: false });
    });
  }

  function hide() {
    catchingUp = false;
    element.hidden = true;
  }

  return {
    element,
    hide,
    /**
     * @param {View} view
     * @param {MatchEvent[]} events All that the table knows of.
     * @param {MatchEvent[]} fresh The last of them.
     */
    draw(view, events, fresh) {
      if (!view.you || view.ended_at) return hide();
      const away = catchingUp && sinceMyLastMove(view, events);
      const missed = away ? lines(view, away.since) : [];
      if (away && missed.length) {
        show(
          away.hasMoved ? t("Since your last move") : t("The play so far"),
          h("ol.story", missed),
        );
        requestAnimationFrame(() => body.scrollTo(0, body.scrollHeight));
      } else if (catchingUp) hide();
      const challenge = fresh
        .filter((event) => event.type === "challenged")
        .findLast(({ hand }) => hand);
      if (challenge?.hand) {
        catchingUp = false;
        // Translators: This is a heading. The cards of a challenged hand are shown below it.
        const heading = t("{name} held", { name: seatName(view, challenge.target) });
        show(heading, cardRow(challenge.hand, challenge.side));
      }
    },
  };
}
