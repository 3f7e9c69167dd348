// The player's own matches.

import { download, get } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { fullName } from "../lib/handles.js";
import { t, tc, withElements } from "../lib/language.js";
import { go } from "../lib/matches.js";
import { session } from "../lib/session.js";
import { button, field, form } from "../parts/forms.js";
import { empty, notice, pagedList, tabs } from "../parts/layout.js";
import { rowWithProfiles } from "../parts/match-row.js";

/** @type {Record<string, { text: string, query?: Record<string, string> }>} */
const FILTERS = {
  all: { text: tc("matches", "All") },
  playing: { text: tc("matches", "Playing"), query: { status: "waiting,active,paused" } },
  won: { text: tc("matches", "Won"), query: { outcome: "won" } },
  lost: { text: tc("matches", "Lost"), query: { outcome: "lost" } },
};
const SEARCH = ["opponent", "name", "from", "to"];

/** @param {Record<string, string | null | undefined>} fields */
const filled = (fields) =>
  new URLSearchParams(
    Object.entries(fields).flatMap(([name, text]) => (text ? [[name, text]] : [])),
  );

/**
 * Returns the start of a day in the player's time zone, in which the rows are dated.
 * @param {string} day
 */
function midnight(day, later = 0) {
  const time = new Date(`${day}T00:00`);
  time.setDate(time.getDate() + later);
  return time.toJSON();
}

/** @param {Visit} visit */
export async function historyScreen({ query }) {
  if (!session()) {
    const signIn = h("a.button.primary", { href: "#/sign-in" }, t("Sign in"));
    return notice(
      t("Your matches"),
      t("Every match that you play is kept here, to replay and review."),
      signIn,
    );
  }
  const shown = Object.keys(FILTERS).find((name) => name === query.get("show")) ?? "all";
  const sought = Object.fromEntries(SEARCH.map((name) => [name, query.get(name) ?? ""]));
  const searching = Object.values(sought).some(Boolean);
  const address = (/** @type {string} */ show, fields = sought) =>
    `#/history?${filled({ show, ...fields })}`;
  const asked = filled({
    ...FILTERS[shown].query,
    opponent: sought.opponent,
    name: sought.name.trim(),
    since: midnight(sought.from),
    until: midnight(sought.to, 1),
  });
  const nothing = empty(searching ? t("No match fits this search.") : t("No matches here yet."));
  const list = await pagedList(`/matches?limit=20&${asked}`, rowWithProfiles, nothing);
  // A profile links here with one exact player. A search replaces that.
  const rival = sought.opponent && (await get(`/players/${encodeURIComponent(sought.opponent)}`));

  const input = (/** @type {string} */ name, /** @type {string} */ type) =>
    h("input", { name, type, value: sought[name], autocapitalize: "none" });
  const search = form(
    tc("verb", "Search"),
    (values) => go(address(shown, values)),
    h(
      "div.fields",
      { "--field": "9rem" },
      field(t("Opponent's name"), input("name", "search")),
      // Translators: This and "Begun until" label the dates between which a match began.
      field(t("Begun from"), input("from", "date")),
      field(t("Begun until"), input("to", "date")),
    ),
  );
  const links = Object.entries(FILTERS).map(([name, { text }]) => [address(name), text]);
  return h(
    "div.page.narrow",
    h(
      "h1",
      rival
        ? withElements(t("Your matches with {name}"), { name: h("bdi", fullName(rival)) })
        : t("Your matches"),
    ),
    tabs(tc("noun", "Filter"), links, address(shown)),
    h(
      "details.panel.search",
      { open: searching && !rival },
      h("summary", t("Search by opponent or date")),
      search,
    ),
    h("div.panel", list),
    h(
      "div.row.small",
      h("a.button.quiet", { href: `#/players/${session()?.id}` }, t("Your statistics")),
      button(t("Download as CSV"), () => download("/me/matches.csv", "uno-matches.csv"), "quiet"),
    ),
  );
}
