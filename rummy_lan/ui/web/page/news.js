// What has happened and what has been said, as a list and as a passing note.

import { paragraphs, spoken, words } from "./cards.js";
import { classes, h } from "./dom.js";
import { state, update } from "./state.js";

/** The box is laid out from its end, so it stays at the latest line. */
export function newsList() {
  return h("div.news", { tabindex: 0, role: "region", "aria-label": "What has happened" },
    h("div", {}, state.news.map(({ speaker, parts }) =>
      speaker ? h("p.said", {}, h("strong", {}, speaker), h("bdi", {}, words(parts[0]))) : paragraphs(parts))));
}

/** @param {import("./lines").Parts} status It is not said twice. */
export function latestNews(status) {
  const latest = state.news.filter((item) => !item.speaker).at(-1)?.parts[0] ?? [];
  return h("p.latest", {}, spoken(latest) !== spoken(status) && words(latest));
}

/** A screen reader has been told it already. */
export function toast() {
  const { toast: shown } = state;
  return shown && h("div.toast", { "aria-hidden": true, class: classes({ refusal: shown.isRefusal }), onclick: () => update({ toast: null }) },
    shown.speaker && h("strong", {}, shown.speaker), paragraphs(shown.parts));
}
