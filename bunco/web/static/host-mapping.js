// What each column and each reply of a guest list means, for the host to check and change.

import { button, byId, h } from "./dom.js";

/** @typedef {{columns: Record<number, string>, ticks: Record<number, Record<string, boolean>>}} Mapping Her own choices. */
/** @typedef {{number: number, sample: string, use: string, values?: {text: string, rows: number, seat: boolean}[]}} Column */
/** @typedef {{columns?: Column[], mapping?: Mapping, doubted?: number[]}} Reading */

const USES = {
  nothing: "Not used", name: "Name", first: "First name", last: "Last name", reply: "Reply or status", count: "Seats, with her own",
  extra: "Seats besides her own", returned: "Seats refunded", companion: "More guests' names", buyer: "Buyer's name",
  party: "Party or household", ticket: "Kind of ticket", slot: "What she signed up for", goods: "Other things bought",
  order: "Order number", serial: "Ticket number", paid: "Amount paid", refunded: "Amount refunded",
  contact: "Email or phone", time: "Time of the reply",
};
const NAMES = ["name", "first", "last"];
const SUMMED_UP = { Names: NAMES, Reply: ["reply"], Count: ["count", "extra"] };

/**
 * @param {Reading} reading
 * @param {boolean} typed Whether the list was typed, so that commas may only part the names.
 * @param {(mapping: Mapping) => unknown} reread
 */
export function mappingForm({ columns = [], mapping, doubted = [] }, typed, reread) {
  if (!mapping || columns.length < 2) return null;
  /** Whatever she chooses settles the columns that were in doubt.
   * @param {(string | number)[][]} uses Pairs of a column's number and its use. */
  const choose = (uses) => {
    Object.assign(mapping.columns, Object.fromEntries([...columns.filter(({ number }) => doubted.includes(number)).map(({ number, use }) => [number, use]), ...uses]));
    return reread(mapping);
  };

  /** A new column of names takes the old one's place, and half a name makes the old one the other half.
   * @param {Column} column @param {string} use */
  function change({ number }, use) {
    const old = columns.filter((other) => NAMES.includes(use) && NAMES.includes(other.use) && (use === "name" || [use, "name"].includes(other.use)));
    const half = use === "first" ? "last" : "first", halved = use !== "name" && !columns.some((other) => other.use === half);
    return choose([...old.map((other) => [other.number, halved && other.use === "name" ? half : "nothing"]), [number, use]]);
  }

  /** @param {Column} column */
  const chooser = (column) => h("label", { "data-key": column.use }, `Column ${column.number}: ${column.sample}`,
    h("select", { onchange: (/** @type {{target: HTMLSelectElement}} */ { target }) => change(column, target.value) },
      Object.entries(USES).map(([value, label]) => h("option", { value, selected: value === column.use }, label))));

  /** @param {Column} column */
  const tickList = ({ number, sample, values }) => values && h(".stack", { role: "group", "aria-label": sample }, h("h3", sample),
    h(".people", values.map(({ text, rows, seat }) => {
      const onchange = (/** @type {{target: HTMLInputElement}} */ { target }) => {
        mapping.ticks[number] = { ...mapping.ticks[number], [text]: target.checked };
        reread(mapping);
      };
      return h("label.pick", h("input", { type: "checkbox", checked: seat, onchange }), h("span", `${text || "(empty)"} (${rows})`));
    })));

  const summary = Object.entries(SUMMED_UP).map(([label, uses]) =>
    h("p.soft", `${label}: ${columns.filter(({ use }) => uses.includes(use)).map(({ sample }) => sample).join(" + ") || "none"}`));
  const open = doubted.length > 0 || Boolean(byId("notes").querySelector("details[open]"));
  const isHers = Object.keys({ ...mapping.columns, ...mapping.ticks }).length > 0;
  const shown = doubted.length ? columns.filter(({ number }) => doubted.includes(number)) : columns;
  return h(".stack", h("", !doubted.length && summary),
    h("details", { open }, h("summary", "Change the columns"), h(".stack", shown.map(chooser),
      typed && button("", "Each is a different guest", () => choose(columns.map(({ number }, place) => [number, place ? "companion" : "name"]))),
      doubted.length > 0 && button("", "Use none of these", () => choose([])),
      isHers && button(".plain", "Forget my changes", () => reread({ columns: {}, ticks: {} })))),
    columns.some(({ values }) => values) && h("p.soft", "A tick gives a seat."), columns.map(tickList));
}
