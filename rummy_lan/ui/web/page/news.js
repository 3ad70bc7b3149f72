// What has happened and what has been said, as a list and as a passing note.

import { paragraphs, words } from "./cards.js";
import { classes, h } from "./dom.js";
import { state, update } from "./state.js";

/** The box is laid out from its end, so it stays at the latest line. */
export function newsList() {
  return h("div.news", { tabindex: 0, role: "region", "aria-label": "What has happened" },
    h("div", {}, state.news.map(({ speaker, parts }) =>
      speaker ? h("p.said", {}, h("strong", {}, speaker), h("bdi", {}, words(parts[0]))) : paragraphs(parts))));
}

export function latestNews() {
  return h("p.latest", {}, words(state.news.filter((item) => !item.speaker).at(-1)?.parts[0] ?? []));
}

export function toast() {
  const { toast: shown } = state;
  return shown && h("div.toast", { "data-key": "toast", class: classes({ refusal: shown.isRefusal }), onclick: () => update({ toast: null }) },
    shown.speaker && h("strong", {}, shown.speaker), paragraphs(shown.parts));
}
