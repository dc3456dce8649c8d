// Making and updating elements. Text only ever goes in as text, so a name can never be markup.

export const byId = (id) => document.getElementById(id);

const nodes = (children) =>
  children.flat(Infinity).filter((child) => child || child === 0)
    .map((child) => (child instanceof Node ? child : document.createTextNode(child)));

// h("p.soft", {id: "x"}, "text", [more]); the attributes may be left out.
export function h(tagAndClasses, ...children) {
  const [tag, ...classes] = tagAndClasses.split(".");
  const element = document.createElement(tag || "div");
  const attributes = children[0] && children[0].constructor === Object ? children.shift() : {};
  if (classes.length) element.className = classes.join(" ");
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element[name] = value;
    else if (name === "vars") for (const pair of Object.entries(value)) element.style.setProperty(...pair);
    else if (value === true) element.setAttribute(name, "");
    else if (value || value === 0 || (name === "value" && value === "")) element.setAttribute(name, value);
  }
  element.append(...nodes(children));
  return element;
}

export const button = (kind, label, onclick, more = {}) =>
  h(`button${kind}`, { type: "button", onclick, ...more }, label);

// Changes only what differs, so that focus, typing and a finger already on a button all survive.
export function paint(parent, ...children) {
  const fresh = nodes(children);
  fresh.forEach((node, index) => {
    const old = parent.childNodes[index];
    if (!old) parent.append(node);
    else if (old.nodeName !== node.nodeName || (node.dataset && old.dataset.key !== node.dataset.key)) old.replaceWith(node);
    else if (node instanceof Element) update(old, node);
    else if (old.data !== node.data) old.data = node.data;
  });
  while (parent.childNodes.length > fresh.length) parent.lastChild.remove();
}

function update(old, fresh) {
  for (const { name } of [...old.attributes]) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) {
    if (name === "style") old.style.cssText = fresh.style.cssText;
    else if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  for (const handler of ["onclick", "onchange", "onsubmit"]) old[handler] = fresh[handler];
  if (old.type === "checkbox") old.checked = fresh.checked;
  paint(old, [...fresh.childNodes]);
}

// The first half of a double tap may put another button under the finger, such as a key that scores a roll.
const DOUBLE_TAP_MS = 600, DOUBLE_TAP_PX = 30;
let byFinger = false, lastPress = null;
addEventListener("pointerdown", ({ pointerType }) => (byFinger = pointerType === "touch"), true);
addEventListener("click", (event) => {
  const { clientX: x, clientY: y, timeStamp: at, detail } = event, control = event.target.closest && event.target.closest("button");
  if (!control || !detail) return; // a keyboard's click has no detail
  const last = lastPress, label = control.textContent;
  const again = last && (byFinger ? at - last.at < DOUBLE_TAP_MS && Math.hypot(x - last.x, y - last.y) < DOUBLE_TAP_PX : detail > 1);
  // The buttons of a table's pad never move, so one that was there at the first tap was aimed at.
  const beside = again && control !== last.control && last.beside.get(control) === label;
  if (again && !beside && (control !== last.control || label !== last.label)) {
    event.preventDefault();
    event.stopPropagation();
  } else {
    const neighbours = control.closest("#pad") ? [...byId("pad").querySelectorAll("button")] : [];
    lastPress = { control, label, x, y, at, beside: new Map(neighbours.map((each) => [each, each.textContent])) };
  }
}, true);

let toastTimer;
export function toast(text) {
  byId("toast").textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (byId("toast").textContent = ""), 2500 + 50 * text.length);
}

export const speak = (text) => paint(byId("spoken"), text);

let cheerTimer;
export function cheer(title, detail, milliseconds) {
  paint(byId("cheer"), h("", { "data-key": Date.now() }, h("b", title), detail));
  clearTimeout(cheerTimer);
  cheerTimer = setTimeout(() => paint(byId("cheer")), milliseconds);
}

// Resolves with what `answer(fields)` returns, or null if it is closed. If `answer` throws, its
// message is shown and nothing that was typed is lost.
export function dialog(title, content, { yes, no = "Cancel", answer = () => true } = {}) {
  return new Promise((resolve) => {
    const problem = h("p.problem", { role: "alert" });
    let busy = false;
    async function onsubmit(event) {
      event.preventDefault();
      if (busy) return;
      busy = true;
      try {
        const result = await answer(new FormData(event.target));
        if (result === null) return;
        resolve(result);
        box.close();
      } catch (error) {
        problem.textContent = error.message;
      } finally {
        busy = false;
      }
    }
    const onclose = () => (box.remove(), resolve(null));
    const box = h("dialog.card", { "aria-label": title, onclose },
      h("form.stack", { onsubmit }, h("h2", title), content, problem,
        h(".row", button("", no, () => box.close()), yes && h("button.go", yes))));
    document.body.append(box);
    if (box.showModal) box.showModal();
    else showWithoutModal(box);
  });
}

// Safari has no dialog element before 15.4.
function showWithoutModal(box) {
  const shade = h(".shade");
  box.before(shade);
  box.close = () => (shade.remove(), box.onclose());
  box.onkeydown = ({ key }) => key === "Escape" && box.close();
  box.classList.add("floating");
  box.setAttribute("role", "dialog");
  box.setAttribute("open", "");
  box.querySelector("input, select, button").focus();
}

export const pick = (name, value, label, checked, kind = "") =>
  h(`label.pick${kind}`, h("input", { type: "radio", name, value, checked, required: true }), h("span", label));

export const select = (label, name, options, chosen, required = false) =>
  h("label", label, h("select", { name, required },
    options.map(([value, text]) => h("option", { value, selected: value === chosen }, text))));

// Nobody is chosen at first, so that Enter in another field does nothing to anyone.
export const selectName = (label, name, names, chosen) => select(label, name, [["", "Choose…"], ...names.map((each) => [each, each])], chosen, true);

export const nameField = (label, name, more = {}) =>
  h("label", label, h("input", { name, required: true, maxlength: 40, autocomplete: "off", autocapitalize: "words", ...more }));

export const suggestions = (id, names) => h("datalist", { id }, names.map((value) => h("option", { value })));
export const tickBox = (name, label, more = {}) => h("label.pick", h("input", { type: "checkbox", name, ...more }), h("span", label));
export const searchField = (find, more = {}) => h("input", { type: "search", autocomplete: "off", oninput: ({ target }) => find(target.value), ...more });

export function codeForm(title, help, problem, submit) {
  const onsubmit = (event) => {
    event.preventDefault();
    submit(event.target.elements.code.value.replace(/\D/g, ""));
  };
  return h("form.card.stack.narrow", { onsubmit, "data-key": title }, h("h2", title), h("p.soft", help),
    h("label", "Six-digit code",
      h("input.code", { name: "code", inputmode: "numeric", autocomplete: "off", required: true })),
    h("p.problem", { role: "alert" }, problem), h("button.go.big", "Go"));
}
