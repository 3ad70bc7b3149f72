// The table's settings and the player's own, from the choices that the server lists.

import { send } from "./connection.js";
import { close, open } from "./dialogs.js";
import { h, submitting } from "./dom.js";

/** @import { AtTable, Choice } from "./lines" */

const OTHER = "other…";

/** @param {AtTable} at */
export function settingsForm({ setup }) {
  return [
    setup.choices.length > 0 && [h("h3", {}, "The table"), setup.choices.map(field)],
    h("h3", {}, "Your own"),
    setup.preferences.map(field),
  ];
}

/** @param {Choice} choice */
export function field(choice) {
  return h("label.field", { "data-key": choice.name }, h("span", {}, choice.label, h("small", {}, choice.help)), control(choice));
}

/** @param {Choice} choice */
function control(choice) {
  const { name, value, options, accepts } = choice;
  if (options.join() === "off,on") {
    return h("input", { type: "checkbox", role: "switch", checked: value === "on", onchange: () => send(`set ${name} ${value === "on" ? "off" : "on"}`) });
  }
  if (!options.length) return h("button", { onclick: () => askForValue(choice) }, value);
  /** @param {Event} event */
  const onchange = (event) => {
    const chosen = /** @type {HTMLSelectElement} */ (event.target).value;
    if (chosen === OTHER) askForValue(choice);
    else send(`set ${name} ${chosen}`);
  };
  const all = new Set([...(options.includes(value) ? [] : [value]), ...options, ...(accepts ? [OTHER] : [])]);
  return h("select", { onchange }, [...all].map((option) => h("option", { "data-key": option, selected: option === value }, option)));
}

/** @param {Choice} choice */
function askForValue({ name, label, accepts }) {
  open(label, () =>
    h("form.inline", { onsubmit: submitting(({ value }) => (close(), send(`set ${name} ${value}`))) },
      h("input", { name: "value", "aria-label": label, placeholder: accepts, required: true, autofocus: true, maxlength: 100 }),
      h("button.primary", {}, "Set")));
}
