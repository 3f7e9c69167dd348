// A rating's history, and what one match did to it.

import { get } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { fullName } from "../lib/handles.js";
import { listed, numeral, t, tn, withElements } from "../lib/language.js";
import { date } from "../lib/time.js";
import { EDITION_NAMES } from "../lib/words.js";
import { chart } from "../replay/chart.js";
import { pagedList, panel, tabs } from "./layout.js";

/** A rating is provisional until the player has this many rated matches. */
const SETTLED_AFTER = 10;
const CHARTED = 100;
/** This is the one way for a finished, rated match to leave a player unrated. */
const EXCUSED = t("No rating change: a player who never moved is excused once in 30 days.");
const AS_EXPECTED = t("No rating change: the result was what the ratings expected.");

/** @param {Rating} rating */
export function poolName({ pace, preset }) {
  const live = pace === "live";
  if (preset === "standard") return live ? t("Live rating") : t("Correspondence rating");
  if (preset === "quick")
    return live ? t("Live one-round rating") : t("Correspondence one-round rating");
  const edition = EDITION_NAMES[preset];
  return live
    ? t("Live rating in {edition}", { edition })
    : t("Correspondence rating in {edition}", { edition });
}

/** @param {Profile} profile */
export const everyRating = ({ ratings, quick_ratings, edition_ratings }) => [
  ...ratings,
  ...quick_ratings,
  ...edition_ratings,
];

/** @param {RatingStep} step */
function change({ before, rating }) {
  const tone = rating > before ? "good" : rating < before ? "bad" : null;
  return h(
    "span.tag",
    { "data-tone": tone },
    numeral(rating - before, { signDisplay: "always" }).replace("-", "−"),
  );
}

/**
 * Shows how a match changed a rating. The element stays empty if the request fails.
 * @param {View} view
 * @param {Player | null | undefined} player
 */
export function ratingChange(view, player) {
  if (!view.rated || !view.result || !player || player.deleted) return null;
  const element = h("span.rating-change");
  /** @param {Page<RatingStep>} page */
  function show({ results: [step] }) {
    if (!step) fill(element, h("small", EXCUSED));
    else if (step.before === step.rating) fill(element, h("small", AS_EXPECTED));
    else
      fill(
        element,
        t("Rating {before} → {after}", { before: step.before, after: step.rating }),
        " ",
        change(step),
      );
  }
  get(`/players/${player.id}/ratings?match=${view.id}`).then(show, () => {});
  return element;
}

/** @param {RatingStep[]} steps The oldest first. */
function ratingChart(steps) {
  const values = [steps[0].before, ...steps.map(({ rating }) => rating)];
  const low = Math.floor((Math.min(...values) - 1) / 50) * 50;
  const high = Math.ceil((Math.max(...values) + 1) / 50) * 50;
  const points = values.map((value, at) => ({
    x: at / steps.length,
    y: (value - low) / (high - low),
  }));
  return chart({
    name: t("The rating after each match. The list below has the same figures."),
    lines: [{ hue: 45, points }],
    up: [low, (low + high) / 2, high],
    across: [date(steps[0].at), date(steps[steps.length - 1].at)],
  }).element;
}

/** @param {RatingStep} step */
function stepRow(step) {
  const { opponents, before, rating, at } = step;
  const title = opponents
    ? withElements(t("Against {names}"), { names: h("bdi", listed(opponents.map(fullName))) })
    : t("A private match");
  const text = h(
    "span.grow",
    h("strong", title),
    h("small", `${numeral(before)} → ${numeral(rating)} · ${date(at)}`),
  );
  const href = `#/matches/${step.match_id}/replay`;
  return h(
    "li",
    opponents ? h("a.line", { href }, text, change(step)) : h("div.line", text, change(step)),
  );
}

/**
 * Says how far a rating is from the leaderboard.
 * @param {Pick<Rating, "people_needed">} rating
 */
export function rankingProgress({ people_needed }) {
  if (!people_needed) return t("The leaderboard goes by this.");
  return tn(
    "Ranked after playing {count} more person.",
    "Ranked after playing {count} more people.",
    people_needed,
  );
}

/**
 * @param {string} id The player, as the address names them.
 * @param {Rating[]} ratings
 * @param {URLSearchParams} query
 */
export async function ratingHistory(id, ratings, query) {
  if (!ratings.length) return null;
  const pool = (/** @type {Rating} */ { pace, preset }) => `pace=${pace}&preset=${preset}`;
  const asked = `pace=${query.get("pace")}&preset=${query.get("preset")}`;
  const shown = ratings.find((rating) => pool(rating) === asked) ?? ratings[0];
  const path = `/players/${id}/ratings?${pool(shown)}`;
  /** @type {[Page<RatingStep>, Child]} */
  const [{ results }, list] = await Promise.all([
    get(`${path}&limit=${CHARTED}`),
    pagedList(`${path}&limit=5`, stepRow, null),
  ]);
  const address = (/** @type {Rating} */ rating) => `#/players/${id}?${pool(rating)}`;
  const links = ratings.map((rating) => [address(rating), poolName(rating)]);
  const settling = tn(
    "It takes {count} more rated match of this kind to settle it.",
    "It takes {count} more rated matches of this kind to settle it.",
    SETTLED_AFTER - shown.matches,
  );
  return panel(
    t("Rating history"),
    ratings.length > 1 && tabs(t("Rating"), links, address(shown)),
    shown.provisional && h("p.muted", settling),
    results.length > 0 && ratingChart(results.toReversed()),
    list,
  );
}
