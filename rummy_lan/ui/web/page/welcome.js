// The screens before a place at the table: a name, a private table's code, or the reason for being turned away.

import { card } from "./cards.js";
import { connect, introduce } from "./connection.js";
import { h, submitting } from "./dom.js";

/** @import { Children } from "./dom.js" */
/** @import { Welcome } from "./lines" */

/** @param {string} title @param {Children} children */
export function frontDoor(title, ...children) {
  return h("main.welcome", {},
    h("div.emblem", {}, ["10C", "JD", "QS", "KH", "AS"].map((face, n) => h("span", { style: `--n: ${n - 2}` }, card(face)))),
    h("div.panel", {}, h("h1", {}, title), children));
}

/** @param {Welcome} welcome */
export function welcomeScreen({ table, name, message, need, longest_name }) {
  const note = message && h("p.note", { role: "alert" }, message);
  if (need === "nothing") return turnedAway(message);
  if (need === "code") {
    return frontDoor("A private table", note,
      h("form", { "data-key": "code", onsubmit: submitting(({ code }) => introduce({ code })) },
        h("label", {}, "The table's code", h("input", { name: "code", required: true, maxlength: 200, autocapitalize: "none", autocomplete: "off", autofocus: true })),
        h("button.primary", {}, "Come in")));
  }
  return frontDoor(table ?? "Rummy", note,
    h("form", { "data-key": "name", onsubmit: submitting((values) => introduce({ wants: "sit", name: values.name })) },
      h("label", {}, "Your name", h("input", { name: "name", value: name, required: true, maxlength: longest_name, autocomplete: "given-name", enterkeyhint: "go", autofocus: true })),
      h("button.primary", {}, "Sit down")),
    h("button.quiet", { onclick: () => introduce({ wants: "watch" }) }, "Just watch"));
}

/** @param {string} reason */
export function turnedAway(reason) {
  return frontDoor("Rummy", h("p.note", { role: "alert" }, reason), h("button.primary", { onclick: connect }, "Try again"));
}

export function connecting() {
  return frontDoor("Rummy", h("p.note", {}, "Connecting to the table…"));
}
