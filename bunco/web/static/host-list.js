// Adding a typed, pasted or uploaded list to New game's ticks, and showing how the box read it.
// The box reads the list, so whatever `bunco party` understands is understood here.

import { button, byId, h, paint, toast } from "./dom.js";
import { attempt, hostRequest } from "./host-acts.js";
import { mappingForm } from "./host-mapping.js";
import { keyOf } from "./host-people.js";
import { counted, listed } from "./words.js";

/** @typedef {import("./host-mapping.js").Mapping} Mapping */
/** @typedef {import("./host-mapping.js").Reading & {guests: string[], left_out: string[], notes: string[],
 *   reasons: Record<string, string>, clues: Record<string, string>, identities: Record<string, string>}} List */
/** @typedef {{mapping?: Mapping, namesakes?: boolean, adds?: boolean}} Choices */

const MOST_NAMED = 12;
const FEWEST_IN_A_PARTY = 5;

/** @type {Map<string, string>} What tells each namesake apart, for the list at the door. */
export const clues = new Map();
/** @type {Map<string, string>} How that list knows each guest again in a newer export. */
export const identities = new Map();

/** @type {(...content: unknown[]) => void} */
const tell = (...content) => paint(byId("notes"), h(".stack", content));
export const clearNotes = () => byId("notes").replaceChildren();

/** @param {List} list */
const leftOut = ({ left_out: names, reasons }) => names.length > 0 && h(".left-out", { role: "group", "aria-label": "Left out" },
  h("h3", `Left out: ${names.length}`), h("ul", names.map((name) => h("li", name, h("small", reasons[name])))));

/**
 * @param {Map<string, boolean>} ticks
 * @param {HTMLTextAreaElement} typed
 * @param {() => string[]} ticked
 * @param {() => void} changed
 */
export function listReader(ticks, typed, ticked, changed) {
  let latest = 0, untick = () => {};

  /** Leaves in `untick` the way to take it back, for reading the same list another way.
   * @param {List} list @param {string[]} absent */
  function tick({ guests, left_out: away, clues: found, identities: known }, absent) {
    for (const name of guests) clues.delete(name);
    for (const name of [...guests, ...away]) identities.delete(name);
    for (const [name, identity] of Object.entries(known)) identities.set(name, identity);
    for (const [name, clue] of Object.entries(found)) clues.set(name, clue);
    const before = new Map(ticks), spelt = new Map([...ticks.keys()].map((name) => [keyOf(name), name]));
    const names = [...guests, ...away, ...absent].map((name) => spelt.get(keyOf(name)) || name);
    names.forEach((name, place) => ticks.set(name, place < guests.length));
    untick = () => names.forEach((name) => (before.has(name) ? ticks.set(name, Boolean(before.get(name))) : ticks.delete(name)));
  }

  /** A party's worth of names is the night's whole list, unless they are typed in beside others.
   * @param {string | File} body @param {List} list @param {string[]} before @param {string[]} again */
  const isWhole = (body, { guests }, before, again) => guests.length >= FEWEST_IN_A_PARTY
    && (typeof body !== "string" || again.length > 2 || (!ticks.size && guests.length >= before.length));

  /** Resolves with whether there is nothing for the host to check.
   * @param {string | File} body @param {Choices} choices */
  async function read(body, choices) {
    const { mapping, namesakes = false, adds = false } = choices, turn = ++latest;
    const query = new URLSearchParams({ namesakes: String(namesakes), ...(mapping && { mapping: JSON.stringify(mapping) }) });
    /** @type {(more: Choices) => Promise<unknown>} */
    const reread = (more) => attempt(() => read(body, { ...choices, ...more }))();
    /** @type {List & {message?: string, namesakes?: boolean}} */
    const list = await hostRequest(`/guests?${query}`, { body, seconds: 200 }).catch((/** @type {unknown} */ refusal) => refusal);
    if (turn !== latest) return false;
    untick();
    untick = () => {};
    const form = mappingForm(list, typeof body === "string", (chosen) => reread({ mapping: chosen }));
    if (!list.guests) {
      tell(h("p.problem", list.message), list.namesakes && button("", "They are different guests: number them", () => reread({ namesakes: true })), form);
      changed();
      return false;
    }
    const before = ticked(), had = new Set(before.map(keyOf)), named = new Set([...list.guests, ...list.left_out].map(keyOf));
    const again = list.guests.filter((name) => had.has(keyOf(name))), whole = isWhole(body, list, before, again);
    const absent = whole && !adds ? before.filter((name) => !named.has(keyOf(name))) : [];
    const twice = !whole && again.length > 0 && `Already ticked, so not added again: ${listed(again, MOST_NAMED)}. For someone else of that name, add an initial.`;
    const remarks = [twice, ...list.notes].filter(Boolean), added = list.guests.length - again.length;
    tick(list, absent);
    // She may have typed on while the box was reading.
    if (typeof body === "string" && typed.value.startsWith(body)) typed.value = typed.value.slice(body.length).trimStart();
    tell(h("p.soft", whole && again.length ? `${counted(list.guests.length, "guest")} in this list.` : `${added ? counted(added, "name") : "No name"} added.`),
      h(".stack", absent.length > 0 && [h("p.said", `Not in this list, so unticked: ${listed(absent, absent.length)}.`),
        button("", "They are coming too", () => reread({ adds: true }))]),
      form, leftOut(list), remarks.map((text) => h("p.said", text)));
    if (absent.length) toast(`Not in this list: ${listed(absent, MOST_NAMED)}.`);
    changed();
    return remarks.length + list.left_out.length === 0;
  }

  return (/** @type {string | File} */ body) => {
    untick = () => {};
    tell(h("p.soft", "Reading the list…"));
    return read(body, {});
  };
}
