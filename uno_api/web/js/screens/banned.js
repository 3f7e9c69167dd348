// What a banned player sees in place of every screen.

import { h } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { forget } from "../lib/session.js";
import { button } from "../parts/forms.js";
import { panel } from "../parts/layout.js";

/** @param {string | null} message The operator's. */
export const bannedScreen = (message) =>
  h(
    "div.page.slim",
    h("h1", t("Your account is banned")),
    message && panel(t("From the moderators"), h("p", h("bdi", message))),
    h(
      "p.muted",
      t("Whoever runs this server can lift the ban. A guest who signs out can never come back."),
    ),
    h(
      "div.row",
      button(t("Check again"), () => location.reload(), "primary"),
      button(t("Sign out"), forget, "quiet"),
    ),
  );
