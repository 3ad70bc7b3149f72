// A round in play: the seats, the piles, the melds, what to do now, and the hand.

import { card, faceOf, inlineCard, looseCard, looseCardName, meldsIn, spread, words } from "./cards.js";
import { send } from "./connection.js";
import { actionButtons } from "./dialogs.js";
import { classes, find, findAll, h, iconButton, unseen } from "./dom.js";
import { arrange, sortHand, togglePicked } from "./hand.js";
import { invitation } from "./invitation.js";
import { VERBS, dropOnPile, keepCard, lay, layable, movesWith, play, playOneOf } from "./moves.js";
import { latestNews, newsList } from "./news.js";
import { seats } from "./seats.js";
import { kept, state, update } from "./state.js";

/** @import { AtTable, Controls, View } from "./lines" */

const MOST_STATUS_LINES = 2; // more would squeeze the melds
// As in the style sheet.
const WIDE = matchMedia("(orientation: landscape) and (min-width: 60rem) and (min-height: 34rem)");

/** @param {AtTable} at */
export function tableScreen(at) {
  const { view } = state;
  const { controls } = at;
  const hasHand = at.table.seat !== null;
  const isCompact = innerHeight > innerWidth && innerWidth < 700 && (innerHeight < 650 || at.table.seats.length > 4);
  return h("main.table", { "data-key": "table", class: classes({ watching: !hasHand, "my-turn": controls.can_move, compact: isCompact }) },
    seats(at, view),
    h("div.middle", {}, piles(view), melds(meldsIn(view))),
    latestNews(controls.status),
    prompt(controls, hasHand),
    hasHand && hand(controls),
    (WIDE.matches || !hasHand) && h("aside", { "aria-label": "News" }, WIDE.matches && newsList(), !hasHand && invitation(at)));
}

/** @param {View | null} view */
function piles(view) {
  const { picked, legalMoves, leaving } = state;
  const top = [...(view?.discards ?? []), ...(leaving ? [faceOf(leaving)] : [])];
  const [mayDraw, mayTake] = [legalMoves.includes("draw"), legalMoves.includes("take")];
  const mayDiscard = movesWith(picked).some((move) => move.kind === "discard");
  const upcard = view?.upcard ? looseCardName(view.upcard) : "empty";
  const isWatching = state.lines.table?.seat === null;
  return h("div.piles", {},
    h("button.pile", { id: "stock", "data-key": "stock", disabled: isWatching, "data-pick-up": mayDraw && "draw", class: classes({ open: mayDraw, shuffling: !view }), onclick: () => play("draw") },
      h("span.place", {}, view?.stock_size !== 0 && [card(), card(), card()]),
      h("small", {}, view ? [`Stock · ${view.stock_size}`, unseen(" cards")] : "Stock")),
    h("button.pile", { id: "discards", "data-key": "discards", disabled: isWatching, "data-drop": "discard", "data-pick-up": mayTake && "take", class: classes({ open: mayTake || mayDiscard }), onclick: () => (picked.length && !mayTake ? dropOnPile(picked) : play("take")) },
      h("span.place", {}, top.map((face, n) => n >= top.length - 3 && h("span", { "data-key": n, style: `rotate: ${((n * 5) % 11) - 5}deg` }, looseCard(face)))),
      h("small", {}, "Discards", unseen(`, ${upcard}`))));
}

/** @param {string[][]} laid */
function melds(laid) {
  const { picked } = state;
  const fits = movesWith(picked);
  return h("div.melds", { "data-drop": "0", role: "group", "aria-label": "Melds", tabindex: laid.length ? null : 0 },
    laid.length === 0 && h("p.empty", {}, "Melds are laid here"),
    laid.map((cards, n) =>
      h("button.meld", { "data-key": n, "data-drop": n + 1, class: classes({ open: fits.some((move) => move.onto === n + 1) }), onclick: () => picked.length && lay(picked, n + 1) },
        h("small", {}, unseen("Meld "), n + 1), spread(cards))));
}

/** Gives the melds the largest cards at which they all fit, down to the smallest that can be read. */
export function fitMelds() {
  const box = find(".melds");
  const counts = state.view?.melds.map((meld) => meld.length);
  if (!box || !counts?.length) return;
  const [width, height, largest] = [box.clientWidth, box.clientHeight, find("#stock .place")?.clientWidth ?? 0];
  /** The gaps and the overlap are those of .melds and .spread in the style sheets. @param {number} size */
  const fits = (size) => {
    let [rows, used] = [1, 0];
    for (const count of counts) {
      const needed = size * (1 + 0.34 * (count - 1) + 0.3);
      if (used + needed > width - 8) [rows, used] = [rows + 1, 0];
      used += needed;
    }
    return rows * size * 1.7 <= height;
  };
  let size = Math.round(largest * 0.95);
  while (size > 34 && !fits(size)) size -= 2;
  document.body.style.setProperty("--meld-card", `${size}px`);
}

