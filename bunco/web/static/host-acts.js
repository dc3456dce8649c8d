// How the host's page asks things of the box.

import { recall, remember, request, room } from "./box.js";
import { dialog, h, toast } from "./dom.js";

const MOVED_ON = "The game has moved on since this was opened, so nothing was done. Close it and look again.";

export const door = { code: recall("host"), onshut: () => {}, keep: () => remember("host", door.code) };

export async function hostRequest(path, options = {}) {
  try {
    return await request(`/api/host${path}`, { ...options, code: door.code });
  } catch (refusal) {
    if (refusal.error === "wrong_code") {
      if (recall("host") === door.code) remember("host", null);
      door.code = null;
      door.onshut();
    }
    throw refusal;
  }
}

// The game as the page shows it now. An action made for one moment is refused once that has passed.
export const moment = () => ({ game: room.game?.key, seen: room.seen });

// Resolves with null if the box asked first and the host said no.
export async function act(action, when = moment(), path = "", options = {}) {
  try {
    return await hostRequest(path, { ...options, json: { ...when, ...action, careful: true } });
  } catch (refusal) {
    if (refusal.done) return (toast(refusal.message), refusal);
    // The box drops an action that nobody waits for, but it may have stalled while saving this one.
    if (refusal.error === "unreachable") refusal.message += " See whether that was done before you try again.";
    if (refusal.error !== "ask") throw refusal;
    const sure = await choose(refusal);
    return sure && act({ ...action, sure }, when, path, options);
  }
}

/**
 * Puts the box's question to the host. Resolves with the token of her choice, or null if she makes none.
 * @param {{message: string, choices: {label: string, sure: string}[]}} question
 */
export function choose({ message, choices }) {
  if (choices.length === 1) return dialog(message, null, { yes: choices[0].label, no: "No", answer: () => choices[0].sure });
  let chosen;
  const buttons = choices.map(({ label, sure }) => h("button.go", { onclick: () => (chosen = sure) }, label));
  return dialog(message, buttons, { answer: () => chosen });
}

export const enter = (entry, when) => act({ do: "enter", entry }, when);
export const quoted = (name) => `"${name.replaceAll('"', '""')}"`;

// For a button. The second press of a double tap does nothing, even if another button has taken its place.
let busy = false;
export const attempt = (work) => async (event) => {
  if (busy || event?.detail > 1) return;
  busy = true;
  try {
    await work();
  } catch (refusal) {
    toast(refusal.message);
  } finally {
    busy = false;
  }
};

// Sends actions for a form that opens now. If the game changes under it, she is told once and may save again.
// A form about this round is dead once the round is over, unless `anyRound`.
export function sender({ again = "Try again if this is still right.", anyRound = false } = {}) {
  const round = room.game.round_id;
  let when = moment();
  return async (action) => {
    try {
      return await act(action, when);
    } catch (refusal) {
      if (refusal.error !== "stale") throw refusal;
      if (room.game.key !== when.game || (!anyRound && room.game.round_id !== round)) throw new Error(MOVED_ON);
      when = moment();
      throw new Error(`Something else was entered while this was open. ${again}`);
    }
  };
}

// A form whose answer is an entry. `entryFrom` is given its fields.
export function entryDialog(title, content, yes, entryFrom) {
  const send = sender();
  return dialog(title, content, { yes, answer: (fields) => send({ do: "enter", entry: entryFrom(fields) }) });
}

// Returns at once. A small Pi takes a while over a PDF, and the bell must not wait for it.
const making = new Set();
export const download = (game, file, query = "") => void downloadFile(`/games/${game}/${file}${query}`, `bunco-${game}-${file}`);

// Resolves with whether it arrived.
export async function downloadFile(path, name) {
  toast("The box is making it…");
  if (making.has(path)) return false;
  making.add(path);
  return save(path, name).then(() => true, ({ message }) => (toast(message), false)).finally(() => making.delete(path));
}

async function save(path, name) {
  const made = await hostRequest(path, { file: true, seconds: 200 });
  const link = h("a", { href: URL.createObjectURL(made), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
  toast("Done. It is in your downloads.");
  const unprintable = JSON.parse(made.headers.get("Bunco-Unprintable"));
  if (unprintable) warnOfLetters(unprintable);
}

function warnOfLetters({ count, texts }) {
  dialog("Some letters will not print", [
    h("ul.said", texts.map((text) => h("li", text)), count > texts.length && h("li", `and ${count - texts.length} more`)),
    h("p", "Each prints as a line to write on. To avoid that, retype them in Latin, Greek or Cyrillic letters."),
  ], { no: "Close" });
}
