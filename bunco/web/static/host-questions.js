// What the box cannot know, and entries that it did not count.

import { redraw, room } from "./box.js";
import { button, h, toast } from "./dom.js";
import { act, actionButton } from "./host-acts.js";

/** @typedef {{label: string, outcome: string}} Answer */
/** @typedef {{id: string, title: string, text: string, urgent: boolean, answers: Answer[]}} Question */

const SETTLE_MS = 700; // a question takes the place of a button that a thumb may be on its way to
const FEW_LINES = 4;

/** @type {Map<string, boolean>} By question, whether it has been on show for long enough to answer. */
const settled = new Map();
let unfolded = false;

/** @type {() => Question[]} */
export const urgent = () => (room.game ? room.questions : []).filter((/** @type {Question} */ each) => each.urgent);

/** @param {string} text */
const scoresWhole = (text) => text.split(/(\d+-\d+)/).map((part, index) => (index % 2 ? h("span.whole", part) : part));

/** @param {Question} question @param {number} answer */
async function send({ id, title, answers }, answer) {
  try {
    await act({ do: "answer", question: id, answer });
    toast(`${title}: ${answers[answer].outcome}.`);
  } catch (refusal) {
    if (/** @type {{error: string}} */ (refusal).error !== "stale") throw refusal;
    toast("That question has changed, or someone else has answered it.");
  }
}

/** @param {Question} question */
function card(question) {
  const { id, title, text, answers } = question;
  if (!settled.has(id)) {
    settled.set(id, false);
    setTimeout(() => (settled.set(id, true), redraw()), SETTLE_MS);
  }
  const choice = (/** @type {Answer} */ { label, outcome }, /** @type {number} */ index) =>
    actionButton(".answer", h("span", label, h("small", scoresWhole(outcome))), () => send(question, index), { disabled: !settled.get(id) });
  return h(`section.card.stack.question${question.urgent ? ".urgent" : ""}`, { "data-key": id, "aria-label": `Question: ${title}` },
    h("h2", title), h("p", { role: question.urgent && "alert" }, text),
    question.urgent && h("p.soft", "It has no winner until this is answered. Ask whoever sat there."), answers.map(choice));
}

function held() {
  const { count, lines } = /** @type {{count: number, lines: string[]}} */ (room.held);
  const folded = !unfolded && lines.length > FEW_LINES;
  const list = h("ul", (folded ? lines.slice(0, FEW_LINES - 1) : lines).map((line) => h("li", line)));
  return count > 0 && h(".card.stack.held", { "data-key": "held" }, h("h3", "These came in but did not count"),
    list, folded && button(".plain", `Show all ${lines.length}`, () => ((unfolded = true), redraw())),
    // With a question open, this would answer it unread.
    !room.questions.length && actionButton("", "Discard them all", () => act({ do: "dismiss", held: count })));
}

/** The urgent questions come first, then `usual` if there are none, then whatever can wait. @param {unknown} usual */
export function questionsOr(usual) {
  const first = urgent(), rest = room.questions.filter((/** @type {Question} */ each) => !each.urgent);
  return [first.length ? first.map(card) : usual, rest.map(card), held()];
}
