// A panel that shows the answer to one request at a time.

import { describe } from "./api.js";
import { button, find, make, prose } from "./dom.js";
import { say } from "./words.js";

/**
 * @typedef {object} Content
 * @property {string} title
 * @property {"good" | "bad"} [tone]
 * @property {Node[]} [actions]
 * @property {Node[]} [body]
 */

export class Panel {
  #id;
  #pending = new AbortController();

  /** @param {string} id */
  constructor(id) {
    this.#id = id;
  }

  /** @param {Content} content */
  show({ title, tone, actions = [], body = [] }) {
    this.#pending.abort();
    Object.assign(find(`${this.#id}-title`, HTMLElement), { textContent: title, className: tone ?? "" });
    find(`${this.#id}-actions`, HTMLElement).replaceChildren(...actions);
    find(`${this.#id}-body`, HTMLElement).replaceChildren(...body);
  }

  /**
   * Shows what some work comes to. Stop, or newer work, cancels it.
   * @param {string} title
   * @param {(signal: AbortSignal) => Promise<Content>} work
   */
  async showWhenDone(title, work) {
    const stop = button(say("stop"), () => this.show({ title: say("stopped") }));
    this.show({ title, actions: [stop], body: [make("p", "working", say("working"))] });
    const { signal } = (this.#pending = new AbortController());
    /** @type {Content} */
    const content = await work(signal).catch((error) => {
      return {
        title: say("failed"),
        tone: "bad",
        body: describe(error)
          .split("\n")
          .map((line) => make("p", "", ...prose(line))),
      };
    });
    if (!signal.aborted) this.show(content);
  }
}
