// The prizes at the end of the night, and how the host settles each.

import { room } from "./box.js";
import { button, h, pick, selectName } from "./dom.js";
import { act, attempt, entryDialog, quoted } from "./host-acts.js";
import * as parts from "./parts.js";
import { alphabetically } from "./search.js";

/** @typedef {{prize: string, title: string, names: string[], tied: string[], pending: boolean, settled_by: string}} Prize */

/** @param {Prize} prize @param {string} title @param {unknown} content A form with a field called "name". */
const award = (prize, title, content) =>
  entryDialog(title, content, "Give the prize", (/** @type {FormData} */ fields) => `award ${prize.prize} ${quoted(fields.get("name"))}`);

/** @param {Prize} prize @param {string} question */
const oneOfTied = (prize, question) =>
  h("fieldset", h("legend", question), h(".picks", prize.tied.map((name) => pick("name", name, name))));

/** @param {Prize} prize */
const anyGuest = (prize) => selectName("Who gets it?", "name", room.standings.map((/** @type {unknown[]} */ [, name]) => name).sort(alphabetically), prize.names[0]);

const HOW_TO_ROLL_OFF = "Each throws three dice once. The highest sum wins; throw again on a tie.";

/** The button's words before and after the prize is one guest's, and what it does.
 * @type {Record<string, [string, string, (prize: Prize) => Promise<unknown>]>} */
const WAYS = {
  "roll-off": ["Roll off", "Change", (prize) => award(prize, `Roll-off for ${prize.title}`, [h("p.soft", HOW_TO_ROLL_OFF), oneOfTied(prize, "Who won?")])],
  holder: ["Who holds it?", "Change", (prize) => award(prize, prize.title, oneOfTied(prize, "Who rolled it last, and holds it?"))],
  draw: ["Draw a name", "Draw again", () => act({ do: "draw" })],
  pick: ["Who gets it?", "Change", (prize) => award(prize, prize.title, anyGuest(prize))],
};

/** @param {Prize} prize */
function settle(prize) {
  const byHand = ["draw", "pick"].includes(prize.settled_by);
  if (!(byHand ? prize.pending || prize.names.length : prize.tied.length)) return null;
  const [before, after, work] = WAYS[prize.settled_by], label = prize.names.length === 1 ? after : before;
  return button(prize.pending ? ".go" : "", label, attempt(() => work(prize)), { "aria-label": `${label} for ${prize.title}`.replace("? for", "?") });
}

// The host reveals the prizes on the TV and the guests' phones, one at a time.
function announcing() {
  const { announced } = room.game, next = room.prizes[announced];
  const upTo = (/** @type {number} */ prizes) => attempt(() => act({ do: "announce", prizes }));
  return next && h(".stack.narrow",
    button(".go.big", `Announce ${next.title}`, upTo(announced + 1), { "data-key": next.prize }),
    h("p.centre.soft", `The TV and the guests' phones show ${announced} of the ${room.prizes.length} prizes.`),
    announced + 1 < room.prizes.length && button(".plain", "Show them all", upTo(room.prizes.length)));
}

export const prizes = () => [announcing(), parts.prizes(settle)];
