// The game under way: the next thing to do, every table, and the ways to put things right.

import { recall, remember, room, tables } from "./box.js";
import { button, dialog, h, select } from "./dom.js";
import { act, attempt, download, enter } from "./host-acts.js";
import { cardsAtTheEnd, pauseButton } from "./host-cards.js";
import { missing, resultsDue } from "./host-due.js";
import { correctTonight } from "./host-correct.js";
import { downloads } from "./host-past.js";
import { prizes } from "./host-prizes.js";
import { questionsOr, urgent } from "./host-questions.js";
import { afterTheNight } from "./host-share.js";
import { swap } from "./host-swap.js";
import { tableCard } from "./host-tables.js";
import * as parts from "./parts.js";
import { search } from "./search.js";
import { listed } from "./words.js";

const ring = () => enter("bell");

const FEW_TABLES = 4; // with more, a table's card is a long way down
const MOST_CARDS = 32;

let typed = "";

// Of a large room's tables, those with the number or the guest that she has typed.
function found(all) {
  const words = typed.trim(), names = new Set(words && search(all.flatMap(({ seats }) => seats.filter(Boolean)), words));
  const numbered = all.filter(({ number, name }) => String(number) === words || name.toLowerCase() === words.toLowerCase());
  return room.game.tables <= FEW_TABLES || !words ? all : numbered.length ? numbered : all.filter(({ seats }) => seats.some((name) => names.has(name)));
}

function cards(all, card) {
  const some = found(all), more = some.length - MOST_CARDS;
  return [h(".tables", some.slice(0, MOST_CARDS).map(card)),
    h("p.soft", { hidden: some.length > 0 && more <= 0 }, more > 0 ? `There are ${more} more. Type a number or a name above to find one.` : "No table has that number or guest.")];
}

const finder = (redraw) => h("label", { "data-key": "finder" }, "Find a table or a guest",
  h("input", { type: "search", autocomplete: "off", value: typed, oninput: ({ target }) => ((typed = target.value), redraw()) }));

// Between the bell and the next round this keeps one height, so that the rows under it stay put.
const step = (...content) => h(".step", content);

function nextStep() {
  const { game } = room, party = game.mode === "party";
  if (game.phase === "game_over") {
    // No Next follows the last round to ask about them.
    const quiet = listed(room.unheard.map((table) => room[`table ${table}`].name), 4);
    return quiet && h("p.banner", { role: "alert" }, `No word from ${quiet} since the bell. Rolls may be missing, so the prizes may change.`);
  }
  if (game.phase !== "playing") {
    const label = game.phase === "break" ? `Start set ${game.set + 1}` : `Start round ${game.round + 1}`;
    return step(party && h("p", "Once everyone is in their new seat:"), button(".go.big", label, attempt(() => enter("next")), { "data-key": label }));
  }
  if (!game.started) {
    return [h("p.centre", "Once everyone has found their seat:"), button(".go.big", [parts.icon("bell"), "Start round 1"], attempt(() => act({ do: "begin" }))),
      button(".plain", "Print the sheets first", attempt(sheets))];
  }
  // On score cards the bell is the host's whole job.
  if (!game.bell) return party && [button(room.cards ? ".go.big" : ".big", [parts.icon("bell"), "Ring the bell"], attempt(ring), { "data-key": "bell" }), pauseButton()];
  const left = missing().map(({ name }) => name), canGoOn = !room.unsettled.length && game.number < game.sets * game.rounds;
  return party && step(h("p", "Waiting for ", h("b", left.length > 2 ? `${left.length} tables` : listed(left))),
    canGoOn && button(".plain", "Go on without them", attempt(() => enter("next anyway")), { "data-key": "go on" }));
}

// In a large room the rows give way to the next seats once every table is in. A table's card still takes its Buncos.
function roundsWork(redraw) {
  const { game } = room, open = game.phase === "playing" ? game.bell : game.tables <= FEW_TABLES && !game.announced;
  const onPaper = open && game.mode === "party" ? tables().filter(({ way }) => way === "paper") : [];
  return [h(".stack", nextStep()), resultsDue(onPaper, redraw)];
}

function fixing() {
  const { game } = room, party = game.mode === "party";
  const end = () => enter("end").then((ended) => ended && scrollTo(0, 0)); // where the prizes are
  return h("section.card.stack", h("h2", "Put something right"), h(".row",
    button("", "Undo the last entry", attempt(() => act({ do: "undo" }))),
    party && urgent().length > 0 && !game.bell && game.phase === "playing" && button("", "Ring the bell", attempt(ring)),
    party && (!room.cards || !game.started) && button("", "Swap two seats", attempt(swap)),
    party && !room.cards && game.number > 1 && button("", "Change an earlier round", attempt(correctTonight)),
    game.phase !== "game_over" && button("", "End early", attempt(end))));
}

export async function askPaper(title = "Score sheets and table cards", cards = true) {
  const { paper = /-(US|CA|MX)$/.test(navigator.language) ? "letter" : "a4", address } = recall("sheets") ?? {};
  const content = [select("Paper", "paper", [["letter", "Letter"], ["a4", "A4"]], paper),
    cards && select("The cards' QR codes are for", "address", [["number", "This Wi-Fi network"], ["name", "Another house"]], address),
    cards && h("small", "Older Android phones cannot open the codes for another house.")];
  const query = await dialog(title, content, { yes: "Download", answer: (fields) => new URLSearchParams(fields) });
  if (query) remember("sheets", { address, ...Object.fromEntries(query) });
  return query;
}

async function sheets() {
  const query = await askPaper();
  if (query) download(room.game.id, "sheets.pdf", `?${query}`);
}

const seating = (title, all) => [h("h2", title), cards(all, (table) => h(".card", parts.chairs(table)))];

export function tonight(newGame, redraw) {
  const { game } = room, fresh = !game.started, many = game.tables > FEW_TABLES;
  const tools = h(".tables", fixing(), h("section.card.stack", h("h2", "Print and keep"),
    h(".row", button("", "Score sheets and table cards", attempt(sheets)), downloads(game.id))));
  if (room.cards) {
    const over = game.phase === "game_over";
    return [
      h(".stack.narrow", room.cards.news && h("p.banner", room.cards.news), over ? !game.announced && cardsAtTheEnd(redraw) : nextStep()),
      h(".stack", room.prizes && prizes()),
      h(".stack.narrow", over && game.announced > 0 && [afterTheNight(redraw), cardsAtTheEnd(redraw)], over && button("", "Start another game", newGame)),
      tools,
      h(".stack", fresh && [many && finder(redraw), seating("Who sits where", tables())]),
    ];
  }
  return [
    h(".stack.narrow", questionsOr(roundsWork(redraw), redraw)),
    h(".stack", room.prizes && prizes()),
    h(".stack.narrow", game.phase === "game_over" && [afterTheNight(redraw), button("", "Start another game", newGame)]),
    many && [tools, finder(redraw)],
    h(".stack", room.next ? seating("Who sits where next", room.next) : fresh && seating("Who sits where", tables())),
    h("h2", game.phase === "playing" ? "At the tables" : "How the round ended"),
    cards(tables(), tableCard),
    !many && tools,
  ];
}
