// What the box asks a table when it cannot know what happened there.

import { h, pick, toast } from "./dom.js";
import * as taps from "./outbox.js";

/**
 * It takes the place of the keys, so it needs two taps: a thumb on its way to a key must not answer it.
 * @param {number} table
 * @param {{id: number | string, text: string, answers: [string, string][]}} question
 */
export function questionForm(table, { id, text, answers }) {
  /** @param {Event} event */
  async function onsubmit(event) {
    event.preventDefault();
    const answer = Number(new FormData(/** @type {HTMLFormElement} */ (event.target)).get("answer"));
    try {
      await taps.post(table, "answer", taps.codeFor(table), { question: id, answer });
    } catch (refusal) {
      const { error, message } = /** @type {{error: string, message: string}} */ (refusal);
      toast(error === "stale" ? "That question has changed, or has been answered." : message);
    }
  }
  const choices = answers.map(([label, outcome], index) => pick("answer", index, [label, h("small", outcome)], false));
  return h("form.card.stack.question", { onsubmit, "data-key": JSON.stringify([id, answers]) },
    h("fieldset", h("legend", h("b", text)), h(".picks", choices)), h("button.go", "Answer"));
}
