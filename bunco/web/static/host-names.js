// The names in this game: giving "No. 7" hers, and correcting one.

import { button, dialog, h } from "./dom.js";
import { attempt, enter, moment, quoted } from "./host-acts.js";
import { box, chooseName, fetchPeople, keyOf, knownNames } from "./host-people.js";

const MOST_AT_ONCE = 40;

/** @type {(name: string, more?: object) => Node} */
const nameField = (name, more = {}) =>
  h("input", { name, maxlength: 40, list: "known", autocomplete: "off", autocapitalize: "words", ...more });

/** @type {(old: string, name: string, when: object) => Promise<object | null>} */
const rename = (old, name, when) => enter(`rename ${quoted(old)}, ${quoted(name)}`, when);

/**
 * @param {string[]} unnamed
 * @param {(names: Record<string, string>) => Promise<unknown>} save Given each name that was typed, under the old one.
 */
export async function askNames(unnamed, save) {
  await fetchPeople();
  const asked = unnamed.slice(0, MOST_AT_ONCE);
  function answer(/** @type {FormData} */ fields) {
    const spelt = (/** @type {string} */ name) => box.people.map((each) => each.name).find((each) => keyOf(each) === keyOf(name)) || name;
    const typed = asked.map((old) => [old, String(fields.get(old)).trim()]).filter(([, name]) => name);
    return save(Object.fromEntries(typed.map(([old, name]) => [old, spelt(name)])));
  }
  const content = [h("p.soft", "Whoever has a name counts in the season."), asked.map((old) => h("label", old, nameField(old))), knownNames("known")];
  return dialog("Who is who?", content, { yes: "Save", answer });
}

/**
 * In the game in play, where each is an entry. Those made before one that is refused are not sent again.
 * @param {string[]} unnamed
 */
export function giveNames(unnamed) {
  const { game } = moment(), saved = new Set();
  return askNames(unnamed, async (names) => {
    let when = { ...moment(), game };
    for (const [old, name] of Object.entries(names).filter(([each]) => !saved.has(each))) {
      const done = await rename(old, name, when);
      if (!done) return null;
      when = { ...when, ...done };
      saved.add(old);
    }
    return true;
  });
}

function changeName() {
  const { game } = moment(), players = box.players.filter(({ unnamed }) => !unnamed);
  const answer = (/** @type {FormData} */ fields) => rename(String(fields.get("old")), String(fields.get("new")).trim(), { ...moment(), game });
  return dialog("Change a name", [
    chooseName("Whose name?", "old", players.map(({ name }) => name)),
    h("label", "The right name", nameField("new", { required: true })), knownNames("known"),
    h("p.soft", "Her wins, Buncos and prizes stay hers."),
  ], { yes: "Save", answer });
}

/** @param {() => void} redraw */
export function namesCard(redraw) {
  const unnamed = () => box.players.filter((each) => each.unnamed).map(({ name }) => name);
  const action = (/** @type {() => Promise<unknown>} */ work) => attempt(async () => {
    await fetchPeople();
    await work();
    await fetchPeople();
    redraw();
  });
  return box.players.length > 0 && h("section.card.stack", { "data-key": "names" }, h("h2", "Names in this game"), h(".row",
    unnamed().length > 0 && button(".go", "Give names", action(() => giveNames(unnamed()))),
    unnamed().length < box.players.length && button("", "Change a name", action(changeName))));
}
