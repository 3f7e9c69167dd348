// The first screen: ways to start playing, the player's matches, and the lobby.

import { languageSwitch } from "../account/language.js";
import { mergeOffer } from "../account/merge.js";
import { vacationNotice } from "../account/vacation.js";
import { ordersOffer } from "../correspondence/orders.js";
import { tellTimeZone } from "../correspondence/time-zone.js";
import { loadFriends } from "../friends/asking.js";
import { friendsAtHome } from "../friends/lists.js";
import { get, getAll } from "../lib/api.js";
import { h, refill } from "../lib/dom.js";
import { rulebooks } from "../lib/editions.js";
import { numeral, t, tc } from "../lib/language.js";
import { ownNews } from "../lib/own-matches.js";
import { session } from "../lib/session.js";
import { every } from "../lib/time.js";
import { declines } from "../lobby/departures.js";
import { waysToStart } from "../lobby/starting.js";
import { endedWhileAway } from "../parts/ended-away.js";
import { houseRulesLine } from "../parts/house-rules.js";
import { empty, panel } from "../parts/layout.js";
import { matchRow } from "../parts/match-row.js";
import { unreadMeasures } from "../parts/measures.js";
import { ownTournaments } from "../tournament/at-home.js";

const REFRESH = 10_000;

/** @param {Node[]} rows */
const listOf = (rows) => h("ul.list", rows);

/**
 * Loads the player's inbox and other unfinished matches, and whether any takes days.
 * @param {Promise<Rulebooks>} comingBooks
 */
async function ownMatches(comingBooks) {
  if (!session()) return [];
  /** @type {[{ match: View, reason: string, since_last_move: { text: string } }[], View[], Awaited<ReturnType<typeof ownTournaments>>]} */
  const [due, unfinished, { names, checkIns }] = await Promise.all([
    getAll("/me/inbox?limit=500"),
    getAll("/matches?status=waiting,active,paused&limit=500"),
    ownTournaments(),
  ]);
  const rest = unfinished.filter(({ id }) => !due.some(({ match }) => match.id === id));
  const [books, declined] = await Promise.all([comingBooks, declines(unfinished)]);
  /** @param {View} view */
  const lobbyNews = (view) =>
    view.status === "waiting" ? (declined[view.id]?.[0] ?? houseRulesLine(books, view)) : "";
  return [
    due.length > 0 &&
      h(
        "section.panel.inbox",
        h(
          "h2",
          t("Waiting for you"),
          " ",
          h("span.tag", { "data-tone": "urgent" }, numeral(due.length)),
        ),
        listOf(
          due.map(({ match, reason, since_last_move }) =>
            matchRow(match, reason, lobbyNews(match) || since_last_move.text, names),
          ),
        ),
      ),
    rest.length > 0 &&
      panel(
        due.length ? t("Your other matches") : t("Your matches"),
        listOf(rest.map((view) => matchRow(view, "", lobbyNews(view), names))),
      ),
    unfinished.some((view) => view.pace !== "live" && view.you) && "slow",
    checkIns,
  ];
}

/** @param {Promise<Rulebooks>} comingBooks */
async function lobby(comingBooks) {
  /** @type {Page<View>[]} */
  const pages = await Promise.all([get("/lobby?limit=20"), get("/lobby?status=active&limit=5")]);
  const books = await comingBooks;
  const [open, active] = pages.map((page) =>
    page.results
      .filter((view) => !view.you)
      .map((view) => matchRow(view, "", houseRulesLine(books, view))),
  );
  return [
    panel(
      t("Open tables"),
      open.length ? listOf(open) : empty(t("No public table has a free seat just now.")),
    ),
    active.length > 0 && panel(tc("heading", "Watch"), listOf(active)),
  ];
}

/** @param {Visit} visit */
export async function homeScreen({ signal }) {
  const [inbox, own, open] = [h("div.stack"), h("div.stack"), h("div.stack")];
  const offer = h("div.away");
  const [notices, friends] = [h("div.stack"), h("div.stack")];
  const comingBooks = rulebooks();
  tellTimeZone();
  async function loadFriendsPanel() {
    refill(friends, friendsAtHome(await loadFriends(), loadFriendsPanel));
  }
  /** Loads what no stream tells of. */
  async function loadNotices() {
    if (!session()) return;
    const [measures, vacation] = await Promise.all([
      unreadMeasures(),
      vacationNotice(),
      loadFriendsPanel(),
    ]);
    refill(notices, measures, mergeOffer("#/"), vacation);
  }
  let loads = 0;
  async function load() {
    const ticket = ++loads;
    const [[due, mine, slow, checkIns], others, ended] = await Promise.all([
      ownMatches(comingBooks),
      lobby(comingBooks),
      endedWhileAway(),
    ]);
    if (ticket !== loads) return;
    refill(inbox, checkIns, due, ended);
    refill(own, mine);
    refill(open, others);
    if (slow && ticket === 1) refill(offer, await ordersOffer());
  }
  const [meta, books] = await Promise.all([get("/meta"), comingBooks, loadNotices(), load()]);

  // If a refresh fails, the lists stay as they are until the next.
  const refresh = () => document.hidden || load().catch(() => {});
  const refreshAll = () => document.hidden || Promise.all([load(), loadNotices()]).catch(() => {});
  every(REFRESH, signal, refreshAll);
  document.addEventListener("visibilitychange", refreshAll, { signal });
  let changed = false;
  every(1000, signal, () => {
    if (changed) refresh();
    changed = false;
  });
  ownNews.listen(({ name }) => {
    changed ||= !["presence", "reaction"].includes(name);
  }, signal);
  return h(
    "div.page.home",
    notices,
    inbox,
    offer,
    friends,
    waysToStart(meta, books),
    h("div.columns", own, open),
    h("footer", languageSwitch(meta)),
  );
}
