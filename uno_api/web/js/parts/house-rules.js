// How a match's rules differ from the standard game.

import { get } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { label } from "../lib/words.js";

const IN_THE_TERMS = ["target_score", "max_rounds"];

/** @param {Preview} match */
export async function houseRules({ rules, from_position }) {
  /** @type {Rulebook} */
  const { options } = await get("/rules");
  const changed = options.filter(
    (option) =>
      !IN_THE_TERMS.includes(option.name) &&
      JSON.stringify(rules[option.name]) !== JSON.stringify(option.default),
  );
  const items = changed.map(({ name, description }) => {
    const value = name === "custom_card" ? rules.custom_card.text : label(String(rules[name]));
    const title = rules[name] === true ? label(name) : `${label(name)}: ${value}`;
    return h("li", h("strong", title), h("small", description));
  });
  if (from_position) items.push(h("li", h("strong", "The first hands were set, not dealt")));
  return items.length ? h("ul.house-rules", items) : h("p.muted", "Standard rules.");
}
