// Adding a typed, pasted or uploaded list to New game's ticks, and saying what became of each name.
// The box reads the list, so whatever `bunco party` understands is understood here.

import { button, byId, h, select } from "./dom.js";
import { attempt, hostRequest } from "./host-acts.js";
import { keyOf } from "./host-people.js";
import { counted, listed } from "./words.js";

/** @typedef {{number: number, sample: string}} Column */
/** @typedef {{guests: string[], left_out: string[], notes: string[], clues: Record<string, string>,
 *   identities: Record<string, string>, columns: Column[]}} List */

const MOST_NAMED = 12;

/** @type {Map<string, string>} What tells each namesake apart, for the list at the door. */
export const clues = new Map();
/** @type {Map<string, string>} How that list knows each guest again in a newer export. */
export const identities = new Map();

/** @type {(...content: unknown[]) => void} */
const tell = (...content) => byId("notes").replaceChildren(h(".stack", content));
export const clearNotes = () => byId("notes").replaceChildren();

/** What the host must know before she starts, about names that were ticked already.
 * @param {List} list @param {string[]} before */
function overlap({ guests, left_out: leftOut }, before) {
  const had = new Set(before.map(keyOf)), named = new Set([...guests, ...leftOut].map(keyOf));
  const again = guests.filter((name) => had.has(keyOf(name))), missing = before.filter((name) => !named.has(keyOf(name)));
  // The night's whole list, pasted over the regulars, names most of them again and means no namesake.
  if (again.length > 2 && again.length > missing.length) {
    return missing.length > 0 && `Still ticked, though not in this list: ${listed(missing, MOST_NAMED)}. Untick anyone who is away.`;
  }
  return again.length > 0 && `Already ticked, so not added again: ${listed(again, MOST_NAMED)}. For someone else of that name, add an initial.`;
}

/**
 * @param {Map<string, boolean>} ticks
 * @param {HTMLTextAreaElement} typed
 * @param {() => string[]} ticked
 * @param {() => void} changed
 */
export function listReader(ticks, typed, ticked, changed) {
  /** Returns the way to take it back, for reading the same list another way.
   * @param {List} list */
  function tick({ guests, left_out: leftOut, clues: found, identities: known }) {
    for (const name of guests) clues.delete(name);
    for (const name of [...guests, ...leftOut]) identities.delete(name);
    for (const [name, identity] of Object.entries(known)) identities.set(name, identity);
    for (const [name, clue] of Object.entries(found)) clues.set(name, clue);
    const before = new Map(ticks), spelt = new Map([...ticks.keys()].map((name) => [keyOf(name), name]));
    const names = [...guests, ...leftOut].map((name) => spelt.get(keyOf(name)) || name);
    names.forEach((name, place) => ticks.set(name, place < guests.length));
    return () => names.forEach((name) => (before.has(name) ? ticks.set(name, Boolean(before.get(name))) : ticks.delete(name)));
  }

  /** @param {string | File} body @param {Column[]} columns @param {() => void} undo @param {boolean} open @param {boolean} wasRead */
  function otherWays(body, columns, undo, open, wasRead = false) {
    const options = columns.map(({ number, sample }) => [number, `Column ${number}: ${sample}`]);
    const first = select("The names are in", "", wasRead ? [["", "The column that the box chose"], ...options] : options);
    const last = select("Last names, if they are apart", "", [["", "They are not"], ...options]);
    last.hidden = wasRead;
    first.onchange = () => (last.hidden = false);
    const chosen = () => [first, last].map((label) => label.querySelector("select").value).filter(Boolean).join("+");
    /** @type {(column: () => string, text?: string | File) => unknown} */
    const again = (column, text = body) => attempt(() => (undo(), read(text, column(), body)));
    return columns.length > 1 && h("details", { open }, h("summary", "Read it another way"), h(".stack",
      typeof body === "string" && button("", "Each is a different guest", again(() => "", body.replace(/[,;\t|]/g, "\n"))),
      first, last, button("", "Read those names", again(chosen))));
  }

  /** Resolves with whether there is nothing for the host to check.
   * @param {string | File} body @param {string} column @param {string | File} source As it was typed. */
  async function read(body, column = "", source = body, namesakes = false) {
    tell(h("p.soft", "Reading the list…"));
    /** @type {List} */
    let list;
    try {
      list = await hostRequest(`/guests?${new URLSearchParams({ column, namesakes: String(namesakes) })}`, { body, seconds: 200 });
    } catch (refusal) {
      const { message, columns = [], namesakes: twice } = /** @type {{message: string, columns?: Column[], namesakes?: boolean}} */ (refusal);
      const number = attempt(() => read(body, column, source, true));
      tell(h("p.problem", message), twice && button("", "They are different guests: number them", number), otherWays(body, columns, () => {}, !twice));
      changed();
      return false;
    }
    const before = ticked(), had = new Set(before.map(keyOf)), added = list.guests.filter((name) => !had.has(keyOf(name)));
    const away = list.left_out.length > 0 && `Not coming, so not ticked: ${listed(list.left_out, MOST_NAMED)}.`;
    const remarks = [...list.notes, away, overlap(list, before)].filter(Boolean);
    // She may have typed on while the box was reading.
    if (typeof source === "string" && typed.value.startsWith(source)) typed.value = typed.value.slice(source.length).trimStart();
    tell(h("p.soft", `${added.length ? counted(added.length, "name") : "No name"} added.`), remarks.map((text) => h("p.said", text)),
      otherWays(body, list.columns, tick(list), list.notes.length > 0, !column));
    changed();
    return remarks.length === 0;
  }

  return (/** @type {string | File} */ body) => read(body);
}
