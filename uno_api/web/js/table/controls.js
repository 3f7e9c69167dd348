// What the player is asked, and the buttons and pickers that their legal moves call for.

import { h, refill, say } from "../lib/dom.js";
import { cardName, counted, label, outcome, seatName } from "../lib/words.js";
import { suit } from "../parts/cards.js";
import { choose } from "../parts/dialogs.js";
import { isMyTurn, mySeat } from "../parts/match-row.js";

/** @param {View} view */
function prompt(view) {
  const { round, you } = view;
  if (view.result) return `${outcome(view)} the match`;
  if (view.ended_at) return "The match was called off";
  if (view.status === "paused") return "The match is paused";
  if (mySeat(view)?.left) return "A bot is playing your cards";
  if (round?.to_move == null) return "The round is over";
  if (!isMyTurn(view)) return `Waiting for ${seatName(view, round.to_move)}`;
  if (round.phase === "color") return "Your turn: name a colour";
  if (you?.drawn) return `You drew ${cardName(you.drawn)}`;
  if (round.pending_draw) return `Your turn: ${round.pending_draw} cards are coming`;
  return "Your turn";
}

/**
 * Narrows moves down to one, by asking for whatever they differ in.
 * @param {View} view
 * @param {Move[]} moves
 * @returns {Promise<Move | undefined>}
 */
export async function pick(view, moves) {
  const colors = [...new Set(moves.flatMap((move) => move.color ?? []))];
  if (colors.length > 1) {
    const choices = colors.map((color) => ({
      value: color,
      color,
      content: [suit(color), label(color)],
    }));
    const color = await choose("Name a colour", choices);
    return pick(
      view,
      moves.filter((move) => move.color === color),
    );
  }
  if (moves.length < 2) return moves[0];
  const choices = moves.map((move) => {
    const { seat, cards } = view.seats[move.target ?? 0];
    return { value: move, content: [seatName(view, seat), h("small", counted(cards, "card"))] };
  });
  return choose("Swap hands with", choices);
}

/**
 * @param {View} view
 * @param {Move} move
 * @returns {[text: string, key?: string, kind?: string]}
 */
function describe(view, move) {
  const owed = view.round?.pending_draw;
  switch (move.type) {
    case "draw":
      return [owed ? `Take ${owed}` : "Draw", "d"];
    case "pass":
      return ["Keep it", "k"];
    case "challenge":
      return ["Challenge", "c", "danger"];
    case "call_uno":
      return ["UNO!", "u", "primary"];
    case "catch":
      return [`Catch ${seatName(view, move.target ?? 0)}`, "x", "danger"];
    default:
      return [label(move.color ?? move.type)];
  }
}

/** @param {(moves: Move[]) => void} make */
export function controls(make) {
  const status = h("p.prompt", { role: "status" });
  const buttons = h("div.moves");
  /** The turn in which the player has said that their next card comes with a call of UNO. */
  let armedIn = -1;

  /**
   * @param {View} view
   * @param {boolean} busy
   */
  function unoInAdvance(view, busy) {
    const plays = view.you?.legal_moves.some((move) => move.card);
    if (!plays || view.you?.hand.length !== 2 || view.rules.uno_call === "off") return null;
    const armed = armedIn === view.turn;
    const onclick = (/** @type {MouseEvent} */ { detail }) => {
      if (detail > 1) return;
      armedIn = armed ? -1 : view.turn;
      draw(view, busy);
    };
    const title = "Call UNO with your next card";
    const attributes = { onclick, title, "aria-pressed": armed, "aria-keyshortcuts": "u" };
    return h("button.button.uno", { ...attributes, "data-key": "arm" }, "UNO!");
  }

  /**
   * @param {View} view
   * @param {boolean} busy
   */
  function draw(view, busy) {
    say(status, prompt(view));
    const offered = (view.you?.legal_moves ?? []).filter((move) => !move.card);
    const items = offered.map((move) => {
      const [text, key, kind] = describe(view, move);
      const attributes = {
        class: kind,
        onclick: () => make([move]),
        "aria-disabled": busy,
        "aria-keyshortcuts": key,
        "data-key": move.type + (move.color ?? ""),
        "data-color": move.color,
      };
      return h("button.button", attributes, move.color && suit(move.color), h("span", text));
    });
    refill(buttons, unoInAdvance(view, busy), items);
  }

  return { status, buttons, draw, callsUno: (/** @type {View} */ view) => armedIn === view.turn };
}
