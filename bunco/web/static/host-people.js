// The people whom the box remembers: ticking who is here, and looking after the list.

import { redraw } from "./box.js";
import { button, dialog, h, nameField, pick, selectName, tickBox, toast } from "./dom.js";
import { act, actionButton, hostRequest } from "./host-acts.js";
import { listed } from "./words.js";

/** @typedef {{name: string, kind: "regular" | "sub" | "guest", also: string[]}} Person */
/** @typedef {{name: string, unnamed: boolean, known: boolean}} Player */
/** @typedef {Map<string, boolean>} Ticks The names that the host has typed, ticked or unticked. */

const KINDS = { regular: "Regulars", sub: "Subs", guest: "One-off guests" };
const FEW_GUESTS = 8; // so many one-off guests need not be folded away

export const box = { people: /** @type {Person[]} */ ([]), players: /** @type {Player[]} */ ([]), doubtful: /** @type {string[]} */ ([]) };
let guestsOpen = false;

export const fetchPeople = async () => Object.assign(box, await hostRequest("/people"));

/**
 * Resolves with null if the box asked first and the host said no.
 * @param {Record<string, unknown>} json
 * @returns {Promise<object | null>}
 */
async function changePeople(json) {
  const answer = await act(json, {}, "/people");
  if (answer && answer.said) toast(answer.said);
  return answer && Object.assign(box, answer);
}

/** Has the box ask whether Renee is Renée, for each new name that is nearly an old one, until the host says no. */
export async function askAboutSpellings() {
  await fetchPeople();
  for (const name of box.doubtful) if (!(await changePeople({ do: "spelling", name }))) return;
}

