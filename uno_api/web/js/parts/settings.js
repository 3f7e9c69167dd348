// Form fields for settings that GET /rules describes.

import { h } from "../lib/dom.js";
import { settingName, valueName } from "../lib/labels.js";
import { field, select } from "./forms.js";

/** @typedef {{ element: HTMLElement, read: () => unknown, write: (value: never) => void }} Control */

/** @param {Setting[]} described */
export function settings(described) {
  const controls = described.map(control);
  return {
    element: h(
      "div.fields",
      controls.map(({ element }) => element),
    ),
    /** @returns {Values} */
    read: () => Object.fromEntries(described.map(({ name }, at) => [name, controls[at].read()])),
    /** @param {Values} values Those that are left out go back to their defaults. */
    write(values) {
      described.forEach((setting, at) => {
        const given = values[setting.name];
        const value = given === null && setting.nullable ? null : (given ?? setting.default);
        controls[at].write(/** @type {never} */ (value));
      });
    },
  };
}

/**
 * @param {Setting} setting
 * @returns {Control}
 */
function control(setting) {
  const { name, type, description } = setting;
  if (setting.fields) {
    const group = settings(setting.fields);
    const legend = h("legend", settingName(name));
    return { ...group, element: h("fieldset", legend, h("small", description), group.element) };
  }
  if (type === "boolean") {
    const box = h("input", { type: "checkbox" });
    const element = field(settingName(name), box, description);
    return {
      element,
      read: () => box.checked,
      write: (checked) => Object.assign(box, { checked }),
    };
  }
  const input = inputFor(setting);
  const numeric = input.type === "number";
  return {
    element: field(settingName(name), input, description),
    read: () => (numeric ? (input.value ? Number(input.value) : null) : input.value),
    write: (value) => Object.assign(input, { value: value ?? "" }),
  };
}

/** @param {Setting} setting */
function inputFor({ name, type, values, minimum, maximum, nullable }) {
  if (values)
    return select(
      name,
      values.map((value) => [String(value), valueName(name, value)]),
    );
  if (type === "string") return h("input", { minlength: minimum, maxlength: maximum });
  const range = { min: minimum, max: maximum, step: type === "integer" ? 1 : "any" };
  return h("input", {
    type: "number",
    ...range,
    required: !nullable,
    placeholder: nullable && valueName(name, null),
  });
}
