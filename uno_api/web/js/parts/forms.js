// Buttons and forms that call the API: one call at a time, with its errors shown.

import { randomText } from "../lib/api.js";
import { fill, h, set } from "../lib/dom.js";
import { plain } from "../lib/labels.js";
import { settle } from "../lib/taps.js";
import { mendButton, toast } from "./dialogs.js";
import { changes, contents, markSaved } from "./drafts.js";

/**
 * @param {HTMLElement} control
 * @param {() => unknown} act
 * @param {(error: unknown) => void} report
 */
async function whileBusy(control, act, report) {
  if (control.ariaDisabled === "true") return;
  set(control, { "aria-disabled": true });
  // The answer can come between the halves of a double tap.
  settle(control);
  try {
    await act();
  } catch (error) {
    report(error);
  }
  set(control, { "aria-disabled": null });
}

/**
 * @param {string} text
 * @param {() => unknown} act
 * @param {string} [kind] `primary`, `quiet` or `danger`
 */
export function button(text, act, kind) {
  const onclick = () => whileBusy(element, act, toast);
  /** @type {HTMLButtonElement} */
  const element = h("button.button", { type: "button", class: kind, "data-key": text }, text);
  set(element, { onclick });
  return element;
}

/**
 * @param {string} action The submit button's text.
 * @param {(values: Record<string, string>, changed: Record<string, string>) => unknown} submit
 *   To edit something, send only what is `changed`: another device may have changed the rest.
 *   It gives `false` if the player drew back, so that the changes are still to be saved.
 * @param {...Child} content
 */
export function form(action, submit, ...content) {
  const problem = h("div.problem", { role: "alert" });
  const send = h("button.button.primary", action);
  const element = h("form.stack", { name: action }, content, problem, h("div.row.submit", send));
  markSaved(contents(element));
  // A browser cannot point at a wrong value inside a closed section.
  const unfold = (/** @type {Event} */ { target }) =>
    target instanceof Element && target.closest("details")?.setAttribute("open", "");
  element.addEventListener("invalid", unfold, { capture: true });
  async function save() {
    fill(problem);
    const values = Array.from(new FormData(element), ([name, value]) => [name, String(value)]);
    // The player may type on while this is on its way.
    const sent = contents(element);
    if ((await submit(Object.fromEntries(values), changes(element))) !== false) markSaved(sent);
  }
  /** @param {unknown} error */
  function explain(error) {
    fill(
      problem,
      h("p", error instanceof Error ? error.message : String(error)),
      mendButton(error),
    );
    for (const part of [send, problem]) part.scrollIntoView({ block: "nearest" });
  }
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    whileBusy(send, save, explain);
  });
  return element;
}

/**
 * @param {string} name
 * @param {HTMLElement} control
 * @param {string} [hint]
 */
export function field(name, control, hint) {
  const id = `field-${randomText()}`;
  set(control, { id, "aria-describedby": hint ? `${id}-hint` : null });
  const note = hint && h("small", { id: `${id}-hint` }, plain(hint));
  return h("div.field", h("label", { for: id }, name), control, note);
}

/**
 * @param {string} name
 * @param {(string | number)[][]} options Each is a value and its text.
 * @param {unknown} [chosen]
 */
export function select(name, options, chosen) {
  const items = options.map(([value, text]) =>
    h("option", { value, selected: value === chosen }, text),
  );
  return h("select", { name }, items);
}
