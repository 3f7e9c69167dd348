// Following a tournament, and taking a player to each new table.

import { h, refill, say } from "../lib/dom.js";
import { follow } from "../lib/following.js";
import { t } from "../lib/language.js";
import { go } from "../lib/matches.js";
import { countdown, every, secondsUntil, sleep } from "../lib/time.js";
import { seatLabel, seatName } from "../lib/words.js";
import { byPlace, corrections, placing, tableOf } from "./result.js";
import { tournamentName } from "./words.js";

const TAKEN_TO = "uno.table";
/** The player gets this many milliseconds to read a result before going to the next table. */
const READING = 3000;

/**
 * Returns the player's live table if they have not opened it yet, so that Back does not loop.
 * @param {Tournament} tournament
 */
export function newTable({ you, pace }) {
  const id = pace === "live" && you?.match_id;
  return id && id !== sessionStorage.getItem(TAKEN_TO) ? `#/matches/${id}` : null;
}

/**
 * Builds a table's lines about its tournament. After the match they give its places, and lead on.
 * @param {() => View} current
 * @param {AbortSignal} signal
 */
export function partOfTournament(current, signal) {
  const { id, tournament, you } = current();
  if (!tournament) return null;
  if (you && !current().ended_at) sessionStorage.setItem(TAKEN_TO, id);
  const [left, placed] = [h("span"), h("div.stack.small")];
  const page = h("a", { href: `#/tournaments/${tournament.id}` }, t("Tournament"));
  // Someone who only looks at an old table is led nowhere.
  const playing = Boolean(you) && sessionStorage.getItem(TAKEN_TO) === id;
  let following = false;

  /** @param {Tournament} latest */
  async function drawPlaces(latest) {
    const view = current();
    const table = await tableOf(view);
    const line = (/** @type {number} */ seat) =>
      table && h("li", h("bdi", seatLabel(view, seat)), " · ", placing(table, seat));
    refill(
      placed,
      !table &&
        h("p", t("The organiser corrected an earlier table, so this one was seated again.")),
      table?.places && h("ol", byPlace(table).map(line)),
      table && corrections(table, (seat) => seatName(view, seat)),
      latest.you?.status === "eliminated" && h("p", t("You are out of this tournament.")),
    );
  }
  /**
   * @param {string} name
   * @param {unknown} data
   */
  async function message(name, data) {
    if (name !== "tournament") return;
    const latest = /** @type {Tournament} */ (data);
    refill(page, h("bdi", tournamentName(latest.name)));
    // If this fails, the places stay as they are until the tournament's next change.
    drawPlaces(latest).catch(() => {});
    const next = playing && newTable(latest);
    if (next) await sleep(READING).then(() => signal.aborted || go(next));
  }
  function tick() {
    const { ended_at, ends_at } = current();
    const time = ends_at && !ended_at && countdown(secondsUntil(ends_at));
    // Translators: {time} is such as "4:30" or "2 days", and cannot be declined.
    const ends = time && t("Ends in {time}", { time });
    say(left, ends ? ` · ${ends}` : "");
    if (!ended_at || following) return;
    following = true;
    follow({ subject: () => ({ tournament_id: tournament?.id }), message }, signal);
  }
  tick();
  every(500, signal, tick);
  return [
    h("p.muted", page, " · ", t("Stage {number}", { number: tournament.stage }), left),
    placed,
  ];
}

/** @param {View} view */
export const toStandings = ({ tournament }) =>
  tournament &&
  h(
    "a.button.primary",
    { href: `#/tournaments/${tournament.id}`, "data-key": "standings" },
    t("Standings"),
  );