/** @param {string} name */
export const keyOf = (name) => name.normalize().toLowerCase().replace(/[’‘ʼʻ`´]/g, "'");

/**
 * Who is ticked, in the order ticked. At a party the regulars are, until the host says otherwise.
 * @param {Ticks} ticks
 * @param {boolean} party
 */
export function whoIsHere(ticks, party) {
  const said = new Set([...ticks.keys()].map(keyOf));
  const spelling = new Map(box.people.map(({ name }) => [keyOf(name), name]));
  const regulars = box.people.filter(({ name, kind }) => party && kind === "regular" && !said.has(keyOf(name)));
  const ticked = [...ticks].filter(([, here]) => here).map(([name]) => spelling.get(keyOf(name)) || name);
  return [...regulars.map(({ name }) => name), ...new Set(ticked)];
}

/**
 * The people under a heading for each kind. Many one-off guests are drawn only once they are asked for.
 * @param {Person[]} people
 * @param {(person: Person) => Node} item
 * @param {() => void} changed
 */
function byKind(people, item, changed) {
  return Object.entries(KINDS).map(([kind, heading]) => {
    const these = people.filter((person) => person.kind === kind), many = kind === "guest" && these.length > FEW_GUESTS;
    const fold = button(".plain", guestsOpen ? "Hide" : `Show all ${these.length}`, () => ((guestsOpen = !guestsOpen), changed()));
    return these.length > 0 && h(".stack", { role: "group", "aria-label": heading, "data-key": kind },
      h(".heading", h("h3", heading), many && fold), (guestsOpen || !many) && h(".people", these.map(item)));
  });
}

/**
 * @param {Ticks} ticks
 * @param {boolean} party
 * @param {() => void} changed
 */
export function tickList(ticks, party, changed) {
  const here = new Set(whoIsHere(ticks, party).map(keyOf)), typed = new Set([...ticks.keys()].map(keyOf));
  const shown = box.people.filter(({ kind }) => kind !== "guest"), members = new Set(shown.map(({ name }) => keyOf(name)));
  const guests = box.people.filter(({ kind }) => kind === "guest");
  const folded = !guestsOpen && guests.length > FEW_GUESTS, listed = new Set(guests.map(({ name }) => keyOf(name)));
  // Nobody who is ticked may be out of sight.
  const added = [...ticks.keys()].filter((name) => !members.has(keyOf(name)) && (folded || !listed.has(keyOf(name))));

  /** @type {(name: string, ticked: boolean) => void} */
  const set = (name, ticked) => {
    const old = typed.has(keyOf(name)) && [...ticks.keys()].find((each) => keyOf(each) === keyOf(name));
    if (old && !added.includes(old)) ticks.delete(old); // so that players sit in the order ticked
    ticks.set(old || name, ticked);
  };
  const formerly = new Map(box.people.flatMap(({ name, also }) => also.map((each) => [keyOf(each), name])));
  /** @param {{name: string}} person */
  const tick = ({ name }) => {
    const now = formerly.get(keyOf(name)), warning = now && h("small", `Counts as ${now}. For someone else, add an initial.`);
    const onchange = (/** @type {Event} */ event) => set(name, /** @type {HTMLInputElement} */ (event.target).checked);
    return tickBox("", [name, warning], { checked: here.has(keyOf(name)), onchange });
  };
  const all = () => {
    const names = [...(here.size || !folded ? box.people : shown).map(({ name }) => name), ...ticks.keys()];
    for (const name of names) if (here.has(keyOf(name)) === here.size > 0) set(name, !here.size);
    changed();
  };
  return box.people.length + ticks.size > 0 && [
    h(".heading", h("p.soft", here.size && party ? "Untick anyone who is away." : "Tick who is playing."),
      button(".plain", here.size ? "Untick all" : "Tick all", all)),
    byKind(box.people, tick, changed),
    added.length > 0 && h(".stack", { "data-key": "added" }, box.people.length > 0 && h("h3", "Added tonight"),
      h(".people", added.map((name) => tick({ name })))),
  ];
}

/** @param {Person["kind"]} chosen */
const kindChoice = (chosen) => h("fieldset", h("legend.unseen", "Kind"), h(".picks",
  pick("kind", "regular", ["A regular", h("small", "Ticked for every party")], chosen === "regular"),
  pick("kind", "sub", "A sub", chosen === "sub"), pick("kind", "guest", "A one-off guest", chosen === "guest")));

function add() {
  const answer = (/** @type {FormData} */ fields) => changePeople({ do: "add", name: fields.get("name"), kind: fields.get("kind") });
  return dialog("Add a person", [nameField("Name", "name"), kindChoice("regular")], { yes: "Add", answer });
}

/** @param {Person} person */
function merge({ name }) {
  const others = box.people.filter((other) => other.name !== name).map((other) => other.name);
  const content = [selectName(`${name} is the same person as`, "to", others), h("p.soft", "All her nights will count under that name.")];
  const answer = (/** @type {FormData} */ fields) => changePeople({ do: "merge", name, to: fields.get("to") });
  return dialog("Listed twice", content, { yes: "Merge them", answer });
}

/** @param {Person} person */
function edit(person) {
  const { name, kind, also } = person;
  /** @type {(label: string, work: () => Promise<unknown>) => Node} */
  const instead = (label, work) => button(".plain", label, (/** @type {Event} */ event) => {
    // dom.js gives a dialog its close() in browsers that have none.
    /** @type {{close: () => void}} */ (/** @type {Element} */ (event.target).closest("dialog")).close();
    work().then(redraw, ({ message }) => toast(message));
  });
  async function answer(/** @type {FormData} */ fields) {
    const to = String(fields.get("name")).trim();
    if (to !== name && !(await changePeople({ do: "rename", name, to }))) return null;
    return fields.get("kind") === kind || changePeople({ do: "kind", name: to, kind: fields.get("kind") });
  }
  return dialog(name, [
    nameField("Name, on every night", "name", { value: name }), kindChoice(kind),
    also.map((other) => h(".heading", h("p.soft", `Includes “${other}”`), instead("Separate", () => changePeople({ do: "separate", name: other })))),
    h(".row", box.people.length > 1 && instead("Listed twice", () => merge(person)), instead("Remove", () => changePeople({ do: "remove", name }))),
  ], { yes: "Save", answer });
}

export function peopleCard() {
  const item = (/** @type {Person} */ person) => actionButton("", person.name, () => edit(person));
  return h("section.card.stack", { "data-key": "people" }, h("h2", "Your group"),
    h("p.soft", box.people.length ? "Tap a name to change it, or to say who is a regular." : "The box remembers everyone who plays under her name."),
    box.doubtful.length > 0 && actionButton(".go", `Check ${listed(box.doubtful, 3)}, who may be listed twice`, askAboutSpellings),
    byKind(box.people, item, redraw), actionButton(".plain", "Add a person", add));
}
