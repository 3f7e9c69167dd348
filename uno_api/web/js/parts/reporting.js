// Reporting and blocking a player.

import { call, post } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { fullName } from "../lib/handles.js";
import { t, tc, withElements } from "../lib/language.js";
import { go } from "../lib/matches.js";
import { session } from "../lib/session.js";
import { choose, closeButton, confirmed, openDialog, toast } from "./dialogs.js";
import { button, field, form, select } from "./forms.js";

const REASONS = [
  // Translators: This is about the one player who is reported.
  ["name", t("Their name")],
  // Translators: This is about the one player who is reported.
  ["text", t("Something they wrote")],
  ["cheating", t("Cheating")],
  ["stalling", t("Stalling")],
  ["other", t("Something else")],
];

/** @type {Map<string, Record<string, string>>} What was typed of unsent reports, by player id. */
const unsent = new Map();

/** @param {Player} player */
const blockOf = (player) => `/me/blocks/${player.id}`;

/**
 * @param {Player} player
 * @param {string} [match_id]
 */
function report(player, match_id) {
  /** @param {Record<string, string>} values */
  async function send({ reason, text, block }) {
    await post("/reports", { player: player.id, reason, text, match_id });
    if (block) await call("PUT", blockOf(player));
    unsent.delete(player.id);
    dialog.close();
    toast(t("Thank you. A moderator will look at it."));
    if (block) go();
  }
  const draft = unsent.get(player.id);
  const reason = select("reason", REASONS, draft?.reason);
  const text = h("input", { name: "text", maxlength: 2000, value: draft?.text });
  const fields = [
    h(
      "p",
      withElements(t("{name} is not told who reported them."), {
        name: h("bdi", fullName(player)),
      }),
    ),
    field(t("What is wrong?"), reason),
    field(tc("report", "Details"), text, t("Optional.")),
    // Translators: This is about the one player who is reported.
    field(t("Block them too"), h("input", { name: "block", type: "checkbox" })),
  ];
  const dialog = openDialog(
    t("Report a player"),
    form(t("Send the report"), send, fields),
    closeButton(t("Cancel")),
  );
  // It stays open when the match starts or a round ends, and else its draft is kept.
  dialog.classList.add("lasting");
  dialog.oninput = () => unsent.set(player.id, { reason: reason.value, text: text.value });
}

/** @param {Player} player */
export function unblockButton(player) {
  const unblock = () => call("DELETE", blockOf(player)).then(() => go());
  return button(t("Unblock"), unblock, "quiet");
}

/**
 * Builds a profile's buttons for reporting and blocking.
 * @param {Player} player
 * @param {boolean} blocked
 */
export function safetyButtons(player, blocked) {
  async function block() {
    const apart = t(
      "You will not be seated together again, and their text and tables are hidden. They are not told.",
    );
    if (await confirmed(t("Block this player?"), apart, tc("verb", "Block"))) {
      await call("PUT", blockOf(player));
      go();
    }
  }
  return [
    button(tc("verb", "Report"), () => report(player), "quiet"),
    blocked ? unblockButton(player) : button(tc("verb", "Block"), block, "quiet"),
  ];
}

/**
 * Builds a table's report button, if another person sits at the table.
 * @param {View} view
 */
export function reportButton({ id, seats }) {
  const others = seats.flatMap(({ player }) =>
    player && !player.deleted && player.id !== session()?.id ? [player] : [],
  );
  async function pick() {
    const choices = others.map((player) => ({ value: player, content: fullName(player) }));
    const player = others.length > 1 ? await choose(t("Report whom?"), choices) : others[0];
    if (player) report(player, id);
  }
  return session() && others.length > 0 && button(t("Report a player"), pick, "quiet");
}