/** @param {Controls} controls @param {boolean} hasHand */
function prompt(controls, hasHand) {
  const guide = !kept.get("guided") && controls.guide;
  const moves = !state.isLingering && moveButtons();
  return h("div.prompt", { "data-key": "prompt", class: classes({ "held-up": controls.is_held_up }) },
    guide && h("div.guide", {}, h("p", {}, words(guide)),
      iconButton("close", "Hide the guide", { onclick: () => (kept.set("guided", "yes"), update()) })),
    h("p.status", {},
      h("span", {}, words(state.isLingering ? [state.lines.sheet?.round?.headline ?? ""] : controls.status)),
      controls.brief && h("span.brief", { hidden: true, "aria-hidden": true }, controls.brief),
      moves && actionButtons(controls.actions)), // it names them, and the moves have taken their row
    h("div.actions", {},
      hasHand && iconButton("sort", "Sort the hand", { onclick: sortHand }),
      h("div.moves", {}, !state.isLingering && (moves || suggestions(controls))),
      hasHand && iconButton("hint", "Hint", { disabled: !controls.can_hint, onclick: () => send("hint") })));
}

/** A status of too many lines gives way to its brief form. A screen reader still has it whole. */
export function fitStatus() {
  const brief = find(".status .brief");
  const whole = brief?.previousElementSibling;
  if (!brief || !whole) return;
  const lines = Math.round(whole.clientHeight / Number.parseFloat(getComputedStyle(whole).lineHeight));
  brief.hidden = lines <= MOST_STATUS_LINES;
  whole.classList.toggle("unseen", !brief.hidden);
}

/** @param {Controls} controls */
function suggestions({ actions, can_move }) {
  return actions.length ? actionButtons(actions) : can_move && h("p", {}, "Tap cards to pick them");
}

/** The buttons for picking up, or for the picked cards. */
function moveButtons() {
  const { picked, legalMoves, leaving, view } = state;
  /** @param {string} key @param {import("./dom.js").Child} label @param {() => void} onclick */
  const button = (key, label, onclick, isMain = true) => h("button", { "data-key": key, class: isMain && "primary", onclick }, label);
  if (leaving) return button("keep", ["Keep ", inlineCard(leaving)], () => (keepCard(), update()), false);
  if (legalMoves.includes("draw") || legalMoves.includes("take")) {
    return [
      legalMoves.includes("draw") && button("draw", "Draw", () => play("draw")),
      legalMoves.includes("take") && view?.upcard && button("take", ["Take ", inlineCard(view.upcard)], () => play("take")),
    ];
  }
  if (!picked.length || !legalMoves.length) return null;
  const moves = movesWith(picked);
  const kinds = Object.keys(VERBS).filter((kind) => moves.some((move) => move.kind === kind));
  if (!kinds.length) {
    const attempt = picked.length > 1 ? "meld" : "discard"; // the server will say why not
    return [
      button(attempt, VERBS[attempt], () => send(`${attempt} ${picked.map(faceOf).join(" ")}`), false),
      button("clear", "Put back", () => update({ picked: [] }), false),
    ];
  }
  return kinds.map((kind, n) =>
    button(kind, [VERBS[kind], kinds.length === 1 && picked.length === 1 && [" ", inlineCard(picked[0])]],
      () => playOneOf(moves.filter((move) => move.kind === kind)), n === 0));
}

/** @param {Controls} controls */
function hand(controls) {
  const [canLay, shown] = [layable(), state.hand.filter((id) => id !== state.leaving)];
  const drawn = shown.filter((id) => faceOf(id) === controls.drawn).at(-1);
  return h("div.hand", { "data-drop": "hand", role: "group", "aria-label": "Your hand" },
    shown.map((id, n) =>
      h("button.slot", {
        "data-key": id,
        "data-id": id,
        class: classes({ layable: canLay.has(faceOf(id)), drawn: id === drawn }),
        style: `--n: ${shown.length > 1 ? (2 * n) / (shown.length - 1) - 1 : 0}`,
        "aria-pressed": state.picked.includes(id),
        onclick: () => togglePicked(id),
        onkeydown: (event) => stepAlong(/** @type {KeyboardEvent} */ (event), id, n),
      }, looseCard(faceOf(id)), unseen(looseCardName(faceOf(id)), id === drawn && ", just picked up", canLay.has(faceOf(id)) && ", can be laid"))));
}

/** The arrow keys go from card to card, and with Shift carry the card along. @param {KeyboardEvent} event @param {string} id @param {number} index */
function stepAlong(event, id, index) {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (!step) return;
  event.preventDefault();
  if (event.shiftKey) arrange([id], index + step);
  findAll("[data-id]")[index + step]?.focus();
}
