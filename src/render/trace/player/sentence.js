// The one sentence that says what just happened.

import { byId, fill, html } from "./dom.js";
import { isOnBoard, squareText } from "./geometry.js";
import { say } from "./words.js";

/** @typedef {import("./timeline.js").Timeline} Timeline */
/** @typedef {import("./recording.js").Shot} Shot */

/**
 * @param {Timeline} timeline
 * @returns {import("./recording.js").Panel}
 */
export function sentencePanel(timeline) {
  return {
    show(shot) {
      const { kind } = timeline.moment(shot.step);
      const verdict = kind === "end" && timeline.run.failed ? "failure" : kind;
      const warnings = kind === "end" ? timeline.run.warnings : [];
      byId("caption").className = verdict;
      byId("verdict").textContent = say(shot.language, verdict);
      fill(byId("sentence"), [
        sentence(timeline, shot),
        ...warnings.map((text) => html("em", "", unquoted(text[shot.language]))),
      ]);
      // The caption keeps its height, so that the panels keep still.
      byId("caption").classList.toggle("long", byId("sentence").scrollHeight > byId("caption").clientHeight);
    },
  };
}

/**
 * Messages put code in backticks, which suit a terminal and not a wall.
 * @param {string} text
 */
const unquoted = (text) => text.replaceAll("`", "");

/**
 * The slides' label of a node, or the call that it stands for.
 * @param {Timeline} timeline
 * @param {number} node
 * @param {import("./recording.js").Language} language
 */
export function nodeLabel(timeline, node, language) {
  return timeline.origin(node).label ?? (timeline.run.search ? "A" : say(language, "main"));
}

/**
 * @param {Timeline} timeline
 * @param {import("./recording.js").Moment} moment
 * @param {import("./recording.js").Language} language
 */
export function choiceName({ board, run }, { choice = 0, numbered }, language) {
  if (board?.directions.length) return say(language, "direction", { choice });
  const counter = !numbered && run.search?.counter;
  return counter ? say(language, "counter", { counter, choice }) : say(language, "choice", { choice });
}

/**
 * @param {Timeline} timeline
 * @param {Shot} shot
 */
function sentence(timeline, { step, language }) {
  const { run, board } = timeline;
  const moment = timeline.moment(step);
  /** @type {(word: import("./words.js").Word, values?: Record<string, string | number>) => string} */
  const tell = (word, values) => say(language, word, values);
  const named = (/** @type {number} */ node) =>
    nodeLabel(timeline, node, language) + squareText(timeline.square(node, step));
  const aside = (text = "") => text && tell("aside", { text });
  const [node, subject] = [named(timeline.nodeAt[step]), named(timeline.subjectAt[step])];
  const parent = named(timeline.parent[timeline.subjectAt[step]]);
  const choice = choiceName(timeline, moment, language);
  const outcome = tell(moment.holds ? "holds" : "holdsNot");
  const strays = board && moment.to && !isOnBoard(board, moment.to);
  const ending = aside(moment.changes) + tell("period");

  switch (moment.kind) {
    case "start":
      return run.opening[language];
    case "begin":
      return tell("begins", { node });
    case "line":
      return codeAt(run, moment) + (moment.holds === undefined ? "" : ` ${outcome}`) + aside(moment.changes);
    case "reject": {
      const where = moment.to ? tell(strays ? "leavesBoard" : "leadsTo", { square: squareText(moment.to) }) : "";
      const why = moment.condition ? tell("because", { condition: moment.condition, outcome }) : tell("fails");
      return tell("rejects", { node, choice }) + where + why + aside(moment.values) + ending;
    }
    case "move":
      return tell("moves", { from: parent, choice, to: node }) + (strays ? tell("strays") : "") + ending;
    case "backtrack":
      return tell(moment.dead ? "dies" : "leaves", { left: subject, node }) + ending;
    case "solution":
      return tell("solves", { node, number: moment.solutions ?? 1 });
    case "call":
      return tell("calls", { caller: parent, node });
    case "return":
      return tell("returns", { node: subject, result: moment.values ?? "" }).trimEnd() + ending;
    case "fold":
      return moment.words?.[language] ?? "";
    case "end":
      return unquoted(run.closing[language]);
  }
}

/**
 * @param {import("./recording.js").Run} run
 * @param {import("./recording.js").Moment} moment
 */
function codeAt(run, moment) {
  const place = run.places[moment.place ?? -1];
  return place ? run.files[place[0]].text.slice(place[1], place[2]).replace(/\s+/g, " ") : "";
}
