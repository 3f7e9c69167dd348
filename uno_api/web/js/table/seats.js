// One player's place at the table, with their clock.

import { fill, h, say, set } from "../lib/dom.js";
import { handle } from "../lib/handles.js";
import { isolated, t, tc, tn } from "../lib/language.js";
import { countdown, secondsUntil } from "../lib/time.js";
import { seatName, teamName } from "../lib/words.js";
import { cardBack } from "../parts/cards.js";
import { avatar } from "../parts/players.js";
import { backsStrip } from "./backs.js";

const MOST_BACKS = 9;
/** Within this many cards of `mercy_limit`, a seat's count shows the limit too. */
const NEAR_THE_LIMIT = 10;
export const URGENT_SECONDS = 10;

/** @type {Record<string, string>} */
const LEFT = { resigned: tc("seat", "Resigned"), timed_out: tc("seat", "Timed out") };

/** @param {Seat} seat */
const note = ({ left, vacation_until }) => (left ? LEFT[left] : vacation_until && t("On vacation"));

/**
 * @param {View} view
 * @param {Seat} seat
 */
function teamTag({ you, seats }, { seat, team }) {
  if (team === null) return null;
  const ours = you && seats[you.seat].team === team;
  return h(
    "small.team",
    { "data-ours": ours },
    ours && seat !== you.seat ? t("Partner") : teamName(team),
  );
}

/**
 * @param {View} view
 * @param {Seat} seat
 */
function count({ rules }, { cards, out }) {
  if (out) return h("b.count.out", tc("seat", "Out"));
  const near = rules.mercy_limit && cards >= rules.mercy_limit - NEAR_THE_LIMIT;
  return h("b.count", { "data-last": cards === 1 }, near ? `${cards}/${rules.mercy_limit}` : cards);
}

/** @param {number} number */
export function seatPlace(number) {
  const body = h("div.seat-body");
  const time = h("span.time", { role: "timer" });
  const element = h("div.seat", { role: "group" }, body, time);
  return {
    element,
    /**
     * @param {View} view
     * @param {boolean | null} here Null where presence is not known.
     */
    draw(view, here) {
      const seat = view.seats[number];
      const name = seatName(view, number);
      const mark = handle(seat.player);
      const toMove = view.round?.to_move === number;
      const backs = Array.from({ length: Math.min(seat.cards, MOST_BACKS) }, (_, index) => {
        const back = cardBack();
        set(back, { "--place": index - (Math.min(seat.cards, MOST_BACKS) - 1) / 2 });
        return back;
      });
      const about = [
        isolated(name),
        seat.out
          ? tc("seat", "out for this round")
          : tn("{count} card", "{count} cards", seat.cards),
        toMove && tc("seat", "to move"),
        here !== null && (here ? tc("seat", "here") : tc("seat", "away")),
      ];
      set(element, {
        "aria-label": about.filter(Boolean).join(tc("between items", ", ")),
        "data-to-move": toMove,
        "data-left": seat.left,
        "data-out": seat.out,
        "data-presence": here !== null && (here ? "here" : "away"),
      });
      fill(
        body,
        seat.backs ? backsStrip(view, seat.backs) : h("span.backs", backs),
        h("span.ring", avatar(seat), count(view, seat)),
        h("span.name", { title: name }, h("bdi", name), mark && h("bdi.handle", mark)),
        // Translators: This is short for "points".
        h("small.points", tn("{count} pt", "{count} pts", seat.score)),
        teamTag(view, seat),
        note(seat) && h("small.note", note(seat)),
      );
    },
    /** @param {View} view */
    tick({ round, clock, seats }) {
      const running = round?.to_move === number && seats[number].kind === "human";
      const left = running && clock.deadline ? secondsUntil(clock.deadline) : null;
      // The deadline includes the bank, which is the last part of a turn's time.
      const bank = seats[number].bank_seconds ?? 0;
      const fromBank = left !== null && bank > 0 && left <= bank;
      // A seat can be too narrow for a number and its unit on one line.
      const shown = left === null ? "" : countdown(left).replace("\u00a0", " ");
      // Translators: The bank is a reserve of time, for turns that run over.
      say(time, fromBank ? t("Bank {time}", { time: shown }) : shown);
      const share = fromBank ? left / bank : ((left ?? Infinity) - bank) / clock.turn_seconds;
      set(element, {
        "--left": Math.min(1, share),
        "data-from-bank": fromBank,
        "data-urgent": left !== null && left < URGENT_SECONDS,
      });
    },
  };
}
