// The table's QR code and address.

import { h } from "./dom.js";

/** @import { AtTable } from "./lines" */

const MARGIN = 3;

/** @param {AtTable} at */
export function invitation({ table, setup }) {
  if (!table.web.length) return null;
  const size = setup.qr.length + 2 * MARGIN;
  const dark = setup.qr.flatMap((row, y) => [...row.matchAll(/1+/g)].map((run) => `M${run.index} ${y}h${run[0].length}v1h-${run[0].length}z`));
  return h("div.invitation", {},
    h("svg.qr", { viewBox: `${-MARGIN} ${-MARGIN} ${size} ${size}`, role: "img", "aria-label": "QR code of this table's address" },
      h("path", { d: dark.join("") })),
    h("div", {},
      h("p", {}, "Scan to join, or open"),
      h("p.address", {}, new URL(table.web[0]).host),
      table.code && h("p", {}, "Code: ", h("strong", {}, table.code))));
}
