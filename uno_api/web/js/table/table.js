// A match in play: puts the parts together, and takes the player's moves to the server.

import { Problem } from "../lib/api.js";
import { h, refill, say, set } from "../lib/dom.js";
import { sendMove, unansweredMove } from "../lib/outbox.js";
import { every, sleep } from "../lib/time.js";
import { terms } from "../lib/words.js";
import { closeButton, closeDialogs, openDialog, toast } from "../parts/dialogs.js";
import { button } from "../parts/forms.js";
import { houseRules } from "../parts/house-rules.js";
import { isMyTurn } from "../parts/match-row.js";
import { board } from "./board.js";
import { controls, pick } from "./controls.js";
import { hand } from "./hand.js";
import { lines, playLog, sinceMyLastMove } from "./log.js";
import { menu, pressing } from "./menu.js";
import { showResult, showScoreSheet } from "./scores.js";
import { sentence } from "./story.js";

/** Longer than a double tap, whose second half must not land on the next move. */
const COOLING = 400;
const LAST_CARD_PAUSE = 900;
const READING_SECONDS = 6;

/**
 * @param {View} view
 * @param {MatchEvent[]} past
 * @param {(view: View, events: MatchEvent[]) => void} accept Takes the answer to a move.
 * @param {AbortSignal} signal
 */
export function table(view, past, accept, signal) {
  let busy = false;
  const felt = board(view);
  const cards = hand((card) => make(legal((move) => move.card === card)), felt.drawPile);
  const asks = controls(make);
  const log = playLog();
  const [title, urgent, actions] = [h("h1"), h("div.moves"), h("div.row.small")];
  const latest = h("p.latest", { "aria-hidden": true });
  const recap = h("section.recap", { "aria-label": "Since your last move", hidden: true });
  const bar = h("div.bar", felt.near, h("div.asked", asks.status, latest), asks.buttons, urgent);
  const stage = h(
    "div.stage",
    h("div.top-half", felt.element, recap),
    bar,
    view.you && cards.element,
  );
  const showRules = async () => openDialog("Rules", await houseRules(view), closeButton("Close"));
  const reading = [
    button("Score sheet", () => showScoreSheet(view), "quiet"),
    button("Rules", showRules, "quiet"),
  ];
  const about = h("header", title, h("p.muted", terms(view)));
  const element = h("div.table", stage, h("div.panel.aside", about, log.element, actions));

  /** @param {(move: Move) => boolean} test */
  const legal = (test) => view.you?.legal_moves.filter(test) ?? [];

  function drawOwn() {
    const hadFocus = stage.contains(document.activeElement);
    if (view.you) cards.draw(view.you, busy);
    asks.draw(view, busy);
    set(stage, {
      "data-my-turn": isMyTurn(view),
      "data-may-draw": legal((move) => move.type === "draw").length > 0,
      "data-busy": busy,
    });
    if (hadFocus && !stage.contains(document.activeElement)) cards.focus();
  }

  /** @param {MatchEvent[]} events */
  function draw(events) {
    felt.draw(view, events, cards.tappedAt());
    felt.tick(view);
    drawOwn();
    say(title, view.result ? "Finished" : `Round ${view.round?.number}`);
    refill(urgent, pressing(view));
    refill(actions, reading, menu(view, make));
    document.title = `${asks.status.textContent} · uno-api`;
  }

  /** @param {MatchEvent[]} events */
  function tell(events) {
    log.add(view, events);
    const last = events.findLast((event) => sentence(view, event));
    const ofLastMove = events.filter((event) => event.move === last?.move);
    if (last) say(latest, ofLastMove.flatMap((event) => sentence(view, event) ?? []).join(" "));
  }

  /** @param {Move[]} moves One move, or one card's for each colour and target. */
  async function make(moves) {
    if (busy) return;
    const seen = view;
    const move = await pick(seen, moves);
    if (!move || busy) return;
    recap.hidden = true;
    await see(sendMove(seen, move.card && asks.callsUno(seen) ? { ...move, uno: true } : move));
  }

  /** @param {import("../lib/outbox.js").Answer} answer */
  async function see(answer) {
    busy = true;
    drawOwn();
    const cooled = sleep(COOLING);
    try {
      const after = await answer;
      accept(after, after.events);
    } catch (error) {
      const late = error instanceof Problem && error.code === "stale_turn";
      toast(late ? "Too late: the table had moved on." : error);
    }
    await cooled;
    busy = false;
    drawOwn();
  }

  felt.drawPile.addEventListener("click", () => make(legal((move) => move.type === "draw")));
  stage.addEventListener("keydown", ({ key, ctrlKey, metaKey, altKey, repeat }) => {
    if (ctrlKey || metaKey || altKey || repeat) return;
    const target = stage.querySelector(`[aria-keyshortcuts="${CSS.escape(key.toLowerCase())}"]`);
    if (target instanceof HTMLElement) target.click();
  });
  every(250, signal, () => felt.tick(view));

  const missed = view.you && !view.ended_at ? lines(view, sinceMyLastMove(view, past)) : [];
  if (missed.length) {
    const dismiss = () => {
      recap.hidden = true;
      cards.focus();
    };
    const heading = h("header", h("h2", "Since your last move"), button("Got it", dismiss));
    recap.append(heading, h("ol.story", { tabindex: 0 }, missed));
    recap.hidden = false;
  }
  tell(past);
  draw([]);
  const unanswered = unansweredMove(view.id);
  if (unanswered) see(unanswered);

  return {
    element,
    /**
     * @param {View} next
     * @param {MatchEvent[]} events
     */
    async show(next, events) {
      if (next.turn !== view.turn) closeDialogs("dialog.picker");
      const end = events.findLastIndex((event) => event.type === "round_ended");
      tell(events);
      if (end >= 0) {
        view = asTheRoundEnded(view, events.slice(0, end + 1));
        draw(events.slice(0, end));
        await sleep(LAST_CARD_PAUSE);
        if (signal.aborted) return;
      }
      view = next;
      draw(events.slice(end + 1));
      if (end < 0 && !view.result) return;
      closeDialogs();
      recap.hidden = true;
      const dialog = showResult(view, events[end]);
      // A live clock must not run out behind the score sheet.
      if (view.pace === "live" && !view.result) {
        sleep((view.clock.break_seconds + READING_SECONDS) * 1000).then(() => dialog.close());
      }
    },
  };
}

/**
 * The next round is dealt in the move that ends one, so no view shows its last card on the table.
 * @param {View} before
 * @param {MatchEvent[]} events They end with `round_ended`.
 * @returns {View}
 */
function asTheRoundEnded(before, events) {
  const { hands } = events[events.length - 1];
  const played = events.findLast((event) => event.type === "card_played");
  const top = played && { top: played.card, color: played.color };
  return {
    ...before,
    seats: before.seats.map((seat) => ({ ...seat, cards: hands[seat.seat].length })),
    round: before.round && { ...before.round, ...top, to_move: null, pending_draw: 0 },
    you: before.you && { ...before.you, hand: hands[before.you.seat], legal_moves: [] },
  };
}
