// The score sheet, and the dialogs that end a round and a match.

import { getAll } from "../lib/api.js";
import { fill, h, set } from "../lib/dom.js";
import { numeral, paragraph, t, tc, tn } from "../lib/language.js";
import { seatLabel, seatName, teamName } from "../lib/words.js";
import { cardRow } from "../parts/cards.js";
import { closeButton, openDialog } from "../parts/dialogs.js";
import { button, select } from "../parts/forms.js";
import { dataTable, empty } from "../parts/layout.js";
import { ratingChange } from "../parts/ratings.js";
import { showRoundReview } from "../replay/round-review.js";
import { byPlace, headline, oncePlaced, placing } from "../tournament/result.js";
import { doer, ending } from "./story.js";

/**
 * @param {View} view
 * @param {ScoreLine[]} rounds
 */
export function scoreSheet(view, rounds) {
  if (!rounds.length) return empty(t("No round has been played out."));
  const names = view.seats.map(({ seat }) => h("bdi", seatLabel(view, seat)));
  const rows = rounds.map(({ number, winner, scores }, index) => [
    number,
    ...scores.map((score, seat) => {
      const points = score - (rounds[index - 1]?.scores[seat] ?? 0);
      return [
        seat === winner
          ? h("b.won", numeral(score), h("span.unseen", " · ", t("Won the round")))
          : numeral(score),
        points > 0 && [" ", h("small", `(+${numeral(points)})`)],
      ];
    }),
  ]);
  return dataTable(t("Running scores"), [t("Round"), ...names], rows);
}

/** @param {View} view */
export async function showScoreSheet(view) {
  /** @type {ScoreLine[]} */
  const rounds = await getAll(`/matches/${view.id}/rounds?limit=500`);
  const options = rounds.map(({ number }) => [number, t("Round {number}", { number })]);
  const round = select("round", options, rounds.at(-1)?.number);
  round.ariaLabel = t("Round to review");
  const review = button(t("Review my moves"), () => showRoundReview(view, Number(round.value)));
  const reviewing = view.you && !view.result && rounds.length > 0 && h("div.row", round, review);
  openDialog(t("Score sheet"), scoreSheet(view, rounds), reviewing, closeButton(t("Close")));
}

/**
 * @param {View} view
 * @param {Seat} seat
 */
function whyLeft(view, { seat, left }) {
  const [own, name] = [seat === view.you?.seat, seatName(view, seat)];
  if (left === "resigned") return own ? t("You resigned.") : t("{name} resigned.", { name });
  return own
    ? t("You ran out of time too often.")
    : t("{name} ran out of time too often.", { name });
}

/**
 * @param {View} view
 * @param {RoundEnded | undefined} ended
 */
function summary(view, ended) {
  if (["forfeit", "abandoned"].includes(view.result?.reason ?? "")) {
    return paragraph(...view.seats.map((seat) => seat.left && whyLeft(view, seat)));
  }
  if (view.result?.reason === "time_limit") {
    return t(
      "Time ran out. Whoever held the table up is placed behind the others. Between equal scores, the fewest points in hand decide.",
    );
  }
  if (!ended) return null;
  const { round = 1, winner, points } = ended;
  if (winner === null) return t("Round {round} was blocked, and nobody scored.", { round });
  if (view.rules.scoring !== "lowest") {
    return tn(
      "Round {round} was worth {count} point.",
      "Round {round} was worth {count} points.",
      points,
      { round },
    );
  }
  return t("The cards left count against their holders. The lowest score wins.");
}

/**
 * @param {RoundEnded} ended
 * @param {number} seat
 */
function cardsLeft({ hands, winner, side }, seat) {
  if (hands[seat].length) return cardRow(hands[seat], side);
  return seat === winner ? tc("cards", "None") : tc("too many cards", "Out with too many");
}

/**
 * @param {View} view
 * @param {RoundEnded | undefined} ended
 * @param {TournamentTable} [table] How a tournament has placed the seats.
 */
function resultSheet(view, ended, table) {
  const seats = view.result?.standings ?? view.seats;
  const team = (/** @type {Seat} */ { team }) => team !== null && h("small", teamName(team));
  const rows = (table ? byPlace(table) : seats.map(({ seat }) => seat)).map((seat) => [
    [
      h("bdi", seatLabel(view, seat)),
      team(view.seats[seat]),
      table && h("small.placing", placing(table, seat)),
    ],
    ...(ended ? [cardsLeft(ended, seat)] : []),
    h("b", numeral(ended?.scores[seat] ?? view.seats[seat].score)),
  ]);
  return dataTable(
    t("Scores"),
    [t("Player"), ...(ended ? [t("Cards left")] : []), t("Score")],
    rows,
  );
}

/**
 * Fills in a result dialog once the tournament has placed its table.
 * @param {View} view
 * @param {RoundEnded | undefined} ended
 * @param {HTMLDialogElement} dialog
 * @param {HTMLElement} sheet
 */
async function showPlaces(view, ended, dialog, sheet) {
  // A player who was removed cannot see the tournament, and keeps the plain result.
  const table = await oncePlaced(view, dialog).catch(() => null);
  if (!table) return;
  const title = headline(view, table);
  set(dialog, { "aria-label": title });
  for (const heading of dialog.querySelectorAll("h2")) fill(heading, title);
  sheet.replaceWith(resultSheet(view, ended, table));
}

/**
 * @param {View} view
 * @param {RoundEnded | undefined} ended
 */
function whoWon(view, ended) {
  if (ended?.winner == null) return t("Nobody won the round");
  const name = doer(view, ended, ended.winner);
  return name ? t("{name} won the round", { name }) : t("You won the round");
}

/**
 * @param {View} view
 * @param {RoundEnded | undefined} ended The `round_ended` event, unless the match was forfeited.
 * @param {Child} afterwards What can be done next, if the match is over.
 */
export function showResult(view, ended, afterwards) {
  const sheet = resultSheet(view, ended);
  const told = [h("p.muted", summary(view, ended)), sheet];
  if (view.result) {
    const rating = ratingChange(view, view.you && view.seats[view.you.seat].player);
    const dialog = openDialog(ending(view), told, rating, afterwards);
    if (view.tournament) showPlaces(view, ended, dialog, sheet);
    return dialog;
  }
  const round = ended?.round;
  const review =
    view.you && round && button(t("Review my moves"), () => showRoundReview(view, round));
  const actions = h("div.row", closeButton(t("Play on"), "primary"), review);
  return openDialog(whoWon(view, ended), told, actions);
}
