// The player's own matches.

import { download } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { session } from "../lib/session.js";
import { label } from "../lib/words.js";
import { button } from "../parts/forms.js";
import { empty, notice, pagedList, tabs } from "../parts/layout.js";
import { matchRow } from "../parts/match-row.js";

/** @type {Record<string, string>} */
const FILTERS = {
  all: "",
  playing: "status=waiting,active,paused",
  won: "outcome=won",
  lost: "outcome=lost",
};

/** @param {Visit} visit */
export async function historyScreen({ query }) {
  if (!session()) {
    const signIn = h("a.button.primary", { href: "#/sign-in" }, "Sign in");
    return notice(
      "Your matches",
      "Every match that you play is kept here, to replay and review.",
      signIn,
    );
  }
  const shown = Object.keys(FILTERS).find((name) => name === query.get("show")) ?? "all";
  const address = (/** @type {string} */ name) => `#/history?show=${name}`;
  const links = Object.keys(FILTERS).map((name) => [address(name), label(name)]);
  const list = await pagedList(
    `/matches?limit=20&${FILTERS[shown]}`,
    matchRow,
    empty("No matches here yet."),
  );
  return h(
    "div.page.narrow",
    h("h1", "Your matches"),
    tabs("Filter", links, address(shown)),
    h("div.panel", list),
    h(
      "div.row.small",
      h("a.button.quiet", { href: `#/players/${session()?.id}` }, "Your statistics"),
      button("Download as CSV", () => download("/me/matches.csv", "uno-matches.csv"), "quiet"),
    ),
  );
}
