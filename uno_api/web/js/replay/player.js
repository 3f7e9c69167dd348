// Stepping through a finished match, with every hand open.

import { get } from "../lib/api.js";
import { fill, h, say, set } from "../lib/dom.js";
import { every } from "../lib/time.js";
import { who } from "../lib/words.js";
import { cardRow } from "../parts/cards.js";
import { toast } from "../parts/dialogs.js";
import { panel } from "../parts/layout.js";
import { board } from "../table/board.js";
import { byMove } from "../table/feed.js";
import { sentence } from "../table/story.js";

const BEAT = 1100;

/**
 * @param {View} final
 * @param {MatchEvent[]} events
 * @param {(seq: number) => void} moved
 * @param {AbortSignal} signal
 */
export function player(final, events, moved, signal) {
  const steps = byMove(events).filter((move) => move.some((event) => event.round));
  const seqs = steps.map((move) => move[move.length - 1].seq);
  const last = steps.length - 1;
  /** @type {Map<number, View>} */
  const views = new Map();
  const felt = board(final);
  const hands = h("ul.list");
  const [count, round, caption] = [h("strong"), h("small"), h("p.caption", { role: "status" })];
  const slider = h("input", { type: "range", max: last, value: 0, "aria-label": "Move" });
  let [shown, fetching, playing] = [-1, false, false];

  /**
   * @param {number} step
   * @param {View} view
   */
  function draw(step, view) {
    felt.draw(view, step === shown + 1 ? steps[step] : []);
    shown = step;
    const text = steps[step].flatMap((event) => sentence(final, event) ?? []).join(" ");
    say(count, `Move ${step} of ${last}`);
    say(round, `Round ${view.round?.number}`);
    say(caption, text);
    const rows = view.seats.map(({ seat, hand = [] }) =>
      h(
        "li.open-hand",
        { "data-to-move": seat === view.round?.to_move },
        h("bdi", who(final, seat)),
        hand.length ? cardRow(hand) : h("small", "Out"),
      ),
    );
    fill(hands, rows);
    moved(seqs[step]);
  }

  /** One request at a time, always for where the slider is now. */
  async function catchUp() {
    if (fetching) return;
    fetching = true;
    try {
      while (shown !== slider.valueAsNumber && !signal.aborted) {
        const step = slider.valueAsNumber;
        const view =
          views.get(step) ?? (await get(`/matches/${final.id}?reveal=true&at=${seqs[step]}`));
        views.set(step, view);
        draw(step, view);
      }
    } catch (error) {
      play(false);
      toast(error);
    }
    fetching = false;
  }

  /** @param {number} step */
  function goTo(step) {
    slider.value = String(step);
    return catchUp();
  }

  /** @param {boolean} on */
  function play(on) {
    playing = on;
    say(toggle, on ? "Pause" : "Play");
    if (on && shown === last) goTo(0);
  }

  /**
   * @param {string} name
   * @param {string} sign
   * @param {number} by
   */
  function stepper(name, sign, by) {
    const onclick = () => {
      play(false);
      goTo(slider.valueAsNumber + by);
    };
    return h("button.button", { onclick, "aria-label": name }, sign);
  }

  const toggle = h("button.button.primary", { onclick: () => play(!playing) }, "Play");
  set(slider, { oninput: catchUp });
  every(BEAT, signal, () => {
    if (playing) shown < last ? goTo(shown + 1) : play(false);
  });
  const buttons = [stepper("Previous move", "‹", -1), toggle, stepper("Next move", "›", 1)];
  const stage = h("div.stage", felt.element, felt.near);
  return {
    element: h(
      "div.stack",
      stage,
      h("div.panel.transport", h("div.row", count, buttons), slider, caption),
    ),
    hands: panel("Hands", round, hands),
    start: catchUp,
    /** @param {number} seq */
    seek(seq) {
      play(false);
      goTo(
        Math.max(
          0,
          seqs.findLastIndex((end) => end <= seq),
        ),
      );
      stage.scrollIntoView({ block: "nearest" });
    },
  };
}
