// Offering a rematch, and hearing of one that is offered.

import { post } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { t, withElements } from "../lib/language.js";
import { enter, join } from "../lib/matches.js";
import { ownNews, unfinishedMatches } from "../lib/own-matches.js";
import { seatName } from "../lib/words.js";
import { button } from "../parts/forms.js";

/**
 * Watches the player's invitations for a rematch, since the match's own stream has ended.
 * @param {View} finished
 * @param {(offer: View | null) => void} changed
 * @param {AbortSignal} signal
 */
export function watchForRematch(finished, changed, signal) {
  const isOffer = (/** @type {View} */ view) =>
    view.rematch_of === finished.id && view.status === "waiting" && !view.you;
  const look = () => changed(unfinishedMatches().find(isOffer) ?? null);
  ownNews.listen(({ name }) => ["view", "removed", "synced"].includes(name) && look(), signal);
  look();
}

/**
 * Builds the button, unless all the other people have deleted their accounts.
 * @param {View} finished
 */
export function rematchButton({ id, seats, you }) {
  const others = seats.filter(({ seat, player }) => player && seat !== you?.seat);
  if (others.length && others.every(({ player }) => player?.deleted)) return null;
  return button(
    t("Rematch"),
    () => enter(`/matches/${id}/rematch`, { ready_check: true }),
    "primary",
  );
}

/** @param {View} offer */
export const rematchQuestion = (offer) => [
  h(
    "p",
    withElements(t("{name} offers a rematch."), { name: h("bdi", seatName(offer, offer.creator)) }),
  ),
  h(
    "div.row",
    button(t("Accept"), () => join(offer.id), "primary"),
    button(t("Decline"), () => post(`/matches/${offer.id}/leave`)),
  ),
];
