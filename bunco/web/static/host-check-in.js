// The Door tab: ticking guests as they come, from any number of phones, and then seating them.

import { button, byId, dialog, h, paint, toast } from "./dom.js";
import { attempt, downloadFile } from "./host-acts.js";
import { changeList, fetchList, friendsOf, isUnnamed, list } from "./host-check-in-list.js";
import { askAboutSpellings, keyOf } from "./host-people.js";
import { askPaper } from "./host-tonight.js";
import { alphabetically, search } from "./search.js";
import { counted, listed } from "./words.js";

/** @typedef {import("./host-check-in-list.js").Guest} Guest */

const LOOK_EVERY_MS = 1500, MOST_SHOWN = 30, MOST_FRIENDS_SHOWN = 6, MOST_IN_ONE_FILE = 300;

/** @type {HTMLInputElement} */
const field = byId("door-search");
/** @type {Map<number, boolean>} Ticks that the box has yet to answer. */
const sending = new Map();
/** @type {Set<number>} Those ticked since the search last changed, who stay where the finger left them. */
const justTicked = new Set();
let showing = "all", shown = MOST_SHOWN, said = "", problem = "", looking = false;
let page = { redraw: () => {}, seated: () => {} };
let sorted = { version: "", guests: /** @type {Guest[]} */ ([]) };

/** A companion stays under the guest who bought her ticket, and is found by that name too.
 * @param {Guest} guest */
const filedAs = ({ name, bookedAs }) => (isUnnamed(bookedAs) ? bookedAs : name);

/** By the buyer first, or "Ann Lee's guest 1" would come under "Ann Lee (2)".
 * @param {Guest} one @param {Guest} other */
