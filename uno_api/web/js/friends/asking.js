// Asking for a friendship, answering a request and ending a friendship.

import { call, ensurePlayer, getAll } from "../lib/api.js";
import { h, refill } from "../lib/dom.js";
import { fullName } from "../lib/handles.js";
import { t, tc } from "../lib/language.js";
import { session } from "../lib/session.js";
import { choose, confirmed, toast } from "../parts/dialogs.js";
import { button } from "../parts/forms.js";

/** @type {{ of?: string, rows: Friend[] }} This is the list as it was last loaded. */
let known = { rows: [] };

/** Loads the player's friends, and the open requests in both directions. */
export async function loadFriends() {
  const of = session()?.id;
  known = { of, rows: of ? await getAll("/me/friends?limit=500") : [] };
  return known.rows;
}

/** @param {Player} player */
export const knownStatus = ({ id }) =>
  (known.of === session()?.id && known.rows.find((row) => row.player.id === id)?.status) || null;

/** @param {Player} player */
async function ask(player) {
  await ensurePlayer();
  /** @type {Friend} */
  const { status } = await call("PUT", `/me/friends/${player.id}`);
  const name = fullName(player);
  toast(
    status === "friend"
      ? t("You and {name} are friends.", { name })
      : t("Your request is sent to {name}.", { name }),
  );
  return status;
}

/**
 * Builds the buttons that change how the player stands with another.
 * @param {Player} player
 * @param {Friend["status"] | null} first
 * @param {() => unknown} [changed]
 */
export function friendButtons(player, first, changed) {
  const element = h("span.row.friendship");
  /** @param {Friend["status"] | null} status */
  function draw(status) {
    refill(element, buttons(status));
    return changed?.();
  }
  const agree = () => ask(player).then(draw);
  const end = () => call("DELETE", `/me/friends/${player.id}`).then(() => draw(null));
  async function remove() {
    const consequence = t("{name} is not told.", { name: fullName(player) });
    if (await confirmed(t("Remove this friend?"), consequence, tc("a friend", "Remove")))
      await end();
  }
  /** @param {Friend["status"] | null} status */
  function buttons(status) {
    if (status === "friend") return button(t("Remove friend"), remove, "quiet");
    if (status === "asked") return button(t("Withdraw request"), end, "quiet");
    if (!status) return button(t("Add friend"), agree);
    return [button(t("Accept request"), agree, "primary"), button(t("Decline"), end, "quiet")];
  }
  element.append(...[buttons(first)].flat());
  return element;
}

/**
 * Builds a finished match's button for befriending someone who played in it.
 * @param {View} view
 */
export function befriendButton({ seats, you }) {
  const others = seats.flatMap(({ player, seat }) =>
    player && !player.deleted && seat !== you?.seat && knownStatus(player) !== "friend"
      ? [player]
      : [],
  );
  async function pick() {
    const choices = others.map((player) => ({ value: player, content: fullName(player) }));
    const player =
      others.length > 1 ? await choose(t("Add whom as a friend?"), choices) : others[0];
    if (player) await ask(player);
  }
  return you && others.length > 0 && button(t("Add friend"), pick, "quiet");
}
