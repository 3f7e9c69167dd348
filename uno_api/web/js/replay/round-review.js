// The review of the player's own moves in a round that has ended, while the match goes on.

import { fill, h, say } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { closeButton, openDialog } from "../parts/dialogs.js";
import { empty, loading } from "../parts/layout.js";
import { pollReview } from "./polling.js";
import { errorsIn, judgement, luckAndPlay, method, tally } from "./verdicts.js";

/**
 * @param {View} view
 * @param {number} number
 */
export async function showRoundReview(view, number) {
  const body = h("div.stack", loading(t("Weighing the alternatives")));
  const trouble = h("p.problem", { role: "status" });
  const footer = h("div.row.submit", closeButton(t("Close")));
  const dialog = openDialog(
    t("Your moves in round {round}", { round: number }),
    trouble,
    body,
    footer,
  );
  const closed = new AbortController();
  dialog.addEventListener("close", () => closed.abort());

  /** @param {Review} answer */
  function present({ status, decisions, summary }) {
    if (status === "pending") return;
    const made = decisions.filter(({ seat }) => seat === view.you?.seat);
    const own = summary?.find(({ seat }) => seat === view.you?.seat);
    if (!made.length || !own) return void fill(body, empty(t("You made no decision to review.")));
    const rows = errorsIn(made).map((decision) => h("li.line", judgement(view, decision)));
    fill(
      body,
      luckAndPlay(view, own, false),
      h("h3", tally(view, made)),
      rows.length > 0 && h("ol.list", rows),
      h("small", method(made)),
    );
  }

  const report = (/** @type {Error | null} */ error) => say(trouble, error?.message ?? "");
  const path = `/matches/${view.id}/review?round=${number}`;
  await pollReview(path, present, report, closed.signal).catch((error) => {
    dialog.close();
    throw error;
  });
}
