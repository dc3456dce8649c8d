// Correcting an earlier result or card, in tonight's game or in a past night.

import { room } from "./box.js";
import { cardFields, cardFrom } from "./cards.js";
import { dialog, h, pick, select, toast } from "./dom.js";
import { hostRequest, quoted } from "./host-acts.js";
import { resultEntry, takeResult } from "./host-tables.js";
import { askResult } from "./result.js";
import { alphabetically } from "./search.js";
import { listed, roundWords, tableTitle } from "./words.js";

/** @typedef {{sets: number, rounds: number, number: number, counts_wipeouts: boolean}} Game */
/** @typedef {(entry: string) => Promise<unknown>} Save */

const CHANGED = "The standings are changed.";
const SLOWLY = { seconds: 200 }; // a past night must be replayed

/**
 * Resolves with the table that the host picks, as its round left it.
 * @param {Game} game
 * @param {number} last the latest round to offer
 * @param {string} night its path, if it is not the one in play
 */
async function pickTable(game, last, night = "") {
  const rounds = Array.from({ length: last }, (_, index) => [last - index, roundWords(game, last - index)]);
  const round = await dialog("Change an earlier result", select("Which round?", "round", rounds),
    { yes: "Go on", answer: (/** @type {FormData} */ fields) => Number(fields.get("round")) });
  if (!round) return null;
  /** @type {import("./host-tables.js").Table[]} */
  const played = await hostRequest(`${night}/rounds/${round}`, SLOWLY);
  const choices = played.map((table, index) => pick("table", index, [tableTitle(table), h("small", listed(table.names))], false));
  const answer = (/** @type {FormData} */ fields) => fields.has("table") && { ...played[Number(fields.get("table"))], round };
  return dialog("Which table?", h(".picks", choices), { yes: "Go on", answer });
}

export async function correctTonight() {
  const table = await pickTable(room.game, room.game.number - 1);
  if (table && (await takeResult(table))) toast(CHANGED);
}

/** @type {(night: string, save: Save) => Promise<void>} */
export async function correctNight(night, save) {
  const game = await hostRequest(night, SLOWLY);
  if (game.guests) return correctCard(game, game.guests, save);
  const table = await pickTable(game, game.number, night), amend = (/** @type {string} */ result) => save(resultEntry(table, result));
  if (table && (await askResult(`${table.name}: ${roundWords(game, table.round)}`, table, amend, game))) toast(CHANGED);
}

/** @type {(game: Game, guests: import("./cards.js").Guest[], save: Save) => Promise<void>} */
async function correctCard(game, guests, save) {
  guests.sort((a, b) => alphabetically(a.name, b.name));
  const guest = await dialog("Change a card", select("Whose?", "guest", guests.map(({ name }, place) => [place, name])),
    { yes: "Go on", answer: (/** @type {FormData} */ fields) => guests[Number(fields.get("guest"))] });
  if (!guest) return;
  const answer = (/** @type {FormData} */ fields) => {
    const { name, wins, losses, buncos } = cardFrom(guest.name, fields);
    return save(`card ${quoted(name)}, ${wins}, ${losses}, ${buncos}`);
  };
  if (await dialog(`${guest.name}'s card`, cardFields(guest, game), { yes: "Save the card", answer })) toast(CHANGED);
}
