// Friends and requests as lists, and the setting that hides being online.

import { call } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { t, tc } from "../lib/language.js";
import { enter, WITH_A_FRIEND } from "../lib/matches.js";
import { toast } from "../parts/dialogs.js";
import { button, field, form } from "../parts/forms.js";
import { empty, panel } from "../parts/layout.js";
import { playerRow } from "../parts/players.js";
import { friendButtons } from "./asking.js";

/**
 * Builds the button that invites a player with one tap, or else leads to setting a match up.
 * @param {Player} player
 * @param {boolean | null} [online]
 */
export function inviteButton({ id, username }, online) {
  const seats = [{ kind: "me" }, { kind: "invite", username: id }];
  if (online)
    return button(
      tc("verb", "Invite"),
      () => enter("/matches", { ...WITH_A_FRIEND, seats }),
      "primary",
    );
  return h(
    "a.button",
    { href: `#/new?invite=${encodeURIComponent(username ?? id)}` },
    tc("verb", "Invite"),
  );
}

/**
 * @param {Friend[]} rows
 * @param {() => unknown} changed
 */
function list(rows, changed) {
  const items = rows.map(({ player, status, online }) => {
    if (status === "friend") {
      return playerRow(player, inviteButton(player, online), online ? t("Online") : t("Offline"));
    }
    const note =
      status === "asking" ? t("Would like to be your friend") : t("Has not answered yet");
    return playerRow(player, friendButtons(player, status, changed), note);
  });
  return h("ul.list", items);
}

/**
 * Builds the first screen's panel: requests to answer, and the friends who are online.
 * @param {Friend[]} rows
 * @param {() => unknown} changed
 */
export function friendsAtHome(rows, changed) {
  const asking = rows.filter(({ status }) => status === "asking");
  const shown = [...rows.filter(({ online }) => online), ...asking].slice(0, 5);
  if (!shown.length) return null;
  const all = h("p", h("a", { href: "#/players" }, t("All friends and requests")));
  return panel(t("Friends"), list(shown, changed), all);
}

/**
 * Builds the panel with all friends and requests. Requests to answer and those online come first.
 * @param {Friend[]} rows
 * @param {() => unknown} changed
 */
export function allFriends(rows, changed) {
  /** @param {Friend} row */
  const place = ({ status, online }) =>
    ["asking", "online", "friend", "asked"].indexOf(online ? "online" : status);
  const sorted = [...rows].sort((one, other) => place(one) - place(other));
  const none = empty(t("Add a friend from a search, a profile or the end of a match."));
  return panel(t("Friends"), rows.length ? list(sorted, changed) : none);
}

/** @param {Account} me */
export function friendsSettings(me) {
  const box = h("input", { type: "checkbox", name: "hidden", checked: me.appear_offline });
  const save = () =>
    call("PATCH", "/me", { appear_offline: box.checked }).then(() => toast(t("Saved.")));
  const hint = t("Otherwise your friends see when you are online. Nobody else does.");
  return panel(
    t("Friends"),
    form(t("Save visibility"), save, field(t("Appear offline"), box, hint)),
    h("p", h("a", { href: "#/players" }, t("All friends and requests"))),
  );
}
