// A player's ratings, statistics and matches.

import { friendButtons } from "../friends/asking.js";
import { get } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { handle } from "../lib/handles.js";
import { numeral, t, tn, withElements } from "../lib/language.js";
import { session } from "../lib/session.js";
import { date } from "../lib/time.js";
import { playerName } from "../lib/words.js";
import { empty, pagedList, panel } from "../parts/layout.js";
import { rowWithProfiles } from "../parts/match-row.js";
import { avatar } from "../parts/players.js";
import { everyRating, poolName, rankingProgress, ratingHistory } from "../parts/ratings.js";
import { safetyButtons } from "../parts/reporting.js";
import { resultRow } from "../tournament/words.js";

/**
 * @param {string} name
 * @param {number} value
 * @param {string} [note]
 */
const figure = (name, value, note) =>
  h("div", h("dt", name), h("dd", h("b", numeral(value)), note && h("small", note)));

/**
 * @param {string} name
 * @param {number} value
 * @param {number} total
 */
function outOf(name, value, total) {
  // Translators: As in "Rounds won: 3 of 10". {number} is large, and has a line of its own.
  const phrase = t("{number} of {total}", { total });
  const parts = withElements(phrase, { number: h("b", numeral(value)) });
  const styled = parts.map((part) => (typeof part === "string" ? h("small", part) : part));
  return h("div", h("dt", name), h("dd", styled));
}

/** @param {Profile} player */
function friendship(player) {
  const asks =
    player.friendship === "asking" ? h("p", t("They would like to be your friend.")) : null;
  return h(
    "div.stack",
    asks,
    friendButtons(player, player.friendship, () => asks?.remove()),
  );
}

/** @param {Visit} visit */
export async function profileScreen({ id, query }) {
  /** @type {[Profile, Child, Child]} */
  const [player, results, matches] = await Promise.all([
    get(`/players/${id}`),
    pagedList(`/players/${id}/tournaments?limit=5`, resultRow, null),
    pagedList(
      `/players/${id}/matches?limit=10`,
      rowWithProfiles,
      empty(t("No matches that you can see.")),
    ),
  ]);
  const { statistics: counts, head_to_head: rivalry } = player;
  const { people, bots } = player.against;
  const pools = everyRating(player);
  const ratings = pools.flatMap((one) => [
    figure(
      poolName(one),
      one.rating,
      one.provisional
        ? t("± {deviation}, provisional", { deviation: one.deviation })
        : `± ${numeral(one.deviation)}`,
    ),
    // Translators: The rating less its uncertainty, by which the leaderboard is ordered.
    figure(t("Proved strength"), one.established, rankingProgress(one)),
  ]);
  const figures = [
    outOf(t("Won against people"), people.matches_won, people.matches),
    outOf(t("Won against bots"), bots.matches_won, bots.matches),
    outOf(t("Rounds won"), counts.rounds_won, counts.rounds),
    figure(t("Points"), counts.points),
    outOf(t("Challenges won"), counts.challenges_won, counts.challenges),
    figure(
      t("Bluffs"),
      counts.bluffs,
      // Translators: It follows the number of bluffs, and says how many of them were found out.
      tn("{count} found out", "{count} found out", counts.bluffs_caught),
    ),
    figure(
      t("UNO catches"),
      counts.uno_catches,
      // Translators: It follows the number of catches, and says how often the player was caught.
      tn("caught {count} time", "caught {count} times", counts.times_caught),
    ),
    figure(t("Timeouts"), counts.timeouts),
    figure(t("Matches abandoned"), counts.matches_left),
    // Translators: This labels the number of matches in which you beat this player.
    rivalry && figure(t("You finished ahead"), rivalry.ahead),
    // Translators: This labels the number of matches in which this player beat you.
    rivalry && figure(t("You finished behind"), rivalry.behind),
  ];
  const mark = player.username ? `@${player.username}` : handle(player);
  const other = player.id !== session()?.id;
  const since = t("Since {date}", { date: date(player.created_at) });
  const together = `#/history?opponent=${encodeURIComponent(player.username ?? player.id)}`;
  const invite = `#/new?invite=${encodeURIComponent(player.username ?? player.id)}`;
  return h(
    "div.page.narrow",
    h(
      "header.row.who",
      avatar({ seat: 0, player }),
      h(
        "div.grow",
        h("h1", h("bdi", playerName(player))),
        h("p.muted", mark && [h("bdi", mark), " · "], since),
      ),
      other && !player.blocked && h("a.button.primary", { href: invite }, t("Invite to a match")),
    ),
    other && !player.blocked && friendship(player),
    h("dl.figures", ratings, figures),
    await ratingHistory(id, pools, query),
    results && panel(t("Tournaments"), results),
    panel(t("Matches"), matches),
    session() && other && h("div.row", safetyButtons(player, player.blocked)),
    rivalry && h("div", h("a.button.quiet", { href: together }, t("Your matches together"))),
  );
}
