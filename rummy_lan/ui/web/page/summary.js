// The end of a round or of the game, and the score sheet.

import { spread } from "./cards.js";
import { classes, h, icon } from "./dom.js";
import { invitation } from "./invitation.js";
import { avatar } from "./seats.js";

/** @import { Child } from "./dom.js" */
/** @import { AtTable, RoundSummary } from "./lines" */

/** @param {AtTable} at @param {Child} footer */
export function summaryScreen(at, footer) {
  const { table, sheet, controls } = at;
  return h("main.summary.paged", {},
    h("div.panels", { tabindex: 0, role: "region", "aria-label": "Summary" },
      sheet.result && h("section.result", {},
        h("div.winners", {}, sheet.winners.map((seat) => avatar(table.seats[seat], seat)), icon("scores")),
        h("h2", {}, sheet.result),
        sheet.ladder.map((line) => h("p", {}, line))),
      sheet.round && roundPanel(sheet.round, table.scores),
      h("section.panel.scores", {}, h("h2", {}, "Scores"), scoreSheet(at), controls.only_watches && invitation(at))),
    footer);
}

/** @param {RoundSummary} round @param {number[]} totals */
function roundPanel(round, totals) {
  return h("section.panel.round-end", {}, h("h2", {}, round.headline),
    h("p.verdict", { class: classes({ doubtful: !round.is_verified }) }, round.is_verified && icon("check"), round.verdict),
    h("h3", {}, "Cards left"),
    h("ul.hands", { class: classes({ many: totals.length > 4 }) }, round.names.map((name, seat) => {
      const cards = [...round.hands[seat], ...Array(round.face_down[seat]).fill(null)];
      return h("li", { class: classes({ winner: seat === round.winner }) },
        h("div", {}, h("bdi", {}, name), h("small", {}, "Total ", totals[seat])),
        cards.length > 0 && spread(cards),
        round.hands[seat].length > 0 && h("b.worth", {}, h("small", {}, "worth "), round.worth[seat]));
    })),
    round.sum && h("p", {}, round.sum),
    round.melds.length > 0 && [h("h3", {}, "Melds"), h("div.laid", {}, round.melds.map(spread))]);
}

/** A row for each player, since names are long and phones narrow. @param {AtTable} at */
export function scoreSheet({ table, sheet }) {
  const [total, ...rounds] = [...sheet.rows].reverse();
  if (!total) return null;
  return [
    h("div.sheet", { tabindex: 0, role: "group", "aria-label": "Score sheet" },
      h("table", {},
        h("thead", {}, h("tr", {}, h("th", { scope: "col" }, "Player"), h("th", { scope: "col" }, total[0]),
          rounds.map(([number]) => h("th", { scope: "col" }, h("abbr", { title: `Round ${number}` }, `R${number}`))))),
        h("tbody", {}, table.seats.map((seat, n) =>
          h("tr", { class: classes({ winner: sheet.winners.includes(n) }) },
            h("th", { scope: "row" }, h("div", {}, avatar(seat, n), h("bdi", {}, seat.name))),
            h("td.total", {}, total[n + 1]),
            rounds.map((row) => h("td", {}, row[n + 1]))))))),
    sheet.notes.map((note) => h("p.aside", {}, note)),
  ];
}
