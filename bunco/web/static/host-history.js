// The browser's Back button closes the form that is open, or else goes to the tab before.
// A form that is open when the page is reloaded, or put away by the phone, opens again as it was.

import { recall, remember } from "./box.js";
import { page, thisRound } from "./host-acts.js";

// While a form is open the history has a spare entry for Back to take. One that is left over is skipped.
const forms = () => [...document.querySelectorAll("dialog")];
let spare = Boolean(history.state?.spare);

/** @type {(state: {tab: string, spare?: boolean}, adding: boolean) => void} */
function write(state, adding) {
  history[adding ? "pushState" : "replaceState"](state, "");
  spare = Boolean(state.spare);
}

const keepSpare = () => forms().length > 0 && !spare && write({ ...history.state, spare: true }, true);

/** A reload keeps the tab too. `chosen` is false when the page has changed tabs by itself.
 * @type {(tab: string, chosen: boolean) => void} */
export const noteTab = (tab, chosen) => write({ tab }, chosen && !spare && tab !== history.state?.tab);

new MutationObserver(keepSpare).observe(document.body, { childList: true });
addEventListener("popstate", ({ state }) => {
  const form = forms().pop(), leftOver = spare && !form;
  spare = Boolean(state?.spare);
  if (form) form.close();
  else if (leftOver) history.back();
  else if (state) page.show(state.tab);
});

// The button of a form that is to open again has a `data-form` of its own, and must do nothing but open it.
/** @type {{at: string, button: string, form: HTMLFormElement} | null} */
let opened = null;
/** @type {{at: string, button: string, values: (string | boolean)[]} | null} */
let left = recall("open form");

/** @param {HTMLFormElement} form */
const fieldsOf = (form) => /** @type {HTMLInputElement[]} */ ([...form.querySelectorAll("input, select, output")]);

function keep() {
  if (left) return; // the page has yet to be drawn
  const values = opened?.form.isConnected && fieldsOf(opened.form).map((field) => (field.type === "radio" ? field.checked : field.value));
  remember("open form", opened && values ? { at: opened.at, button: opened.button, values } : null);
}

/** For once the page has been drawn. */
export function reopenForm() {
  if (!left) return;
  const { at, button, values } = left;
  left = null;
  if (at === thisRound()) /** @type {HTMLElement | null} */ (document.querySelector(`[data-form="${button}"]`))?.click();
  const fields = opened ? fieldsOf(opened.form) : [];
  if (fields.length === values.length) {
    fields.forEach((field, index) => Object.assign(field, { [field.type === "radio" ? "checked" : "value"]: values[index] }));
  }
  remember("open form", null);
}

addEventListener("click", ({ target }) => {
  const button = /** @type {HTMLElement | null} */ (/** @type {Element} */ (target).closest("[data-form]"))?.dataset.form;
  const form = /** @type {HTMLFormElement | null} */ (document.querySelector("dialog form"));
  if (button && form) opened = { at: thisRound(), button, form };
});
addEventListener("pagehide", keep);
document.addEventListener("visibilitychange", keep);
