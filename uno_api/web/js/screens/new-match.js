// Setting up a match. Its options, clock settings and presets all come from the server.

import { BY_CORRESPONDENCE, LIVE_SECONDS, lengthChoice } from "../correspondence/length.js";
import { get } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { chooseEdition, rulebooks } from "../lib/editions.js";
import { presetName, settingName } from "../lib/labels.js";
import { listed, numeral, t, tc } from "../lib/language.js";
import { enter, HUMAN_PACE } from "../lib/matches.js";
import { span } from "../lib/time.js";
import { botName } from "../lib/words.js";
import { firstSetup, keepDraft, noteUsed, savedSetups } from "../lobby/saved-setups.js";
import { allows, editionRules } from "../parts/edition-rules.js";
import { button, field, form, select } from "../parts/forms.js";
import { panel } from "../parts/layout.js";
import { settings } from "../parts/settings.js";

/** @typedef {import("../lobby/saved-setups.js").Setup} Setup */

const USUAL_TURNS = [15, 30, 60, 300, 3600, 86_400, 259_200, 604_800];
const FIRST_CLOCK = { ...HUMAN_PACE, turn_seconds: 60 };

/**
 * @param {Meta} meta
 * @param {number} number
 */
function seatChoice(meta, number) {
  const bots = meta.bot_levels.map((level) => [`bot ${level}`, botName(level)]);
  const people = [
    ["open", t("Anyone with the link")],
    ["invite", t("A player, by username")],
  ];
  const kind = select(`seat ${number}`, [...people, ...bots]);
  const name = h("input", { autocapitalize: "none" });
  const named = field(t("Username for seat {number}", { number }), name);
  function drawName() {
    name.required = kind.value === "invite";
    named.hidden = !name.required;
  }
  kind.oninput = drawName;
  return {
    element: h("div.seat-choice", field(t("Seat {number}", { number }), kind), named),
    /** @param {Setup["seats"][number]} [seat] */
    write(seat = { kind: "open" }) {
      kind.value = seat.level ? `bot ${seat.level}` : seat.kind;
      name.value = seat.username ?? "";
      drawName();
    },
    read() {
      const [chosen, level] = kind.value.split(" ");
      return { kind: chosen, level, username: name.required ? name.value.trim() : undefined };
    },
  };
}

/**
 * Returns the settings that differ from the preset.
 * @param {Values} now
 * @param {Values} preset
 */
const departures = (now, preset) =>
  Object.fromEntries(
    Object.entries(now).filter(
      ([name, value]) => JSON.stringify(value) !== JSON.stringify(preset[name]),
    ),
  );

