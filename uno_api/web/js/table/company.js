// The other people at a table: who of them is there, and their reactions.

import { call } from "../lib/api.js";
import { h, say } from "../lib/dom.js";
import { liveSocket } from "../lib/following.js";
import { t, tc } from "../lib/language.js";
import { channel } from "../lib/news.js";
import { ownNews } from "../lib/own-matches.js";
import { reactionsSwitch } from "../lib/switches.js";
import { seatName } from "../lib/words.js";
import { closeButton, openDialog, toast } from "../parts/dialogs.js";
import { button } from "../parts/forms.js";
import { checkbox } from "./menu.js";

/** @type {Record<string, string>} */
const REACTIONS = {
  hello: tc("reaction", "Hello!"),
  good_game: tc("reaction", "Good game"),
  well_played: tc("reaction", "Well played"),
  thanks: tc("reaction", "Thanks"),
  oops: tc("reaction", "Oops"),
  wow: tc("reaction", "Wow!"),
  laugh: tc("reaction", "Ha ha!"),
  hurry: tc("reaction", "Hurry up"),
};

/**
 * Keeps up with a match's people from the moment that its screen opens.
 * @param {string} id
 * @param {AbortSignal} signal
 */
export function companyAt(id, signal) {
  /** @type {number[] | null} This is null until the server has told. */
  let present = null;
  /** @type {import("../lib/news.js").Channel<void>} */
  const comings = channel();
  /** @type {import("../lib/news.js").Channel<{ seat: number, text: string }>} */
  const reactions = channel();

  /**
   * @param {string} name
   * @param {unknown} data
   */
  function hear(name, data) {
    const news = /** @type {Schemas["Reaction"] & Schemas["Presence"]} */ (data);
    if (news.match_id !== id) return;
    if (name === "presence") {
      present = news.seats;
      comings.tell();
    }
    const text = name === "reaction" && reactionsSwitch.isOn() && REACTIONS[news.reaction];
    if (text) reactions.tell({ seat: news.seat, text });
  }
  // The match's own stream ends with it, but a "Good game" comes after that.
  ownNews.listen(({ name, data }) => hear(name, data), signal);

  return {
    hear,
    comings,
    reactions,
    /**
     * Says whether another person is at the table, or null where that is not known.
     * @param {View} view
     * @param {number} seat
     */
    isHere({ seats, you, ended_at }, seat) {
      const known = !ended_at && seat !== you?.seat && seats[seat].player && !seats[seat].left;
      return known && present ? present.includes(seat) : null;
    },
  };
}

/** @typedef {ReturnType<typeof companyAt>} Company */

/**
 * @param {string} id
 * @param {string} reaction
 */
const react = (id, reaction) =>
  liveSocket()?.ask("react", { match_id: id, reaction }) ??
  call("POST", `/matches/${id}/reactions`, { reaction });

/** @param {string} id */
function showReactions(id) {
  const choices = Object.entries(REACTIONS).map(([reaction, text]) =>
    button(text, () => {
      dialog.close();
      return react(id, reaction).catch(toast);
    }),
  );
  const mute = checkbox(t("Show reactions"), reactionsSwitch);
  const dialog = openDialog(
    tc("send a reaction", "React"),
    h("div.choices.short", choices),
    mute,
    closeButton(t("Close")),
  );
}

/**
 * Builds the button that sends a reaction, for a seat that has other people to send one to.
 * @param {View} view
 */
export const reactButton = ({ id, you, seats }) =>
  you &&
  seats.filter((seat) => seat.player).length > 1 &&
  button(tc("send a reaction", "React"), () => showReactions(id), "quiet");

/**
 * Builds the line that gives the latest reaction in words, for a screen reader and for a dialog
 * that covers the seats.
 * @param {() => View} current
 * @param {Company} company
 * @param {AbortSignal} signal
 */
export function latestReaction(current, company, signal) {
  const line = h("p.said", { role: "status" });
  company.reactions.listen(
    ({ seat, text }) => say(line, t("{name}: “{text}”", { name: seatName(current(), seat), text })),
    signal,
  );
  return line;
}
