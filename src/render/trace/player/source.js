// The program's text, with the current line marked and, within it, the statement or the condition that decided.

import { countPassing, fill, html } from "./dom.js";

/** @typedef {import("./recording.js").Listing} Listing */

/**
 * @param {import("./timeline.js").Timeline} timeline
 * @param {HTMLElement} body
 * @returns {import("./recording.js").Panel}
 */
export function sourcePanel(timeline, body) {
  const { files, places } = timeline.run;
  const sheets = files.map((file) => new Sheet(file));
  fill(
    body,
    sheets.flatMap((sheet, index) => [index > 0 && html("h3", "", sheet.file.name), ...sheet.rows]),
  );
  return {
    show({ step }) {
      const moment = timeline.moment(step);
      const place = places[moment.place ?? -1];
      for (const sheet of sheets) sheet.unmark();
      if (!place) return;
      const fails = moment.kind === "reject" || moment.kind === "end" || moment.holds === false;
      reveal(sheets[place[0]].mark(place[1], place[2], fails ? "fails" : ""), body);
    },
  };
}

/** One file, a row a line. */
class Sheet {
  /** @param {Listing} file */
  constructor(file) {
    this.file = file;
    this.lines = [...file.text.matchAll(/([^\r\n]*)(\r\n|\r|\n|$)/g)]
      .filter((match) => match[0])
      .map(({ index = 0, 1: text }) => [index, index + text.length]);
    this.rows = this.lines.map((_, line) =>
      html("div", "line", html("span", "number", String(line + 1)), this.code(line)),
    );
    /** @type {number[]} */
    this.marked = [];
  }

  /**
   * Marks a stretch, and gives its first row. A loop or a routine is marked on its first lines only.
   * @type {(start: number, end: number, className: string) => HTMLElement}
   */
  mark(start, end, className) {
    const first = countPassing(this.lines.length, (line) => this.lines[line][0] <= start) - 1;
    this.marked = [first, first + 1, first + 2].filter((line) => line === first || this.lines[line]?.[0] < end);
    for (const line of this.marked) this.rows[line].lastChild?.replaceWith(this.code(line, [start, end], className));
    this.rows[first].classList.add("current");
    return this.rows[first];
  }

  unmark() {
    for (const line of this.marked.splice(0)) {
      this.rows[line].lastChild?.replaceWith(this.code(line));
      this.rows[line].classList.remove("current");
    }
  }

  /**
   * @param {number} line
   * @param {number[]} [marked]
   * @param {string} [className]
   */
  code(line, marked, className = "") {
    const [start, end] = this.lines[line];
    const indent = this.file.text.slice(start, end).search(/\S|$/);
    const [from, to] = (marked ?? [end, end]).map((offset) => Math.max(start + indent, Math.min(offset, end)));
    const mark = from < to && html("mark", className, this.coloured(from, to));
    return html("code", "", this.coloured(start, from), mark, this.coloured(to, end));
  }

  /** @type {(start: number, end: number) => DocumentFragment} */
  coloured(start, end) {
    const { text, tokens } = this.file;
    const pieces = document.createDocumentFragment();
    let at = start;
    for (
      let index = countPassing(tokens.length, (each) => tokens[each][1] <= start);
      tokens[index]?.[0] < end;
      index++
    ) {
      const [from, to] = [Math.max(tokens[index][0], start), Math.min(tokens[index][1], end)];
      pieces.append(text.slice(at, from), html("span", tokens[index][2], text.slice(from, to)));
      at = to;
    }
    pieces.append(text.slice(at, end));
    return pieces;
  }
}

/**
 * Scrolls only when it must, so that the listing keeps still while the search goes round its loop.
 * @param {HTMLElement} row
 * @param {HTMLElement} body
 */
function reveal(row, body) {
  const [top, bottom] = [row.offsetTop, row.offsetTop + row.offsetHeight];
  if (top >= body.scrollTop && bottom <= body.scrollTop + body.clientHeight) return;
  body.scrollTop = Math.min(top, (top + bottom - body.clientHeight) / 2);
}
