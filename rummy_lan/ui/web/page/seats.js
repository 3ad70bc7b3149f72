// The players round the table.

import { card } from "./cards.js";
import { classes, h, icon, unseen } from "./dom.js";

/** @import { AtTable, Seat, View } from "./lines" */

// The backs of as many cards as its key says.
customElements.define("card-fan", class extends HTMLElement {
  connectedCallback() {
    const held = Number(this.dataset.key);
    const backs = Array.from({ length: held }, (_, index) => h("span", { style: `--n: ${index - (held - 1) / 2}` }, card()));
    this.replaceChildren(...backs, h("b", {}, held, unseen(" cards")));
  }
});

/** @param {Seat} seat @param {number} number */
export function avatar(seat, number) {
  return h("span.avatar", { style: `--hue: ${(number * 137 + 205) % 360}`, "aria-hidden": true },
    seat.level ? icon("bot") : [...seat.name][0].toUpperCase());
}

/** @param {AtTable} at @param {View | null} view */
export function seats({ table, controls }, view) {
  return h("ul.seats", { "data-key": "seats", "aria-label": "Players", class: classes({ crowded: table.seats.length > 4 }), style: `--seats: ${table.seats.length}; --half: ${Math.ceil(table.seats.length / 2)}` },
    table.seats.map((seat, n) => {
      const [held, notes] = [view?.hand_sizes[n] ?? 0, controls.notes[n] ?? []];
      const isAway = !seat.present || seat.asleep;
      return h("li.seat", { "data-key": n, "data-seat": n, "aria-current": view?.turn === n, class: classes({ away: isAway }), title: [seat.name, ...notes, controls.kept[n]].filter(Boolean).join(", ") },
        h("card-fan.fan", { "data-key": held }),
        h("span.plate", {},
          h("bdi.name", {}, seat.name),
          h("span.score", {}, table.scores[n] ?? 0, unseen(" points")),
          h("small", {}, controls.kept[n] && [icon("phone"), unseen(controls.kept[n], ", ")],
            (isAway || seat.stand_in ? [...notes].reverse() : notes).join(", "))));
    }));
}
