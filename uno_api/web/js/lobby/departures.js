// Saying what happened when someone is no longer in a match that had yet to start.

import { get, getAll } from "../lib/api.js";
import { t } from "../lib/language.js";
import { session } from "../lib/session.js";
import { notice } from "../parts/layout.js";

/** @returns {Promise<Schemas["NotificationView"][]>} */
const latestNews = async () => (await get("/me/notifications?limit=100")).results;

/**
 * Says who has declined an invitation to each of these matches, by the match's id.
 * @param {View[]} views
 */
export async function declines(views) {
  /** @type {Record<string, string[]>} */
  const told = {};
  const hasFreeSeat = (/** @type {View} */ { status, you, creator, pairing, seats }) =>
    status === "waiting" &&
    you?.seat === creator &&
    !pairing &&
    seats.some(({ kind }) => kind === "open");
  const news = views.some(hasFreeSeat) ? await latestNews().catch(() => []) : [];
  for (const { kind, current, subject, loc_args } of news) {
    if (kind !== "invitation_declined" || !current) continue;
    const text = t("{name} declined your invitation.", { name: loc_args[0] });
    told[subject.id] = [...(told[subject.id] ?? []), text];
  }
  return told;
}

/** @param {string} matchId */
const keyOf = (matchId) => `uno.lobby ${session()?.id} ${matchId}`;

/**
 * Remembers who shared a waiting room with the player, since a lost seat hides the match.
 * @param {View} view
 */
export function noteCompany({ id, seats }, left = false) {
  const company = seats.flatMap(({ player }) => player?.id ?? []);
  if (!company.includes(session()?.id ?? "")) return;
  sessionStorage.setItem(keyOf(id), JSON.stringify({ company, left }));
}

/**
 * Explains why a match is hidden from someone who had a seat or an invitation. Otherwise null.
 * @param {string} matchId
 * @param {string | undefined} cause The code that came with the server's refusal.
 */
export async function lostSeatNotice(matchId, cause) {
  if (!session()) return null;
  if (cause === "started_without_you") {
    return notice(
      t("The match started without you"),
      t("A bot has taken the seat that was kept for you."),
    );
  }
  const seen = JSON.parse(sessionStorage.getItem(keyOf(matchId)) ?? "null");
  if (seen?.left) return notice(t("You left this match"), t("Your seat has been given up."));
  /** @type {Player[]} */
  const blocked = seen ? await getAll("/me/blocks?limit=500") : [];
  if (blocked.some(({ id }) => seen.company.includes(id))) {
    const why = t("You blocked someone at its table, so your seat has been given up.");
    return notice(t("You left this match"), why);
  }
  const news = await latestNews();
  if (news.some(({ kind, match_id }) => kind === "invited" && match_id === matchId)) {
    return notice(t("You are no longer in this match"), t("Your invitation has ended."));
  }
  return seen && notice(t("You are no longer in this match"), t("Your seat has been given up."));
}
