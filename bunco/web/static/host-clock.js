// A Pi has no clock, so the host's phone tells it the time.

import { hostRequest } from "./host-acts.js";

/** Today on this phone, as YYYY-MM-DD. */
export function today() {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60000).toISOString().slice(0, 10);
}

export function sendTheTime() {
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  return hostRequest("/clock", { json: { now: Date.now(), zone, offset: -new Date().getTimezoneOffset() } });
}

let told = false;

/**
 * Once for each link to the box, since a box that has restarted has lost the time again.
 * @param {boolean} linked
 */
export function tellTheTime(linked) {
  if (linked && !told) sendTheTime().catch(() => (told = false));
  told = linked;
}
