// Takes the server's lines into the state, and tells the player what they should not miss.

import { paragraphs, spoken } from "./cards.js";
import { send } from "./connection.js";
import { ask } from "./dialogs.js";
import { find, h } from "./dom.js";
import { expectMove } from "./flights.js";
import { followHand, forgetArrangement } from "./hand.js";
import { standingsTable } from "./ladder.js";
import { keepCard, moveLabel } from "./moves.js";
import { kept, state, update } from "./state.js";

/** @import { Controls, Failure, Line, NewsItem, Parts, Standing } from "./lines" */
/** @import { Toast } from "./state.js" */

const NEWS_KEPT = 60;
const LINGER_MS = 1400;
let toastTimer = 0;

/** @param {Line[]} lines */
export function receive(lines) {
  const before = state.lines.controls;
  if (state.link !== "open") state.link = "open";
  lines.forEach(take);
  const { controls, table, setup } = state.lines;
  if (!controls?.can_move) state.legalMoves = [];
  if (table?.phase !== "playing" && !state.isLingering) state.view = null;
  // A move of one's own is over before its status could be read out.
  const isMidMove = table?.phase === "playing" && state.view?.turn === table.seat && !controls?.can_move;
  if (controls && !isMidMove && gist(controls) !== gist(before)) announce(spoken(controls.status));
  if (controls?.can_move && !before?.can_move && !state.view?.has_drawn && setup?.bell) ring();
  followHand();
  update();
}

/** A countdown is read out once, not at every second. @param {Controls} [controls] */
function gist(controls) {
  return controls?.countdown ?? spoken(controls?.status ?? []);
}

/** @param {Line} line */
function take(line) {
  switch (line.type) {
    case "welcome":
      return Object.assign(state, { welcome: line, lines: {}, view: null, dialog: null });
    case "news": // the first line on every connection to a place at the table
      keepCard();
      return Object.assign(state, { welcome: null, news: line.items });
    case "closed":
      keepCard();
      return Object.assign(state, { link: "closed", reason: line.message, dialog: null, toast: null });
    case "table": case "controls": case "setup": case "sheet":
      return Object.assign(state.lines, { [line.type]: line });
    case "view":
      if (JSON.stringify(line) === JSON.stringify(state.view)) return;
      keepCard();
      if (state.dialog?.isAboutMove) state.dialog = null;
      return (state.view = line);
    case "turn":
      return (state.legalMoves = line.legal_moves);
    case "news_item":
      return hear(line);
    case "reply":
      if (line.standings?.length) return showLadder(line.standings, line.parts[0]);
      if (line.title || line.parts.length > 2) return (state.dialog = { title: line.title || "Rummy", body: () => paragraphs(line.parts) });
      return showToast({ parts: line.parts });
    case "error":
      return fail(line);
    case "event":
      if (line.event === "moved") {
        expectMove(line);
        // A card picked before the turn would be one stray tap from the discard pile.
        if (line.seat === state.lines.table?.seat && state.picked.length === 1) state.picked = [];
      } else if (line.event === "round_ended") endRound();
  }
}

/** @param {Standing[]} rows @param {Parts} headline */
function showLadder(rows, headline) {
  state.dialog = { title: "Ladder", body: (at) => [paragraphs([headline]), standingsTable(rows, at)] };
}

function endRound() {
  forgetArrangement();
  if (!state.view) return;
  if (state.lines.table?.seat !== null) kept.set("guided", "yes");
  state.isLingering = true;
  setTimeout(() => update({ isLingering: false }), LINGER_MS);
}

/** @param {NewsItem} item */
function hear(item) {
  state.news = [...state.news.slice(1 - NEWS_KEPT), item];
  announce((item.speaker ? `${item.speaker} says: ` : "") + item.parts.map(spoken).join(" "));
  if (!item.stress || (item.speaker && find(".news"))) return;
  if (item.speaker) state.unreadChat++;
  showToast(item, false);
}

/** @param {Failure} failure */
function fail({ message, fatal, parts = [[message]], choices }) {
  keepCard();
  if (fatal) Object.assign(state, { link: "refused", reason: message, lines: {}, dialog: null });
  else if (!choices) showToast({ parts, isRefusal: true });
  else if (choices.length === 1) ask("Are you sure?", paragraphs(parts), [[moveLabel(choices[0]), () => send("yes")]], true);
  else ask("Which do you mean?", null, choices.map((choice, n) => [moveLabel(choice), () => send(`${n + 1}`)]), true);
}

/** @param {Toast} toast @param {boolean} [aloud] */
function showToast(toast, aloud = true) {
  const text = toast.parts.map(spoken).join(" ");
  if (aloud) announce(text);
  state.toast = toast;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => update({ toast: null }), 3000 + 60 * text.length);
}

/** For a screen reader. @param {string} text */
function announce(text) {
  const log = find("#announcer");
  if (text) log?.append(h("p", {}, text));
  if (log && log.childElementCount > 20) log.firstElementChild?.remove();
}

/** @type {AudioContext | null} */
let audio = null;
// Browsers allow sound only once the page has been touched.
addEventListener("click", () => setTimeout(() => (audio ??= new AudioContext()), 300), { once: true });

function ring() {
  if (!audio) return;
  navigator.vibrate?.(60);
  const [tone, volume, now] = [new OscillatorNode(audio, { frequency: 784 }), new GainNode(audio), audio.currentTime];
  volume.gain.setValueAtTime(0.1, now).exponentialRampToValueAtTime(0.001, now + 0.5);
  tone.connect(volume).connect(audio.destination);
  tone.start(now);
  tone.stop(now + 0.5);
}
