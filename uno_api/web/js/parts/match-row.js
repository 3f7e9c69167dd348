// A match as one line of a list.

import { h } from "../lib/dom.js";
import { fullSeatName } from "../lib/handles.js";
import { listed, t, tc, tn } from "../lib/language.js";
import { date, secondsUntil, span } from "../lib/time.js";
import { isPlacedLater, outcome, terms } from "../lib/words.js";
import { card, cardBack } from "./cards.js";
import { playerLink } from "./players.js";

/** @param {View} view */
export const isMyTurn = (view) =>
  view.status === "active" && view.you?.seat === view.round?.to_move && !mySeat(view)?.left;

/** @param {View} view */
export const mySeat = (view) => (view.you ? view.seats[view.you.seat] : null);

/** @type {Record<string, string>} */
const ASKED = {
  invited: tc("match", "Invited"),
  ready_to_start: t("Ready to start"),
  pause_requested: t("Pause asked"),
  timed_out: t("Take your seat back"),
};

/**
 * @param {View} view
 * @param {string} reason Why it is in the inbox, if it is.
 * @returns {[text: string, tone?: string]}
 */
function standing(view, reason) {
  if (ASKED[reason]) return [ASKED[reason], "urgent"];
  if (view.ended_at) {
    const won = view.you && !isPlacedLater(view) && view.result?.winners.includes(view.you.seat);
    return [outcome(view), won ? "good" : undefined];
  }
  if (view.status === "paused") return [tc("match", "Paused")];
  if (view.status === "waiting") {
    const free = view.seats.filter((seat) => seat.kind === "open").length;
    return [
      view.you || !free
        ? tc("match", "Waiting")
        : tn("{count} seat free", "{count} seats free", free),
    ];
  }
  if (!isMyTurn(view)) return [t("Round {number}", { number: view.round?.number ?? 1 })];
  const { deadline } = view.clock;
  return [
    deadline ? t("{time} left", { time: span(secondsUntil(deadline)) }) : t("Your turn"),
    "urgent",
  ];
}

/** @param {View} view */
function invitation(view) {
  if (view.hosted)
    return view.name ? t("Invitation to {match}", { match: view.name }) : t("Invitation");
  const name = fullSeatName(view, view.creator);
  return view.rematch_of
    ? t("Rematch offered by {name}", { name })
    : t("Invitation from {name}", { name });
}

/**
 * @param {View} view
 * @param {string} since What has happened since the player's last move, or other news of it.
 * @param {Map<string, string>} [tournaments] The names of tournaments, by id.
 */
export function matchRow(view, reason = "", since = "", tournaments = undefined) {
  const others = view.seats.filter((seat) => seat.kind !== "open" && seat.seat !== view.you?.seat);
  const names = others.map((seat) => fullSeatName(view, seat.seat));
  const company = names.length
    ? t("With {names}", { names: listed(names) })
    : t("With whoever joins");
  const title = reason === "invited" ? invitation(view) : view.you ? company : listed(names);
  const [text, tone] = standing(view, reason);
  const details = terms(view) + (view.ended_at ? ` · ${date(view.ended_at)}` : "");
  const { tournament } = view;
  const cup = tournament && (tournaments?.get(tournament.id) ?? t("Tournament"));
  const part =
    tournament &&
    h("small", h("bdi", cup), " · ", t("Stage {number}", { number: tournament.stage }));
  const link = h(
    "a.line",
    { href: `#/matches/${view.id}`, "data-key": view.id },
    h(
      "span.thumb",
      { "aria-hidden": true },
      view.round ? card(view.round.top, view.round.side) : cardBack(),
    ),
    h("span.grow", h("strong", title), part, h("small", details), since && h("small.since", since)),
    h("span.tag", { "data-tone": tone }, text),
  );
  return h("li", link);
}

/**
 * Builds a match's row with links to the other players, which cannot nest in the row's link.
 * @param {View} view
 */
export function rowWithProfiles(view) {
  const row = matchRow(view);
  const links = view.seats.flatMap(({ seat, player }) =>
    player && !player.deleted && seat !== view.you?.seat ? [playerLink(player)] : [],
  );
  const title = tn("Profile:", "Profiles:", links.length);
  if (links.length) row.append(h("small.row.profiles", title, links));
  return row;
}
