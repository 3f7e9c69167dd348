// Signing up, signing in and asking for a new password.

import { emailField, passwordField, usernameField } from "../account/fields.js";
import { renewPush } from "../account/push.js";
import { call, get } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { go } from "../lib/matches.js";
import { remember, session } from "../lib/session.js";
import { toast } from "../parts/dialogs.js";
import { form } from "../parts/forms.js";

/** Signs up a visitor, or turns a guest into a full account. */
export function signUpForm() {
  /** @param {Record<string, string>} values */
  async function signUp(values) {
    if (session()) await call("PATCH", "/me", values);
    else remember(await call("POST", "/players", values));
    toast("Your account is ready.");
    go("#/account");
  }
  const email = emailField({ hint: "Optional. For reminders, and to reset your password." });
  return [
    form("Sign up", signUp, usernameField(), passwordField("Password", "new"), email),
    h("p", "Have an account? ", h("a", { href: "#/sign-in" }, "Sign in")),
  ];
}

export async function signInScreen() {
  /** @type {Account | null} */
  const me = session() && (await get("/me"));
  /** @param {Record<string, string>} values */
  async function signIn(values) {
    remember(await call("POST", "/tokens", values));
    renewPush().catch(toast);
    go("#/");
  }
  const warning = "Signing in leaves your guest matches behind. To keep them, sign up instead.";
  return h(
    "div.page.slim",
    h("h1", "Sign in"),
    me?.guest && h("p.muted", warning),
    h("div.panel", form("Sign in", signIn, usernameField(), passwordField("Password", "current"))),
    h("p", h("a", { href: "#/reset" }, "Forgot your password?")),
    h("p", "New here? ", h("a", { href: "#/account" }, "Sign up")),
  );
}

export async function resetScreen() {
  /** @type {Meta} */
  const { features } = await get("/meta");
  const sent = h("p", { role: "status" });
  /** @param {Record<string, string>} values */
  async function ask(values) {
    await call("POST", "/password-resets", values);
    fill(sent, "If an account has verified this address, a link is on its way.");
  }
  const unsent = "This server sends no mail. Whoever runs it will find the link in its log.";
  return h(
    "div.page.slim",
    h("h1", "Reset your password"),
    !features.includes("email") && h("p.muted", unsent),
    h("div.panel", form("Send a link", ask, emailField({ required: true })), sent),
    h("p", h("a", { href: "#/sign-in" }, "Back to signing in")),
  );
}
