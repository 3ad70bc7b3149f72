// The peer for the table: four players draw and discard on boardgame.io. table_runs.py starts both roles.
//
//   node boardgame_io.js serve MODE PORT
//   node boardgame_io.js play MODE PORT SPECTATORS WARM_UP MOVES GAP_MS
"use strict";
const { once } = require("node:events");
const { setTimeout: sleep } = require("node:timers/promises");

const [role, mode, port, ...plan] = process.argv.slice(2);
const PLAYERS = 4;
const HAND = 7;
const MATCH = "benchmark";
const SOCKET = { transports: ["websocket"], forceNew: true, reconnection: false };

// Hands and the stock are secret, so the moves run on the server only.
const game = {
  name: "rummy",
  deltaState: mode.includes("delta"),
  disableUndo: true,
  setup({ random }) {
    const stock = random.Shuffle(Array.from({ length: 52 }, (_, card) => card));
    const hands = Array.from({ length: PLAYERS }, () => stock.splice(0, HAND));
    return { hands, discards: [stock.pop()], stock };
  },
  playerView: ({ G, playerID }) => ({
    hand: G.hands[playerID] ?? [],
    sizes: G.hands.map((hand) => hand.length),
    discards: G.discards,
    stock: G.stock.length,
  }),
  moves: {
    draw: {
      client: false,
      move({ G, playerID }) {
        if (G.stock.length === 0) G.stock = G.discards.splice(0, G.discards.length - 1).reverse();
        G.hands[playerID].push(G.stock.pop());
      },
    },
    discard: {
      client: false,
      move({ G, playerID, events }, place) {
        G.discards.push(...G.hands[playerID].splice(place, 1));
        events.endTurn();
      },
    },
  },
};

// A bare socket.io client, with none of the work of boardgame.io's own.
// It reports the states that it reaches, and returns a function that makes a move.
function bareClient(playerID, reached) {
  const socket = require("socket.io-client").io(`http://127.0.0.1:${port}/${game.name}`, SOCKET);
  socket.on("connect", () => socket.emit("sync", MATCH, playerID, undefined, PLAYERS));
  socket.on("sync", (_, { state }) => reached(state._stateID));
  socket.on("update", (_, state) => reached(state._stateID));
  socket.on("patch", (_, _from, to) => reached(to));
  return (type, args, state) =>
    socket.emit("update", { type: "MAKE_MOVE", payload: { type, args, playerID } }, state, MATCH, playerID);
}

class Guest {
  constructor(playerID) {
    this.move = bareClient(playerID, (state) => {
      if (state === this.awaited) this.arrive(performance.now());
    });
  }

  // Resolves to the time at which this guest first has that state.
  reaches(state) {
    this.awaited = state;
    return new Promise((resolve) => (this.arrive = resolve));
  }
}

async function timeMove(guests, state) {
  const mover = Math.floor(state / 2) % PLAYERS;
  const arrivals = Promise.all(guests.map((guest) => guest.reaches(state + 1)));
  const began = performance.now();
  guests[mover].move(...(state % 2 ? ["discard", [state % HAND]] : ["draw", []]), state);
  const others = (await arrivals).filter((_, seat) => seat !== mover);
  return { players: Math.max(...others.slice(0, PLAYERS - 1)) - began, everyone: Math.max(...others) - began };
}

async function play([spectators, warmUp, moves, gap]) {
  const guests = [];
  for (let seat = 0; seat < PLAYERS + spectators; seat++) {
    guests.push(new Guest(seat < PLAYERS ? String(seat) : undefined));
    await guests[seat].reaches(0);
  }
  for (let state = 0; state < warmUp; state++) await timeMove(guests, state);
  console.log("warm");
  await once(process.stdin, "data");
  const times = [];
  for (let state = warmUp; state < warmUp + moves; state++) {
    await sleep(gap);
    times.push(await timeMove(guests, state));
  }
  console.log(JSON.stringify({ players: times.map((t) => t.players), everyone: times.map((t) => t.everyone) }));
}

process.stdin.on("end", () => process.exit()).resume(); // the benchmark has gone
if (role === "serve") {
  const { Server } = require("boardgame.io/server");
  Server({ games: [game], origins: [] }).run(Number(port), () => console.log("listening"));
} else {
  play(plan.map(Number));
}
