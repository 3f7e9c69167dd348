// What the player is asked, and the buttons and pickers that their legal moves call for.

import { h, say, set } from "../lib/dom.js";
import { t, tc, tn } from "../lib/language.js";
import { addCall } from "../lib/outbox.js";
import { SETTLING, settle } from "../lib/taps.js";
import { dateAndTime } from "../lib/time.js";
import { cardName, colorName, colorWord, partsOf, seatName } from "../lib/words.js";
import { suit } from "../parts/cards.js";
import { choose } from "../parts/dialogs.js";
import { isMyTurn, mySeat } from "../parts/match-row.js";
import { whileSending } from "./move-news.js";
import { ending } from "./story.js";

/** This holds the match and round in which the player pressed UNO!, until the call is sent. */
const ARMED = "uno.armed";
/** A button that has changed its meaning ignores presses for this many milliseconds. */
const REREADING = 2 * SETTLING;

/**
 * Says whether a move takes the turn. The others can be made beside it.
 * @param {Move} move
 */
export const takesTheTurn = ({ type }) => !["call_uno", "catch", "report_advice"].includes(type);

/**
 * @param {View} view
 * @param {import("./company.js").Company} company
 */
function prompt(view, company) {
  const { round, you } = view;
  if (view.result) return ending(view);
  if (view.ended_at) return t("The match was called off");
  if (view.pause?.until) {
    return t("The match is paused until {time}", { time: dateAndTime(view.pause.until) });
  }
  if (view.status === "paused") return t("The match is paused");
  if (mySeat(view)?.left) return t("A bot is playing your cards");
  if (round?.to_move == null) return t("The round is over");
  if (mySeat(view)?.out) return t("You are out for this round");
  const twin = !isMyTurn(view) && you?.legal_moves.find((move) => move.card)?.card;
  // Translators: To jump in is to play the top card's twin out of turn.
  if (twin) return t("You can jump in with {card}", { card: cardName(twin) });
  const name = seatName(view, round.to_move);
  if (company.isHere(view, round.to_move) === false) {
    return t("Waiting for {name}, who is away", { name });
  }
  if (!isMyTurn(view)) return t("Waiting for {name}", { name });
  if (facesRoulette(view)) return t("Roulette: name a colour to draw for");
  if (round.phase === "color") return t("Your turn: name a colour");
  if (you?.drawn) return t("You drew {card}", { card: cardName(you.drawn) });
  if (round.draw_until) {
    return t("Your turn: draw until {color}", { color: colorWord(round.draw_until) });
  }
  const owed = round.pending_draw;
  if (owed)
    return tn("Your turn: {count} card is coming", "Your turn: {count} cards are coming", owed);
  return mayFoul(view) ? t("Your turn: a wrong card costs two") : t("Your turn");
}

/** @param {View} view */
const facesRoulette = ({ round }) => round?.phase === "color" && round.top === "wild-roulette";

/**
 * Says whether playing this card leaves one in the hand. A Discard All takes its colour along.
 * @param {string[]} hand
 * @param {string} card
 */
function leavesOne(hand, card) {
  const { color, face } = partsOf(card);
  if (face !== "discard-all") return hand.length === 2;
  return hand.filter((held) => partsOf(held).color !== color).length === 1;
}

/** @param {View} view */
const mayFoul = (view) =>
  view.rules.wrong_card_penalty && isMyTurn(view) && view.round?.phase === "play";

/**
 * Lists the moves to offer. Under `wrong_card_penalty`, any card may be tried.
 * @param {View} view
 * @returns {Move[]}
 */
export function movesOffered(view) {
  const { hand = [], legal_moves: legal = [] } = view.you ?? {};
  if (!legal.length || !mayFoul(view)) return legal;
  const wrong = hand.filter(
    (card) => !card.startsWith("wild") && !legal.some((move) => move.card === card),
  );
  return [...legal, ...[...new Set(wrong)].map((card) => ({ type: "play", card }))];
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
      content: [suit(color), colorName(color)],
    }));
    const title = facesRoulette(view) ? t("Draw until which colour?") : t("Name a colour");
    const color = await choose(title, choices);
    return pick(
      view,
      moves.filter((move) => move.color === color),
    );
  }
  if (moves.length < 2) return moves[0];
  const choices = moves.map((move) => {
    const { seat, cards } = view.seats[move.target ?? 0];
    const held = h("small", tn("{count} card", "{count} cards", cards));
    return { value: move, content: [h("bdi", seatName(view, seat)), held] };
  });
  // Translators: This is the title of a list of players.
  return choose(t("Swap hands with"), choices);
}

/**
 * Words the button for a turn's move that is not a card, such as drawing or passing.
 * @param {View} view
 * @param {Move} [move]
 * @returns {{ meaning: string, text: string, key?: string }}
 */
