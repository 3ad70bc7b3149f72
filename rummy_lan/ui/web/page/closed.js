// What is left when the host has closed the table: why, and the scores. Nothing on it needs the host.

import { h } from "./dom.js";
import { titles } from "./menu.js";
import { state } from "./state.js";
import { summaryScreen } from "./summary.js";
import { frontDoor } from "./welcome.js";

/** @param {import("./lines").AtTable | null} at */
export function closedScreen(at) {
  const notice = [h("p.farewell", { role: "alert" }, state.reason), h("small", {}, "This page will rejoin by itself when it can.")];
  if (!at?.sheet.rows.length) return frontDoor(at?.table.settings.name ?? "Rummy", notice);
  const uninviting = { ...at, table: { ...at.table, web: [] } };
  return [h("header", {}, titles(at)), summaryScreen(uninviting, h("div.footer", {}, notice))];
}
