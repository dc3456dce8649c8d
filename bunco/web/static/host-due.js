// The paper tables after the bell: one tap on the winners enters each, in any order.

import { room, tables } from "./box.js";
import { button, h, toast } from "./dom.js";
import { attempt, enter } from "./host-acts.js";
import { resultEntry, resultForm, takeResult } from "./host-tables.js";
import * as parts from "./parts.js";
import { marksOf } from "./result.js";
import { counted, listed, sideName, tableTitle } from "./words.js";

/** @typedef {import("./host-tables.js").Table} Table */

const STEADY_MS = 600; // after rows have moved, a finger may be on its way to where one was

let shown = "", steady = false, timer = 0;

/** @type {() => Table[]} */
export const missing = () => tables().filter((/** @type {Table} */ table) => !table.winner);

/** A table that has its points keeps them, so other winners are given in its form.
 * @type {(table: Table, side: number) => Promise<unknown>} */
const won = (table, side) => (table.winner && table.has_points ? takeResult(table) : enter(resultEntry(table, `winner ${side} ${marksOf(table)}`)))
  .catch((/** @type {Error} */ { message }) => toast(`${table.name}: ${message}`));

/** A row stays where it is once it has its winners, so that her Buncos can follow. @param {Table} table */
function row(table) {
  const { name, names, winner, marks } = table, disabled = !steady || Boolean(table.waits_for);
  const pair = (/** @type {number} */ side) =>
    button(`.pair.side-${side}`, [side - 1, side + 1].map((seat) => parts.person(names[seat])), () => winner === side || won(table, side),
      { disabled, "aria-pressed": String(winner === side), "aria-label": `${sideName(table, side)} won at ${name}` });
  const buncos = marks.bunco.length ? counted(marks.bunco.length, "Bunco") : "Any Buncos?";
  return h("li", { "data-key": `${table.round} ${table.number}` }, h("h3", name),
    button("", [parts.icon("star"), buncos], attempt(() => takeResult(table)), { disabled: Boolean(table.waits_for), "aria-label": `Buncos and points at ${name}`, ...resultForm(table) }),
    table.waits_for ? h("p.soft", "Waits for the last round's result") : [pair(1), pair(2)]);
}

/**
 * The last round's tables that the host went on without, and then `now`, which are this round's.
 * @type {(now: Table[], redraw: () => void) => unknown[]}
 */
export function resultsDue(now, redraw) {
  const earlier = room.unsettled, rows = [room.game.round_id, earlier.length, now.length].join();
  if (rows !== shown) {
    [shown, steady] = [rows, false];
    clearTimeout(timer);
    timer = setTimeout(() => ((steady = true), redraw()), STEADY_MS);
  }
  return [
    earlier.length > 0 && h("section.card.stack.question.urgent", { "data-key": "earlier" }, h("h2", "Who won the last round?"),
      h("p.soft", `Ask whoever sat at ${listed(earlier.map(tableTitle), 3)}. The next round and the prizes wait for it.`), h("ul.due", earlier.map(row))),
    now.length > 0 && h("section.card.stack", { "data-key": "due" }, h("h2", "Tap the winners"), h("ul.due", now.map(row))),
  ];
}
