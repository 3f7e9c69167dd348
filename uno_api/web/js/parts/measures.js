// What moderators have done about the player, until they have read it.

import { get, post } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { paragraph, t } from "../lib/language.js";
import { currentBan, session } from "../lib/session.js";
import { dateAndTime } from "../lib/time.js";
import { toast } from "./dialogs.js";
import { button } from "./forms.js";
import { panel } from "./layout.js";

const LOOK_EVERY = 60_000;

async function loadUnread() {
  if (!session() || currentBan()) return [];
  /** @type {Page<Schemas["MeasureView"]>} */
  const { results } = await get("/me/measures");
  return results.filter(({ read }) => !read);
}

/** Mentions each new notice once on the other screens, without getting in the way of a turn. */
export function tellOfMeasures() {
  const told = new Set();
  // Translators: “Play” is the first link of the site's navigation.
  const more = t("Read more under “Play”.");
  async function look() {
    if (document.hidden || document.querySelector("main .home")) return;
    for (const { text, created_at } of await loadUnread().catch(() => [])) {
      if (!told.has(created_at)) toast(paragraph(text, more));
      told.add(created_at);
    }
  }
  setInterval(look, LOOK_EVERY);
  document.addEventListener("visibilitychange", look);
}

export async function unreadMeasures() {
  const unread = await loadUnread();
  if (!unread.length) return null;
  const understood = () => post("/me/measures/read").then(() => element.remove());
  const element = panel(
    t("From the moderators"),
    unread.map(({ text, message, created_at }) =>
      h("p.grow", h("b", text), message && h("bdi", message), h("small", dateAndTime(created_at))),
    ),
    h("div", button(t("I understand"), understood)),
  );
  return element;
}
