// Small helpers over the document. Text only ever becomes text nodes.

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function find(id, type) {
  const found = document.getElementById(id);
  if (found instanceof type) return found;
  throw new Error(`the page lacks #${id}`);
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {string} className
 * @param {...(Node | string)} children
 */
export function make(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

/**
 * A message, with what it quotes in backticks set as code.
 * @param {string} text
 */
export function prose(text) {
  return text.split(/`([^`]+)`/).map((part, index) => (index % 2 ? make("code", "", part) : part));
}

/**
 * @param {string} label
 * @param {() => void} action
 */
export function button(label, action, className = "") {
  const element = make("button", className, ...prose(label));
  element.addEventListener("click", action);
  return element;
}

/**
 * @param {string} id
 * @param {() => void} action
 */
export function onClick(id, action) {
  find(id, HTMLButtonElement).addEventListener("click", action);
}

/**
 * Refills a menu, and keeps its choice if that is still on offer.
 * @param {HTMLSelectElement} menu
 * @param {{name: string, title: string}[]} choices
 */
export function fill(menu, choices, chosen = menu.value) {
  menu.replaceChildren(...choices.map(({ name, title }) => new Option(title, name, false, name === chosen)));
}

/**
 * Shows a whole page of the server's, in a sandbox.
 * @param {string} html
 * @param {string} title
 */
export function frame(html, title) {
  const element = Object.assign(make("iframe", ""), { src: "frame.html", title, allow: "fullscreen *" });
  element.addEventListener("load", () => element.contentWindow?.postMessage(html, "*"), { once: true });
  return element;
}

let toastTimer = 0;

/** @param {string} text */
export function toast(text) {
  const element = find("toast", HTMLElement);
  element.textContent = text;
  clearTimeout(toastTimer);
  toastTimer = window.setTimeout(() => element.replaceChildren(), 4000);
}
