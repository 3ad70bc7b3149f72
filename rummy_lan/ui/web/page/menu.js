// The bar at the top of the page, and what its buttons open.

import { paragraphs } from "./cards.js";
import { introduce, send } from "./connection.js";
import { ask, open, run } from "./dialogs.js";
import { h, iconButton, submitting, unseen } from "./dom.js";
import { invitation } from "./invitation.js";
import { chooseTable } from "./ladder.js";
import { newsList } from "./news.js";
import { settingsForm } from "./settings.js";
import { state } from "./state.js";
import { scoreSheet } from "./summary.js";

/** @import { AtTable, MenuItem } from "./lines" */

/** @param {AtTable} at */
export function titles({ table, controls }) {
  return h("div.titles", {}, h("h1", {}, table.settings.name),
    h("p", {}, controls.stage.map((detail, n) => [n > 0 && "\u00a0· ", h("span", {}, detail)])));
}

/** @param {AtTable} at */
export function topBar(at) {
  const { controls, sheet } = at;
  const unread = state.unreadChat;
  return h("header", {},
    titles(at),
    sheet.rows.length > 0 && iconButton("scores", "Scores", { onclick: () => open("Scores", scoreSheet) }),
    !controls.only_watches &&
      iconButton("chat", "Chat", { onclick: openChat }, unread > 0 && h("span.badge", {}, unseen(", "), unread, unseen(" unread"))),
    iconButton("menu", "Menu", { onclick: () => open("Menu", menu) }));
}

export function openRules() {
  open("How to play", ({ setup }) => h("div.prose", {}, paragraphs(setup.rules)));
}

function openChat() {
  state.unreadChat = 0;
  open("Chat", ({ setup }) => [
    newsList(),
    h("form.inline", { onsubmit: submitting(({ words }, form) => (words && send(`say ${words}`), form.reset())) },
      h("input", { name: "words", "aria-label": "Message", placeholder: "Say something", maxlength: setup.longest_chat, autocomplete: "off", enterkeyhint: "send", autofocus: true }),
      h("button.primary", {}, "Send")),
  ]);
}

/** @param {AtTable} at */
function menu(at) {
  const { table, controls } = at;
  /** @param {string} label @param {string} help @param {() => void} onclick */
  const row = (label, help, onclick) => h("button.row", { "data-key": label, onclick }, label, help && h("small", {}, help));
  return h("div.menu", {},
    row("How to play", "", openRules),
    row("Invite", "", () => open("Invite", invitation)),
    table.ladder && row("Ladder", "", () => send("ladder")),
    controls.other_tables.length > 0 && row("Another table", "", () => chooseTable(at)),
    controls.only_watches
      ? row("Join in", "", () => introduce({ wants: "" }))
      : row("Settings", "", () => open("Settings", settingsForm)),
    controls.menu.map((item) => row(item.label, item.help, () => choose(item))));
}

/** @param {MenuItem} item */
function choose(item) {
  if (!item.options.length) return run(item);
  ask(item.label, item.confirm && h("p", {}, item.confirm),
    item.options.map(([words, label]) => [label, () => send(`${item.command} ${words}`)]));
}
