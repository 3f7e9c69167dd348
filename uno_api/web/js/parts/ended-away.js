// Matches that ended while the player was away. Their notifications stay unread until they look.

import { get, post } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { session } from "../lib/session.js";
import { date } from "../lib/time.js";
import { button } from "./forms.js";
import { panel } from "./layout.js";

const SHOWN = 3;

/** @returns {Promise<Schemas["NotificationView"][]>} */
const unread = async (limit = 100) =>
  (await get(`/me/notifications?unread=true&kind=match_ended&limit=${limit}`)).results;

/** @param {Schemas["NotificationView"][]} news */
const markRead = async (news) =>
  news.length > 0 && post("/me/notifications/read", { ids: news.map(({ id }) => id) });

/**
 * Notes that the player has seen how a match ended. If that fails, the first screen tells them.
 * @param {View} view
 */
export function sawTheEnd({ id, you, ended_at }) {
  if (!(you && ended_at)) return;
  unread()
    .then((news) => markRead(news.filter(({ match_id }) => match_id === id)))
    .catch(() => {});
}

export async function endedWhileAway() {
  const news = session() ? await unread(SHOWN) : [];
  if (!news.length) return null;
  const rows = news.map(({ match_id, text, created_at }) =>
    h(
      "li",
      h(
        "a.line",
        { href: `#/matches/${match_id}`, "data-key": match_id },
        h("span.grow", h("bdi", text), h("small", date(created_at))),
      ),
    ),
  );
  async function dismiss() {
    await markRead(await unread());
    element.remove();
  }
  const done = h("div.row.small", button(t("Dismiss"), dismiss, "quiet"));
  const element = panel(t("Ended while you were away"), h("ul.list", rows), done);
  return element;
}
