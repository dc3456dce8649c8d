// Who is here, how they stand, and guests coming and going.

import { room } from "./box.js";
import { button, dialog, h, selectName } from "./dom.js";
import { attempt, enter, moment, quoted } from "./host-acts.js";
import { namesCard } from "./host-names.js";
import { box, peopleCard } from "./host-people.js";
import * as parts from "./parts.js";
import { alphabetically } from "./search.js";

const leaving = () => selectName("Who leaves?", "leaving", [...room.seated].sort(alphabetically));

function arriving() {
  const seated = new Set(room.seated), known = [...room.standings.map((row) => row[1]), ...box.people.map(({ name }) => name)];
  const away = [...new Set(known)].filter((name) => !seated.has(name));
  return [
    h("label", "Who arrives?", h("input", { name: "arriving", required: true, maxlength: 40, list: "away", autocomplete: "off" })),
    h("datalist", { id: "away" }, away.map((value) => h("option", { value }))),
  ];
}

// The box's word on the latest change, which may name guests who must move.
let said = null;
export const forgetSaid = () => (said = null);

async function change(title, questions) {
  const { game } = room;
  function answer(fields) {
    const leaves = fields.get("leaving"), arrives = fields.get("arriving");
    const entry = leaves === null ? `arrive ${quoted(arrives)}` : `replace ${quoted(leaves)}, ${arrives === null ? "ghost" : quoted(arrives)}`;
    // It goes by name, so no bell or result since this opened can change its meaning.
    return enter(entry, { ...moment(), game: game.key });
  }
  const reply = await dialog(title, questions.map((question) => question()), { yes: "Save", answer });
  if (reply) said = { words: reply.said, game: game.key, round: room.game.round_id };
}

function comingAndGoing(redraw) {
  const { game } = room, fresh = said && said.game === game.key && said.round === game.round_id;
  const offer = (title, ...questions) => button("", title, attempt(() => change(title, questions).then(redraw)), { "data-form": title });
  return h("section.card.stack", h("h2", "Coming and going"),
    h(".row", offer("A guest arrives", arriving), offer("A guest leaves", leaving), offer("One replaces another", leaving, arriving)),
    h("p.said", { role: "status" }, fresh && said.words),
    game.waiting.length > 0 && h("", h("h3", "Waiting for the next round"), h("ul.soft", game.waiting.map((line) => h("li", line)))));
}

export function guests(redraw) {
  const { game } = room;
  if (!game) return h(".stack.narrow", peopleCard(redraw));
  return h(".stack.narrow",
    game.mode === "party" && game.phase !== "game_over" && comingAndGoing(redraw),
    namesCard(redraw), parts.lastBunco(), parts.standings(), peopleCard(redraw));
}
