// Which news goes by which channel.

import { call, get } from "../lib/api.js";
import { h, refill } from "../lib/dom.js";
import { t, tc } from "../lib/language.js";
import { toast } from "../parts/dialogs.js";
import { button, form } from "../parts/forms.js";
import { dataTable, panel } from "../parts/layout.js";
import { pushPossible, pushSubscription, startPush, stopPush } from "./push.js";

const KINDS = {
  // Translators: This and the next texts are rows under the heading "Tell me when".
  your_turn: t("It is my turn"),
  deadline_near: t("My time is running out"),
  timed_out: t("I ran out of time"),
  invited: t("I am invited"),
  friend_request: t("Someone asks to be my friend"),
  match_started: t("A match starts"),
  invitation_declined: t("My invitation is declined"),
  ready_to_start: t("My match is full"),
  pause_requested: tc("tell me when", "A pause is asked for"),
  round_ended: t("A round ends"),
  match_ended: t("A match ends"),
  check_in_opened: t("A tournament’s check-in opens"),
  table_missed: t("I miss a tournament’s table"),
  tournament_ended: t("A tournament ends"),
};
const CHANNELS = { email: tc("channel", "E-mail"), push: tc("channel", "Push") };

async function thisDevice() {
  if (!pushPossible()) return h("small", t("This browser offers no push here. It needs HTTPS."));
  const element = h("div.row");
  async function draw() {
    const on = await pushSubscription();
    const toggle = () => (on ? stopPush() : startPush()).then(draw);
    const state = h(
      "span.grow",
      on ? t("Push is on on this device.") : t("Push is off on this device."),
    );
    const control = button(on ? t("Turn push off") : t("Turn push on"), toggle);
    control.dataset.key = "push";
    refill(element, state, control);
  }
  await draw();
  return element;
}

/** @param {Account} me */
export async function notificationsPanel(me) {
  /** @type {Record<string, string[]>} */
  const chosen = await get("/me/notification-settings");
  const rows = Object.entries(KINDS).map(([kind, text]) => [
    text,
    ...Object.entries(CHANNELS).map(([channel, name]) =>
      h("input", {
        type: "checkbox",
        name: `${channel} ${kind}`,
        checked: chosen[channel].includes(kind),
        "aria-label": t("{channel}: {occasion}", { channel: name, occasion: text }),
      }),
    ),
  ]);
  /**
   * @param {Record<string, string>} _ticked
   * @param {Record<string, string>} changed
   */
  async function save(_ticked, changed) {
    /** @type {Record<string, string[]>} */
    const current = await get("/me/notification-settings");
    const lists = Object.keys(CHANNELS).map((channel) => [
      channel,
      [...new Set([...current[channel], ...Object.keys(KINDS)])].filter(
        (kind) => changed[`${channel} ${kind}`] ?? current[channel].includes(kind),
      ),
    ]);
    await call("PATCH", "/me/notification-settings", Object.fromEntries(lists));
    toast(t("Notifications saved."));
  }
  const table = dataTable(t("Channels"), [t("Tell me when"), ...Object.values(CHANNELS)], rows);
  const note = !me.email_verified && h("small", t("Mail goes only to a verified address."));
  return panel(
    t("Notifications"),
    await thisDevice(),
    form(t("Save notifications"), save, table, note),
  );
}