/** @param {Visit} visit */
export async function newMatchScreen({ query, signal }) {
  const invitee = query.get("invite");
  /** @type {[Rulebooks, Meta]} */
  const [books, meta] = await Promise.all([rulebooks(), get("/meta")]);
  const book = books.original;
  const others = Array.from({ length: meta.limits.seats - 1 }, (_, index) =>
    seatChoice(meta, index + 2),
  );
  const size = select(
    "size",
    others.map((_, index) => [index + 1, numeral(index + 2)]),
  );
  const taken = () => others.slice(0, Number(size.value));
  const seats = h("div.stack");
  const drawSeats = () =>
    fill(
      seats,
      taken().map((seat) => seat.element),
    );
  size.oninput = drawSeats;

  const rules = editionRules(books);
  const clock = settings(book.clock.filter(({ name }) => name !== "turn_seconds"));
  const presetTurns = book.presets.flatMap(({ clock }) => Number(clock.turn_seconds) || []);
  const turns = [...new Set([...USUAL_TURNS, ...presetTurns])].sort((a, b) => a - b);
  const turn = select(
    "turn",
    turns.map((seconds) => [seconds, span(seconds)]),
    FIRST_CLOCK.turn_seconds,
  );
  const presets = book.presets.filter((one) => !one.rules.edition);
  const preset = select(
    "preset",
    presets.map(({ name }) => [name, presetName(name)]),
  );
  const about = h("div.stack.small", { "aria-live": "polite" });
  const read = () => ({ ...rules.read(), ...clock.read(), turn_seconds: Number(turn.value) });
  /** @param {Values} values */
  function write(values) {
    rules.write(values);
    clock.write(values);
    turn.value = String(values.turn_seconds);
  }
  /** @type {Values} */
  let asPreset;
  const length = lengthChoice((rounds) => write({ ...read(), max_rounds: rounds }));
  const drawLength = () =>
    length.draw(
      read(),
      taken().map((seat) => seat.read()),
    );
  /** @param {Values} own What the player has set, which neither a preset nor a pace changes. */
  function fillIn(own) {
    const chosen = presets[preset.selectedIndex];
    const given = { ...FIRST_CLOCK, ...chosen.rules, ...chosen.clock };
    const slow = Number(own.turn_seconds ?? given.turn_seconds) > LIVE_SECONDS;
    write({ ...(slow && BY_CORRESPONDENCE), ...given });
    asPreset = read();
    write({ ...asPreset, ...own });
    drawLength();
    return chosen;
  }
  turn.oninput = () => fillIn(departures(read(), asPreset));
  /** @param {Values} own */
  function applyPreset(own = {}) {
    const chosen = fillIn(own);
    const kept = Object.keys(departures(read(), asPreset)).map(settingName);
    const undo = button(t("Use the preset alone"), () => applyPreset(), "quiet");
    const note = h(
      "div.row",
      h("p", t("Your own settings are kept: {settings}.", { settings: listed(kept) })),
      undo,
    );
    const edition = book.presets.find(({ name }) => name === rules.book().edition);
    const described = edition && chosen.name === "standard" ? [edition] : [edition, chosen];
    const texts = described.map((one) => one && h("p.muted", one.description));
    fill(about, texts, kept.length > 0 && note);
  }
  preset.oninput = () => applyPreset(departures(read(), asPreset));
  /**
   * Shows an edition's options, and offers only the presets and the sizes that suit it.
   * @param {Values} own
   * @param {Edition} [edition] Without one, it is the one that the form names.
   */
  function applyEdition(own, edition) {
    rules.use(edition);
    const offered = rules.book();
    chooseEdition(offered.edition);
    for (const [place, one] of presets.entries()) {
      const suits = Object.entries(one.rules).every(([name, value]) =>
        allows(offered, name, value),
      );
      preset.options[place].disabled = !suits;
    }
    if (preset.options[preset.selectedIndex].disabled) preset.selectedIndex = 0;
    for (const option of size.options) option.disabled = Number(option.value) >= offered.max_seats;
    size.value = String(Math.min(Number(size.value), offered.max_seats - 1));
    drawSeats();
    applyPreset(own);
  }
  rules.choice.oninput = () => applyEdition(departures(read(), asPreset));

  const box = (/** @type {string} */ name) => h("input", { type: "checkbox", name });
  const boxes = { open: box("open"), rated: box("rated"), hold: box("hold") };
  /** @returns {Setup} */
  const readSetup = () => ({
    seats: taken().map((seat) => seat.read()),
    edition: rules.book().edition,
    preset: preset.value,
    own: departures(read(), asPreset),
    ticked: Object.values(boxes).flatMap(({ name, checked }) => (checked ? [name] : [])),
  });
  /** @param {Setup} setup */
  function writeSetup(setup) {
    size.value = String(setup.seats.length);
    for (const [place, seat] of others.entries()) seat.write(setup.seats[place]);
    for (const one of Object.values(boxes)) one.checked = setup.ticked.includes(one.name);
    preset.selectedIndex = Math.max(
      0,
      presets.findIndex(({ name }) => name === setup.preset),
    );
    applyEdition(setup.own, setup.edition ?? "original");
  }
  writeSetup(firstSetup(invitee));
  const saved = savedSetups(readSetup, (setup) => {
    const [first, ...rest] = setup.seats;
    writeSetup({ ...setup, seats: [invitee ? others[0].read() : first, ...rest] });
  });
  let created = false;
  const keep = () => created || keepDraft(readSetup(), invitee);
  signal.addEventListener("abort", keep);
  addEventListener("pagehide", keep, { signal });

  /** @param {Record<string, string>} values */
  async function create({ open, rated, hold }) {
    await enter("/matches", {
      seats: [{ kind: "me" }, ...taken().map((seat) => seat.read())],
      rules: rules.body(),
      clock: { ...clock.read(), turn_seconds: Number(turn.value) },
      visibility: open ? "public" : "private",
      rated: Boolean(rated),
      auto_start: !hold,
      ready_check: Number(turn.value) <= LIVE_SECONDS,
    });
    created = true;
    noteUsed(readSetup());
  }
  const sections = [
    panel(t("Seats"), field(t("Players, counting you"), size), seats),
    panel(
      tc("heading", "Game"),
      h(
        "div.fields",
        rules.choiceField,
        field(t("Preset"), preset),
        field(t("Time for each turn"), turn),
      ),
      length.element,
      about,
    ),
    h("details.panel", h("summary", t("House rules")), rules.element),
    h("details.panel", h("summary", t("Clock details")), clock.element),
    h(
      "div.panel",
      field(tc("match", "Public"), boxes.open, t("It shows in the lobby, and anyone can watch.")),
      field(
        tc("match", "Rated"),
        boxes.rated,
        t("Needs the Standard preset, or Quick in the original, and an account in every seat."),
      ),
      field(t("Start by hand"), boxes.hold, t("Otherwise it starts when the seats are filled.")),
      h("div", saved.saveButton),
    ),
  ];
  return h(
    "div.page.narrow",
    { oninput: drawLength },
    h("h1", t("Set up a match")),
    saved.list,
    form(t("Create the match"), create, sections),
  );
}
