// The seed behind a match's shuffles, and how to check them.

import { h } from "../lib/dom.js";
import { t, withElements } from "../lib/language.js";
import { closeButton, openDialog } from "./dialogs.js";

/** @param {View} view */
export function fairness({ id, seed, seed_hash: hash }) {
  const value = (/** @type {string} */ name, /** @type {string} */ text) => [
    h("dt", name),
    h("dd", h("code", text)),
  ];
  const check = seed
    ? t(
        "To verify the match, download its Export and run {command}. That redoes every shuffle and move, and prints the hash, which must be this one.",
      )
    : t(
        "Note the hash now. Once the match has finished, download its Export and run {command}. That redoes every shuffle and move, and prints the hash, which must be this one.",
      );
  return [
    h(
      "p",
      t("Every shuffle follows from a secret seed, whose hash was public before the first deal."),
    ),
    h("dl.seeds", value(t("The seed's SHA-256 hash"), hash), seed && value(t("The seed"), seed)),
    h("p", withElements(check, { command: h("code", `uno-api verify uno-${id}.json`) })),
  ];
}

/** @param {View} view */
export const showFairness = (view) =>
  openDialog(t("Fairness"), fairness(view), closeButton(t("Close")));
