// A match in play: puts the parts together, and takes the player's moves to the server.

import { awayFromTable } from "../correspondence/at-table.js";
import { befriendButton } from "../friends/asking.js";
import { h, refill, say, set } from "../lib/dom.js";
import { paragraph, t, tc } from "../lib/language.js";
import { changes, onTheirWay, sendMove } from "../lib/outbox.js";
import { SETTLING, settle, steadily } from "../lib/taps.js";
import { every, sleep } from "../lib/time.js";
import { entitle } from "../lib/title.js";
import { terms } from "../lib/words.js";
import { closeButton, closeDialogs, openDialog } from "../parts/dialogs.js";
import { sawTheEnd } from "../parts/ended-away.js";
import { button } from "../parts/forms.js";
import { houseRules } from "../parts/house-rules.js";
import { isMyTurn, mySeat } from "../parts/match-row.js";
import { partOfTournament } from "../tournament/following.js";
import { allBacks } from "./backs.js";
import { board } from "./board.js";
import { latestReaction, reactButton } from "./company.js";
import { controls, movesOffered, pick, takesTheTurn } from "./controls.js";
import { forcedPasses } from "./forced-pass.js";
import { hand } from "./hand.js";
import { hintButton } from "./hint.js";
import { showHowToPlay } from "./how-to-play.js";
import { playLog } from "./log.js";
import { afterMatch, menu, pauseQuestion, pressing, switches } from "./menu.js";
import { recap } from "./recap.js";
import { rematchQuestion, watchForRematch } from "./rematch.js";
import { showResult, showScoreSheet } from "./scores.js";
import { soundOut } from "./sounds.js";
import { inContext, sentence } from "./story.js";

export const EVENTS_RECALLED = 400;
const LAST_CARD_PAUSE = 900;

/** @param {View} view */
const isSending = (view) => onTheirWay(view).some(takesTheTurn);

/**
 * @param {View} view
 * @param {MatchEvent[]} past
 * @param {import("./company.js").Company} company
 * @param {AbortSignal} signal
 */
