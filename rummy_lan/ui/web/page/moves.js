// Matches picked cards against the server's legal moves, and sends the move. No rule of Rummy is here:
// what matches nothing is sent as it is, and the server plays it or says why not.

import { faceOf, inlineCard, meldsIn, spread } from "./cards.js";
import { send } from "./connection.js";
import { ask } from "./dialogs.js";
import { h } from "./dom.js";
import { state, update } from "./state.js";

/** @typedef {{ written: string, kind: string, cards: string[], onto: number }} Move */

const SECOND_THOUGHTS_MS = 1500;
/** @type {Record<string, string>} */
export const VERBS = { meld: "Meld", layoff: "Lay off", swap: "Swap", discard: "Discard" };
let discarding = 0;

/** @param {string} written @returns {Move} */
export function readMove(written) {
  const [kind, ...cards] = written.split(" ");
  const onto = /^\d+$/.test(cards.at(-1) ?? "") ? Number(cards.pop()) : 0;
  return { written, kind, cards, onto };
}

/** @param {string[]} cards */
const asSet = (cards) => cards.map(faceOf).sort().join();

/** The legal moves that use exactly those cards. @param {string[]} ids */
export function movesWith(ids) {
  return ids.length ? state.legalMoves.map(readMove).filter((move) => asSet(move.cards) === asSet(ids)) : [];
}

/** The faces that some legal meld, lay-off or swap uses. */
export function layable() {
  const lays = state.legalMoves.map(readMove).filter((move) => move.kind !== "discard");
  return new Set(lays.flatMap((move) => move.cards.map(faceOf)));
}

/** @param {string} written */
export function play(written) {
  send(written);
  update({ picked: [], toast: null });
}

/** Plays the one move, or asks which is meant. @param {Move[]} moves */
export function playOneOf(moves) {
  if (moves.length === 1) play(moves[0].written);
  else ask("Which do you mean?", null, moves.map((move) => [moveLabel(move.written), () => play(move.written)]), true);
}

/** @param {string} written One move, or several with commas between. */
export function moveLabel(written) {
  return written.split(/,(?: then)? /).map(readMove).map(({ kind, cards, onto }) => {
    if (kind === "meld") return h("span.choice", {}, VERBS.meld, spread(cards));
    const standsFor = cards[0]?.split("=")[1];
    const target = meldsIn(state.view)[onto - 1];
    return h("span.choice", {}, `${VERBS[kind] ?? kind} `, cards.map(inlineCard), standsFor && [" as ", inlineCard(standsFor)],
      target && [kind === "swap" ? " into " : " on ", spread(target)]);
  });
}

/** Lays those cards on that meld, or with 0 as a new one. @param {string[]} ids @param {number} onto */
export function lay(ids, onto) {
  const moves = movesWith(ids).filter((move) => move.kind !== "discard" && move.onto === onto);
  const cards = ids.map(faceOf).join(" ");
  if (moves.length) playOneOf(moves);
  else send(onto ? `layoff ${cards} on meld ${onto}` : `meld ${cards}`);
}

/** A card that is dropped on the pile may have slipped, so it can be taken back for a moment. @param {string[]} ids */
export function dropOnPile(ids) {
  const written = `discard ${ids.map(faceOf).join(" ")}`;
  if (state.leaving) return;
  if (!state.legalMoves.includes(written)) return send(written);
  discarding = setTimeout(() => send(written), SECOND_THOUGHTS_MS);
  update({ leaving: ids[0], picked: [] });
}

export function keepCard() {
  clearTimeout(discarding);
  state.leaving = null;
}
