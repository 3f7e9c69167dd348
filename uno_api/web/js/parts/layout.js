// Pieces that many screens are laid out with.

import { get, pathOf } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { suit } from "./cards.js";
import { button } from "./forms.js";

/**
 * @param {string} title
 * @param {...Child} content
 */
export const panel = (title, ...content) => h("section.panel", h("h2", title), content);

/** @param {...Child} content */
export const empty = (...content) =>
  h("div.empty", h("span", ["red", "yellow", "green", "blue"].map(suit)), h("p", content));

/** @param {string} text */
export const loading = (text) => h("p.loading", { role: "status" }, text);

/**
 * Builds a screen that shows one message.
 * @param {string} title
 * @param {string} text
 * @param {...Child} actions
 */
export function notice(title, text, ...actions) {
  const home = h("a.button", { href: "#/" }, t("Find a game"));
  return h("div.page.narrow.notice", h("h1", title), empty(text), h("div.row", actions, home));
}

/**
 * @param {string} name
 * @param {string[][]} links Each is an address and its text.
 * @param {string} current The address of the one that is open.
 */
export function tabs(name, links, current) {
  const items = links.map(([href, text]) =>
    h("a", { href, "aria-current": href === current ? "page" : null }, text),
  );
  return h("nav.tabs", { "aria-label": name }, items);
}

/**
 * @param {string} name
 * @param {Child[]} headings
 * @param {Child[][]} rows The first cell of each is its heading.
 */
export function dataTable(name, headings, rows) {
  const head = h(
    "tr",
    headings.map((text) => h("th", { scope: "col" }, text)),
  );
  const body = rows.map(([first, ...cells]) =>
    h(
      "tr",
      h("th", { scope: "row" }, first),
      cells.map((cell) => h("td", cell)),
    ),
  );
  const table = h("table", h("thead", head), h("tbody", body));
  return h("div.scrolls", { role: "group", "aria-label": name, tabindex: 0 }, table);
}

/**
 * Shows a list's first page and a button for more. Going back restores the place in the list.
 * @template T
 * @param {string} path
 * @param {(item: T) => Node} row
 * @param {Child} ifEmpty
 */
export async function pagedList(path, row, ifEmpty) {
  const first = path;
  const list = h("ul.list", { onclick: keepPlace });
  function keepPlace() {
    history.replaceState({ ...history.state, [first]: list.children.length, scroll: scrollY }, "");
  }
  const more = button(t("Show more"), load, "quiet");
  async function load() {
    /** @type {Page<T>} */
    const page = await get(path);
    list.append(...page.results.map((item) => row(item)));
    more.hidden = !page.next;
    if (page.next) path = pathOf(page.next);
  }
  do await load();
  while (!more.hidden && list.children.length < history.state?.[first]);
  return list.children.length ? [list, more] : ifEmpty;
}
