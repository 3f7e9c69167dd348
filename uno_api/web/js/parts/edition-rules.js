// The choice of an edition in a form, with the fields for the options that it allows.

import { fill, h } from "../lib/dom.js";
import { EDITIONS } from "../lib/editions.js";
import { t } from "../lib/language.js";
import { EDITION_NAMES } from "../lib/words.js";
import { field, select } from "./forms.js";
import { settings } from "./settings.js";

/**
 * @param {Rulebooks} books
 * @param {string[]} [leftOut] The options that this form does not offer.
 */
export function editionRules(books, leftOut = []) {
  const choice = select(
    "edition",
    EDITIONS.map((edition) => [edition, EDITION_NAMES[edition]]),
  );
  const element = h("div");
  let book = books.original;
  let fields = settings([]);
  return {
    choice,
    choiceField: field(t("Edition"), choice),
    element,
    book: () => book,
    /**
     * Shows an edition's options, which must then be written.
     * @param {Edition} edition
     */
    use(edition = EDITIONS[choice.selectedIndex]) {
      choice.value = edition;
      book = books[edition];
      fields = settings(book.options.filter(({ name }) => !["edition", ...leftOut].includes(name)));
      fill(element, fields.element);
    },
    read: () => fields.read(),
    /** @param {Values} values Those that this edition does not allow are left out. */
    write(values) {
      const allowed = Object.entries(values).filter(([name, value]) => allows(book, name, value));
      fields.write(Object.fromEntries(allowed));
    },
    /** Returns the `rules` to post. There, null would mean the default, and 0 means no limit. */
    body() {
      const values = Object.entries(fields.read()).map(([name, value]) => [name, value ?? 0]);
      return { ...Object.fromEntries(values), edition: book.edition };
    },
  };
}

/**
 * @param {Rulebook} book
 * @param {string} name
 * @param {unknown} value
 */
export function allows({ options }, name, value) {
  const option = options.find((one) => one.name === name);
  return Boolean(option && (!option.values || option.values.some((one) => one === value)));
}
