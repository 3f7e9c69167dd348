// Signing up, signing in and asking for a new password.

import { emailField, passwordField, usernameField } from "../account/fields.js";
import { adoptLanguage } from "../account/language.js";
import { goByWayOfMerge, mergeOffer } from "../account/merge.js";
import { renewPush } from "../account/push.js";
import { call, get } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { language, t } from "../lib/language.js";
import { go } from "../lib/matches.js";
import { destination, forget, remember, returning, session } from "../lib/session.js";
import { toast } from "../parts/dialogs.js";
import { button, form } from "../parts/forms.js";

/** Signs up a visitor, or turns a guest into a full account. */
export function signUpForm() {
  /** @param {Record<string, string>} values */
  async function signUp(values) {
    if (session()) await call("PATCH", "/me", values);
    else remember(await call("POST", "/players", { ...values, locale: language }));
    toast(t("Your account is ready."));
    go(destination() ?? "#/account");
  }
  const email = emailField({ hint: t("Optional. For reminders, and to reset your password.") });
  return [
    form(t("Sign up"), signUp, usernameField(), passwordField(t("Password"), "new"), email),
    h("p", t("Have an account?"), " ", h("a", { href: returning("#/sign-in") }, t("Sign in"))),
  ];
}

export async function signUpScreen() {
  /** @type {Account | null} */
  const me = session() && (await get("/me"));
  if (me && !me.guest) {
    location.replace(destination() ?? "#/account");
    return null;
  }
  return h("div.page.slim", h("h1", t("Sign up")), h("div.panel", signUpForm()));
}

/**
 * Builds the sign-in page. If it stands in for another screen, that one is shown afterwards.
 * @param {string} title
 * @param {Child} reason
 * @param {{ guest?: string, otherwise?: Child }} [options] `guest` is the visitor's token as one.
 */
function signInPage(title, reason, { guest, otherwise } = {}) {
  /** @param {Record<string, string>} values */
  async function signIn(values) {
    remember(await call("POST", "/tokens", values));
    const renewed = renewPush().catch(toast);
    goByWayOfMerge(guest, destination() ?? "#/");
    if (await adoptLanguage().catch(() => false)) renewed.then(() => location.reload());
  }
  return h(
    "div.page.slim",
    h("h1", title),
    reason && h("p.muted", reason),
    h(
      "div.panel",
      form(
        t("Sign in"),
        signIn,
        usernameField(t("Or an address that you have confirmed.")),
        passwordField(t("Password"), "current"),
      ),
    ),
    h("p", h("a", { href: returning("#/reset") }, t("Forgot your password?"))),
    h("p", t("New here?"), " ", h("a", { href: returning("#/sign-up") }, t("Sign up"))),
    otherwise,
  );
}

/** @param {Visit} visit */
export async function signInScreen({ query }) {
  const next = destination() ?? "#/";
  if (query.has("guest") && session()) {
    const offer = mergeOffer(next);
    if (!offer) location.replace(next);
    const later = h("p", h("a", { href: next }, t("Decide later, on the first screen")));
    return offer && h("div.page.slim", h("h1", t("You are signed in")), offer, later);
  }
  /** @type {Account | null} */
  const me = session() && (await get("/me"));
  const guest = me?.guest ? session()?.token : undefined;
  return signInPage(t("Sign in"), guest && t("You can bring your guest matches along."), { guest });
}

export const signInFirst = () =>
  signInPage(
    t("Sign in to see this"),
    t("It may be private. If you played as a guest, open the link in the browser that you used."),
  );

export const lapsedScreen = () =>
  signInPage(
    t("You were signed out"),
    t(
      "That happens when the password is changed, a ban is lifted, or this device is signed out from another.",
    ),
    { otherwise: h("div", button(t("Go on without signing in"), forget, "quiet")) },
  );

export async function resetScreen() {
  /** @type {Meta} */
  const { features } = await get("/meta");
  const sent = h("p", { role: "status" });
  /** @param {Record<string, string>} values */
  async function ask(values) {
    await call("POST", "/password-resets", values);
    fill(sent, t("If an account has verified this address, a link is on its way."));
  }
  const [mailed, printed] = [features.includes("email"), features.includes("printed_email")];
  const unsent = printed
    ? t("This server sends no mail. Whoever runs it will find the link in its log.")
    : t("This server sends no mail, so it cannot send you a link. Ask whoever runs it for help.");
  return h(
    "div.page.slim",
    h("h1", t("Reset your password")),
    !mailed && h("p.muted", unsent),
    (mailed || printed) &&
      h("div.panel", form(t("Send a link"), ask, emailField({ required: true })), sent),
    h("p", h("a", { href: returning("#/sign-in") }, t("Back to signing in"))),
  );
}
