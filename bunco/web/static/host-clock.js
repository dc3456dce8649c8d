// A Pi has no clock, so the host's phone tells it the time.

import { hostRequest } from "./host-acts.js";

/** Today on this phone, as YYYY-MM-DD. */
export function today() {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60000).toISOString().slice(0, 10);
}

let told = false;

/**
 * Once for each link to the box, since a box that has restarted has lost the time again.
 * @param {boolean} linked
 */
export function tellTheTime(linked) {
  if (linked && !told) {
    const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
    const json = { now: Date.now(), zone, offset: -new Date().getTimezoneOffset() };
    hostRequest("/clock", { json }).catch(() => (told = false));
  }
  told = linked;
}