function describe({ round }, move) {
  if (move?.type === "pass")
    return { meaning: "pass", text: tc("drawn card", "Keep it"), key: "k" };
  // Translators: A button that opens the choice of a colour. Four buttons share one line of a phone.
  if (move?.type === "choose_color") return { meaning: "color", text: t("Colour") };
  if (move && round?.draw_until) return { meaning: "all", text: tc("cards", "Take all"), key: "d" };
  const count = (move && round?.pending_draw) || 0;
  const text = count ? tc("cards", "Take {count}", { count }) : tc("move", "Draw");
  return { meaning: `draw ${count}`, text, key: "d" };
}

/**
 * Reserves a place for one button, so that no other button can slide under a finger.
 * @param {string} name
 * @param {string} kind
 * @param {string} key
 * @param {() => void} act
 */
function slot(name, kind, key, act) {
  const [text, detail] = [h("span", name), h("small")];
  const button = h("button.button", { class: kind, "aria-keyshortcuts": key }, text, " ", detail);
  button.addEventListener("click", ({ isTrusted }) => {
    if (button.hidden || button.ariaDisabled === "true") return;
    // Enter presses whatever the button has become, whereas a shortcut names its move.
    if (isTrusted && button.hasAttribute("data-settling")) return;
    settle(button);
    act();
  });
  return { element: h("div.slot", { "data-name": name }, button), button, text, detail };
}

/**
 * @param {Rules} rules
 * @param {(moves: Move[]) => void} make
 * @param {import("./company.js").Company} company
 */
export function controls(rules, make, company) {
  /** @type {{ view: View, sent: Move[], cooling: boolean }} */
  let state;
  /** This is what the turn's button meant when it was last shown. */
  let meant = "";
  const thisRound = () => `${state.view.id} ${state.view.round?.number}`;
  const armed = () => sessionStorage.getItem(ARMED) === thisRound();
  const disarm = () => armed() && sessionStorage.removeItem(ARMED);
  const calling = () => state.sent.some((move) => move.uno || move.type === "call_uno");
  const legal = (/** @type {string[]} */ ...types) =>
    state.view.you?.legal_moves.filter((move) => types.includes(move.type)) ?? [];
  const forTheTurn = () => legal("draw", "pass", "choose_color");

  const uno = slot(t("UNO!"), "uno", "u", () => {
    if (calling()) return;
    if (state.sent.some((move) => move.card)) return addCall(state.view);
    if (armed()) disarm();
    else sessionStorage.setItem(ARMED, thisRound());
    draw(state);
  });
  // Translators: These buttons share one line of a phone's screen, so keep them short.
  const catcher = slot(tc("move", "Catch"), "danger", "x", () => make(legal("catch")));
  const challenge = slot(tc("move", "Challenge"), "danger", "c", () => make(legal("challenge")));
  const turn = slot(tc("move", "Draw"), "", "d", () => make(forTheTurn()));
  const status = h("p.prompt", { role: "status" });
  const buttons = h(
    "div.slots",
    rules.uno_call !== "off" && uno.element,
    rules.uno_call === "catch" && catcher.element,
    rules.wild_draw4 === "challenge" && rules.edition !== "no_mercy" && challenge.element,
    turn.element,
  );

  /** Draws the UNO! button. An early press is kept until the call can be made. */
  function drawUno() {
    const { you, round } = state.view;
    const ahead = you?.hand.some((card) => leavesOne(you.hand, card)) && round?.to_move != null;
    if (!ahead && round?.catchable !== you?.seat) disarm();
    const due = legal("call_uno");
    set(uno.button, {
      hidden: !ahead && !due.length,
      "aria-pressed": calling() || (due.length ? null : armed()),
      "data-due": due.length > 0,
    });
    if (!due.length || !armed()) return;
    disarm();
    make(due);
  }

  /** @param {typeof state} now */
  function draw(now) {
    state = now;
    const { view, sent, cooling } = now;
    // Most moves are answered before the table has cooled, and need no word.
    say(status, sent.length && !cooling ? whileSending(sent[0]) : prompt(view, company));
    const seat = mySeat(view);
    buttons.hidden = view.status !== "active" || seat?.left !== null || Boolean(seat.out);
    const [caught] = legal("catch");
    say(catcher.detail, caught ? seatName(view, caught.target ?? 0) : "");
    set(catcher.button, {
      hidden: !caught,
      "aria-disabled": sent.some((move) => move.type === "catch"),
    });
    const busy = { "aria-disabled": sent.some(takesTheTurn) || cooling };
    set(challenge.button, { hidden: !legal("challenge").length, ...busy });
    const { meaning, text, key } = describe(view, forTheTurn()[0]);
    say(turn.text, text);
    if (forTheTurn().length) {
      if (meant && meant !== meaning) settle(turn.button, REREADING);
      meant = meaning;
    }
    set(turn.button, { hidden: !forTheTurn().length, "aria-keyshortcuts": key, ...busy });
    drawUno();
  }

  return { status, buttons, draw, callsUno: armed };
}