export function table(view, past, company, signal) {
  /** @type {MatchEvent[]} */
  let story = [];
  /** This counts the running delays during which taps make no turn move. */
  let cooling = 0;
  /** @type {View | null} */
  let offer = null;
  /** This is what the match last asked of the player, other than a move. */
  let wanted = "";
  const felt = board(view, company);
  const cards = hand((card) => make(legal((move) => move.card === card)), felt.drawPile);
  const asks = controls(view.rules, make, company);
  const passIfForced = forcedPasses(passUnasked, signal);
  const hint = hintButton(() => view, make);
  const backs = allBacks();
  const log = playLog();
  const away = awayFromTable(view);
  const missed = recap(cards.focus);
  const [title, urgent, actions] = [h("h1"), h("div.moves"), h("div.row.small")];
  const [question, questionAtEnd] = [0, 1].map(() => h("div.question.small", { role: "alert" }));
  const [choicesAtEnd, close] = [h("div.row"), closeButton(t("Close"))];
  const latest = h("p.latest", { "aria-hidden": true });
  const bar = h(
    "div.bar",
    felt.near,
    h("div.asked", asks.status, latest),
    h(
      "div.small.reacting",
      reactButton(view),
      latestReaction(() => view, company, signal),
    ),
    hint.element,
    away.near,
    asks.buttons,
    urgent,
  );
  const stage = h(
    "div.stage",
    h("div.notes", question, missed.element),
    h("div.top-half", felt.element, backs.element),
    bar,
    view.you && cards.element,
  );
  const showRules = async () =>
    openDialog(t("Rules"), await houseRules(view), closeButton(t("Close")));
  const reading = [
    button(t("Score sheet"), () => showScoreSheet(view), "quiet"),
    button(t("Rules"), showRules, "quiet"),
    button(t("How to play"), () => showHowToPlay(view.rules.edition), "quiet"),
  ];
  const stageLine = partOfTournament(() => view, signal);
  const about = h("header", title, h("p.muted", terms(view)), stageLine);
  const element = h(
    "div.table",
    stage,
    h("div.panel.aside", about, away.aside, log.element, actions, switches(view)),
  );

  /** @param {(move: Move) => boolean} test */
  const legal = (test) => movesOffered(view).filter(test);

  function drawOwn() {
    const hadFocus = stage.contains(document.activeElement);
    const sent = onTheirWay(view);
    const busy = sent.some(takesTheTurn) || cooling > 0;
    const leaving = sent.find((move) => move.card)?.card;
    const own = view.you && { ...view.you, legal_moves: movesOffered(view) };
    if (own) cards.draw(own, view.round?.side ?? null, busy, leaving);
    set(stage, {
      "data-my-turn": isMyTurn(view),
      "data-may-draw": legal((move) => move.type === "draw").length > 0,
      "data-busy": busy,
    });
    asks.draw({ view, sent, cooling: cooling > 0 });
    entitle({ screen: asks.status.textContent ?? "" });
    const focused = stage.contains(document.activeElement) && document.activeElement;
    if (hadFocus && (!focused || focused.closest("[hidden]"))) cards.focus();
  }

  function drawQuestions() {
    refill(urgent, pressing(view, offer));
    const now = [view.status, view.pause?.requested_by, mySeat(view)?.left, offer?.id].join();
    if (now === wanted) return;
    wanted = now;
    refill(question, offer ? rematchQuestion(offer) : pauseQuestion(view));
    refill(questionAtEnd, offer && rematchQuestion(offer));
    refill(
      choicesAtEnd,
      view.result && [afterMatch(view, offer), befriendButton(view), reactButton(view)],
      close,
    );
    // On a phone the player may be down at the log and the menu.
    steadily(() => scrollTo(0, 0));
  }

  /** @param {MatchEvent[]} events */
  function draw(events) {
    felt.draw(view, events, cards.tappedAt());
    felt.tick(view);
    backs.draw(view);
    drawOwn();
    say(
      title,
      view.result
        ? tc("match", "Finished")
        : t("Round {number}", { number: view.round?.number ?? 1 }),
    );
    drawQuestions();
    away.draw(view);
    hint.draw();
    passIfForced(view);
    refill(actions, reading, menu(view, make));
  }

  /**
   * @param {View} next
   * @param {MatchEvent[]} news
   */
  function tell(next, news) {
    const known = inContext(next, [...story, ...news]);
    const events = known.slice(story.length);
    missed.draw(next, known, story.length ? events : []);
    story = known.slice(-EVENTS_RECALLED);
    log.add(next, events);
    const last = events.findLast((event) => sentence(next, event));
    const ofLastMove = events.filter((event) => event.move === last?.move);
    if (last) say(latest, paragraph(...ofLastMove.map((event) => sentence(next, event))));
    return events;
  }

  /** @param {Move[]} moves One move, or one card's for each colour and target. */
  async function make(moves) {
    // A call and a catch are races, so neither a double tap's delay nor another move holds them.
    const racing = moves.length > 0 && !takesTheTurn(moves[0]);
    const seen = view;
    if (!racing && (cooling || isSending(seen))) return;
    const move = await pick(seen, moves);
    if (!move || (!racing && isSending(seen))) return;
    missed.hide();
    cool();
    sendMove(seen, move.card && asks.callsUno() ? { ...move, uno: true } : move);
  }

  /** @param {View} seen */
  function passUnasked(seen) {
    // The player may have pressed the button.
    if (!isSending(seen)) sendMove(seen, { type: "pass" }, true);
  }

  /** Ignores moves for a moment, so that the second half of a double tap makes none. */
  async function cool() {
    cooling++;
    drawOwn();
    await sleep(SETTLING);
    cooling--;
    drawOwn();
  }

  /** @param {RoundEnded | undefined} ended */
  function announce(ended) {
    closeDialogs("dialog:not(.lasting)");
    missed.hide();
    const dialog = showResult(view, ended, [
      latestReaction(() => view, company, signal),
      questionAtEnd,
      choicesAtEnd,
    ]);
    settle(dialog);
    // The `close` event can come later than a second tap.
    dialog.addEventListener("click", () => dialog.open || cool());
    dialog.addEventListener("close", cool);
  }

  function awaitRematch() {
    const changed = (/** @type {View | null} */ found) => {
      offer = found;
      drawQuestions();
    };
    if (view.result) watchForRematch(view, changed, signal);
  }

  felt.drawPile.addEventListener("click", () => make(legal((move) => move.type === "draw")));
  stage.addEventListener("keydown", ({ key, ctrlKey, metaKey, altKey, repeat }) => {
    if (ctrlKey || metaKey || altKey || repeat) return;
    const target = stage.querySelector(`[aria-keyshortcuts="${CSS.escape(key.toLowerCase())}"]`);
    if (target instanceof HTMLElement) target.click();
  });
  every(250, signal, () => felt.tick(view));

  tell(view, past);
  draw([]);
  awaitRematch();
  sawTheEnd(view);
  company.reactions.listen(felt.showReaction, signal);
  company.comings.listen(() => {
    felt.drawSeats(view);
    drawOwn();
  }, signal);
  changes.listen((id) => id === view.id && drawOwn(), signal);

  return {
    element,
    /**
     * @param {View} next
     * @param {MatchEvent[]} news
     */
    async show(next, news) {
      if (next.turn !== view.turn) closeDialogs("dialog.picker");
      if (String(next.you?.hand) !== String(view.you?.hand)) settle(cards.element);
      const events = tell(next, news);
      if (view.you) soundOut(events, isMyTurn(next) && !isMyTurn(view));
      const end = events.findLastIndex((event) => event.type === "round_ended");
      if (end >= 0) {
        view = asTheRoundEnded(view, events.slice(0, end + 1));
        draw(events.slice(0, end));
        await sleep(LAST_CARD_PAUSE);
        if (signal.aborted) return;
      }
      view = next;
      draw(events.slice(end + 1));
      if (end >= 0 || view.result)
        announce(events.findLast((event) => event.type === "round_ended"));
      awaitRematch();
      sawTheEnd(view);
    },
  };
}

/**
 * Builds the view with a round's last card on the table. The server has none, since the same move
 * deals the next round.
 * @param {View} before
 * @param {MatchEvent[]} events They end with `round_ended`.
 * @returns {View}
 */
function asTheRoundEnded(before, events) {
  const { hands, winner } = /** @type {RoundEnded} */ (events.at(-1));
  const played = events.findLast((event) => event.type === "card_played");
  const top = played && { top: played.card, color: played.color };
  return {
    ...before,
    seats: before.seats.map((seat) => ({
      ...seat,
      cards: hands[seat.seat].length,
      out: !hands[seat.seat].length && seat.seat !== winner,
      backs: null,
    })),
    round: before.round && {
      ...before.round,
      ...top,
      to_move: null,
      pending_draw: 0,
      draw_until: null,
    },
    you: before.you && { ...before.you, hand: hands[before.you.seat], legal_moves: [] },
  };
}
