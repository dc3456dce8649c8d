// This phone's copy of the list at the door, and how it is kept the same as the box's.

import { act, hostRequest } from "./host-acts.js";

/** @typedef {{place: number, name: string, bookedAs: string, here: boolean, group: number, clue: string}} Guest */
/** @typedef {{list: string | null, title: string, seated: boolean, begun: boolean, version: string, whole: boolean, said?: string,
 *   guests: [number, string, string, boolean, number, string][]}} Changes */

export const list = {
  key: /** @type {string | null} */ (null), title: "", seated: false, begun: false, version: "",
  guests: /** @type {Map<number, Guest>} */ (new Map()),
};

/** @param {string} version */
const partsOf = (version) => /** @type {[string, number]} */ ([version.replace(/\d+$/, ""), Number(version.split(".").pop())]);

let asked = 0, heard = 0;

/** Answers may overtake each other. Returns whether anything has changed.
 * @param {Changes} changes @param {number} turn */
function take(changes, turn) {
  const [era, number] = partsOf(changes.version || ""), [ownEra, own] = partsOf(list.version);
  if (era === ownEra ? number < own || (number === own && list.begun === Boolean(changes.begun)) : turn < heard) return false;
  heard = Math.max(heard, turn);
  if (changes.whole || !changes.list) list.guests.clear();
  Object.assign(list, { key: changes.list, title: changes.title, seated: Boolean(changes.seated), begun: Boolean(changes.begun), version: changes.version || "" });
  for (const [place, name, bookedAs, here, group, clue] of changes.guests || []) {
    if (name) list.guests.set(place, { place, name, bookedAs, here, group, clue });
    else list.guests.delete(place);
  }
  return true;
}

const path = () => `/check-in?${new URLSearchParams({ since: list.version })}`;

/** Resolves with whether anything has changed. */
export async function fetchList() {
  const turn = ++asked;
  return take(await hostRequest(path()), turn);
}

/** Resolves with null if the box asked first and the host said no.
 * @param {Record<string, unknown>} action
 * @returns {Promise<{said?: string} | null>} */
export async function changeList(action) {
  const answer = await act(action, { list: list.key }, path(), { seconds: 20 });
  if (answer && answer.error) await fetchList(); // it was done, though the disk has not taken it
  else if (answer) take(answer, ++asked);
  return answer;
}

/** @param {string} name */
export const isUnnamed = (name) => /.'s guest \d+$/.test(name);

/** @param {Guest} guest */
export const friendsOf = (guest) => [...list.guests.values()].filter((other) => guest.group && other.group === guest.group && other.place !== guest.place);
