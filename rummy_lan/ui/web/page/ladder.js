// An always-on host's ladder, and its other tables.

import { introduce, send } from "./connection.js";
import { ask } from "./dialogs.js";
import { classes, h } from "./dom.js";

/** @import { AtTable, Standing } from "./lines" */

/** @param {Standing[]} rows @param {AtTable} at */
export function standingsTable(rows, { controls, setup }) {
  const sheet = h("div.sheet.standings", { tabindex: 0, role: "group", "aria-label": "Standings" },
    h("table", {},
      h("thead", {}, h("tr", {}, ["Player", "Rating", "Last", "Games", "Wins"].map((name) => h("th", { scope: "col" }, name)))),
      h("tbody", {}, rows.map((row) =>
        h("tr", { class: classes({ winner: row.key === controls.key }) },
          h("th", { scope: "row" }, h("div", {}, h("span", {}, row.place), h("bdi", {}, row.name))),
          h("td.total", {}, row.rating, row.provisional && "?"),
          h("td", {}, `${row.change > 0 ? "+" : ""}${row.change}`),
          h("td", {}, row.games),
          h("td", {}, row.wins))))));
  return [sheet, rows.some((row) => row.provisional) && h("p.aside", {}, setup.provisional)];
}

/** For the lobby. @param {AtTable} at */
export function ladderPanel(at) {
  const { table } = at;
  if (!table.ladder?.length) return null;
  return h("section.panel.ladder", {}, h("h2", {}, "Ladder"), standingsTable(table.ladder, at),
    h("div.pair", {}, h("button", { onclick: () => send("ladder") }, "Whole ladder")));
}

/** A screen that only watches comes to the other table afresh. @param {AtTable} at */
export function chooseTable({ controls }) {
  const go = (/** @type {number} */ table) => (controls.only_watches ? introduce({ table }) : send(`tables ${table}`));
  ask("Move to another table", null, controls.other_tables.map(([table, label]) => [label, () => go(table)]));
}
