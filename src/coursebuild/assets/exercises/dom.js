// @ts-check
/// <reference lib="dom" />
/// <reference lib="dom.iterable" />
// Small helpers for building and finding elements.

/**
 * A new element. Strings among the children are always text, never HTML.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {(Node | string)[]} children
 */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/**
 * @param {string} label
 * @param {() => void} action
 * @param {"primary" | "plain"} look
 */
export function button(label, action, look = "plain") {
  const made = element("button", { type: "button", class: `exercise-button ${look}` }, label);
  made.addEventListener("click", () => {
    if (made.getAttribute("aria-disabled") !== "true") action();
  });
  return made;
}

/**
 * Unlike `disabled`, this lets a button keep the keyboard's focus.
 * @param {HTMLButtonElement} target
 * @param {boolean} enabled
 */
export function enable(target, enabled) {
  target.setAttribute("aria-disabled", String(!enabled));
}

/** @param {(Node | string)[]} children */
export function row(...children) {
  return element("div", { class: "exercise-row" }, ...children);
}

/**
 * The first match, which the build promises is there.
 * @param {ParentNode} parent
 * @param {string} selector
 */
export function part(parent, selector) {
  const found = parent.querySelector(selector);
  if (!(found instanceof HTMLElement)) throw new Error(`The page has no ${selector}.`);
  return found;
}

/**
 * @param {ParentNode} parent
 * @param {string} selector
 */
export function parts(parent, selector) {
  return /** @type {HTMLElement[]} */ ([...parent.querySelectorAll(selector)]);
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}
