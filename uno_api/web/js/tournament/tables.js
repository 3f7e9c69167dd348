// A tournament's tables: by stage, or for a knockout as a bracket.

import { call } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { listed, t, tc } from "../lib/language.js";
import { session } from "../lib/session.js";
import { closeButton, openDialog } from "../parts/dialogs.js";
import { button, field, form, select } from "../parts/forms.js";
import { panel } from "../parts/layout.js";
import { byPlace, conductOf, corrections } from "./result.js";
import { isOrganiser, ordinal } from "./words.js";

/** @typedef {{ tournament: Tournament, tables: TournamentTable[], name: (id: string) => string }} Scene */

/**
 * @param {Scene} scene
 * @param {TournamentTable} table
 */
function correct({ tournament, name }, { players, places, match_id }) {
  const options = players.map((_, place) => [place + 1, ordinal(place + 1)]);
  const chosen = players.map((_, seat) => select(`seat${seat}`, options, places?.[seat]));
  const ties = h("input", { type: "checkbox", name: "ties" });
  let before = chosen.map(({ value }) => value);
  for (const [seat, moved] of chosen.entries()) {
    moved.oninput = () => {
      // Whoever had the place that was chosen gets the one that was given up.
      for (const other of ties.checked ? [] : chosen) {
        if (other !== moved && other.value === moved.value) other.value = before[seat];
      }
      before = chosen.map(({ value }) => value);
    };
  }
  /** @param {Record<string, string>} values */
  async function save({ reason }) {
    // Only the order counts, so 1, 1, 2 becomes 1, 1, 3.
    const order = chosen.map(({ value }) => Number(value));
    const places = order.map((own) => 1 + order.filter((other) => other < own).length);
    await call("PUT", `/tournaments/${tournament.id}/tables/${match_id}/places`, {
      places,
      reason,
    });
    dialog.close();
  }
  const fields = players.map((id, seat) => field(name(id), chosen[seat]));
  const reason = field(
    t("Reason"),
    h("input", { name: "reason", maxlength: 200 }),
    t("Everyone sees it."),
  );
  const dialog = openDialog(
    t("Correct the places"),
    form(
      t("Save the places"),
      save,
      h("div.fields", fields),
      field(t("Allow shared places"), ties),
      reason,
    ),
    closeButton(t("Cancel")),
  );
}

/**
 * @param {Scene} scene
 * @param {TournamentTable} table
 * @param {string[]} [through] Those who went on from it.
 * @param {string[]} [from] The tables that its players came from.
 */
function card(scene, table, through = [], from = []) {
  const { match_id, players, places, status } = table;
  const mine = players.includes(session()?.id ?? "");
  const name = (/** @type {number} */ seat) => scene.name(players[seat]);
  const lines = byPlace(table).map((seat) =>
    h(
      "li",
      { "data-through": through.includes(players[seat]) },
      h("span", h("bdi", name(seat)), conductOf(table, seat) && h("small", conductOf(table, seat))),
      match_id && places && h("small", ordinal(places[seat])),
    ),
  );
  const [verb, aim] = linkWords(table, mine);
  const link = h(
    "a",
    { href: `#/matches/${match_id}`, "aria-label": aim, "data-key": match_id },
    verb,
  );
  const mend = button(tc("action", "Correct"), () => correct(scene, table), "quiet");
  mend.dataset.key = `correct ${match_id}`;
  return h(
    "li.tournament-table",
    { "data-own": mine, "data-running": status === "active" },
    h("div.row", h("strong.grow", titleOf(table)), match_id && link),
    // Translators: Where the players came from, such as "From Table 1 and Table 2".
    from.length > 0 && h("small", t("From {tables}", { tables: listed(from) })),
    h("ul", lines),
    !match_id &&
      h("small", table.points?.[0] ? t("It counts as a win.") : t("It earns no points.")),
    corrections(table, name),
    match_id && places && isOrganiser(scene.tournament) && h("div.small.own", mend),
  );
}

/**
 * Words the link to a table, in short and in full.
 * @param {TournamentTable} table
 * @param {boolean} mine
 */
function linkWords({ status, number }, mine) {
  if (status !== "active") return [tc("table", "See"), t("See table {number}", { number })];
  if (mine) return [tc("table", "Play"), t("Play table {number}", { number })];
  return [tc("table", "Watch"), t("Watch table {number}", { number })];
}

/** @param {TournamentTable} table */
const titleOf = ({ match_id, number }) =>
  match_id ? t("Table {number}", { number }) : tc("a stage without an opponent", "Bye");

/** @param {TournamentTable[]} tables */
const stagesOf = (tables) =>
  [...new Set(tables.map(({ stage }) => stage))].map((stage) => ({
    stage,
    own: tables.filter((table) => table.stage === stage),
  }));

/** @param {Scene} scene */
function bracket(scene) {
  const stages = stagesOf(scene.tables);
  const columns = stages.map(({ stage, own }, index) => {
    const final = own.length === 1;
    const winners = own[0].players.filter((_, seat) => final && own[0].points?.[seat] === 1);
    const through = stages[index + 1]?.own.flatMap(({ players }) => players) ?? winners;
    // A table's players may go on to different tables, so lines between tables would mislead.
    const sources = (/** @type {TournamentTable} */ { players }) =>
      stages[index - 1]?.own.filter((one) => one.players.some((id) => players.includes(id)));
    const cards = own.map((table) => card(scene, table, through, sources(table)?.map(titleOf)));
    return h(
      "div",
      h("h3", final ? tc("tournament", "Final") : t("Stage {number}", { number: stage })),
      h("ul", cards),
    );
  });
  const scrolls = {
    role: "group",
    "aria-label": tc("tournament", "Bracket"),
    tabindex: 0,
    "data-key": "bracket",
  };
  return panel(tc("tournament", "Bracket"), h("div.scrolls.bracket", scrolls, columns));
}

/** @param {Scene} scene */
export function tables(scene) {
  if (!scene.tables.length) return null;
  if (scene.tournament.format === "knockout") return bracket(scene);
  const stages = stagesOf(scene.tables);
  const running = stages.filter(({ own }) => own.some(({ status }) => status === "active"));
  const past = stages.filter((stage) => !running.includes(stage)).reverse();
  const sections = [...running, ...past].map(({ stage, own }, index) =>
    h(
      "div.stack",
      { class: index >= Math.max(1, running.length) && "own" },
      h("h3", t("Stage {number}", { number: stage })),
      h(
        "ul.tournament-tables",
        own.map((table) => card(scene, table)),
      ),
    ),
  );
  return panel(t("Tables"), sections);
}
