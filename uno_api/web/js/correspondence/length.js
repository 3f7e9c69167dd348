// The length of a match by correspondence, and about how many days each length takes.

import { fill, h } from "../lib/dom.js";
import { t, tn } from "../lib/language.js";
import { lengthName } from "../lib/words.js";
import { field, select } from "../parts/forms.js";

/** A live match's turn lasts at most this many seconds. */
export const LIVE_SECONDS = 300;
export const BY_CORRESPONDENCE = { max_rounds: 1, bank_seconds: 3 * 86_400 };
// `benchmarks.correspondence` measured these. A daily visitor is half a day late on average.
const VISITS_IN_A_ROUND = 4;
const DAYS_FOR_A_VISIT = 0.5;
const roundsTo500 = (/** @type {number} */ seats) => 32 / seats ** 0.8;

/** @param {(rounds: number | null) => void} chosen */
export function lengthChoice(chosen) {
  const choice = select("length", []);
  choice.oninput = () => chosen(Number(choice.value) || null);
  const hint = t(
    "If everyone looks once a day and has standing orders. Without those it takes three times as long, and with plans half as long.",
  );
  const element = h("div", field(t("Length"), choice, hint));
  return {
    element,
    /**
     * @param {Values} values The form's rules and clock.
     * @param {{ kind: string }[]} others The other seats.
     */
    draw({ turn_seconds, max_rounds, target_score }, others) {
      element.hidden = Number(turn_seconds) <= LIVE_SECONDS;
      const people = 1 + others.filter(({ kind }) => kind !== "bot").length;
      const most = Math.max(1, (roundsTo500(others.length + 1) * Number(target_score)) / 500);
      const current = Number(max_rounds) || 0;
      const lengths = [...new Set([1, 3, current])].filter(Boolean).sort((a, b) => a - b);
      const options = [...lengths, 0].map((rounds) => {
        const length = rounds
          ? tn("{count} round", "{count} rounds", rounds)
          : lengthName({ max_rounds: null, target_score: Number(target_score) });
        const visits = Math.min(rounds || most, most) * people * VISITS_IN_A_ROUND;
        const days = Math.round(visits * DAYS_FOR_A_VISIT);
        // Translators: {length} is such as "3 rounds".
        const timed = tn("{length}: about {count} day", "{length}: about {count} days", days, {
          length,
        });
        const text = people > 1 ? timed : length;
        return h("option", { value: rounds, selected: rounds === current }, text);
      });
      fill(choice, options);
    },
  };
}
