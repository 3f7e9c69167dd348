// The fields that signing up, signing in and the settings share.

import { h } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { field } from "../parts/forms.js";

/** @param {string} [hint] */
export function usernameField(hint) {
  const input = { name: "username", autocomplete: "username", autocapitalize: "none" };
  return field(t("Username"), h("input", { ...input, required: true }), hint);
}

/**
 * @param {string} name
 * @param {"new" | "current"} which
 */
export function passwordField(name, which) {
  const input = { name: "password", type: "password", autocomplete: `${which}-password` };
  const hint = which === "new" ? t("At least 8 characters.") : undefined;
  return field(name, h("input", { ...input, required: true }), hint);
}

/** @param {{ value?: string | null, required?: boolean, hint?: string }} options */
export function emailField({ hint, ...options }) {
  const input = h("input", { name: "email", type: "email", autocomplete: "email", ...options });
  // Translators: This labels the field for an e-mail address.
  return field(t("E-mail"), input, hint);
}
