// Taps are written to this phone's storage before anything else, numbered, and sent in order until
// the box says that it has saved them. The box ignores a number it has had, so resending is safe.
// Sent taps are kept for some rounds, because a box restored from its second copy has lost the latest.

import { recall, remember, request, room } from "./box.js";
import { toast } from "./dom.js";

const AT_A_TIME = 50;
const RETRY_MS = 1500;
const ROUNDS_KEPT = 3; // before this one

export const phone = recall("phone") ?? [...crypto.getRandomValues(new Uint32Array(3))].map((n) => n.toString(36).padStart(7, "0")).join("");
remember("phone", phone);

export const outbox = { stuck: false, onchange: () => {} };
export const offline = () => outbox.stuck || room.link === "down";
let sending = false, timer, heard = null;
const checked = new Set(); // the trays whose `taken` the box has confirmed since the link came back

// Storage is read afresh each time, because another tab may have written to it.
const trays = () => recall("trays") ?? {};
const keyOf = (table) => `${room.game.key}/tables/${table}`;
const ofThisGame = (key) => key.startsWith(`${room.game?.key}/`);
const unsentIn = ({ taps, taken = 0 }) => taps.filter(({ sequence }) => sequence > taken);
const markOffline = (tap) => (tap.offline = !tap.missed);

function change(key, how) {
  const all = trays(), before = JSON.stringify(all);
  how((all[key] = all[key] ?? { last: 0, taps: [] }));
  // A tab hears of another's writes a moment late, so one that only retries must not write its old copy back.
  if (JSON.stringify(all) !== before) remember("trays", all);
}

export const codeFor = (table) => trays()[keyOf(table)]?.code;
export const unlocked = () => Object.keys(trays()).filter(ofThisGame).map((key) => Number(key.split("/").pop()));
export const post = (table, route, code, json) => request(`/api/games/${keyOf(table)}/${route}`, { code, json: { phone, ...json } });

// Throws unless the box accepts the code.
export async function unlock(table, code) {
  const key = keyOf(table), { taken } = await post(table, "taps", code, { taps: [] });
  const current = ([other, tray]) => ofThisGame(other) || unsentIn(tray).length;
  remember("trays", Object.fromEntries(Object.entries(trays()).filter(current)));
  change(key, (tray) => Object.assign(tray, { code, last: Math.max(tray.last, taken) }));
}

export function add(table, tap) {
  change(keyOf(table), (tray) => {
    while (tray.taps[0]?.sequence <= tray.taken && (tray.taps[0].number ?? 0) < room.game.number - ROUNDS_KEPT) tray.taps.shift();
    tray.taps.push({ ...tap, sequence: ++tray.last });
  });
  send();
}

export const unsent = () => Object.values(trays()).flatMap(unsentIn);

// This round's taps at a table that the room does not show yet, whichever tab has sent them.
export function unconfirmed(table) {
  const { taps = [], taken = 0 } = trays()[keyOf(table)] ?? {};
  return taps.filter((tap) => tap.number === room.game.number && (tap.sequence > taken || tap.shown_from > room.seen));
}

export function rewriteUnsent(table, how) {
  change(keyOf(table), (tray) => unsentIn(tray).filter((tap) => tap.number === room.game.number).forEach(how));
  send();
}

// Tells the box that this table has heard the bell, once every earlier tap has gone.
export function acknowledge(table) {
  heard = { key: keyOf(table), bell: room.game.bell };
}

const held = () => recall("held taps") ?? [];
const report = (key, taps, why) =>
  remember("held taps", [...held(), ...taps.map((tap) => ({ key, sequence: tap.sequence, number: tap.number, text: `${tap.words}: ${why(tap)}` }))]);

// A tap that has been read about, or that a question is about, is kept quietly in case it is counted later.
export const notCounted = () => held().filter(({ quiet }) => !quiet);
export const forgetNotCounted = () => remember("held taps", held().map((tap) => ({ ...tap, quiet: true })).filter(({ key }) => ofThisGame(key)));

