// The player's own settings.

import { emailField, passwordField } from "../account/fields.js";
import { languageSwitch } from "../account/language.js";
import { notificationsPanel } from "../account/notifications.js";
import { currentPasswordField, withPassword } from "../account/password.js";
import { vacationPanel } from "../account/vacation.js";
import { ordersPanel } from "../correspondence/orders.js";
import { friendsSettings } from "../friends/lists.js";
import { call, download, get } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { t, tc } from "../lib/language.js";
import { go } from "../lib/matches.js";
import { forget, session } from "../lib/session.js";
import { playerName } from "../lib/words.js";
import { confirmed, toast } from "../parts/dialogs.js";
import { button, field, form } from "../parts/forms.js";
import { notice, panel } from "../parts/layout.js";
import { avatar } from "../parts/players.js";
import { signUpForm, signUpScreen } from "./sign-in.js";

/** @param {Record<string, string>} changes */
async function save(changes) {
  await call("PATCH", "/me", changes);
  toast(t("Saved."));
  go();
}

/**
 * @param {Account} me
 * @param {Meta} meta
 */
function details(me, { features }) {
  const name = h("input", { name: "display_name", value: me.display_name, maxlength: 40 });
  const unverified = Boolean(me.email) && !me.email_verified;
  const hasMail = features.includes("email") || features.includes("printed_email");
  const advice = hasMail
    ? t("Open the link that was mailed to you.")
    : t("This server sends no mail, so the address cannot be verified.");
  const hint = me.email_verified ? t("Verified.") : unverified ? advice : undefined;
  const resend = () => call("POST", "/me/email-verification").then(() => toast(t("Link sent.")));
  const email = (!me.guest || me.email) && emailField({ value: me.email, hint });
  /**
   * @param {Record<string, string>} _values
   * @param {Record<string, string>} changed
   */
  const saveDetails = (_values, changed) =>
    "email" in changed
      ? withPassword(me, t("Change your address"), (proof) => save({ ...changed, ...proof }))
      : save(changed);
  return panel(
    tc("account", "Details"),
    form(t("Save details"), saveDetails, field(t("Name at the table"), name), email),
    unverified && hasMail && h("div", button(t("Send the link again"), resend, "quiet")),
  );
}

/** @param {Account} me */
function leaving(me) {
  const signOut = () => call("DELETE", "/tokens/current").then(forget);
  async function erase() {
    const consequence = t(
      "You resign your matches, and your name leaves their history for good. Your username may be held, and any reports of you are kept, for 90 days.",
    );
    if (
      (await confirmed(t("Delete your account?"), consequence, t("Delete it"))) &&
      (await withPassword(me, t("Delete your account"), (proof) => call("DELETE", "/me", proof)))
    ) {
      location.hash = "#/goodbye";
      forget();
    }
  }
  return h(
    "div.row",
    // A guest's token is their only key.
    !me.guest && button(t("Sign out"), signOut),
    button(t("Download my data"), () => download("/me/export", "uno-account.json"), "quiet"),
    button(t("Delete account"), erase, "quiet"),
  );
}

const safety = () =>
  panel(
    t("Safety"),
    h(
      "div.row",
      h("a.button", { href: "#/devices" }, t("Signed-in devices")),
      h("a.button", { href: "#/blocks" }, t("Blocked players")),
    ),
  );

export async function goodbyeScreen() {
  if (session()) return accountScreen();
  return notice(t("Your account is deleted"), t("Your name has left the history of your matches."));
}

export async function accountScreen() {
  if (!session()) return signUpScreen();
  /** @type {Account} */
  const me = await get("/me");
  const [notifications, vacation, orders, meta] = await Promise.all([
    notificationsPanel(me),
    vacationPanel(),
    ordersPanel(),
    get("/meta"),
  ]);
  const guestNote = t("You are a guest, known only to this browser. Your matches come with you.");
  const access = me.guest
    ? panel(t("Sign up"), h("p.muted", guestNote), signUpForm())
    : panel(
        t("Password"),
        form(
          t("Change password"),
          save,
          me.has_password && currentPasswordField(),
          passwordField(t("New password"), "new"),
        ),
      );
  const standing = h("p.muted", me.guest ? t("Guest") : `@${me.username}`);
  return h(
    "div.page",
    h(
      "header.row.who",
      avatar({ seat: 0, player: me }),
      h("div.grow", h("h1", h("bdi", playerName(me))), standing),
      h("a.button", { href: `#/players/${me.id}` }, t("Your profile")),
    ),
    h(
      "div.columns",
      h("div.stack", access, details(me, meta), h("div.panel", languageSwitch(meta)), orders),
      h("div.stack", notifications, vacation, friendsSettings(me), safety()),
    ),
    leaving(me),
  );
}