function inOrder(one, other) {
  const buyer = (/** @type {Guest} */ guest) => filedAs(guest).replace(/'s guest \d+$/, "");
  return alphabetically(buyer(one), buyer(other)) || alphabetically(filedAs(one), filedAs(other));
}

function everyone() {
  if (sorted.version !== list.version) {
    sorted = { version: list.version, guests: [...list.guests.values()].sort(inOrder) };
  }
  return sorted.guests;
}

/** @param {string} typed */
function matching(typed) {
  if (!typed.trim()) return everyone();
  const texts = everyone().map(({ name, bookedAs }) => (name === bookedAs ? name : `${name} ${bookedAs}`));
  const found = new Set(search(texts, typed));
  return everyone().filter((_, index) => found.has(texts[index]));
}

/** @param {Record<string, unknown>} action */
async function send(action) {
  const answer = await changeList(action);
  if (answer) [said, problem] = [answer.said || "", ""];
  page.redraw();
  return answer;
}

/** @param {Guest} guest @param {boolean} here */
async function tick({ place, name }, here) {
  sending.set(place, here);
  justTicked.add(place);
  drawCheckIn();
  try {
    const answer = await send({ do: "tick", guest: place, here });
    if (answer && answer.said) toast(answer.said);
  } catch (refusal) {
    problem = `${name} is not ${here ? "ticked" : "unticked"}. ${/** @type {Error} */ (refusal).message}`;
    toast(problem);
  }
  sending.delete(place);
  drawCheckIn();
}

/** @type {(value: string, more?: object) => Node} */
const nameField = (value, more = {}) =>
  h("label", "Name", h("input", { name: "name", value, maxlength: 40, autocomplete: "off", autocapitalize: "words", ...more }));

/** @type {(name: string, label: unknown, more?: object) => Node} */
const box = (name, label, more = {}) => h("label.pick", h("input", { type: "checkbox", name, ...more }), h("span", label));

/** @param {Guest} guest @param {Set<number>} chosen */
function friendPicker(guest, chosen) {
  const found = h(".picks"), friends = friendsOf(guest);
  function offer(/** @type {string} */ typed) {
    const others = (typed.trim() ? matching(typed) : []).filter((each) => each.place !== guest.place && !chosen.has(each.place) && !friends.includes(each));
    const offered = [...everyone().filter(({ place }) => chosen.has(place)), ...others.slice(0, MOST_FRIENDS_SHOWN)];
    paint(found, offered.map(({ place, name, clue }) => box("friend", [name, clue && h("small", clue)], {
      checked: chosen.has(place), onchange: () => chosen.delete(place) || chosen.add(place),
    })));
  }
  const oninput = (/** @type {Event} */ event) => offer(/** @type {HTMLInputElement} */ (event.target).value);
  return [
    friends.length > 0 && box("together", `Starts with ${listed(friends.map(({ name }) => name))}`, { checked: true }),
    h("label", "Find a friend for her first table", h("input", { type: "search", autocomplete: "off", oninput })), found,
  ];
}

/** @param {Guest} guest */
function edit(guest) {
  const unnamed = isUnnamed(guest.name), chosen = new Set(), hadFriends = !list.seated && friendsOf(guest).length > 0;
  function answer(/** @type {FormData} */ fields) {
    const name = String(fields.get("name")).trim();
    justTicked.add(guest.place);
    return send({
      do: "change", guest: guest.place, was: guest.name, name: name === guest.name ? "" : name,
      here: fields.has("here"), apart: hadFriends && !fields.has("together"), friends: [...chosen],
    });
  }
  return dialog(guest.name, [
    nameField(unnamed ? "" : guest.name, { required: !unnamed }), unnamed && !guest.here && box("here", "She is here", { checked: true }),
    !list.seated && friendPicker(guest, chosen),
  ], { yes: "Save", answer });
}

function walkIn() {
  const typed = field.value.trim(), known = everyone().some(({ name }) => keyOf(name) === keyOf(typed));
  async function answer(/** @type {FormData} */ fields) {
    const done = await send({ do: "walk_in", name: fields.get("name") });
    find(String(fields.get("name")));
    return done;
  }
  return dialog("A walk-in", nameField(known ? "" : typed, { required: true }), { yes: "Check in", answer });
}

async function seat() {
  const answer = await send({ do: "seat" });
  if (!answer) return;
  if (answer.said) await dialog("Everyone is seated", h("p", answer.said), { no: "Close" });
  page.seated();
  await askAboutSpellings();
}

/** @param {string} file @param {string} title */
const printer = (file, title) => button("", `Print ${title}`, attempt(async () => {
  const query = await askPaper(`Print ${title}`, file === "sheets" || file === "cards");
  if (query) downloadFile(`/check-in/${file}.pdf?${query}`, `bunco-${file}.pdf`);
}));

/** A big event's hundreds of pages come in parts, each of which a small Pi can make in time. */
const sheetPrinters = () => (list.guests.size <= MOST_IN_ONE_FILE ? printer("sheets", "sheets and cards")
  : [printer("guests", "the guests' sheets"), printer("cards", "the table cards"), printer("tallies", "the tallies")]);

/** @param {Guest} guest */
function row(guest) {
  const { place, name, bookedAs } = guest, friends = list.seated ? [] : friendsOf(guest).map((each) => each.name);
  const about = [guest.clue, !bookedAs ? "Walk-in" : bookedAs !== name && bookedAs, friends.length > 0 && !isUnnamed(name) && `With ${listed(friends, 3)}`];
  const onchange = (/** @type {Event} */ event) => tick(guest, /** @type {HTMLInputElement} */ (event.target).checked);
  const label = isUnnamed(name) ? "Name" : "Edit";
  return h("li.at-door", { "data-key": place },
    box("here", [name, about.filter(Boolean).map((text) => h("small", text))], { checked: sending.get(place) ?? guest.here, disabled: sending.has(place), onchange }),
    button("", label, attempt(() => edit(guest)), { "aria-label": `${label} ${name}` }));
}

export function drawCheckIn() {
  const all = everyone(), here = all.filter((guest) => guest.here).length, typed = field.value.trim();
  const wanted = (/** @type {Guest} */ guest) => showing === "all" || guest.here === (showing === "here") || justTicked.has(guest.place);
  // A search looks at everyone, so that a ticket that has been used is not taken for a walk-in.
  const found = typed ? matching(typed) : all.filter(wanted);
  const choose = (/** @type {string} */ which, /** @type {string} */ label) =>
    button("", label, () => ((showing = which), find("")), { "aria-pressed": String(!typed && showing === which) });
  paint(byId("door-count"), h("h2", `${here} of ${all.length} are here`), list.title && h("small", list.title),
    list.seated && h("p.soft", "They are seated. Tick a latecomer, and she gets a seat."));
  paint(byId("door-list"),
    h(".door-filter", choose("all", "All"), choose("away", "To come"), choose("here", "Here")),
    h("ul.picks", found.slice(0, shown).map(row)),
    h(".stack", found.length === 0 && h("p.soft", typed ? "Nobody on the list has that name." : "Nobody."),
      found.length > shown && button(".plain", `Show more of the other ${found.length - shown}`, () => ((shown *= 3), drawCheckIn()))),
    h("p.problem", { role: "alert" }, problem), h("p.said", { role: "status" }, said));
  paint(byId("door-tools"),
    !list.seated && button(".go.big", `Seat the ${counted(here, "guest")} here`, attempt(seat), { disabled: !here }),
    h(".row", !list.seated && sheetPrinters(), printer("door", "the A to Z list")),
    list.seated && !list.begun && button("", "Seat them again", attempt(seat)),
    button(".plain", "Close the list", attempt(() => send({ do: "close" }))));
}

/** @param {string} typed */
function find(typed) {
  field.value = typed;
  shown = MOST_SHOWN;
  justTicked.clear();
  drawCheckIn();
}

/** Any change comes back to `redraw`. */
export async function lookAtList() {
  if (looking) return;
  looking = true;
  try {
    if (await fetchList()) page.redraw();
  } catch {
    // The page's own banner says when the box is out of reach.
  }
  looking = false;
}

/** @param {() => void} redraw @param {() => void} seated */
export function startCheckIn(redraw, seated) {
  page = { redraw, seated };
  setInterval(() => !document.hidden && !byId("check-in").hidden && lookAtList(), LOOK_EVERY_MS);
  // A list may have been opened while this phone was in a pocket.
  document.addEventListener("visibilitychange", () => !document.hidden && !byId("tabs").hidden && lookAtList());
}

field.oninput = () => find(field.value);
field.onfocus = () => field.select(); // the next guest's name takes the place of the last
byId("walk-in").onclick = attempt(walkIn);
