// Run, Trace and Check my answer, and how their results are shown.

import { ask } from "./api.js";
import { button, find, frame, make, prose } from "./dom.js";
import { download } from "./files.js";
import { Panel } from "./panel.js";
import { fixButton, items } from "./problems.js";
import { say } from "./words.js";

/** @import { Diagnostic, Request } from "./api.js" */
/** @import { Content } from "./panel.js" */
/** @import { Workbench } from "./workbench.js" */

/** On a narrower screen, the animation needs all of it. */
const ROOM_FOR_BOTH = "(min-width: 1500px)";

export class Results {
  #bench;
  #panel = new Panel("result");
  #layout = find("program-page", HTMLElement).classList;

  /** @param {Workbench} bench */
  constructor(bench) {
    this.#bench = bench;
  }

  welcome() {
    const topics = /** @type {const} */ (["run", "trace", "grade", "context"]);
    const body = topics.map((topic) => make("p", "welcome", make("b", "", say(topic)), say(`${topic}Help`)));
    this.#layout.remove("animated", "enlarged");
    this.#panel.show({ title: say("welcome"), body });
  }

  run() {
    this.#start(say("output"), async (request, signal) => {
      const { output, diagnostics } = await ask("run", request, signal);
      if (output === undefined) return this.#refusal(diagnostics, request);
      const printed = make("pre", output ? "output" : "output faint", output || say("noOutput"));
      const body = [printed, this.#list(diagnostics, request)];
      const failed = diagnostics.some(({ severity }) => severity === "error");
      return failed ? { title: say("crashed"), tone: "bad", body } : { title: say("output"), body };
    });
  }

  trace() {
    this.#start(say("animation"), async (request, signal) => {
      const { page, diagnostics } = await ask("trace", request, signal);
      if (!page) return this.#refusal(diagnostics, request);
      // The player tells of warnings itself.
      this.#bench.mark(diagnostics, request);
      const player = frame(page, say("animation"));
      player.addEventListener("load", () => player.focus());
      this.#layout.add("animated");
      this.#layout.toggle("enlarged", !matchMedia(ROOM_FOR_BOTH).matches);

      const input = request.input.trim();
      const save = () => download(`${request.name}.html`, page);
      const actions = [
        button(say("downloadAnimation"), save),
        button(say("enlarge"), () => this.#layout.add("enlarged"), "enlarge"),
        button(say("backToCode"), () => this.#layout.remove("enlarged"), "shrink primary"),
      ];
      return { title: /^.{1,20}$/.test(input) ? say("animationOf", input) : say("animation"), actions, body: [player] };
    });
  }

  grade() {
    this.#start(say("grade"), async (request, signal) => {
      const { accepted, headline, details, input, fix, diagnostics } = await ask("grade", request, signal);
      const offers = make("div", "bar");
      if (input !== null) offers.append(button(say("watch"), () => this.#watch(input), "watch"));
      if (fix) offers.append(fixButton(fix, this.#bench.remedies(request)));
      const told = details.flatMap(({ label, text, is_verbatim }) => [
        make("dt", "", label),
        make("dd", "", ...(is_verbatim ? [make("pre", "", text)] : prose(text))),
      ]);
      const body = [offers, make("dl", "details", ...told), this.#list(diagnostics, request)];
      return { title: `${accepted ? "✓" : "✗"} ${headline}`, tone: accepted ? "good" : "bad", body };
    });
  }

  /** @param {string} input */
  #watch(input) {
    this.#bench.setInput(input.trimEnd());
    this.trace();
  }

  /**
   * @param {string} title
   * @param {(request: Request, signal: AbortSignal) => Promise<Content>} work
   */
  #start(title, work) {
    this.#layout.remove("animated", "enlarged");
    this.#panel.showWhenDone(title, (signal) => work(this.#bench.request(), signal));
  }

  /**
   * @param {Diagnostic[]} diagnostics
   * @param {Request} request
   * @returns {Content}
   */
  #refusal(diagnostics, request) {
    return { title: say("mendFirst"), tone: "bad", body: [this.#list(diagnostics, request)] };
  }

  /**
   * Warnings and notes that stand under the editor are not repeated.
   * @param {Diagnostic[]} diagnostics
   * @param {Request} request
   */
  #list(diagnostics, request) {
    this.#bench.mark(diagnostics, request);
    const news = diagnostics.filter((diagnostic) => diagnostic.severity === "error" || !this.#bench.lists(diagnostic));
    return make("ul", "problems", ...items(news, this.#bench.remedies(request)));
  }
}
