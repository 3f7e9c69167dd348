// Stepping through a finished match, with every hand open.

import { get } from "../lib/api.js";
import { fill, h, say, set } from "../lib/dom.js";
import { paragraph, t, tc } from "../lib/language.js";
import { every } from "../lib/time.js";
import { seatLabel } from "../lib/words.js";
import { cardRow } from "../parts/cards.js";
import { toast } from "../parts/dialogs.js";
import { select } from "../parts/forms.js";
import { board } from "../table/board.js";
import { inContext, sentence } from "../table/story.js";
import { stepsOf, unchallengedBluff, viewAtRoundEnd } from "./steps.js";

const BEAT = 1100;

/**
 * @param {View} final
 * @param {MatchEvent[]} events
 * @param {MatchPath} path
 * @param {(seq: number) => void} moved
 * @param {AbortSignal} signal
 */
export function player(final, events, path, moved, signal) {
  const steps = stepsOf(inContext(final, events));
  const last = steps.length - 1;
  /** @type {Map<number, View>} */
  const views = new Map();
  const felt = board(final);
  const hands = h("ul.list");
  const [count, caption] = [h("strong"), h("p.caption", { role: "status" })];
  const slider = h("input", {
    type: "range",
    max: last,
    value: 0,
    "aria-label": tc("replay", "Move"),
  });
  const numbers = [...new Set(steps.map(({ round }) => round))];
  const rounds = select(
    "round",
    numbers.map((number) => [number, t("Round {number}", { number })]),
  );
  let [shown, fetching, playing] = [-1, false, false];

  /**
   * @param {number} place
   * @param {View} view
   */
  function draw(place, view) {
    const step = steps[place];
    felt.draw(view, place === shown + 1 ? step.events : []);
    shown = place;
    const told = step.events.flatMap((event) => sentence(final, event) ?? []);
    if (unchallengedBluff(steps, place)) told.push(t("It was a bluff, and went unchallenged."));
    say(count, t("Move {number} of {total}", { number: place, total: last }));
    say(caption, paragraph(...told));
    rounds.value = String(step.round);
    const rows = view.seats.map(({ seat, hand = [], out }) =>
      h(
        "li.open-hand",
        { "data-to-move": seat === view.round?.to_move },
        h("bdi", seatLabel(final, seat)),
        hand.length
          ? cardRow(hand, view.round?.side)
          : h("small", out ? tc("too many cards", "Out with too many") : t("No cards")),
      ),
    );
    fill(hands, rows);
    moved(step.seq);
  }

  /** @param {import("./steps.js").Step} step */
  async function viewOf({ at, closing, events }) {
    const view = views.get(at) ?? (await get(path("", { reveal: true, at })));
    views.set(at, view);
    return closing ? viewAtRoundEnd(view, events) : view;
  }

  /** Loads the step that the slider is on, with one request at a time. */
  async function catchUp() {
    if (fetching) return;
    fetching = true;
    try {
      while (shown !== slider.valueAsNumber) {
        const place = slider.valueAsNumber;
        const view = await viewOf(steps[place]);
        if (signal.aborted) return;
        draw(place, view);
      }
    } catch (error) {
      if (shown < 0) throw error;
      // The controls go back to what the board shows.
      slider.value = String(shown);
      rounds.value = String(steps[shown].round);
      play(false);
      toast(error);
    } finally {
      fetching = false;
    }
  }

  /** @param {number} place */
  function goTo(place) {
    slider.value = String(place);
    return catchUp();
  }

  /** @param {number} place */
  function stopAt(place) {
    play(false);
    return goTo(Math.max(0, place));
  }

  /** @param {boolean} on */
  function play(on) {
    playing = on;
    say(toggle, on ? tc("action", "Pause") : tc("replay", "Play"));
    if (on && shown === last) goTo(0);
  }

  /**
   * @param {string} name
   * @param {string} sign
   * @param {number} by
   */
  const stepper = (name, sign, by) =>
    h(
      "button.button",
      { onclick: () => stopAt(slider.valueAsNumber + by), "aria-label": name },
      sign,
    );

  const toggle = h(
    "button.button.primary",
    { onclick: () => play(!playing) },
    tc("replay", "Play"),
  );
  set(slider, { oninput: catchUp });
  set(rounds, {
    "aria-label": t("Round"),
    hidden: numbers.length < 2,
    oninput: () => stopAt(steps.findIndex(({ round }) => round === Number(rounds.value))),
  });
  every(BEAT, signal, () => {
    if (playing) shown < last ? goTo(shown + 1) : play(false);
  });
  const buttons = [stepper(t("Previous move"), "‹", -1), toggle, stepper(t("Next move"), "›", 1)];
  return {
    stage: h("div.stage", felt.element, felt.near),
    hands: h("section.panel.open-hands", h("h2.unseen", t("Hands")), hands),
    transport: h(
      "div.panel.transport",
      h("div.row", rounds, h("span.grow"), buttons),
      h("div.row", slider, count),
      caption,
    ),
    /**
     * Returns the moment that the board shows, or the nearest one at which someone is to move.
     * @returns {Promise<import("./sharing.js").Moment>}
     */
    async moment() {
      const shift = steps[shown].closing ? 1 : shown === last ? -1 : 0;
      const step = steps[Math.max(0, shown + shift)];
      return { at: step.at, shift, seat: (await viewOf(step)).round?.to_move };
    },
    /** @param {number} seq */
    seek: (seq) => stopAt(steps.findLastIndex((step) => step.seq <= seq)),
  };
}
