// Going from one match that waits on the player to the next.

import { getAll } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { go } from "../lib/matches.js";
import { session } from "../lib/session.js";
import { toast } from "../parts/dialogs.js";
import { button } from "../parts/forms.js";

/** @type {Set<string>} This holds the matches that the player skipped, each as it was then. */
const passed = new Set();

/** Says whether the player is going through their waiting matches. The last one leads home. */
export const isOnTheWay = () => passed.size > 0;

/** @param {View} view */
const asItStands = ({ id, version }) => `${id} ${version}`;

/**
 * Lists the other matches that wait for the player, most urgent first.
 * @param {View} view
 * @returns {Promise<View[]>}
 */
export async function othersWaiting(view) {
  /** @type {{ match: View }[]} */
  const inbox = await getAll("/me/inbox?limit=500");
  return inbox.map(({ match }) => match).filter(({ id }) => id !== view.id);
}

/**
 * Builds the "next match" button. A skipped match comes up again only after it changes.
 * @param {View} view
 * @param {string} [kind]
 */
export function nextMatchButton(view, kind) {
  async function goOn() {
    passed.add(asItStands(view));
    const next = (await othersWaiting(view)).find((match) => !passed.has(asItStands(match)));
    if (next) return go(`#/matches/${next.id}`);
    passed.clear();
    toast(t("That was the last match that waits for you."));
    go("#/");
  }
  return button(t("Next match"), goOn, kind);
}

/**
 * Adds the "next match" button to an invitation, if other matches are waiting.
 * @param {View} view
 */
export function onwardFromLobby(view) {
  const element = h("div.page.narrow", { hidden: true });
  const offer = (/** @type {View[]} */ others) => {
    fill(element, h("div", nextMatchButton(view))).hidden = !others.length;
  };
  if (!view.round && session()) othersWaiting(view).then(offer, () => {});
  return element;
}
