// One tournament: its standings and its tables, as they change. It can fill a projector's screen.

import { get, getAll, Problem, startAfresh } from "../lib/api.js";
import { h, refill, say } from "../lib/dom.js";
import { follow } from "../lib/following.js";
import { paragraph, t, withElements } from "../lib/language.js";
import { go } from "../lib/matches.js";
import { every, span } from "../lib/time.js";
import { nameAmong, numberedBot, terms } from "../lib/words.js";
import { houseRules } from "../parts/house-rules.js";
import { notice, panel } from "../parts/layout.js";
import { playerLink } from "../parts/players.js";
import { shareLink } from "../parts/share-link.js";
import { actions, advice, entrance, extras } from "../tournament/actions.js";
import { newTable } from "../tournament/following.js";
import { standings } from "../tournament/standings.js";
import { tables } from "../tournament/tables.js";
import {
  checkingIn,
  outline,
  progress,
  takesEntries,
  tournamentName,
} from "../tournament/words.js";

/** A larger field shows only its latest tables, and each of its many viewers asks less often. */
const LARGE = 128;
const REMOVED = t("The organiser has removed you from this tournament.");

/** @param {Tournament} tournament */
async function about(tournament) {
  const { organiser, stage_seconds } = tournament;
  const facts = paragraph(
    organiser && t("Organised by {name}."),
    stage_seconds
      ? // Translators: {time} is such as "2 days", and cannot be declined.
        t("A table lasts {time} at most, and then ends as it stands.", {
          time: span(stage_seconds),
        })
      : "",
  );
  return panel(
    t("Rules"),
    h("p", terms(tournament)),
    facts ? h("p", withElements(facts, { name: organiser && playerLink(organiser) })) : null,
    await houseRules({ rules: tournament.rules, from_position: false }),
    h(
      "small",
      t(
        "First at a table earns 1 point, last earns none, and the others a share. Whoever holds a table up is placed behind the others, and whoever misses it earns nothing. Ties go by the opponents’ points, then by what was scored, then by a draw.",
      ),
    ),
  );
}

/** @param {Visit} visit */
export const tournamentScreen = (visit) =>
  tournamentPage(visit).catch((error) => {
    const removed = error instanceof Problem && error.errors[0]?.code === "removed_from_tournament";
    if (removed) return notice(t("You were removed"), REMOVED);
    throw error;
  });

/** @param {Visit} visit */
async function tournamentPage({ id, query, signal }) {
  const path = `/tournaments/${id}`;
  const code = query.get("code");
  /** @type {Tournament} */
  let tournament = await get(`${path}?code=${encodeURIComponent(code ?? "")}`);
  startAfresh();
  if (tournament.you?.status === "removed" && tournament.visibility !== "public") {
    return notice(t("You were removed"), REMOVED);
  }
  const [summary, status] = [
    h("p.muted", outline(tournament)),
    h("p.progress", progress(tournament)),
  ];
  const header = h("header", h("h1", h("bdi", tournamentName(tournament.name))), summary, status);
  const door = !tournament.invite_code && entrance(tournament, code);
  every(500, signal, () => say(status, progress(tournament)));
  if (!tournament.invite_code && tournament.visibility !== "public") {
    return h("div.page.narrow", header, door, await about(tournament));
  }

  const banner = h("p.banner", { role: "alert" });
  const [hint, buttons] = [h("p.own", { role: "status" }), h("div.row.own")];
  const [link, board, laterLink] = [h("div.own"), h("div.tournament-board"), h("div.own")];
  const more = h("div.row.small.own");
  const page = h(
    "div.page.tournament",
    header,
    door && h("div.own", door),
    hint,
    buttons,
    link,
    board,
    laterLink,
  );
  page.append(more, h("div.own", await about(tournament)));
  refill(more, extras(tournament, page));
  let [loaded, loadedAt, loading, checking] = [0, 0, false, checkingIn(tournament)];

  function draw() {
    say(summary, outline(tournament));
    say(hint, advice(tournament) ?? "");
    refill(buttons, actions(tournament));
    const joining = takesEntries(tournament);
    const [used, unused] = joining ? [link, laterLink] : [laterLink, link];
    refill(unused);
    if (!tournament.invite_code || used.hasChildNodes()) return;
    const [title, note] = joining
      ? [t("Invite players"), t("Anyone with this link can join or watch.")]
      : [t("Invite spectators"), t("Anyone with this link can watch.")];
    refill(used, shareLink(title, note, `#${path}?code=${tournament.invite_code}`));
  }

  async function load() {
    const seen = tournament;
    const stage = seen.players > LARGE && seen.stage ? seen.stage : "";
    /** @type {[StandingsRow[], TournamentTable[]]} */
    const [rows, all] = await Promise.all([
      getAll(`${path}/standings?limit=500`),
      getAll(`${path}/tables?limit=500&stage=${stage}`),
    ]);
    const players = rows.map(({ player }) => player);
    const names = new Map(
      rows.map(({ player, level, bot_number }) => [
        player.id,
        level && bot_number ? numberedBot(level, bot_number) : nameAmong(player, players),
      ]),
    );
    const name = (/** @type {string} */ id) => names.get(id) ?? t("A player");
    const scrolled = board.querySelector(".bracket")?.scrollLeft ?? 0;
    refill(board, standings(seen, rows, name), tables({ tournament: seen, tables: all, name }));
    board.querySelector(".bracket")?.scrollTo(scrolled, 0);
    loaded = seen.version;
  }

  /**
   * Reloads the standings and tables. If that fails, the page stays as it is until the next load.
   */
  async function catchUp() {
    if (checking !== checkingIn(tournament)) draw();
    checking = checkingIn(tournament);
    const rest = tournament.players > LARGE ? 20 * tournament.players : 500;
    if (loading || loaded >= tournament.version || Date.now() - loadedAt < rest) return;
    loading = true;
    await load().catch(() => {});
    [loading, loadedAt] = [false, Date.now()];
  }

  /**
   * @param {string} name
   * @param {unknown} data
   */
  function message(name, data) {
    if (name === "removed") go();
    if (name !== "tournament") return;
    tournament = /** @type {Tournament} */ (data);
    const table = newTable(tournament);
    if (table) return go(table);
    draw();
    catchUp();
  }

  draw();
  await load();
  every(500, signal, catchUp);
  const connection = (/** @type {boolean} */ connected) =>
    say(banner, connected ? "" : t("Connection lost. Reconnecting…"));
  const subject = () => ({ tournament_id: tournament.id });
  follow({ subject, message, connection, refused: () => go() }, signal);
  return [banner, page];
}
