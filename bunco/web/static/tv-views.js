// What the TV's panels can show. tv-fit.js chooses among each one's layouts, which are in tv.css.

import { room, tables } from "./box.js";
import { whatToDo } from "./cards.js";
import { countdown } from "./countdown.js";
import { h } from "./dom.js";
import * as parts from "./parts.js";
import { alphabetically } from "./search.js";
import { counted, lastRoll } from "./words.js";

/** @typedef {import("./tv-fit.js").View} View */
/** @typedef {{name: string, seats: (string | null)[], names: string[]}} Seats */
/** @typedef {[place: number, name: string, wins: number, losses: number, buncos: number, points: number | null, short: string]} Standing */
/** @typedef {{prize: string, title: string, names: string[]}} Prize */

export const TABLES_BESIDE_STANDINGS = 6;
const TABLES_WITH_NAMES = 16; // in play, a larger room gets its scores on one page instead
const WINNERS_A_CARD = 12;

/** @type {(kind: string, ...counts: number[]) => [string, number][]} */
const inColumns = (kind, ...counts) => counts.map((count) => [kind, count]);
/** @type {(name: string | null, short: string, longest: number) => string} */
const fitting = (name, short, longest) => (name && name.length <= longest ? name : short);
/** @type {(table: Seats, longest: number) => string[]} */
const namesAt = ({ seats, names }, longest) => names.map((short, index) => fitting(seats[index], short, longest));

/** @returns {View} */
export function live() {
  const { game } = room, /** @type {any[]} */ all = tables(), left = all.filter((table) => !table.winner);
  const closing = game.bell && left.length > 0;
  /** @type {(table: any, longest: number) => Node} */
  const card = (table, longest) =>
    h("section.card.live", parts.tableHeading(table, table.name || "The table"), parts.sides(table, namesAt(table, longest)),
      h("p.soft.last", table.question ? "The result is being checked" : lastRoll(table) || "\u00a0"));
  return {
    key: "live",
    title: closing ? `${counted(left.length, "table")} still playing` : all.length > 1 ? "At the tables" : "This round",
    items: closing && all.length > TABLES_BESIDE_STANDINGS ? left : all,
    draw: (some, longest) => some.map((table) => card(table, longest)),
    layouts: all.length > TABLES_WITH_NAMES ? inColumns("scores", 2, 1)
      : all.length > 1 ? [["strips", 1], ["tiles", 2], ["tiles", 1], ["lines", 1]] : [["tiles", 1]],
    largest: all.length > 1 ? 1.8 : 2.6,
  };
}

/** With no table to show: the target and the clock, as large as they go. @returns {View} */
export function target() {
  const { game, cards } = room, playing = game.phase === "playing", over = game.phase === "game_over", [heading, advice] = whatToDo();
  const face = playing ? game.target : game.rules.targets[game.round % game.rounds];
  const progress = over && `${cards.in} of ${cards.guests} are in.${cards.sent ? ` ${cards.sent} sent.` : ""}`;
  return {
    key: "target",
    title: "",
    items: [heading],
    draw: () => h("section.card.target", !over && parts.die(face), h("", countdown(), h("b", heading), !playing && h("p.soft", advice), progress && h("p", progress))),
    layouts: [["targets", 1]],
    largest: 2,
  };
}

/** @type {(title: string, all: Seats[]) => View} */
export const seating = (title, all) => ({
  key: "seating",
  title,
  items: all,
  draw: (some, longest) => some.map((table) => h("section.card.seated", parts.chairs(table, null, namesAt(table, longest), false))),
  layouts: all.length > TABLES_BESIDE_STANDINGS ? inColumns("rows", 4, 3, 5)
    : all.length > 3 ? [["pairs", 1], ...inColumns("rows", 2, 3)] : [["rings", 1], ["rows", 1]],
  largest: 1.8,
  otherwise: byName(title, all),
});

