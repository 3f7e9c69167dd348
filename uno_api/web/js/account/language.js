// The language switch, and the account's `locale`, in which its mail and pushes are written.

import { call, get } from "../lib/api.js";
import { h, svg } from "../lib/dom.js";
import { chooseLanguage, chosenLanguage, language, t } from "../lib/language.js";
import { currentBan, session } from "../lib/session.js";
import { sleep } from "../lib/time.js";
import { field, select } from "../parts/forms.js";

/** This holds the id of the account that is known to have a locale. */
const TOLD = "uno.locale-of";
const PATIENCE = 3000;
const GLOBE = "M3 12a9 9 0 1 0 18 0a9 9 0 1 0-18 0h18M12 3a14 14 0 0 0 0 18a14 14 0 0 0 0-18";

/** @param {string} locale */
const save = (locale) => call("PATCH", "/me", { locale });

/** @param {string} tag Empty to follow the browser, whose language `tellLanguage` then saves. */
async function switchTo(tag) {
  chooseLanguage(tag);
  localStorage.removeItem(TOLD);
  if (session()) await Promise.race([save(tag).catch(() => {}), sleep(PATIENCE)]);
  location.reload();
}

/** @param {Meta} meta */
export function languageSwitch({ locales }) {
  const choice = select("language", [["", t("As in the browser")]]);
  for (const tag of locales) {
    const name = new Intl.DisplayNames(tag, { type: "language" }).of(tag);
    choice.append(h("option", { value: tag, lang: tag, selected: tag === chosenLanguage() }, name));
  }
  choice.onchange = () => switchTo(choice.value);
  const globe = svg(
    "svg",
    { viewBox: "0 0 24 24", "aria-hidden": true },
    svg("path", { d: GLOBE }),
  );
  return h("div.language", globe, field(t("Language"), choice));
}

/** Gives the page's language to an account that has none. If that fails, the next screen tries. */
export async function tellLanguage() {
  const id = session()?.id;
  if (!id || currentBan() || localStorage.getItem(TOLD) === id) return;
  try {
    /** @type {Account} */
    const { locale } = await get("/me");
    if (!locale && session()?.id === id) await save(language);
    localStorage.setItem(TOLD, id);
  } catch {}
}

/**
 * Takes the account's language, unless one was chosen in this browser or the server lacks it.
 * @returns {Promise<boolean>} Whether the page must load again to show it.
 */
export async function adoptLanguage() {
  if (chosenLanguage()) return false;
  /** @type {[Account, Meta]} */
  const [{ locale }, { locales }] = await Promise.all([get("/me"), get("/meta")]);
  const base = (/** @type {string} */ tag) => tag.split("-")[0].toLowerCase();
  const near = locales.filter((one) => base(one) === base(locale ?? ""));
  const tag = near.find((one) => one === locale) ?? near[0];
  if (!tag || tag === language) return false;
  chooseLanguage(tag);
  return true;
}
