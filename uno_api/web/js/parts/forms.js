// Buttons and forms that call the API: one call at a time, with its errors shown.

import { Problem, randomText } from "../lib/api.js";
import { fill, h, set } from "../lib/dom.js";
import { label } from "../lib/words.js";
import { toast } from "./dialogs.js";

/**
 * @param {HTMLElement} control
 * @param {() => unknown} act
 * @param {(error: unknown) => void} report
 */
async function whileBusy(control, act, report) {
  if (control.ariaDisabled === "true") return;
  set(control, { "aria-disabled": true });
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
 * @param {(values: Record<string, string>) => unknown} submit
 * @param {...Child} content
 */
export function form(action, submit, ...content) {
  const problem = h("div.problem", { role: "alert" });
  const send = h("button.button.primary", action);
  const element = h("form.stack", content, problem, h("div", send));
  // A browser cannot point at a wrong value inside a closed section.
  const unfold = (/** @type {Event} */ { target }) =>
    target instanceof Element && target.closest("details")?.setAttribute("open", "");
  element.addEventListener("invalid", unfold, { capture: true });
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    fill(problem);
    const values = Array.from(new FormData(element), ([name, value]) => [name, String(value)]);
    whileBusy(
      send,
      () => submit(Object.fromEntries(values)),
      (error) => fill(problem, explain(error)),
    );
  });
  return element;
}

/** @param {unknown} error */
function explain(error) {
  const errors = error instanceof Problem ? error.errors : [];
  const lines = errors.map(({ field, detail }) => {
    const name = field.split(".").at(-1);
    return name ? `${label(name)}: ${detail}` : detail;
  });
  if (!lines.length) lines.push(error instanceof Error ? error.message : String(error));
  return lines.map((line) => h("p", line.replaceAll("`", "")));
}

/**
 * @param {string} name
 * @param {HTMLElement} control
 * @param {string} [hint]
 */
export function field(name, control, hint) {
  const id = `field-${randomText()}`;
  set(control, { id, "aria-describedby": hint ? `${id}-hint` : null });
  const note = hint && h("small", { id: `${id}-hint` }, hint.replaceAll("`", ""));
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
