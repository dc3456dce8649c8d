// The guest's page: my table, seat, partner and record.

import { recall, remember, request, room, watch, watchOnly } from "./box.js";
import { seatsAreKnown } from "./cards.js";
import { button, byId, h, paint, speak } from "./dom.js";
import { myCard } from "./guest-card.js";
import * as parts from "./parts.js";
import { search } from "./search.js";
import { listed, seatsOf, sideOf, tableTitle } from "./words.js";

const NOBODYS_OWN = /^(No\.|Player) \d+$/; // someone else has such a name at the next party

let chosen = false; // the focus has yet to follow her choice
let searched = { typed: "", count: 0, first: [] }; // by the box, when it has too many names to send

function choose(name) {
  remember("me", name);
  remember("my handle", null);
  remember("me in", room.game.key);
  byId("search").value = "";
  chosen = true;
  draw();
}

function myName() {
  const name = recall("me") || "";
  return NOBODYS_OWN.test(name) && room.game && recall("me in") !== room.game.key ? "" : name;
}

// The box knows her by her handle, so the name that this phone keeps follows a rename.
function follow() {
  const { me } = room, handle = recall("my handle") || "";
  if (me && me.name !== myName() && me.handle === handle) remember("me", me.name);
  else if (me && me.name === myName() && me.handle !== handle) remember("my handle", me.handle);
  watchOnly({ guest: myName(), handle: recall("my handle") || "" });
}

const unsettled = ({ name, goes: [winners, losers] }) =>
  parts.note(`Tell the host who won at ${name.replace(" ", "\u00a0")}`, `The winners play at ${winners} now, and the losers at ${losers}.`);

function whereabouts(me) {
  if (room.game.phase === "game_over") return null;
  const { moving, next, seated } = room.me, before = room.my_table, table = moving ? next : before;
  if (!table && room.me.unsettled) return unsettled(room.me.unsettled);
  if (!table && seated && room.me.waiting) return parts.note("Your seat will show here soon", "It depends on a result from the last round.");
  if (!table && seated) return parts.note("You play from the next round", "Your seat will show here when this one ends.");
  if (!table) return parts.note("You have no seat just now", "The host can give you one.");
  const seat = table.seats.indexOf(me) + 1, party = room.game.mode === "party";
  const partner = party ? ((seat + 1) % 4) + 1 : seatsOf(table, sideOf(table, seat)).find((other) => other !== seat);
  // When a table opens or closes, the name Bottom passes to another, so tables are compared by number.
  const stays = before && before.number === table.number;
  const lead = !moving ? "You are at" : stays ? "Next round you stay at" : "Next round you move to";
  const renamed = table.was && table.was !== table.name ? `It was ${tableTitle({ name: table.was })} until now.` : "";
  const detail = `Seat ${seat}` + (partner ? `, with ${table.seats[partner - 1] || "a ghost"}` : "");
  speak(`${lead} ${tableTitle(table)}. ${detail}. ${renamed}`.trim());
  return h("section.card.stack",
    h(".centre", party && [h("p.soft", lead), h("p.place", tableTitle(table)), renamed && h("p.soft", renamed)], h("p.detail", detail)),
    party && parts.chairs(table, me), !moving && !room.cards && parts.sides(table, parts.fullNames(table)),
    table.question && h("p.centre.soft", "This table's result is being checked."));
}

function record([place, , wins, losses, buncos]) {
  const tile = (count, label) => h("li.card", h("b", count), h("small", label));
  return h("ul.record", { "aria-label": "Your record" },
    tile(wins, "Won"), tile(losses, "Lost"), tile(buncos, buncos === 1 ? "Bunco" : "Buncos"), tile(parts.placeOf(place) || "–", "Place"));
}

async function askTheBox(typed) {
  const asked = (searched = { ...searched, typed });
  const answer = await request(`/api/names?${new URLSearchParams({ find: typed })}`).catch(() => null);
  if (searched !== asked) return;
  searched = answer ? { typed, ...answer } : { ...asked, typed: "" }; // the next draw asks again
  if (answer) draw();
}

function matches({ count, first }, typed) {
  if (first.length === count) {
    const found = search(first, typed);
    return { count: found.length, first: found };
  }
  if (!typed.trim()) searched = { typed, count, first };
  else if (searched.typed !== typed) askTheBox(typed);
  return searched;
}

function nameList(names) {
  const typed = byId("search").value, { count, first } = matches(names, typed);
  byId("searching").hidden = names.count <= 16 && !typed;
  return [
    first.map((name) => button("", parts.person(name), () => choose(name))),
    count > first.length && h("p.soft", `There are ${count - first.length} more. Type your name above to find it.`),
    !count && h("p.soft", "Nobody by that name. Try just your first name, or ask the host."),
  ];
}

function prizes(won) {
  const shown = parts.announced(), latest = shown[shown.length - 1];
  const mine = room.game.mode === "party" ? shown.filter(({ prize }) => won.includes(prize)) : [];
  // A tie may yet go to a roll-off.
  const say = (words, some) => some.length > 0 && h("p.card.mine", `${words} ${listed(some.map(({ title }) => title), Infinity)}!`);
  const alone = mine.filter(({ names }) => names.length === 1), tied = mine.filter(({ names }) => names.length > 1);
  if (latest) speak(`${latest.title}: ${listed(latest.names, Infinity) || (latest.pending ? "still to be awarded" : "nobody")}`);
  return [parts.prizeWarning(), say("You won", alone), say("You tied for", tied), parts.prizes()];
}

function draw() {
  follow();
  const { game } = room, name = myName(), me = game && room.me && room.me.name === name ? name : null;
  paint(byId("top"), parts.header());
  paint(byId("warnings"), parts.warnings());
  paint(byId("prizes"), game && room.prizes && (!room.cards || game.announced > 0) && prizes(me ? room.me.won : []));
  byId("who").hidden = !game || Boolean(me);
  if (!game) {
    paint(byId("me"), game === null && parts.note("The party has not started", "Your seat will show here as soon as it does."));
    return paint(byId("figures"));
  }
  const mine = me && room.me.standing;
  const secret = room.prizes && parts.announced().length < room.prizes.length; // the standings would give the prizes away
  paint(byId("names"), !me && room.names && nameList(room.names));
  paint(byId("me"), me && [
    h(".heading", { id: "hello" }, h("h2", { tabindex: -1 }, "Hello, ", parts.person(me)), button(".plain", "Not you?", () => choose(null))),
    seatsAreKnown() ? whereabouts(me) : myCard(me), mine && !secret && (!room.cards || room.prizes) && record(mine),
  ]);
  paint(byId("figures"), !room.prizes && parts.lastBunco(),
    !secret && (!room.cards || room.prizes) && room.standings.some(([, , wins, , buncos]) => wins || buncos) && parts.standings(mine));
  if (chosen && (me || !name)) {
    chosen = false;
    byId(me ? "hello" : "who").querySelector("h2").focus();
  }
}

byId("search").oninput = draw;
follow();
watch(draw);
