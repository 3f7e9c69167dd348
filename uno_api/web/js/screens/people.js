// Friends and finding a player, and the lists of blocked players and of signed-in devices.

import { deviceName } from "../account/devices.js";
import { friendButtons, knownStatus, loadFriends } from "../friends/asking.js";
import { allFriends, inviteButton } from "../friends/lists.js";
import { call } from "../lib/api.js";
import { fill, h, refill } from "../lib/dom.js";
import { t, tc, tn } from "../lib/language.js";
import { go } from "../lib/matches.js";
import { session } from "../lib/session.js";
import { date, dateAndTime } from "../lib/time.js";
import { button, field, form } from "../parts/forms.js";
import { empty, pagedList, panel } from "../parts/layout.js";
import { playerRow } from "../parts/players.js";
import { unblockButton } from "../parts/reporting.js";

export async function playersScreen() {
  const [found, friends] = [h("div", { "aria-live": "polite" }), h("div")];
  /** @returns {Promise<void>} */
  const drawFriends = async () => refill(friends, allFriends(await loadFriends(), drawFriends));
  /** @param {Player} player */
  const actions = (player) =>
    !player.deleted &&
    player.id !== session()?.id && [
      !knownStatus(player) && friendButtons(player, null, drawFriends),
      inviteButton(player),
    ];
  /** @param {Schemas["HeadToHead"]} record */
  function opponentRow({ opponent, matches, ahead }) {
    const note = tn(
      "Ahead in {ahead} of {count} match",
      "Ahead in {ahead} of {count} matches",
      matches,
      { ahead },
    );
    return playerRow(opponent, actions(opponent), note);
  }
  /** @param {Record<string, string>} values */
  async function search({ search }) {
    const path = `/players?${new URLSearchParams({ search })}`;
    const nobody = empty(t("No username starts like that."));
    const named = (/** @type {Player} */ player) => playerRow(player, actions(player));
    fill(found, await pagedList(path, named, nobody));
  }
  await drawFriends();
  const name = h("input", { name: "search", required: true, autocapitalize: "none" });
  // Translators: This hint under "Username" says that its first letters are enough.
  const hint = t("Or its start.");
  const none = empty(t("Those whom you have finished a match with will be here."));
  return h(
    "div.page.narrow",
    h("h1", t("Friends and players")),
    h("div.panel", form(tc("verb", "Search"), search, field(t("Username"), name, hint)), found),
    friends,
    panel(
      t("Past opponents"),
      session() ? await pagedList("/me/opponents", opponentRow, none) : none,
    ),
  );
}

export async function blocksScreen() {
  const none = empty(t("You have blocked nobody. You can do it from a player's profile."));
  const blocked = (/** @type {Player} */ player) => playerRow(player, unblockButton(player));
  return h(
    "div.page.narrow",
    h("h1", t("Blocked players")),
    h("p.muted", t("You are not seated with them, except in a tournament. They are not told.")),
    h("div.panel", await pagedList("/me/blocks", blocked, none)),
  );
}

/** @param {Schemas["TokenView"]} token */
function deviceRow({ id, created_at, last_used_at, user_agent, current }) {
  const signOut = () => call("DELETE", `/me/tokens/${id}`).then(() => go());
  return h(
    "li.line",
    h(
      "span.grow",
      h("bdi", deviceName(user_agent)),
      h("small", t("Signed in {time}", { time: dateAndTime(created_at) })),
      h("small", t("Last used {date}", { date: date(last_used_at) })),
    ),
    current
      ? h("span.tag", { "data-tone": "good" }, t("This device"))
      : button(tc("another device", "Sign out"), signOut),
  );
}

export async function devicesScreen() {
  return h(
    "div.page.narrow",
    h("h1", t("Signed-in devices")),
    h("p.muted", t("If one is not yours, sign it out and change your password.")),
    h("div.panel", await pagedList("/me/tokens", deviceRow, null)),
  );
}
