// The host's part in timed rounds and score cards: the clock, the bell, and the cards at the end.

import { room } from "./box.js";
import { cardFields, cardFrom, figures, following } from "./cards.js";
import { button, dialog, h } from "./dom.js";
import { attempt, hostRequest } from "./host-acts.js";
import * as parts from "./parts.js";
import { alphabetically, search } from "./search.js";
import { counted, listed } from "./words.js";

/** @typedef {import("./cards.js").Card} Card */
/** @typedef {import("./cards.js").Guest} Guest */
/** @typedef {{game: string, guests: Guest[], doubt: string, warnings: [string, string][], leading: [string, number, string[]][]}} Cards */

const MOST_LISTED = 24;
const MOST_SENT_LISTED = 12;
const REST_MS = 300;
/** @type {(version: string, ask: () => Promise<Cards>, redraw: () => void) => Cards | null} */
const follow = following(REST_MS);
let typed = "";

export function pauseButton() {
  const { clock, game } = room;
  if (!clock || !clock.left) return null;
  const paused = clock.ends !== null, json = { game: game.key, round: game.round_id, paused };
  return button("", paused ? "Pause the clock" : "Start the clock", attempt(() => hostRequest("/timer", { json })));
}

/** @type {(game: string, guest: Guest) => Promise<unknown>} */
function fillIn(game, guest) {
  const answer = (/** @type {FormData} */ fields) => hostRequest("/cards", { json: { game, enter: [cardFrom(guest.name, fields)] } });
  return dialog(`${guest.name}'s card`, cardFields(guest), { yes: "Save the card", answer });
}

/** Those with a warning come first, so that none is accepted unseen. @type {(all: Cards) => Node | false} */
function fromPhones({ game, guests, warnings, leading }) {
  const warned = new Map(warnings), waiting = guests.flatMap(({ sent }) => (sent ? [{ sent, warning: warned.get(sent.name) }] : []));
  const plain = waiting.filter(({ warning }) => !warning), odd = waiting.filter(({ warning }) => warning);
  plain.sort((a, b) => b.sent.wins - a.sent.wins);
  /** @type {(what: string, cards: Card[]) => unknown} */
  const send = (what, cards) => attempt(() => hostRequest("/cards", { json: { game, [what]: cards }, seconds: 30 }));
  const row = (/** @type {typeof waiting[0]} */ { sent, warning }) =>
    h("li.sent-card", { "data-key": `${sent.name} ${figures(sent)}` },
      h("p", h("b", parts.person(sent.name)), h("small", figures(sent)), warning && h("small.problem", warning)),
      h(".row", button("", "Discard", send("discard", [sent]), { "aria-label": `Discard ${sent.name}'s card` }),
        button("", "Accept", send("accept", [sent]), { "aria-label": `Accept ${sent.name}'s card` })));
  const more = waiting.length - MOST_SENT_LISTED;
  return waiting.length > 0 && h("section.card.stack", h("h2", `${counted(waiting.length, "card")} from phones`),
    plain.length > 1 && leading.length > 0 && h("div", h("p", "These would win. Ask to see their paper cards."),
      leading.map(([title, best, names]) => h("p.soft", h("b", `${title} (${best}): `), listed(names, 6)))),
    plain.length > 1 && button(".go", odd.length ? `Accept the ${plain.length} with no warning` : `Accept all ${plain.length}`, send("accept", plain.map(({ sent }) => sent))),
    h("ul.stack", [...odd, ...plain].slice(0, MOST_SENT_LISTED).map(row)), more > 0 && h("p.soft", `And ${more} more.`));
}

/** @type {(all: Cards) => Node | false} */
function doubts({ guests, doubt }) {
  const wrong = guests.flatMap(({ name, card }) => (card && card.doubt ? [`${name} (${card.doubt})`] : []));
  return Boolean(doubt || wrong.length) && h(".banner", { role: "status" }, h("b", "The cards do not add up"),
    h("ul", doubt && h("li", doubt), wrong.length > 0 && h("li", `Check ${listed(wrong, 5)}.`)));
}

/** @type {(all: Cards, redraw: () => void) => Node} */
function guestList({ game, guests }, redraw) {
  const found = new Set(search(guests.map(({ name }) => name), typed));
  const order = (/** @type {Guest} */ { card }) => (!card ? 1 : card.doubt ? 0 : 2);
  const shown = guests.filter(({ name }) => found.has(name)).sort((a, b) => order(a) - order(b) || alphabetically(a.name, b.name));
  const oninput = (/** @type {{target: HTMLInputElement}} */ { target }) => ((typed = target.value), redraw());
  async function open(/** @type {Guest} */ guest) {
    const field = /** @type {HTMLInputElement} */ (document.getElementById("whose-card"));
    if (!(await fillIn(game, guest)) || !typed) return;
    typed = field.value = "";
    field.focus();
    redraw();
  }
  const choice = (/** @type {Guest} */ guest) =>
    button("", h("span", parts.person(guest.name), guest.card && h(guest.card.doubt ? "small.problem" : "small", figures(guest.card))), () => open(guest), { "data-key": guest.name });
  const count = guests.filter(({ card }) => card).length;
  return h("section.card.stack", { "data-key": "cards" }, h("h2", `${count} of ${counted(guests.length, "card")} ${count === 1 ? "is" : "are"} in`),
    h("p.soft", "Tap a guest to enter her card. Anyone without a card has zeros, so the contenders' are enough."),
    h("label", { hidden: guests.length <= MOST_LISTED && !typed }, "Whose card?", h("input", { id: "whose-card", type: "search", autocomplete: "off", oninput })),
    h(".names.cards", shown.slice(0, MOST_LISTED).map(choice)),
    shown.length > MOST_LISTED && h("p.soft", `There are ${shown.length - MOST_LISTED} more. Type a name to find it.`),
    !shown.length && h("p.soft", "Nobody by that name."));
}

/** Each part keeps its place, so that a card from a phone never disturbs the host's typing. @param {() => void} redraw */
export function cardsAtTheEnd(redraw) {
  const { game, cards } = room, all = follow([game.key, room.seen, cards.changes, cards.sent].join(), () => hostRequest("/cards"), redraw);
  if (!all || all.game !== game.key) return null;
  return [h(".stack", doubts(all)), h(".stack", fromPhones(all)), guestList(all, redraw)];
}
