// Offering to bring a guest's matches along to the account that signed in after them.

import { Problem, post } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { go } from "../lib/matches.js";
import { session } from "../lib/session.js";
import { confirmed, toast } from "../parts/dialogs.js";
import { button } from "../parts/forms.js";
import { panel } from "../parts/layout.js";

// A guest's token is their only key, so it is kept under the account's id until that has answered.
const key = () => `uno.guests ${session()?.id}`;
/** Version 0.1.0 kept one token here, for whoever signed in next. */
const UNCLAIMED = "uno.guest";

/** @returns {string[]} */
const guests = () => JSON.parse(localStorage.getItem(key()) ?? "[]");

/** @param {string[]} tokens */
function keep(tokens) {
  if (tokens.length) localStorage.setItem(key(), JSON.stringify(tokens));
  else localStorage.removeItem(key());
}

/**
 * Goes to the next screen after a sign-in, first offering to merge the guest if there was one.
 * @param {string | undefined} guest The token of the guest that they were.
 * @param {string} next
 */
export function goByWayOfMerge(guest, next) {
  const added = [guest, localStorage.getItem(UNCLAIMED)].flatMap((token) => token ?? []);
  keep([...guests(), ...added]);
  localStorage.removeItem(UNCLAIMED);
  go(
    added.length ? `#/sign-in?${new URLSearchParams({ guest: "yes", next: next.slice(1) })}` : next,
  );
}

/**
 * Builds the offer to merge this browser's guests into the account, or null if there are none.
 * @param {string} afterwards The address to show once it is answered.
 */
export function mergeOffer(afterwards) {
  if (!guests().length) return null;
  async function merge() {
    let gone = false;
    for (const token of guests()) {
      await post("/me/merge", { token }).catch((error) => {
        if (!(error instanceof Problem && error.errors[0]?.field === "token")) throw error;
        gone = true;
      });
      keep(guests().filter((other) => other !== token));
    }
    toast(
      gone
        ? t("That guest has been added already, or no longer exists.")
        : t("Your guest matches are now in this account."),
    );
    go(afterwards);
  }
  async function leave() {
    if (
      await confirmed(
        t("Leave your guest matches?"),
        // Translators: This is about the matches that were played as a guest.
        t("You cannot get them back."),
        t("Leave them"),
      )
    ) {
      keep([]);
      go(afterwards);
    }
  }
  return panel(
    t("Your guest matches"),
    h("p", t("You played as a guest in this browser. Add those matches to this account?")),
    // Translators: This is about the matches that were played as a guest.
    h("p.muted", t("Their results count as yours. The guest’s friends and blocks come too.")),
    // Translators: This is about the matches that were played as a guest.
    h("div.row", button(t("Add them"), merge, "primary"), button(t("Leave them"), leave, "quiet")),
  );
}
