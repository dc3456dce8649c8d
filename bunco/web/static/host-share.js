// A night's results as text for the group's chat, and what else Tonight offers once the game is over.

import { room } from "./box.js";
import { following } from "./cards.js";
import { button, dialog, h } from "./dom.js";
import { hostRequest } from "./host-acts.js";
import { backupReminder } from "./host-backup.js";

/**
 * Browsers keep their clipboard and share interfaces from plain HTTP, so this copies a selection.
 * @param {HTMLElement} element
 */
function copy(element) {
  getSelection()?.selectAllChildren(element);
  try {
    return document.execCommand("copy");
  } catch {
    return false;
  }
}

/**
 * The text is already here, since a phone allows copying only during the tap itself.
 * @param {string} text
 */
export function shareButton(text) {
  function share() {
    const lines = h("p.chat-text", text), outcome = h("p.soft", { role: "status" });
    const message = h("a.button", { href: `sms:?&body=${encodeURIComponent(text)}` }, "Send as a text message");
    dialog("For the group's chat", [outcome, lines, message], { no: "Close" });
    outcome.textContent = copy(lines) ? "Copied. Paste it into your chat." : "Hold a finger on the text, and choose Copy.";
  }
  return button(".go", "Copy the results for the chat", share);
}

/** @type {(version: string, ask: () => Promise<{text: string, backup_due: boolean, of: string}>, redraw: () => void) => any} */
const follow = following(0);
let backups = 0;

/** @param {() => void} redraw */
export function afterTheNight(redraw) {
  const of = `${room.game.key} ${room.seen}`;
  const latest = follow(`${of} ${backups}`, async () => ({ ...(await hostRequest("/tonight")), of }), redraw);
  // An award or a correction outdates the text.
  return h(".stack", latest?.of === of && latest.text && shareButton(latest.text),
    latest?.backup_due && backupReminder(() => ((backups += 1), redraw())));
}
