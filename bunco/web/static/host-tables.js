// A card for each table: its result, a shouted Bunco, how it is scored and its phone's code.

import { room } from "./box.js";
import { button, dialog, h, pick, toast } from "./dom.js";
import { attempt, hostRequest, sender } from "./host-acts.js";
import * as parts from "./parts.js";
import { askResult } from "./result.js";
import { lastRoll, listed, roundWords, tableTitle } from "./words.js";

/** `round` is given for a table of an earlier round.
 * @typedef {{number: number, name: string, seats: (string | null)[], names: string[], way: string, round?: number, waits_for?: number,
 *   winner: number | null, has_points: boolean, question: object | null, marks: {bunco: number[]}}} Table */

/** @type {Record<string, [string, string]>} */
const WAYS = {
  box: ["On the box", "With its buttons or keypad"],
  paper: ["On paper", "You enter the result after the bell"],
  phone: ["By phone", "Someone there taps each roll"],
  link: ["By its own box", "A second box, linked to this one"],
  computers: ["By computers", "The box rolls for all four"],
};

/** @type {(table: Table, result: string) => string} */
export const resultEntry = ({ round, number }, result) => `${round ? `amend ${round} ` : ""}table ${number}: ${result}`;

/** The one form for a table's result, in this round or an earlier one. @param {Table} table */
export function takeResult(table) {
  const send = sender({ again: "Save again to replace this table's score.", anyRound: Boolean(table.round) });
  const title = table.round ? `${table.name}: ${roundWords(room.game, table.round)}` : tableTitle(table);
  return askResult(title, table, (/** @type {string} */ result) => send({ do: "enter", entry: resultEntry(table, result) }));
}

/** A half-entered result is not reopened over one that has come in since. @param {Table} table */
export const resultForm = ({ round, number, winner }) => ({ "data-form": `result ${round} ${number} ${winner}` });

/** @param {Table} table */
async function shout(table) {
  const send = sender(), names = parts.fullNames(table);
  const choices = names.map((/** @type {string} */ name, /** @type {number} */ index) => pick("seat", index + 1, name, false, `.side-${(index % 2) + 1}`));
  const content = [h("fieldset", h("legend", "Who rolled it?"), h(".picks", choices)),
    h("p.soft", "Noting it now keeps Last Bunco right. It will already be marked when you enter the table's result.")];
  async function answer(/** @type {FormData} */ fields) {
    await send({ do: "enter", entry: `shout ${table.number}.${fields.get("seat")}` });
    toast(`Noted: a Bunco for ${names[Number(fields.get("seat")) - 1]}.`);
  }
  await dialog(`A Bunco at ${tableTitle(table)}`, content, { yes: "Note it", answer });
}

/** @param {Table} table */
function chooseWay(table) {
  const send = sender({ anyRound: true });
  const choices = room.game.ways.map((/** @type {string} */ way) => pick("way", way, [WAYS[way][0], h("small", WAYS[way][1])], way === table.way));
  const answer = (/** @type {FormData} */ fields) => fields.get("way") === table.way || send({ do: "way", table: table.number, way: fields.get("way") });
  return dialog(`How is ${tableTitle(table)} scored?`, h(".picks", choices), { yes: "Save", answer });
}

/** @param {Table} table */
async function showCode(table) {
  const { code, link, qr } = await hostRequest(`/tables/${table.number}`);
  await dialog(tableTitle(table), [
    h("p.soft", "To score this table, a phone scans this or types the code."), h("img.qr", { src: qr, alt: "QR code for this table" }),
    h("p.centre", "Code ", h("b.table-code", code), h("br"), h("a", { href: `/table/${table.number}${new URL(link).hash}` }, "Score it on this phone")),
  ], { no: "Close" });
}

/** @param {Table} table */
function news(table) {
  if (table.question) return h("p.problem", "No winner until the question above is answered.");
  if (room.unlinked.includes(table.number)) return h("p.problem", "Its box is not connected.");
  if (room.unheard.includes(table.number)) return h("p.problem", "No word from it since the bell.");
  const buncos = table.marks.bunco.map((seat) => table.names[seat - 1]);
  const words = lastRoll(table) || (buncos.length > 0 && `Bunco: ${listed(buncos)}`);
  return h("small", { hidden: !words }, words);
}

/** @param {Table} table */
export function tableCard(table) {
  const { game } = room, party = game.mode === "party", over = game.phase === "game_over";
  const onPaper = party && !over && table.way === "paper" && !table.winner && !table.question;
  /** @type {(kind: string, label: string, work: (table: Table) => unknown, more?: object) => Node} */
  const control = (kind, label, work, more) => button(kind, label, attempt(() => work(table)), { "data-key": label, ...more });
  const [way] = WAYS[table.way];
  return h("section.card.stack", { "aria-label": tableTitle(table) },
    parts.tableHeading(table), parts.sides(table, parts.fullNames(table)), news(table),
    party && !over && h(".heading.way", h("span.soft", `Scored ${way.toLowerCase()}`),
      control(".plain", "Change", chooseWay, { "aria-label": `Change how ${tableTitle(table)} is scored` })),
    h(".row", party && control("", table.winner ? "Change result" : "Enter result", takeResult, resultForm(table)),
      onPaper && game.started && control("", "Note a Bunco", shout), !over && control("", "Phone code", showCode)));
}
