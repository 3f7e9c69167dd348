// The best ratings at each pace.

import { get } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { EDITIONS } from "../lib/editions.js";
import { numeral, paragraph, t, tc, tn } from "../lib/language.js";
import { enter } from "../lib/matches.js";
import { session } from "../lib/session.js";
import { EDITION_NAMES } from "../lib/words.js";
import { button } from "../parts/forms.js";
import { empty, pagedList, tabs } from "../parts/layout.js";
import { avatar, playerLink } from "../parts/players.js";
import { everyRating, rankingProgress } from "../parts/ratings.js";

/**
 * @param {Schemas["Leader"]} leader
 * @param {boolean} amongFriends
 */
const row = ({ rank, player, matches, rating, provisional, established }, amongFriends) =>
  h(
    "li.line",
    h("b.rank", numeral(rank)),
    avatar({ seat: rank - 1, player }),
    h(
      "span.grow",
      playerLink(player),
      h(
        "small",
        tn("Rated {rating} after {count} match", "Rated {rating} after {count} matches", matches, {
          rating,
        }),
      ),
      amongFriends && provisional && h("small", tc("rating", "Provisional")),
    ),
    h(
      "span.score",
      h("b", numeral(amongFriends ? rating : established)),
      h("small", amongFriends ? t("Rating") : t("Proved strength")),
    ),
  );

/**
 * Tells the player where they stand in this pool, if they have played in it.
 * @param {string} pace
 * @param {string} preset
 */
async function ownProgress(pace, preset) {
  const ratings = everyRating(await get(`/players/${session()?.id}`));
  const own = ratings.find((one) => one.pace === pace && one.preset === preset);
  return (
    own &&
    h(
      "p",
      paragraph(
        t("Your proved strength is {strength}.", { strength: own.established }),
        own.people_needed > 0 && rankingProgress(own),
      ),
    )
  );
}

/** @param {Visit} visit */
export async function leaderboardScreen({ query }) {
  const pace = query.get("pace") === "correspondence" ? "correspondence" : "live";
  // The original has a pool for each length, and every other edition has one of its own name.
  const others = EDITIONS.filter((edition) => edition !== "original");
  const original = query.get("preset") === "quick" ? "quick" : "standard";
  const preset = others.find((edition) => edition === query.get("preset")) ?? original;
  const friends = query.get("friends") === "true" && Boolean(session());
  const at = (/** @type {object} */ other = {}) =>
    `#/leaderboard?${new URLSearchParams({ pace, preset, friends: String(friends), ...other })}`;
  const links = [
    [at({ pace: "live" }), tc("pace", "Live")],
    [at({ pace: "correspondence" }), tc("pace", "Correspondence")],
  ];
  const editions = [
    [at({ preset: original }), EDITION_NAMES.original],
    ...others.map((edition) => [at({ preset: edition }), EDITION_NAMES[edition]]),
  ];
  const lengths = [
    [at({ preset: "standard" }), t("Full match")],
    [at({ preset: "quick" }), t("One round")],
  ];
  const circles = [
    [at({ friends: false }), t("Everyone")],
    [at({ friends: true }), t("Friends")],
  ];
  const path = `/leaderboard?pace=${pace}&preset=${preset}&friends=${friends}`;
  const line = (/** @type {Schemas["Leader"]} */ leader) => row(leader, friends);
  const wish = { pace, preset, rated: true, bank: pace === "correspondence" };
  const nobody = empty(
    friends
      ? t("Neither you nor a friend has played a rated match of this kind yet.")
      : t("Nobody has played rated matches against three different people yet."),
  );
  return h(
    "div.page.narrow",
    h("h1", t("Leaderboard")),
    h(
      "p.muted",
      friends
        ? t("You and your friends, by rating.")
        : t("By the strength that play has proved. The figure grows as luck evens out."),
    ),
    tabs(t("Edition"), editions, at()),
    tabs(t("Pace"), links, at()),
    preset === original && tabs(t("Length"), lengths, at()),
    session() && tabs(t("Players"), circles, at()),
    h("div.panel", await pagedList(path, line, nobody)),
    session() && !friends && (await ownProgress(pace, preset)),
    h(
      "div.row",
      button(t("Play a rated match"), () => enter("/pairings", wish), "primary"),
      h(
        "small",
        t(
          "To be ranked, play rated matches of this kind against three different people. Guests cannot play rated matches.",
        ),
      ),
      h("a.button.quiet", { href: "#/players" }, t("Find a player")),
    ),
  );
}
