// A tournament's standings, or before its start those who have entered.

import { call } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { t, tc } from "../lib/language.js";
import { session } from "../lib/session.js";
import { confirmed } from "../parts/dialogs.js";
import { button } from "../parts/forms.js";
import { empty, panel } from "../parts/layout.js";
import { avatar, playerLink } from "../parts/players.js";
import { checkingIn, isOrganiser, isOver, pointsName, score } from "./words.js";

/** @type {Record<string, string>} */
const STATUSES = {
  absent: tc("entrant", "Absent"),
  eliminated: tc("entrant", "Eliminated"),
  withdrawn: tc("entrant", "Withdrawn"),
  removed: tc("entrant", "Removed"),
  // Translators: The tournament started without them, since they had not checked in.
  dropped: tc("entrant", "Dropped"),
};

/**
 * @param {Tournament} tournament
 * @param {StandingsRow} row
 * @param {string} name
 */
function removeButton(tournament, { player, status }, name) {
  if (!isOrganiser(tournament) || isOver(tournament) || player.id === session()?.id) return null;
  if (status === "removed") return null;
  async function remove() {
    const loss =
      tournament.status === "open"
        ? // Translators: "They" is the one player whom the organiser removes.
          t("They cannot come back.")
        : // Translators: "They" is the one player whom the organiser removes.
          t("They cannot come back, and rank last. The others keep their points.");
    if (await confirmed(t("Remove {name}?", { name }), loss, tc("from a tournament", "Remove"))) {
      await call("DELETE", `/tournaments/${tournament.id}/players/${player.id}`);
    }
  }
  const control = Object.assign(button("×", remove, "quiet"), {
    ariaLabel: t("Remove {name}", { name }),
  });
  control.dataset.key = player.id;
  return h("span.small.own", control);
}

/**
 * @param {Tournament} tournament
 * @param {StandingsRow} row
 * @param {string} name
 */
function line(tournament, row, name) {
  const { rank, player, level, points, played, tie_breaks, status } = row;
  const open = tournament.status === "open";
  const facts = [
    STATUSES[status],
    // Translators: A tie-break: the points that this player's opponents have earned.
    played > 0 && t("Opponents {points}", { points: score(tie_breaks.opponents_points) }),
    // Translators: A tie-break: what this player has scored with cards.
    played > 0 && t("Scored {points}", { points: tie_breaks.match_points }),
  ].filter(Boolean);
  return h(
    "li.line",
    { "data-own": player.id === session()?.id },
    !open && h("b.rank", rank),
    avatar({
      seat: Number.parseInt(player.id.slice(0, 4), 16),
      player: level ? null : player,
      level,
    }),
    h(
      "span.grow",
      level ? h("bdi", name) : playerLink(player, name),
      facts.length > 0 && h("small", facts.join(" · ")),
    ),
    checkingIn(tournament) &&
      row.checked_in &&
      h("span.tag", { "data-tone": "good" }, t("Checked in")),
    !open &&
      h(
        "b.points",
        h("span", { "aria-hidden": true }, score(points)),
        h("span.unseen", pointsName(points)),
      ),
    removeButton(tournament, row, name),
  );
}

/**
 * @param {Tournament} tournament
 * @param {StandingsRow[]} rows
 * @param {(id: string) => string} name
 */
export function standings(tournament, rows, name) {
  const title =
    { open: t("Players"), finished: t("Final standings") }[String(tournament.status)] ??
    t("Standings");
  const lines = rows.map((row) => line(tournament, row, name(row.player.id)));
  return panel(title, rows.length ? h("ol.standings", lines) : empty(t("Nobody has joined yet.")));
}
