// Talking to the box, and remembering things on this phone.

const SILENCE_MS = 10000; // the box sends something every four seconds
const RETRY_MS = 1500;

// The room as the box last told it. `link` is "joining", "up" or "down".
export const room = { link: "joining" };
export const tables = () => Array.from({ length: room.game.tables }, (_, index) => room[`table ${index + 1}`]);

// Draws the page again, once it is watching.
export let redraw = () => {};
let share = "", reconnect = () => {};

// Asks for another share of the room, such as {guest: "Ann"}. Until that comes, `room` stays as it is.
export function watchOnly(wanted) {
  const query = `?${new URLSearchParams(wanted)}`;
  if (query === share) return;
  share = query;
  reconnect();
}

export function watch(draw) {
  let source, timer;
  [reconnect, redraw] = [connect, draw];
  function connect() {
    if (source) source.close();
    // Browsers allow six connections to a site, and every card that is scanned leaves a tab behind.
    if (document.hidden && room.link !== "joining") return wait(RETRY_MS);
    source = new EventSource(`/api/events${share}`);
    let first = true;
    source.onmessage = ({ data }) => {
      wait(SILENCE_MS);
      if (data === "{}" && room.link === "up") return;
      if (first) for (const part of Object.keys(room)) delete room[part];
      first = false;
      Object.assign(room, JSON.parse(data), { link: "up" });
      draw();
    };
    source.onerror = () => (lost(), wait(RETRY_MS));
    wait(SILENCE_MS);
  }
  function wait(milliseconds) {
    clearTimeout(timer);
    timer = setTimeout(() => (document.hidden || lost(), connect()), milliseconds);
  }
  function lost() {
    if (source) source.close();
    room.link = "down";
    draw();
  }
  addEventListener("offline", () => (lost(), wait(RETRY_MS)));
  addEventListener("online", connect);
  document.addEventListener("visibilitychange", connect);
  connect();
}

const refusal = (answer) => Object.assign(new Error(answer.message), answer);

// GET, or with a body, POST. Throws the box's refusal, whose `error` is "unreachable" if the box never answered.
export async function request(path, { code, json, body, seconds = 8, file = false } = {}) {
  const stop = new AbortController();
  const timer = setTimeout(() => stop.abort(), seconds * 1000);
  if (json) body = JSON.stringify(json);
  let response, answer;
  try {
    const headers = code ? { Authorization: `Bearer ${code}` } : {};
    response = await fetch(path, { method: body ? "POST" : "GET", body, headers, signal: stop.signal });
    answer = await (file && response.ok ? response.blob() : response.json());
  } catch {
    throw refusal({ error: "unreachable", message: "The box did not answer. Check this phone's Wi-Fi." });
  } finally {
    clearTimeout(timer);
  }
  if (!response.ok) throw refusal(answer);
  return file ? Object.assign(answer, { headers: response.headers }) : answer;
}

// A browser that refuses storage still works, for as long as the page stays open.
const unstored = new Map();

export function recall(key) {
  try {
    return JSON.parse(unstored.get(key) || localStorage.getItem(key));
  } catch {
    return null;
  }
}

export function remember(key, value) {
  try {
    localStorage.setItem(key, JSON.stringify(value));
    unstored.delete(key);
  } catch {
    unstored.set(key, JSON.stringify(value));
  }
}

// The code after the # of a scanned link. It is taken out of the address, so that it is not shared by accident.
export function scannedCode() {
  const [, code] = location.hash.match(/^#(\d+)$/) || [];
  if (code) history.replaceState(null, "", location.pathname);
  return code;
}
