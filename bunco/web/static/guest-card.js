// A guest's own score card, which she sends for the host to accept.

import { redraw, request, room } from "./box.js";
import { cardFields, cardFrom, figures, following, whatToDo } from "./cards.js";
import { button, dialog, h } from "./dom.js";
import * as parts from "./parts.js";

/** @typedef {import("./cards.js").Guest} Guest */

const REST_MS = 2000; // a whole room may be waiting for the host
/** @type {(version: string, ask: () => Promise<Guest>) => Guest | null} */
const follow = following(REST_MS);
/** @type {{guest: Guest, over: Guest} | null} The box's answer to her card, until a newer one comes. */
let justSent = null;
let sends = 0, waiting = false;

/** @type {(guest: Guest, known: Guest) => Promise<void>} */
async function fillIn(guest, known) {
  const game = room.game.key;
  const answer = (/** @type {FormData} */ fields) => request("/api/card", { json: { game, ...cardFrom(guest.name, fields) } });
  const reply = await dialog(`${guest.name}'s card`, cardFields(guest), { yes: "Send it", answer });
  if (!reply) return;
  justSent = { guest: reply, over: known };
  sends += 1;
  redraw();
}

/** @type {(me: string) => Node | null} */
export function myCard(me) {
  const { game } = room;
  if (game.phase !== "game_over") return parts.note(...whatToDo());
  if (game.announced) return null;
  // She asks again only when her own figures change, or when the host has dealt with every card and hers was one.
  const version = [game.key, me, (room.me.standing || []).slice(2, 5), sends, waiting && !room.cards.sent].join();
  const known = follow(version, () => request(`/api/card?${new URLSearchParams({ name: me })}`));
  if (!known || known.name !== me) return null;
  const guest = justSent && justSent.over === known ? justSent.guest : known, card = guest.sent || guest.card;
  waiting = Boolean(guest.sent);
  const open = () => fillIn(guest, known);
  if (!card) {
    return h("section.card.stack.centre", h("h2", "Hand in your card"), h("p.soft", "Send it from here, or give it to the host."),
      button(".go.big", "Fill in my card", open));
  }
  return h("section.card.stack.centre", h("h2", guest.sent ? "Sent to the host" : "Your card is in"), h("p.detail", figures(card)),
    card.doubt && h("p.problem", `That is ${card.doubt}.`),
    guest.sent && h("p.soft", "It counts once she accepts it. Keep your paper card until then."), button("", "Change it", open));
}
