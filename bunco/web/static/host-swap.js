// Swapping two seats: in this round, or between rounds in the seating that is on show.

import { room, tables } from "./box.js";
import { h, pick } from "./dom.js";
import { entryDialog } from "./host-acts.js";

/** @typedef {{name: string, seats: (string | null)[]}} Seated */
/** @typedef {{place: string, guest: string | null, table: string, words: string}} Seat */

/** @type {(seating: Seated[]) => Seat[]} */
const seatsIn = (seating) => seating.flatMap(({ name, seats }, table) =>
  seats.map((guest, seat) => ({ place: `${table + 1}.${seat + 1}`, guest, table: name, words: guest || `Ghost, ${name} seat ${seat + 1}` })));

/** @param {string} round */
const seating = (round) => seatsIn(round === "next" ? room.next || [] : tables());

/** @type {(label: string, name: string, seats: Seat[], chosen: number) => Node} */
function seatChoice(label, name, seats, chosen) {
  const options = seats.map(({ words }, value) => h("option", { value, selected: value === chosen }, words));
  const groups = seats.map(({ table }, index) => index % 4 === 0 && h("optgroup", { label: table }, options.slice(index, index + 4)));
  return h("label", label, h("select", { name }, groups));
}

export function swap() {
  const two = h(".stack");
  let round = "", shown = seating(round);
  function offer(/** @type {string} */ wanted) {
    [round, shown] = [wanted, seating(wanted)];
    two.replaceChildren(seatChoice("Swap", "one", shown, 0), seatChoice("with", "other", shown, 1));
  }
  function entry(/** @type {FormData} */ fields) {
    const chosen = ["one", "other"].map((field) => Number(fields.get(field))), now = seating(round);
    // A result that is changed while this is open changes the next seats.
    if (chosen.some((at) => now[at]?.guest !== shown[at].guest)) throw new Error("The seats have changed since this was opened. Close it and look again.");
    return `${round === "next" ? "later " : ""}swap ${chosen.map((at) => shown[at].place).join(" ")}`;
  }
  const which = h("fieldset", { onchange: (/** @type {{target: HTMLInputElement}} */ { target }) => offer(target.value) }, h("legend", "Which seats?"),
    h(".picks", pick("round", "next", "The next round's", true), pick("round", "played", "The round just played", false)));
  offer(room.next ? "next" : "played");
  return entryDialog("Swap two seats", [room.next ? which : h("p.soft", "For two who sat the other way round. Scores stay with the chairs."), two], "Swap", entry);
}
