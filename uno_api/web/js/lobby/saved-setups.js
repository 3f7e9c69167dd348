// The set-ups that this browser remembers: an unfinished one, the last one used, and named ones.

import { h, refill } from "../lib/dom.js";
import { chosenEdition } from "../lib/editions.js";
import { t, tc, tn } from "../lib/language.js";
import { closeButton, openDialog, toast } from "../parts/dialogs.js";
import { button, field, form } from "../parts/forms.js";

/**
 * @typedef {object} Setup The contents of the form for a new match.
 * @property {{ kind: string, level?: string, username?: string }[]} seats The other seats.
 * @property {Edition} [edition] Without one, it is the original.
 * @property {string} preset
 * @property {Values} own The settings that differ from the preset.
 * @property {string[]} ticked The names of the boxes that are ticked.
 */

const [DRAFT, LAST, NAMED] = ["uno.setup-draft", "uno.last-setup", "uno.setups"];
const MOST_NAMED = 8;

/**
 * Opens the invited seats, so that a later match invites nobody by accident.
 * @param {Setup} setup
 */
const reusable = (setup) => ({
  ...setup,
  seats: setup.seats.map((seat) => (seat.kind === "invite" ? { kind: "open" } : seat)),
});

/**
 * Returns the set-up that the form opens with: the one left unfinished, or else the last one used,
 * in the edition that was last chosen.
 * @param {string | null} invitee
 * @returns {Setup}
 */
export function firstSetup(invitee) {
  const draft = JSON.parse(sessionStorage.getItem(DRAFT) ?? "null");
  if (draft?.invitee === invitee) return { ...draft.setup, edition: chosenEdition() };
  const standard = { seats: [{ kind: "open" }], preset: "standard", own: {}, ticked: [] };
  const last = JSON.parse(localStorage.getItem(LAST) ?? "null") ?? standard;
  if (invitee) last.seats[0] = { kind: "invite", username: invitee };
  return { ...last, edition: chosenEdition() };
}

/**
 * @param {Setup} setup
 * @param {string | null} invitee The player whom the form was opened for.
 */
export const keepDraft = (setup, invitee) =>
  sessionStorage.setItem(DRAFT, JSON.stringify({ setup, invitee }));

/** @param {Setup} setup */
export function noteUsed(setup) {
  sessionStorage.removeItem(DRAFT);
  localStorage.setItem(LAST, JSON.stringify(reusable(setup)));
}

/** @returns {{ name: string, setup: Setup }[]} */
const named = () => JSON.parse(localStorage.getItem(NAMED) ?? "[]");

/** @param {string} name */
const allBut = (name) => named().filter((one) => one.name.toLowerCase() !== name.toLowerCase());

/**
 * Builds the list of named set-ups, and the button that adds the form's to it.
 * @param {() => Setup} read
 * @param {(setup: Setup) => void} use
 */
export function savedSetups(read, use) {
  const list = h("section.panel");
  /** @param {ReturnType<typeof named>} setups */
  function store(setups) {
    localStorage.setItem(NAMED, JSON.stringify(setups));
    draw();
  }
  /** @param {{ name: string, setup: Setup }} saved */
  function row({ name, setup }) {
    const choose = button(tc("verb", "Use"), () => [
      use(setup),
      toast(t("The form now holds “{name}”.", { name })),
    ]);
    // Translators: This button deletes a saved set-up.
    const remove = button(t("Remove"), () => store(allBut(name)), "quiet");
    choose.ariaLabel = t("Use “{name}”", { name });
    remove.ariaLabel = t("Remove “{name}”", { name });
    return h("li.line", h("bdi.grow", name), h("span.row.small", choose, remove));
  }
  function draw() {
    list.hidden = !named().length;
    refill(list, h("h2", t("Saved set-ups")), h("ul.list", named().map(row)));
  }
  function askForName() {
    /** @param {Record<string, string>} values */
    function save(values) {
      const name = values.name.trim();
      if (!name) throw new Error(t("Give the set-up a name."));
      if (allBut(name).length >= MOST_NAMED) {
        throw new Error(
          tn(
            "You can keep {count} set-up. Remove one, or reuse its name.",
            "You can keep {count} set-ups. Remove one, or reuse its name.",
            MOST_NAMED,
          ),
        );
      }
      store([...allBut(name), { name, setup: reusable(read()) }]);
      dialog.close();
      toast(t("Saved."));
    }
    const input = h("input", { name: "name", required: true, maxlength: 30 });
    const hint = t("It is kept in this browser, and replaces a set-up of the same name.");
    const asking = form(t("Save"), save, field(t("Name"), input, hint));
    const dialog = openDialog(t("Save this set-up"), asking, closeButton(t("Cancel")));
  }
  draw();
  return { list, saveButton: button(t("Save this set-up"), askForName, "quiet") };
}
