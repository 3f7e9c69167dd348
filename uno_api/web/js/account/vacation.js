// Stopping one's correspondence clocks.

import { call, get } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { t, tn } from "../lib/language.js";
import { go } from "../lib/matches.js";
import { date } from "../lib/time.js";
import { button, field, form } from "../parts/forms.js";
import { panel } from "../parts/layout.js";

/** Builds the first screen's reminder, if the player is on vacation. */
export async function vacationNotice() {
  /** @type {{ until: string | null }} */
  const { until } = await get("/me/vacation");
  if (!until) return null;
  const back = () => call("DELETE", "/me/vacation").then(() => go());
  return panel(
    t("You are on vacation"),
    h(
      "p",
      t("Until {date}, your clocks stand still in matches that take days.", { date: date(until) }),
    ),
    h("div", button(t("Come back now"), back)),
  );
}

export async function vacationPanel() {
  const body = h("div.stack");
  async function draw() {
    /** @type {{ until: string | null, days_left: number }} */
    const { until, days_left } = await get("/me/vacation");
    if (until) {
      const back = button(t("Come back now"), () => call("DELETE", "/me/vacation").then(draw));
      fill(
        body,
        h("p", t("You are on vacation until {date}.", { date: date(until) })),
        h("div", back),
      );
      return;
    }
    /** @param {Record<string, string>} values */
    const leave = ({ days }) =>
      call("PUT", "/me/vacation", { days: Math.min(Number(days), days_left) }).then(draw);
    const most = Math.ceil(days_left);
    const days = h("input", {
      name: "days",
      type: "number",
      min: 1,
      max: most,
      value: Math.min(7, most),
      required: true,
    });
    const left = tn(
      "You have {count} day left this year.",
      "You have {count} days left this year.",
      Math.round(days_left * 10) / 10,
    );
    fill(
      body,
      most ? form(t("Start a vacation"), leave, field(t("Days"), days, left)) : h("p", left),
    );
  }
  await draw();
  return panel(
    t("Vacation"),
    h("p.muted", t("It stops your clock in matches that take days.")),
    body,
  );
}
