// A match, from its waiting room to its end.

import { onwardFromLobby } from "../correspondence/next-match.js";
import { tellTimeZone } from "../correspondence/time-zone.js";
import { get, getAll, Problem, startAfresh } from "../lib/api.js";
import { fill, h, refill, say } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { go } from "../lib/matches.js";
import { now, sleep } from "../lib/time.js";
import { declines, lostSeatNotice, noteCompany } from "../lobby/departures.js";
import { closeDialogs, toast } from "../parts/dialogs.js";
import { houseRules } from "../parts/house-rules.js";
import { calledOff } from "../table/called-off.js";
import { companyAt } from "../table/company.js";
import { pacedUpdates } from "../table/pacing.js";
import { answerReadyChecks } from "../table/ready.js";
import { EVENTS_RECALLED, table } from "../table/table.js";
import { waitingRoom } from "./waiting.js";

const OFFER_A_BOT_AFTER = 20_000;

/** @param {Visit} visit */
export async function matchScreen({ id, signal }) {
  /** @type {View} */
  let first;
  try {
    first = await get(`/matches/${id}`);
  } catch (error) {
    const explained =
      error instanceof Problem &&
      error.status === 404 &&
      (await lostSeatNotice(id, error.errors[0]?.code));
    if (explained) return explained;
    throw error;
  }
  // This may be a match whose creation got no answer, so that request's key is dropped.
  startAfresh();
  const after = Math.max(0, first.version - EVENTS_RECALLED);
  /** @type {MatchEvent[]} */
  const events =
    first.round || first.ended_at
      ? await getAll(`/matches/${id}/events?limit=500&after=${after}`)
      : [];
  const rules = first.round ? null : await houseRules(first);
  tellTimeZone();
  const banner = h("p.banner", { role: "alert" });
  const body = h("div");
  const company = companyAt(first.id, signal);
  const onward = onwardFromLobby(first);
  /** @type {ReturnType<typeof table> | undefined} */
  let inPlay;
  /** @type {Parameters<typeof waitingRoom>[2]} */
  const news = { awaited: [], declined: [], overdue: false };
  let latest = first;
  const drawRoom = () =>
    latest.status === "waiting" && refill(body, waitingRoom(latest, rules, news));
  const sayReady = answerReadyChecks(signal, (_view, seats) => {
    if (String(seats) === String(news.awaited)) return;
    news.awaited = seats;
    drawRoom();
  });
  if (first.pairing && first.pace === "live") {
    sleep(Date.parse(first.created_at) + OFFER_A_BOT_AFTER - now()).then(() => {
      news.overdue = true;
      drawRoom();
    });
  }

  /**
   * @param {View} view
   * @param {MatchEvent[]} events
   */
  async function show(view, events) {
    latest = view;
    sayReady(view);
    if (inPlay) return inPlay.show(view, events);
    if (view.round) {
      inPlay = table(view, events, company, signal);
      closeDialogs("dialog:not(.lasting)");
      if (document.querySelector("dialog[open]")) toast(t("The match has started."));
      onward.remove();
      refill(body, inPlay.element);
    } else if (view.ended_at) {
      fill(body, calledOff(view, events));
    } else {
      noteCompany(view);
      news.declined = (await declines([view]))[id] ?? [];
      drawRoom();
    }
  }

  const connection = (/** @type {boolean} */ connected) =>
    say(banner, connected ? "" : t("Connection lost. Reconnecting…"));
  pacedUpdates(first, { show, connection, refused: () => go(), hear: company.hear }, signal);
  await show(
    first,
    events.filter((event) => event.seq <= first.version),
  );
  return [banner, body, !inPlay && onward];
}
