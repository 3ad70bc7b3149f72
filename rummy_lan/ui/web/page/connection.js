// The WebSocket to the host. It comes back by itself after a locked screen, lost Wi-Fi or a restart of the host.

import { state, update } from "./state.js";

/** @import { Line } from "./lines" */

const RETRY_MS = 700;
const PING_MS = 2000;
const PINGS_MISSED = 2; // a socket can look open for minutes after the Wi-Fi has gone

const table = Number.parseInt(new URLSearchParams(location.search).get("table") ?? "") || 0;
const hello = { wants: location.pathname === "/watch" ? "watch" : "", name: "", code: location.hash.slice(1), table };
/** @type {WebSocket | null} */
let socket = null;
/** @type {(lines: Line[]) => void} */
let receive = () => {};
let unanswered = 0;
let retry = 0;

/** @param {(lines: Line[]) => void} onLines Is given each batch of lines. */
export function start(onLines) {
  receive = onLines;
  connect();
  setInterval(() => document.hidden || ping(), PING_MS);
  document.addEventListener("visibilitychange", wake);
  addEventListener("online", wake);
  addEventListener("hashchange", () => introduce({ code: location.hash.slice(1) }));
}

/** Says who this is and what they want, now and whenever the page connects again. @param {Partial<typeof hello>} changes */
export function introduce(changes) {
  Object.assign(hello, changes);
  const watching = hello.table ? `/watch?table=${hello.table}` : "/watch";
  history.replaceState(null, "", (hello.wants === "watch" ? watching : "/") + location.hash);
  connect();
}

/** A move or a command, as it would be typed. @param {string} words */
export function send(words) {
  write({ command: words });
}

export function connect() {
  drop();
  socket = new WebSocket(`ws://${location.host}/ws`);
  socket.onopen = () => {
    write({ visible: !document.hidden });
    write({ hello });
  };
  socket.onmessage = (event) => {
    unanswered = 0;
    const lines = String(event.data).split("\n").map((line) => /** @type {Line} */ (JSON.parse(line)));
    if (lines[0].type === "news" && hello.wants !== "watch") hello.wants = ""; // from now on the host knows
    if (lines[0].type === "closed" && state.lines.table) hello.wants ||= "sit again"; // a new table will not
    if (lines[0].type === "welcome" && lines[0].need === "code") hello.code = ""; // or each reconnection is a guess
    if (lines[0].type !== "pong") receive(lines);
  };
  socket.onclose = lose;
}

/** @param {object} message */
function write(message) {
  if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
}

function drop() {
  clearTimeout(retry);
  unanswered = 0;
  if (!socket) return;
  socket.onopen = socket.onmessage = socket.onclose = null;
  socket.close();
  socket = null;
}

function lose() {
  drop();
  if (state.link === "refused") return;
  retry = setTimeout(connect, state.link === "open" ? 0 : RETRY_MS);
  if (state.link !== "closed") update({ link: "lost" });
}

function ping() {
  if (socket && ++unanswered > PINGS_MISSED) lose();
  else write({ visible: true });
}

function wake() {
  if (document.hidden) write({ visible: false });
  else if (state.link !== "refused") connect(); // quicker than finding out whether the old socket still works
}
