// The browser's Back button closes the form that is open, or else goes to the tab before.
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

/** @param {(tab: string) => void} show */
export function followHistory(show) {
  new MutationObserver(keepSpare).observe(document.body, { childList: true });
  addEventListener("popstate", ({ state }) => {
    const form = forms().pop(), leftOver = spare && !form;
    spare = Boolean(state?.spare);
    if (form) form.close();
    else if (leftOver) history.back();
    else if (state) show(state.tab);
  });
}
