// What a review found, in words.

import { h } from "../lib/dom.js";
import { numeral, paragraph, t, tc, tn } from "../lib/language.js";
import { moveName, seatName } from "../lib/words.js";

/** @type {Record<string, string>} */
const VERDICTS = {
  only_move: tc("verdict", "Only move"),
  fine: tc("verdict", "Fine"),
  mistake: tc("verdict", "Mistake"),
  blunder: tc("verdict", "Blunder"),
};

/** @type {Record<string, string>} These go by what decided a result. `yours` is the reader's own moves. */
const CAUSES = {
  luck: t("That was down to luck."),
  yours: t("That was down to your own moves."),
  theirs: t("That was down to their own moves."),
  others: t("That was down to others' moves."),
  "mostly luck": t("That was mostly down to luck."),
  "mostly yours": t("That was mostly down to your own moves."),
  "mostly theirs": t("That was mostly down to their own moves."),
  "mostly others": t("That was mostly down to others' moves."),
  "luck yours": t("That was down to luck and your own moves."),
  "luck theirs": t("That was down to luck and their own moves."),
  "luck others": t("That was down to luck and others' moves."),
  "others yours": t("That was down to your own moves and others' moves."),
  "others theirs": t("That was down to their own moves and others' moves."),
};

/** @param {number | null} share */
export const percent = (share) => numeral(share ?? 0, { style: "percent" });

/** @param {number | null} share */
const points = (share) => Math.round((share ?? 0) * 100);

/** @param {number} share */
const signed = (share) => `${points(share) < 0 ? "−" : "+"}${numeral(Math.abs(points(share)))}`;

/** @param {Decision} decision */
export const isError = ({ verdict }) => verdict === "mistake" || verdict === "blunder";

/**
 * Lists the errors among the decisions, costliest first.
 * @param {Decision[]} decisions
 */
export const errorsIn = (decisions) =>
  decisions
    .filter(isError)
    .sort((one, other) => other.match_loss - one.match_loss || (other.loss ?? 0) - (one.loss ?? 0));

/**
 * Words what an error cost in the match, where points count beside the round.
 * @param {Decision} decision
 */
function inTheMatch({ chance, alternative_chance: other, match_loss: cost }) {
  if (!points(cost * 10)) return t("The match hardly depended on it.");
  const share = numeral(cost, { style: "percent", minimumFractionDigits: 1 });
  return points(other) > points(chance)
    ? t("The error cost {share} of the match.", { share })
    : t("With the points at stake, the error still cost {share} of the match.", { share });
}

/**
 * Says what would have been better than an error.
 * @param {View} view
 * @param {Decision} decision
 */
function better(view, decision) {
  const { played, alternative, alternative_chance } = decision;
  if (!isError(decision) || !alternative) return "";
  const gaps = { move: moveName(view, alternative), chance: percent(alternative_chance) };
  return paragraph(
    alternative.uno && !played.uno
      ? // Translators: {move} is a better move, and {chance} its chance of winning, such as "54%".
        t("{move} with UNO gave {chance}.", gaps)
      : // Translators: {move} is a better move, and {chance} its chance of winning, such as "54%".
        t("{move} gave {chance}.", gaps),
    view.rules.max_rounds !== 1 && inTheMatch(decision),
  );
}

/**
 * @param {View} view
 * @param {Decision} decision
 */
export function judgement(view, decision) {
  const { seat, round, played, automatic, verdict, reason } = decision;
  const made = moveName(view, played);
  const move = automatic ? t("{move} (automatic)", { move: made }) : made;
  const heading =
    seat === view.you?.seat
      ? t("You, round {round}: {move}", { round, move })
      : t("{name}, round {round}: {move}", { name: seatName(view, seat), round, move });
  const chance = t("Chance of winning the round: {chance}.", { chance: percent(decision.chance) });
  return [
    h("span.tag", { "data-tone": isError(decision) ? "bad" : "good" }, VERDICTS[verdict]),
    h(
      "span.grow",
      h("strong", heading),
      reason && h("span.reason", reason),
      h("small", paragraph(chance, better(view, decision))),
    ),
  ];
}

/**
 * Says which of the three figures did most for a seat's result.
 * @param {SeatSummary} summary
 * @param {boolean} won
 * @param {boolean} own
 */
