// The lobby: who has a seat, the game to be played, and the way in for others.

import { paragraphs, words } from "./cards.js";
import { actionButtons, open } from "./dialogs.js";
import { h } from "./dom.js";
import { invitation } from "./invitation.js";
import { chooseTable, ladderPanel } from "./ladder.js";
import { openRules } from "./menu.js";
import { avatar } from "./seats.js";
import { field, settingsForm } from "./settings.js";

/** @import { AtTable } from "./lines" */

/** @param {AtTable} at */
export function lobbyScreen(at) {
  const { table, controls, setup } = at;
  const free = Math.max(table.settings.rules.seats - table.seats.length, 0);
  const first = setup.choices.filter((choice) => choice.is_first);
  return h("main.lobby.paged", {},
    h("div.panels", { tabindex: 0, role: "region", "aria-label": "Lobby" },
      h("section.panel.players", {}, h("h2", {}, "Players"),
        h("ul", {},
          table.seats.map((seat, n) =>
            h("li", {}, avatar(seat, n), h("div", {}, h("bdi", {}, seat.name), h("small", {}, [...controls.notes[n], controls.kept[n]].filter(Boolean).join(", "))))),
          free > 0 && h("li.free", {}, h("span.avatar", {}, free), h("div", {}, free > 1 ? "empty seats (bots will play)" : "empty seat (a bot will play)"))),
        setup.onlookers.map((line) => h("p.aside", {}, line)),
        controls.other_tables.length > 0 && h("div.pair", {}, h("button", { onclick: () => chooseTable(at) }, "Another table"))),
      h("section.panel.game", {}, h("h2", {}, "The game"),
        first.map(field),
        h("div", { class: first.length ? "aside" : "prose" }, paragraphs(setup.about), h("p", {}, setup.caution)),
        !controls.only_watches && h("div.pair", {},
          h("button", { onclick: openRules }, "How to play"),
          h("button", { onclick: () => open("Settings", settingsForm) }, "Settings"))),
      h("section.panel.invite", {}, h("h2", {}, "Bring the others"), invitation(at)),
      ladderPanel(at)),
    footer(at));
}

/** What to do next, under a page of panels. @param {AtTable} at */
export function footer({ controls }) {
  if (!controls.status.length && !controls.actions.length) return null;
  return h("div.footer", {}, h("p.status", {}, words(controls.status)), h("div.actions", {}, actionButtons(controls.actions)));
}
