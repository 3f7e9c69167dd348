// The player's language, and whole sentences in it. The words come from the server's catalogues.
//
// `make translations` finds a sentence only if it is written out in a call to `t`, `tn` or `tc`.

const KEY = "uno.language";
const PATIENCE = 15_000;
const PLURAL_ORDER = ["zero", "one", "two", "few", "many", "other"];
const RIGHT_TO_LEFT =
  /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u200f\u202b\u202e\u2067\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;

/** Returns the language that was chosen with the switch, or "" if the browser's is followed. */
export const chosenLanguage = () => localStorage.getItem(KEY) ?? "";

/**
 * Keeps the choice, which shows after the page has loaded again.
 * @param {string} tag
 */
export const chooseLanguage = (tag) => localStorage.setItem(KEY, tag);

/** @returns {Promise<{ tag: string, catalog: Record<string, string | string[]> }>} */
async function load() {
  const wanted = chosenLanguage() || navigator.languages.join(",");
  const english = { tag: "en", catalog: {} };
  if (/^en\b/.test(wanted)) return english;
  try {
    const options = {
      headers: { "Accept-Language": wanted },
      signal: AbortSignal.timeout(PATIENCE),
    };
    const answer = await fetch("/words.json", options);
    const { catalog } = await answer.json();
    return { tag: answer.headers.get("Content-Language") ?? "en", catalog: catalog ?? {} };
  } catch {
    return english;
  }
}

const { tag, catalog } = await load();
export const language = tag;
document.documentElement.lang = language;

const numbers = new Intl.NumberFormat(language, { useGrouping: "min2" });
const plurals = new Intl.PluralRules(language);
// A catalogue has a form for each category that an everyday whole number can have, in this order.
const everyday = new Set(Array.from({ length: 200 }, (_, count) => plurals.select(count)));
const FORMS = PLURAL_ORDER.filter((form) => everyday.has(/** @type {never} */ (form)));

/** @typedef {Record<string, string | number>} Values */

/**
 * Isolates a right-to-left text, so that it does not reorder the words around it.
 * @param {string} text
 */
export const isolated = (text) =>
  RIGHT_TO_LEFT.test(text.replace(/\u2068[^\u2069]*\u2069/g, "")) ? `\u2068${text}\u2069` : text;

/**
 * @param {string} template
 * @param {Values} values
 */
const filled = (template, values) =>
  template.replace(/\{(\w+)\}/g, (gap, name) => {
    const value = values[name];
    return typeof value === "number" ? numbers.format(value) : isolated(value ?? gap);
  });

/**
 * Translates a sentence and fills it in. A gap with no value stays, for `withElements` to fill.
 * @param {string} template
 * @param {Values} [values]
 */
export const t = (template, values = {}) =>
  filled([catalog[template] ?? template].flat()[0], values);

/**
 * Translates the form that suits the number, which it may use as `{count}`.
 * @param {string} singular
 * @param {string} plural
 * @param {number} count
 * @param {Values} [values]
 */
export function tn(singular, plural, count, values = {}) {
  const forms = catalog[singular];
  const translated = Array.isArray(forms) && forms.at(FORMS.indexOf(plurals.select(count)));
  return filled(translated || (count === 1 ? singular : plural), { count, ...values });
}

/**
 * Translates a short text whose English has several meanings. The context tells translators which.
 * @param {string} context
 * @param {string} template
 * @param {Values} [values]
 */
export const tc = (context, template, values = {}) =>
  filled(String(catalog[`${context}\x04${template}`] ?? template), values);

/**
 * Puts links, emphasis or other elements into the gaps of a translated sentence.
 * @param {string} sentence
 * @param {Record<string, Child>} elements
 * @returns {Child[]}
 */
export const withElements = (sentence, elements) =>
  sentence
    .split(/\{(\w+)\}/)
    .map((part, place) => (place % 2 ? (elements[part] ?? `{${part}}`) : part));

/**
 * Joins items with commas and a last "and".
 * @param {string[]} items
 */
export const listed = (items) =>
  new Intl.ListFormat(language === "en" ? "en-GB" : language).format(items.map(isolated));

/**
 * Joins whole sentences, and leaves out those that are empty.
 * @param {...(string | false | null | undefined)} sentences
 */
export const paragraph = (...sentences) =>
  sentences
    .filter(Boolean)
    .join(tc("two sentences", "{first} {second}", { first: "", second: "" }));

/**
 * @param {number} value
 * @param {Intl.NumberFormatOptions} [options]
 */
export const numeral = (value, options) =>
  (options ? new Intl.NumberFormat(language, options) : numbers).format(value);
