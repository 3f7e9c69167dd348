// How a match's rules differ from the standard game.

import { h } from "../lib/dom.js";
import { rulebook } from "../lib/editions.js";
import { plain, quoted, settingName, valueName } from "../lib/labels.js";
import { listed, t } from "../lib/language.js";
import { effectName } from "../lib/words.js";

const IN_THE_TERMS = ["target_score", "max_rounds"];

/**
 * @param {string} name
 * @param {string} value It is empty if the option's name says it all.
 * @param {string} about
 */
function item(name, value, about) {
  const label = settingName(name);
  const title = value ? t("{label}: {value}", { label, value }) : label;
  return h("li", h("strong", title), h("small", about));
}

/**
 * @param {Setting[]} options
 * @param {Values} values
 */
const changedIn = (options, values) =>
  options.filter(
    (option) =>
      !IN_THE_TERMS.includes(option.name) &&
      JSON.stringify(values[option.name]) !== JSON.stringify(option.default),
  );

/**
 * Names a match's house rules in one line, which is empty if it has none.
 * @param {Rulebooks} books
 * @param {View} view
 */
export function houseRulesLine(books, { rules }) {
  const names = changedIn(books[rules.edition ?? "original"].options, rules).map(({ name }) =>
    settingName(name),
  );
  return names.length ? t("House rules: {rules}", { rules: listed(names) }) : "";
}

/** @param {Pick<Preview, "rules" | "from_position">} match */
export async function houseRules({ rules, from_position }) {
  const { options } = await rulebook(rules.edition);
  /** @type {Values} */
  const values = rules;
  const changed = changedIn(options, values);
  const items = changed.map(({ name, description }) => {
    const { text, effect = "none" } = rules.custom_card;
    if (name === "custom_card") return item(name, text && quoted(text), effectName(effect));
    return item(
      name,
      values[name] === true ? "" : valueName(name, values[name]),
      plain(description),
    );
  });
  if (from_position) items.push(h("li", h("strong", t("The first hands were set, not dealt"))));
  return items.length ? h("ul.house-rules", items) : h("p.muted", t("Standard rules."));
}
