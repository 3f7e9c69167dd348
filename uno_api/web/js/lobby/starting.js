// The ways to start playing from the first screen, in the edition that is chosen there.

import { LIVE_SECONDS } from "../correspondence/length.js";
import { fill, h, say, set } from "../lib/dom.js";
import { chooseEdition, chosenEdition, EDITIONS } from "../lib/editions.js";
import { t, tn } from "../lib/language.js";
import { enter, HUMAN_PACE, WITH_A_FRIEND } from "../lib/matches.js";
import { EDITION_NAMES, levelName } from "../lib/words.js";
import { card } from "../parts/cards.js";
import { button, field, form, select } from "../parts/forms.js";

/** A slower match would send mail about each turn. */
const LEISURELY = LIVE_SECONDS;

/** @type {Record<Edition, { fan: string[], pitch: string, pairing: string }>} */
const SHOWN = {
  original: {
    fan: ["red-7", "yellow-reverse", "wild", "green-draw2", "blue-1"],
    pitch: t("UNO in two minutes or over two weeks. No sign-up needed."),
    pairing: t("One live round with whoever is next."),
  },
  flip: {
    fan: ["red-7", "green-flip", "wild-draw-color", "teal-draw5", "pink-1"],
    pitch: t("Every card has a harsher dark side. No sign-up needed."),
    pairing: t("A live match of Flip with whoever is next."),
  },
  no_mercy: {
    fan: ["red-draw4", "yellow-skip-all", "wild-roulette", "green-discard-all", "wild-draw10"],
    pitch: t("Draws pile up, and 25 cards put you out. No sign-up needed."),
    pairing: t("A live match of No Mercy with whoever is next."),
  },
};
const LENGTHS = [
  ["round", tn("{count} round", "{count} rounds", 1)],
  ["match", t("Full match")],
];

/**
 * @param {Meta} meta
 * @param {Rulebooks} books
 */
export function waysToStart(meta, books) {
  let edition = chosenEdition();
  const [pitch, pairing] = [h("p"), h("small")];
  const showcase = h("div.showcase", { "aria-hidden": true });
  const counts = Array.from({ length: meta.limits.seats - 1 }, (_, n) => [
    n + 1,
    tn("{count} bot", "{count} bots", n + 1),
  ]);
  const against = select("bots", counts);
  const editions = EDITIONS.map((one) => {
    function onclick() {
      edition = one;
      chooseEdition(one);
      draw();
    }
    return h("button.button", { type: "button", value: one, onclick }, EDITION_NAMES[one]);
  });

  function draw() {
    const [shown, most] = [SHOWN[edition], books[edition].max_seats - 1];
    for (const one of editions) set(one, { "aria-pressed": one.value === edition });
    for (const option of against.options) option.disabled = Number(option.value) > most;
    against.value = String(Math.min(Number(against.value), most));
    say(pitch, shown.pitch);
    say(pairing, shown.pairing);
    fill(
      showcase,
      shown.fan.map((name, index) => h("span", { "--place": index - 2 }, card(name))),
    );
  }
  draw();

  /** @param {Record<string, string>} values */
  const play = ({ bots, level, length }) =>
    enter("/matches", {
      seats: [{ kind: "me" }, ...Array(Number(bots)).fill({ kind: "bot", level })],
      rules: { edition, ...(length === "round" && { max_rounds: 1 }) },
      clock: { ...HUMAN_PACE, turn_seconds: LEISURELY },
    });
  const invite = () =>
    enter("/matches", {
      ...WITH_A_FRIEND,
      seats: [{ kind: "me" }, { kind: "open" }],
      rules: { edition },
    });
  const pair = () => enter("/pairings", { preset: edition === "original" ? "quick" : edition });
  const levels = meta.bot_levels.map((level) => [level, levelName(level)]);
  const choices = [
    h("div.editions", { role: "group", "aria-label": t("Edition") }, editions),
    h(
      "div.fields",
      // Translators: The label of a choice of "1 bot", "2 bots" and so on.
      field(t("Against"), against),
      field(t("Level"), select("level", levels, "normal")),
      field(t("Length"), select("length", LENGTHS)),
    ),
  ];
  const offer = h(
    "div.stack",
    h("h1", t("Pull up a chair")),
    pitch,
    form(t("Play now"), play, choices),
  );
  const ways = [
    [button(t("Invite a friend"), invite), h("small", t("Get a link to send. A minute a turn."))],
    [button(t("Find an opponent"), pair), pairing],
    link("#/new", t("Set up a match"), t("Seats, clock and house rules.")),
    link("#/players", t("Friends and players"), t("Find someone by name, and see who is online.")),
    link("#/tournaments", t("Tournaments"), t("A tournament or a league, for any number.")),
  ];
  return [
    h("section.hero", offer, showcase),
    h(
      "div.ways",
      ways.map((way) => h("div.panel", way)),
    ),
  ];
}

/**
 * @param {string} href
 * @param {string} text
 * @param {string} about
 */
const link = (href, text, about) => [h("a.button", { href }, text), h("small", about)];