function cause({ loss, gifts, luck }, won, own) {
  const [first, second] = Object.entries({ luck, [own ? "yours" : "theirs"]: -loss, others: gifts })
    .map(([name, share]) => ({ name, share: points(won ? share : -share) }))
    .filter(({ share }) => share > 0)
    .sort((one, other) => other.share - one.share);
  if (!second) return first && CAUSES[first.name];
  if (first.share >= 2 * second.share) return CAUSES[`mostly ${first.name}`];
  return CAUSES[[first.name, second.name].sort().join(" ")];
}

/**
 * Says how the match or the round went for a seat, and why.
 * @param {View} view
 * @param {SeatSummary} summary
 * @param {boolean} whole
 */
function answer(view, summary, whole) {
  const { seat, loss, gifts, luck } = summary;
  const [own, name] = [seat === view.you?.seat, seatName(view, seat)];
  // Only the reader's own moves are reviewed while a match goes on.
  if (!whole) {
    const gained = luck + gifts - loss > 0;
    return paragraph(
      gained ? t("You gained ground.") : t("You lost ground."),
      cause(summary, gained, own),
    );
  }
  const won = !!view.result?.winners.includes(seat);
  // The figures do not explain a match that was not played out.
  if (view.seats[seat].left) {
    return own ? t("You left before the end.") : t("{name} left before the end.", { name });
  }
  if (view.result?.reason === "forfeit") {
    if (won) return own ? t("You won by forfeit.") : t("{name} won by forfeit.", { name });
    return own ? t("You lost by forfeit.") : t("{name} lost by forfeit.", { name });
  }
  if (view.result?.reason === "time_limit") {
    if (won)
      return own ? t("You won when time ran out.") : t("{name} won when time ran out.", { name });
    return own ? t("You lost when time ran out.") : t("{name} lost when time ran out.", { name });
  }
  const why = cause(summary, won, own);
  if (won) return paragraph(own ? t("You won.") : t("{name} won.", { name }), why);
  return paragraph(own ? t("You lost.") : t("{name} lost.", { name }), why);
}

/**
 * @param {View} view
 * @param {SeatSummary} summary
 * @param {boolean} whole It is of the whole match, and not of one round while that goes on.
 */
export function luckAndPlay(view, summary, whole) {
  const { loss, gifts, luck } = summary;
  const figure = (/** @type {string} */ name, /** @type {number} */ share) =>
    h("div", h("dt", name), h("dd", h("b", signed(share))));
  return [
    h("h3", answer(view, summary, whole)),
    h(
      "dl.figures.shares",
      figure(t("Luck"), luck),
      figure(t("Own moves"), -loss),
      whole && figure(t("Others' moves"), gifts),
    ),
    h("small", t("Percentage points in the chance of winning the match, between equal players.")),
  ];
}

/**
 * @param {View} view
 * @param {Decision[]} made One seat's.
 */
export function tally(view, made) {
  const [{ seat }] = made;
  const [own, name] = [seat === view.you?.seat, seatName(view, seat)];
  const [count, found] = [made.length, errorsIn(made).length];
  if (!found) {
    return own
      ? tn(
          "You made no clear error in {count} decision",
          "You made no clear error in {count} decisions",
          count,
        )
      : tn(
          "{name} made no clear error in {count} decision",
          "{name} made no clear error in {count} decisions",
          count,
          { name },
        );
  }
  // Translators: This is used only as {errors} in "You made {errors} in 12 decisions".
  const errors = tn("{count} clear error", "{count} clear errors", found);
  return own
    ? tn("You made {errors} in {count} decision", "You made {errors} in {count} decisions", count, {
        errors,
      })
    : tn(
        "{name} made {errors} in {count} decision",
        "{name} made {errors} in {count} decisions",
        count,
        { name, errors },
      );
}

/**
 * @param {View} view
 * @param {number} seat
 */
export const nothingToReview = (view, seat) =>
  seat === view.you?.seat
    ? t("You made no decision to review.")
    : t("{name} made no decision to review.", { name: seatName(view, seat) });

/** @param {Decision[]} decisions */
export function method(decisions) {
  const share = (/** @type {string} */ name) =>
    decisions.filter((one) => one.method === name).length;
  if (share("guess")) {
    return tn(
      "The review has not learned these rules, so {count} of its chances is a guess.",
      "The review has not learned these rules, so {count} of its chances are guesses.",
      share("guess"),
    );
  }
  return share("rollouts") > decisions.length / 2
    ? t("Chances come from bots playing each round out, so only large errors show.")
    : t("Chances come from a trained network, which sees only what the player saw.");
}
