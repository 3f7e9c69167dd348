// Things that appear above a screen: dialogs and passing messages.

import { Problem } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { go } from "../lib/matches.js";
import { settle } from "../lib/taps.js";

/**
 * Builds the button that leads to an error's remedy, if it has one.
 * @param {unknown} error
 */
export function mendButton(error) {
  if (!(error instanceof Problem && error.mend)) return null;
  const { text, href } = error.mend;
  return h("button.button", { type: "button", onclick: () => go(href) }, text);
}

/** @param {unknown} news Text, or an error. */
export function toast(news) {
  const failed = news instanceof Error;
  const mend = mendButton(news);
  const text = h("span", failed ? news.message : String(news));
  const note = h("p.toast.small", { "data-failed": failed }, text, mend);
  document.querySelector(".toasts")?.append(note);
  if (mend) settle(mend);
  mend?.addEventListener("click", () => note.remove());
  setTimeout(() => note.remove(), mend ? 10_000 : 5000);
}

/**
 * @param {string} title
 * @param {...Child} content
 */
export function openDialog(title, ...content) {
  const dialog = h("dialog", { "aria-label": title }, h("h2", title), content);
  dialog.addEventListener("close", () => dialog.remove());
  // The buttons that follow a form join its own, in one row that stays in view.
  dialog.querySelector("form > .submit")?.append(...dialog.querySelectorAll("form ~ .button"));
  dialog.querySelector(".primary")?.setAttribute("autofocus", "");
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

export function closeDialogs(selector = "dialog") {
  for (const dialog of document.querySelectorAll(selector)) {
    if (dialog instanceof HTMLDialogElement) dialog.close();
  }
}

/** @param {string} text */
export const closeButton = (text, kind = "quiet") =>
  h(
    "button.button",
    {
      type: "button",
      class: kind,
      onclick: (/** @type {Event} */ { target }) =>
        target instanceof Element && target.closest("dialog")?.close(),
    },
    text,
  );

/**
 * @template T
 * @param {string} title
 * @param {{ value: T, content: Child, color?: string }[]} choices
 * @returns {Promise<T | undefined>} Undefined if the player thinks better of it.
 */
export function choose(title, choices) {
  return new Promise((resolve) => {
    const buttons = choices.map(({ value, content, color }) => {
      const onclick = () => {
        dialog.close();
        resolve(value);
      };
      return h("button.button", { onclick, "data-color": color }, content);
    });
    const dialog = openDialog(title, h("div.choices", buttons), closeButton(t("Cancel")));
    dialog.classList.add("picker");
    dialog.addEventListener("close", () => resolve(undefined));
  });
}

/**
 * @param {string} question
 * @param {string} consequence
 * @param {string} yes
 * @returns {Promise<boolean>}
 */
export function confirmed(question, consequence, yes) {
  return new Promise((resolve) => {
    const onclick = () => dialog.close("yes");
    const buttons = [closeButton(t("Cancel")), h("button.button.danger", { onclick }, yes)];
    const dialog = openDialog(question, h("p", consequence), h("div.row", buttons));
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"));
  });
}
