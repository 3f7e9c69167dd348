// Asking for the current password, which goes with every change that could lose the account.

import { h } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { closeButton, openDialog } from "../parts/dialogs.js";
import { field, form } from "../parts/forms.js";

export function currentPasswordField() {
  const input = { name: "current_password", type: "password", autocomplete: "current-password" };
  return field(t("Current password"), h("input", { ...input, required: true }));
}

/**
 * Asks for the password and passes it to `act`. It asks again if the password is wrong.
 * @param {Account} me
 * @param {string} title
 * @param {(proof: Record<string, string>) => Promise<unknown>} act
 * @returns {Promise<boolean>} Whether it was done.
 */
export async function withPassword(me, title, act) {
  if (!me.has_password) return act({}).then(() => true);
  return new Promise((resolve) => {
    /** @param {Record<string, string>} proof */
    const confirm = (proof) => act(proof).then(() => dialog.close("done"));
    const asking = form(t("Confirm"), confirm, currentPasswordField());
    const dialog = openDialog(title, asking, closeButton(t("Cancel")));
    dialog.querySelector("input")?.focus();
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "done"));
  });
}
