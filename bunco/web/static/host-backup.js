// Backing the box up to this phone, and restoring a backup.

import { button, dialog, h, toast } from "./dom.js";
import { door, downloadFile, hostRequest } from "./host-acts.js";
import { sendTheTime, today } from "./host-clock.js";

const LARGEST = 512 * 1024 * 1024;
const SECRET = "A backup holds the host's code and the tables' codes, so keep it to yourself.";

/** @param {() => void} done */
function backupButton(done) {
  return button("", "Download a backup", async () => (await downloadFile("/backup", `bunco-backup-${today()}.zip`)) && done());
}

/** @param {() => void} done */
export const backupReminder = (done) => h(".banner.reminder", h("b", "Time for a backup"),
  h("p", "Three or more nights are only on the box's card, and cards wear out. ", SECRET), backupButton(done));

/**
 * @param {File} file
 * @param {boolean} hasGames
 */
function restore(file, hasGames) {
  const waiting = h("p.soft", { role: "status" });
  const content = [
    h("p", "The box takes its games, people, choices and codes from ", h("b", file.name), "."),
    h("p", "Any games, people and door list that it has now are set aside on its card. They leave the season and this page."),
    waiting,
  ];
  async function answer() {
    if (file.size > LARGEST) throw new Error("That file is too large to be a backup, so nothing was changed.");
    waiting.textContent = "Restoring. Keep this page open…";
    try {
      return await hostRequest("/restore?replace=true", { body: file, seconds: 600 });
    } finally {
      waiting.textContent = "";
    }
  }
  return dialog("Restore this backup?", content, { yes: hasGames ? "Replace everything" : "Restore", answer });
}

/**
 * @param {boolean} hasGames
 * @param {() => void} done
 */
export function backupCard(hasGames, done) {
  /** @param {{target: HTMLInputElement}} event */
  async function onchange({ target }) {
    const file = target.files?.[0];
    const restored = file && (await restore(file, hasGames));
    target.value = ""; // so that the same file can be chosen again
    if (!restored) return;
    door.code = restored.code;
    door.keep();
    await sendTheTime().catch(() => {}); // the box has started again, and this phone may be put away before it reconnects
    toast(`${restored.message} The host's code is ${restored.code}.`);
    done();
  }
  return h("section.card.stack", h("h2", "Backup"),
    h("p.soft", "One file has all of the box's games, people and choices. ", SECRET),
    h(".row", backupButton(done), h("label.button", "Restore a backup", h("input.unseen", { type: "file", onchange }))));
}