// Follows what becomes of this phone's held taps at a table, and returns how many have just been counted.
export function followHeld({ number, question, counted }) {
  const key = keyOf(number), before = held();
  const isCounted = (tap) => tap.key === key && counted.some((run) => run.phone === phone && run.first <= tap.sequence && tap.sequence <= run.last);
  const inQuestion = (tap) => question && tap.key === key && tap.number === room.game.number;
  const rest = before.filter((tap) => !isCounted(tap)).map((tap) => (inQuestion(tap) ? { ...tap, quiet: true } : tap));
  if (JSON.stringify(rest) !== JSON.stringify(before)) remember("held taps", rest);
  return before.length - rest.length;
}

// A tap from after the bell waits here until the box has that bell, so that the table can still say there was none.
function ready(key, tray) {
  const { game, link } = room, taps = unsentIn(tray);
  // A bell that this table rang is one that these taps take back.
  const noBell = () => room[`table ${key.split("/").pop()}`]?.rang || (!game.bell && game.phase === "playing");
  const early = (tap) => link !== "up" || (ofThisGame(key) && tap.number === game.number && noBell());
  const first = taps.findIndex((tap) => tap.heard_bell && early(tap));
  return first < 0 ? taps : taps.slice(0, first);
}

const isDue = ([key, tray]) => ready(key, tray).length || (key === heard?.key && !unsentIn(tray).length)
  || (room.link === "up" && ofThisGame(key) && !checked.has(key));

// The box may have been restored while this page was not listening.
export const recheck = () => checked.clear();

export async function send() {
  if (sending) return;
  sending = true;
  clearTimeout(timer);
  try {
    for (let found; (found = Object.entries(trays()).find(isDue)); ) {
      await deliver(...found);
      outbox.stuck = false;
      outbox.onchange();
    }
    outbox.stuck = false;
  } catch {
    outbox.stuck = true;
    recheck();
    // A link can be dead for some seconds before the page knows.
    for (const key of Object.keys(trays())) change(key, (tray) => unsentIn(tray).forEach(markOffline));
    timer = setTimeout(send, RETRY_MS);
    outbox.onchange();
  } finally {
    sending = false;
  }
}

// Goes on from the last tap that the box has. Taps are renumbered only across a gap that this phone cannot fill.
function resume(key, { taken, seen }) {
  change(key, (tray) => {
    const rest = tray.taps.filter(({ sequence }) => sequence > taken);
    rest.forEach((tap, index) => (tap.sequence = taken + index + 1));
    if (taken < tray.taken) rest.forEach(markOffline); // a restored box may hear its bell at another moment
    for (const tap of tray.taps) if (tap.shown_from > seen) tap.shown_from = seen;
    Object.assign(tray, { taken: Math.min(tray.taken ?? 0, taken), last: taken + rest.length });
  });
  checked.add(key);
}

function delivered(key, taps, { seen, held: rows }) {
  const row = (tap) => rows.find(({ sequence }) => sequence === tap.sequence);
  change(key, (tray) => {
    const ours = unsentIn(tray).filter(({ sequence }) => taps.some((tap) => tap.sequence === sequence)); // another tab may have been first
    const lost = ours.filter((tap) => row(tap) && !row(tap).harmless && !row(tap).waiting && !tap.reported);
    report(key, lost, (tap) => `${row(tap).why} The host can see it.`);
    for (const tap of lost) tap.reported = true;
    if (ours.some((tap) => row(tap)?.waiting)) toast("The box is behind this table. It has these taps, and will count them when it catches up.");
    for (const tap of ours) tap.shown_from = !row(tap) || row(tap).harmless ? seen : 0;
    tray.taken = Math.max(tray.taken, ...ours.map(({ sequence }) => sequence));
  });
}

async function deliver(key, tray) {
  const ask = (json) => request(`/api/games/${key}/taps`, { code: tray.code, json: { phone, ...json }, seconds: 5 });
  const taps = ready(key, tray).slice(0, AT_A_TIME);
  const telling = key === heard?.key && taps.length === unsentIn(tray).length ? heard : null;
  try {
    if (!checked.has(key)) return resume(key, await ask({ taps: [] }));
    delivered(key, taps, await ask({ taps, heard: telling?.bell }));
  } catch (refusal) {
    if (refusal.error === "out_of_order") return checked.delete(key);
    if (!["other_game", "wrong_code", "malformed"].includes(refusal.error)) throw refusal;
    report(key, taps, () => refusal.message);
    change(key, (now) => (now.taps = now.taps.filter(({ sequence }) => !taps.some((tap) => tap.sequence === sequence))));
    checked.add(key);
  }
  if (heard === telling) heard = null;
}