/** @type {(title: string, all: Seats[]) => View} */
function byName(title, all) {
  const guests = all.flatMap(({ name: table, seats, names }) =>
    seats.flatMap((name, index) => (name ? [{ name, short: names[index], table: table.replace("Table ", ""), seat: index + 1 }] : [])));
  /** @type {(guest: typeof guests[0], longest: number) => Node} */
  const line = ({ name, short, table, seat }, longest) =>
    h("li", h("span.name", fitting(name, short, longest)), h("b", table), h("span.soft", `seat ${seat}`));
  return {
    key: "by name",
    title: "Find your table",
    items: guests.sort((a, b) => alphabetically(a.name, b.name)),
    draw: (some, longest) => h("ul.card", { "aria-label": title }, some.map((guest) => line(guest, longest))),
    layouts: inColumns("by-name", 3, 4, 5, 1),
    largest: guests.length > 80 ? 1.15 : 1.5,
    range: (some) => `${some[0].short} to ${some[some.length - 1].short}`,
  };
}

/** @returns {View} */
export function standings() {
  const /** @type {Standing[]} */ all = room.standings;
  const most = Math.max(3, ...all.map(([, , wins, losses]) => wins + losses));
  /** @type {(kind: string, count: number) => Node | false} */
  const bar = (kind, count) => count > 0 && h(`span.${kind}`, { vars: { "--share": count / most } }, count, h("span.unseen", ` ${kind}`));
  /** @type {(standing: Standing, longest: number) => Node} */
  const row = ([place, name, wins, losses, buncos, , short], longest) =>
    h("li", h("span.soft", parts.placeOf(place)), h("span.name", fitting(name, short, longest)), h("span.bars", bar("won", wins), bar("lost", losses)),
      h("span.buncos", buncos > 0 && [parts.icon("star"), buncos, h("span.unseen", " Buncos")]));
  const key = () => h("p.key.soft", { "aria-hidden": "true" }, h("span.won"), "Won", h("span.lost"), "Lost", parts.icon("star"), "Buncos");
  return {
    key: "standings",
    title: "Standings",
    items: all,
    draw: (some, longest) => h(".card", h("ol", some.map((standing) => row(standing, longest))), key()),
    layouts: [[all.length < 7 ? "chart few" : "chart", 1]],
    largest: all.length > 8 ? 1.35 : 1.6,
  };
}

/** @type {(title: string, prizes: Prize[]) => View} */
export function prizeBoard(title, prizes) {
  // A prize that very many share goes on over further cards.
  const cards = prizes.flatMap((prize) => Array.from({ length: Math.ceil(prize.names.length / WINNERS_A_CARD) || 1 }, (_, index) =>
    ({ ...prize, title: index ? `${prize.title}, continued` : prize.title, some: prize.names.slice(index * WINNERS_A_CARD, (index + 1) * WINNERS_A_CARD) })));
  return {
    key: `prizes ${prizes.map(({ names }) => names.length)}`,
    title,
    items: cards,
    draw: (some) => some.map((prize) => parts.prizeCard(prize)),
    layouts: cards.length > 1 ? [["board starred", 2], ...inColumns("board", 2, 1, 3, 4)] : [["board starred", 1]],
    largest: room.prizes.length > 1 ? 1.7 : 2.6,
  };
}

/** @type {(prize: Prize) => View} */
export const spotlight = (prize) => ({
  key: `spotlight ${prize.prize} ${prize.names}`,
  title: `Prize ${room.prizes.indexOf(prize) + 1} of ${room.prizes.length}`,
  items: prize.names.length ? prize.names : [""],
  draw: (some) => parts.prizeCard({ ...prize, some }, ".latest"),
  layouts: [["board starred spotlight", 1]],
  largest: 3,
});

/** @returns {View} */
export const prizesToCome = () => ({
  key: "to come",
  title: "The prizes are coming",
  items: room.prizes,
  draw: (some) => some.map(({ title, reward }) => h("section.card.prize", parts.icon("star"), h("h3", title), reward && h("p.reward", reward))),
  layouts: [...inColumns("board starred", 2, 3, 4), ...inColumns("board", 4, 1)],
  largest: 2.6,
});
