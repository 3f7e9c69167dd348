// The screen of a match that ended before its first deal.

import { h } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { notice } from "../parts/layout.js";

/** @type {Record<string, string>} */
const NO_REMATCH = {
  declined: t("The rematch was declined."),
  creator_left: t("The offer of a rematch was withdrawn."),
  expired: t("The offer of a rematch ran out."),
};

/**
 * @param {View} view
 * @param {MatchEvent[]} events
 */
export function calledOff({ rematch_of }, events) {
  if (!rematch_of)
    return notice(t("This match was called off"), t("It ended before the first deal."));
  const reason = events.find((event) => event.type === "match_aborted")?.reason ?? "";
  return notice(
    t("No rematch"),
    NO_REMATCH[reason] ?? t("The rematch was called off."),
    h("a.button.primary", { href: `#/matches/${rematch_of}` }, t("Back to the last match")),
  );
}
