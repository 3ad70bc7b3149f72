// Cards in motion. The page is drawn in its new state at once, and copies of the cards fly to their places over it.

import { card, faceOf } from "./cards.js";
import { find, findAll } from "./dom.js";
import { readMove } from "./moves.js";
import { state } from "./state.js";

/** @import { Moved } from "./lines" */

const FLIGHT = { duration: 420, easing: "cubic-bezier(.3, .1, .2, 1)", fill: /** @type {const} */ ("backwards") };
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/** @type {Moved[]} */
let moves = [];
let pickedUpFrom = "#stock .card";

/** @param {Moved} moved */
export function expectMove(moved) {
  moves.push(moved);
}

/** Runs `draw`, and animates what it changed. @param {() => void} draw */
export function withFlights(draw) {
  const before = new Map(findAll("[data-id]").map((slot) => [slot.dataset.id ?? "", cardBox(slot)]));
  const [happened, wasShown] = [moves, find("#stock")];
  moves = [];
  draw();
  if (stillness.matches || document.hidden || !find("#stock")) return;
  const gone = [...before].filter(([id]) => !find(`[data-id="${id}"]`));
  happened.forEach((moved) => flyMove(moved, new Map(gone.map(([id, box]) => [faceOf(id), box]))));
  let arrivals = 0;
  for (const slot of findAll("[data-id]")) {
    const [id, face] = [slot.dataset.id ?? "", slot.firstElementChild];
    const was = before.get(id);
    if (was) slide(slot, was.left - cardBox(slot).left);
    else if (wasShown) fly(id, find(before.size ? pickedUpFrom : "#stock .card"), face, 60 * arrivals++);
  }
}

/** Where a slot's card lies, whether or not it is lifted or sliding. @param {HTMLElement} slot */
function cardBox(slot) {
  const [hand, face] = [slot.offsetParent?.getBoundingClientRect(), slot.firstElementChild];
  return new DOMRect((hand?.left ?? 0) + slot.offsetLeft, (hand?.top ?? 0) + slot.offsetTop, face?.clientWidth, face?.clientHeight);
}

/** @param {Moved} moved @param {Map<string, DOMRect>} leftHand */
function flyMove({ seat, move, taken, freed }, leftHand) {
  const { kind, cards, onto } = readMove(move);
  const [isMine, holder] = [seat === state.lines.table?.seat, find(`[data-seat="${seat}"] .fan`)];
  const meld = `[data-drop="${onto || state.view?.melds.length}"]`;
  if (!cards.length || kind === "swap") {
    const source = kind === "swap" ? `${meld} .card` : taken ? "#discards .place" : "#stock .card";
    if (isMine) pickedUpFrom = source;
    else fly(taken ?? freed, find(source), holder, 0, false);
  }
  cards.forEach((written, n) => {
    const face = faceOf(written);
    const target = findAll(`${kind === "discard" ? "#discards" : meld} [data-face="${face}"]`).at(-1);
    if (!isMine || leftHand.has(face)) fly(face, isMine ? leftHand.get(face) : holder, target, 70 * n);
  });
}

/**
 * @param {string | null} written
 * @param {Element | DOMRect | null | undefined} from
 * @param {Element | null | undefined} to
 * @param {number} delay
 * @param {boolean} [hidesTarget] Whether `to` is this very card, which must not be seen before it lands.
 */
function fly(written, from, to, delay, hidesTarget = true) {
  if (!from || !to) return;
  const [start, end] = [from instanceof Element ? from.getBoundingClientRect() : from, to.getBoundingClientRect()];
  const [copy, width] = [card(written), Math.max(start.height, end.height) / 1.4];
  /** @param {DOMRect} box */
  const at = (box) => ({
    translate: `${box.left + box.width / 2 - width / 2}px ${box.top + box.height / 2 - width * 0.7}px`,
    scale: box.height / 1.4 / width,
  });
  copy.style.setProperty("--card", `${width}px`);
  find("#flights")?.append(copy);
  const flight = copy.animate([at(start), at(end)], { ...FLIGHT, delay });
  flight.onfinish = flight.oncancel = () => copy.remove();
  if (hidesTarget) to.animate({ opacity: [0, 0] }, FLIGHT.duration + delay);
}

/** @param {HTMLElement} slot @param {number} distance */
function slide(slot, distance) {
  if (Math.abs(distance) > 1) slot.animate({ translate: [`${distance}px`, "0px"] }, { ...FLIGHT, duration: 200 });
}
