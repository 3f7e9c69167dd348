// The felt: the seats around it, the piles, the colour in force and the direction of play.

import { fill, h, set, svg } from "../lib/dom.js";
import { t, tc, tn } from "../lib/language.js";
import { cardName, colorName } from "../lib/words.js";
import { backSide, card, cardBack, suit } from "../parts/cards.js";
import { arrive, deal, shout, turnOver } from "./motion.js";
import { seatPlace } from "./seats.js";
import { seatOf } from "./story.js";

const DISCARDS_SHOWN = 4;
const ARROW = "M-71-66A97 97 0 0 1 71-66m-1.5-9L71-66l-9-1";

/** @type {Record<string, string>} */
const SHOUTS = {
  uno_called: t("UNO!"),
  uno_caught: tc("over a seat", "Caught!"),
  skipped: tc("over a seat", "Skipped"),
  jumped_in: tc("over a seat", "Jump in!"),
  challenged: tc("over a seat", "Challenge!"),
  timed_out: tc("over a seat", "Time!"),
  seat_out: tc("over a seat", "Out!"),
};

/**
 * @param {View} view
 * @param {string} back
 */
function nextBack(view, back) {
  const picture = card(back, backSide(view));
  const name = t("Back of the next card to draw: {card}", { card: cardName(back) });
  set(picture, { "aria-label": name });
  return picture;
}

/** @param {Round} round */
function debt({ pending_draw, draw_until }) {
  if (draw_until) return ["+?", suit(draw_until)];
  return pending_draw ? `+${pending_draw}` : null;
}

/**
 * Builds the board. The caller lays out the viewer's own seat, which is returned as `near`.
 * @param {View} first
 * @param {import("./company.js").Company} [company] A replay has none.
 */
export function board(first, company) {
  const total = first.seats.length;
  const own = first.you?.seat ?? 0;
  const places = first.seats.map(({ seat }) => seatPlace(seat));
  // Direction 1 goes to the left, so clockwise from the near edge.
  const around = places.slice(1).map((_, step) => places[(own + step + 1) % total].element);
  const perSide = Math.floor((around.length + (around.length === 8 ? 1 : 0)) / 3);

  const left = h("span.pile-count");
  const owed = h("b.owed");
  const next = h("span.next-card");
  const drawPile = h("div.pile.draw-pile", { "data-key": "pile" }, next, left, owed);
  const discards = h("div.pile.discards", { role: "img" });
  const inForce = h("p.in-force");
  const arrows = [0, 180].map((turn) => svg("path", { d: ARROW, transform: `rotate(${turn})` }));
  const direction = svg("svg.direction", { viewBox: "-100 -100 200 200", role: "img" }, arrows);
  const element = h(
    "div.board",
    { "data-crowded": total > 6, "data-seats": total },
    h("div.felt"),
    h("div.side.left", around.slice(0, perSide)),
    h("div.side.far", around.slice(perSide, around.length - perSide)),
    h("div.side.right", around.slice(around.length - perSide)),
    h("div.centre", direction, h("div.piles", drawPile, discards), inForce),
  );
  let top = "";

  /**
   * @param {string} name
   * @param {number} seq Scatters the cards, the same way each time.
   * @param {Side} [side]
   */
  function discard(name, seq, side) {
    top = name;
    const laid = discards.appendChild(
      h("span", { "--turn": ((seq * 7) % 23) - 11 }, card(name, side)),
    );
    if (discards.children.length > DISCARDS_SHOWN) discards.firstChild?.remove();
    return laid;
  }

  /**
   * @param {MatchEvent} event
   * @param {DOMRect} [fromHand]
   */
  function enact(event, fromHand) {
    if (event.type === "round_started") {
      top = "";
      for (const other of around) deal(drawPile, other, 3);
    }
    if (event.type === "flipped") {
      top = "";
      for (const pile of [drawPile, discards]) turnOver(pile);
    }
    const seat = places[seatOf(event) ?? -1]?.element;
    if (!seat) return;
    if (SHOUTS[event.type]) shout(seat, SHOUTS[event.type]);
    if (event.type === "card_played") {
      const from = (event.seat === own && fromHand) || seat.getBoundingClientRect();
      arrive(discard(event.card, event.seq, event.side), from);
    }
    if (event.type === "cards_drawn") {
      if (event.seat !== own) deal(drawPile, seat, event.count);
      if (event.count > 1 && !seat.querySelector(".shout")) shout(seat, `+${event.count}`);
    }
  }

  /** @param {View} view */
  function drawSeats(view) {
    for (const [seat, place] of places.entries())
      place.draw(view, company?.isHere(view, seat) ?? null);
  }

  return {
    element,
    drawSeats,
    /** @param {{ seat: number, text: string }} reaction */
    showReaction: ({ seat, text }) => shout(places[seat].element, text, "reaction", 4000),
    near: places[own].element,
    drawPile,
    /**
     * @param {View} view
     * @param {MatchEvent[]} events Those that led to it, to be acted out.
     * @param {DOMRect} [fromHand] Where the viewer's played card was.
     */
    draw(view, events, fromHand) {
      const { round } = view;
      if (!round) return;
      drawSeats(view);
      for (const event of events) enact(event, fromHand);
      // A replay can jump from a Wild on one side to a Wild on the other.
      if (top !== round.top || element.dataset.side !== (round.side ?? undefined)) {
        fill(discards);
        discard(round.top, 2, round.side);
      }
      set(element, { "data-color": round.color ?? "wild", "data-side": round.side });
      fill(next, round.draw_back ? nextBack(view, round.draw_back) : cardBack());
      set(discards, { "aria-label": t("Top card: {card}", { card: cardName(round.top) }) });
      const clockwise = round.direction === 1;
      set(direction, {
        "aria-label": clockwise ? t("Play goes clockwise") : t("Play goes anticlockwise"),
        "data-way": clockwise ? "clockwise" : "anticlockwise",
      });
      // Translators: This is the size of the draw pile, and not what anyone must draw.
      const toDraw = tn("{count} card to draw", "{count} cards to draw", round.draw_pile);
      fill(left, h("span", { "aria-hidden": true }, round.draw_pile), h("span.unseen", toDraw));
      fill(owed, debt(round));
      fill(inForce, round.color ? [suit(round.color), colorName(round.color)] : t("No colour yet"));
    },
    /** @param {View} view */
    tick(view) {
      for (const place of places) place.tick(view);
    },
  };
}
