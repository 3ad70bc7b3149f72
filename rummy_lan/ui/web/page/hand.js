// The order of the cards in hand, and which of them are picked.

import { faceOf } from "./cards.js";
import { send } from "./connection.js";
import { kept, state, update } from "./state.js";

/** Follows the server's order, unless the player has arranged the cards: a new card then goes on the right. */
export function followHand() {
  const seen = new Map();
  const sorted = (state.lines.controls?.groups ?? []).flat().map((face) => {
    seen.set(face, (seen.get(face) ?? -1) + 1);
    return face + "+".repeat(seen.get(face));
  });
  if (!sorted.length && state.isLingering) state.hand = state.hand.filter((id) => state.view?.hand.includes(faceOf(id)));
  else {
    const arranged = kept.get("arranged").split(" ").filter((id) => sorted.includes(id));
    state.hand = [...new Set([...arranged, ...sorted])];
    if (arranged.length) kept.set("arranged", state.hand.join(" "));
  }
  state.picked = state.picked.filter((id) => state.hand.includes(id));
}

export function forgetArrangement() {
  kept.set("arranged", "");
}

/** @param {string} id */
export function togglePicked(id) {
  const { picked } = state;
  update({ picked: picked.includes(id) ? picked.filter((each) => each !== id) : [...picked, id] });
}

/** Puts those cards at that place among the others. @param {string[]} ids @param {number} index */
export function arrange(ids, index) {
  const hand = state.hand.filter((id) => !ids.includes(id));
  hand.splice(Math.max(index, 0), 0, ...state.hand.filter((id) => ids.includes(id)));
  kept.set("arranged", hand.join(" "));
  update({ hand });
}

/** Back to the sorted order or, if the hand is in that, on to the next way of sorting. */
export function sortHand() {
  if (!kept.get("arranged")) send("sort");
  forgetArrangement();
  followHand();
  update();
}
