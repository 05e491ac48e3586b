// The coloured, numbered copy of the text that lies under the editor's textarea.

import { make } from "./dom.js";

/** @import { Range } from "./api.js" */
/** @typedef {[text: string, className: string][]} Line Its stretches of one look. */

export class Backdrop {
  /** What each line was drawn from, so that typing redraws only the lines that changed. */
  #drawn = /** @type {string[]} */ ([]);
  #element;

  /** @param {HTMLElement} element */
  constructor(element) {
    this.#element = element;
  }

  /**
   * @param {string} text
   * @param {Range[]} tokens
   * @param {Range[]} marks Errors and warnings. A later one covers an earlier.
   */
  draw(text, tokens, marks) {
    const lines = split(text, tokens, marks);
    const [old, keys] = [this.#drawn, lines.map((line) => JSON.stringify(line))];
    const shared = Math.min(old.length, keys.length);
    let [head, tail] = [0, 0];
    while (head < shared && old[head] === keys[head]) head++;
    while (head + tail < shared && old.at(-1 - tail) === keys.at(-1 - tail)) tail++;

    const rows = [...this.#element.children];
    for (const row of rows.slice(head, old.length - tail)) row.remove();
    const next = rows[old.length - tail] ?? null;
    for (const line of lines.slice(head, lines.length - tail)) this.#element.insertBefore(drawLine(line), next);
    this.#drawn = keys;
  }

  /** @param {number} line From 1. */
  reveal(line) {
    const row = this.#element.children[line - 1];
    (row?.querySelector(".error, .warning") ?? row)?.scrollIntoView({ block: "center" });
  }
}

/**
 * @param {string} text
 * @param {Range[]} tokens
 * @param {Range[]} marks
 */
function split(text, tokens, marks) {
  const [colours, tones] = [tokens, marks].map((ranges) => {
    const kinds = new Array(text.length + 1).fill("");
    for (const { start, end, kind } of ranges) kinds.fill(kind, start, Math.max(end, start + 1));
    return kinds;
  });
  let offset = 0;
  return text.split("\n").map((content) => {
    /** @type {Line} */
    const line = [];
    // The added space gives an empty line its height, and a missing `;` a place to be marked.
    for (const character of `${content} `) {
      const className = `${colours[offset]} ${tones[offset]}`.trim();
      const last = line.at(-1);
      if (last?.[1] === className) last[0] += character;
      else line.push([character, className]);
      offset += character.length;
    }
    return line;
  });
}

/** @param {Line} line */
function drawLine(line) {
  const tone = ["error", "warning"].find((tone) => line.some(([, className]) => className.endsWith(tone)));
  const row = make("div", tone ?? "");
  for (const [text, className] of line) row.append(className ? make("span", className, text) : text);
  return row;
}
