// Chooses the screen for the present state, and draws it.

import { closedScreen } from "./closed.js";
import { start } from "./connection.js";
import { close } from "./dialogs.js";
import { find, h, iconButton, show } from "./dom.js";
import { enableDragging } from "./drag.js";
import { withFlights } from "./flights.js";
import { footer, lobbyScreen } from "./lobby.js";
import { topBar } from "./menu.js";
import { toast } from "./news.js";
import { receive } from "./receive.js";
import { atTable, onUpdate, state } from "./state.js";
import { summaryScreen } from "./summary.js";
import { fitMelds, fitStatus, tableScreen } from "./table.js";
import { connecting, turnedAway, welcomeScreen } from "./welcome.js";

/** @import { AtTable } from "./lines" */

const app = /** @type {HTMLElement} */ (find("#app"));
const dialog = /** @type {HTMLDialogElement} */ (find("#dialog"));

/** @param {AtTable} at */
function screenAt(at) {
  const { phase } = at.table;
  if (phase === "lobby") return lobbyScreen(at);
  const isAtEnd = (phase === "between" || phase === "over") && !state.isLingering;
  return isAtEnd ? summaryScreen(at, footer(at)) : tableScreen(at);
}

/** @param {AtTable | null} at */
function screen(at) {
  if (state.link === "refused") return turnedAway(state.reason);
  if (state.link === "closed") return closedScreen(at);
  if (state.welcome) return welcomeScreen(state.welcome);
  return at ? [topBar(at), screenAt(at)] : connecting();
}

/** @param {AtTable | null} at */
function drawDialog(at) {
  const shown = at && state.dialog;
  show(dialog, shown && h("div.dialog", { "data-key": shown.title },
    h("div.heading", {}, h("h2", { id: "dialog-title" }, shown.title), iconButton("close", "Close", { onclick: close })),
    h("div.contents", { tabindex: 0 }, shown.body(at)),
    toast()));
  if (shown && !dialog.open) dialog.showModal();
  if (!shown && dialog.open) dialog.close();
}

/** If what had the keyboard has gone, the likeliest next control gets it. @param {Element | null} had */
function keepFocus(had) {
  if (!had || had === document.body || document.activeElement !== document.body) return;
  const choices = dialog.open ? ["dialog [autofocus]", "dialog .contents"] : ["[autofocus]", ".slot", ".footer .primary", ".panels", "#stock"];
  choices.map(find).find(Boolean)?.focus({ preventScroll: true });
}

function draw() {
  const [at, focused] = [atTable(), document.activeElement];
  document.title = at?.controls.can_move && state.link !== "closed" ? "Your turn · Rummy" : "Rummy";
  document.body.dataset.colours = at?.setup.colours ?? "two";
  withFlights(() => {
    show(app, screen(at), !state.dialog && toast(),
      state.link === "lost" && h("p.offline", { role: "status" }, "Reconnecting… Your seat is kept."));
    fitStatus();
    fitMelds();
  });
  drawDialog(at);
  keepFocus(focused);
}

dialog.addEventListener("close", () => dialog.open || close());
dialog.addEventListener("click", (event) => event.target === dialog && close());
addEventListener("resize", draw);
onUpdate(draw);
enableDragging();
start(receive);
draw();
