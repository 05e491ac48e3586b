// The recording unpacked. The tree is built once, with the step at which each thing happens to each node,
// so that the tree and the board at any step are look-ups, forward or back.

import { countPassing } from "./dom.js";

const DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
const NEVER = 0x7fffffff;

/** A node is a number: 0 is the root, and each try or call takes the next. */
export class Timeline {
  /** @param {import("./recording.js").Run} run */
  constructor(run) {
    const { length, steps } = run.recording;
    this.run = run;
    this.board = run.search?.board ?? null;
    this.length = length;
    this.indices = decodeNumbers(steps, 2 * length);

    // By step.
    this.nodeAt = new Int32Array(length);
    /** The node that the step made, left or is about. */
    this.subjectAt = new Int32Array(length);
    this.numberAt = new Float64Array(length);

    // By node.
    this.nodes = 1;
    this.parent = new Int32Array(length);
    this.depth = new Int32Array(length);
    this.firstChild = new Int32Array(length);
    this.nextSibling = new Int32Array(length);
    this.born = new Int32Array(length);
    this.closed = new Int32Array(length).fill(NEVER);
    /** When a solution was first found at or below it. */
    this.solved = new Int32Array(length).fill(NEVER);
    /** The moves or calls below it, once it is closed. */
    this.below = new Float64Array(length);
    /** @type {Set<number>} */
    this.solutions = new Set();
    /** @type {Map<number, number>} The step at which `--depth` folded a node's subtree. */
    this.folds = new Map();
    this.grow();
  }

  /** @param {number} step */
  moment(step) {
    return this.run.recording.moments[this.indices[2 * step]];
  }

  /** @param {number} step */
  update(step) {
    return this.run.recording.updates[this.indices[2 * step + 1]];
  }

  /**
   * The moment that made a node.
   * @param {number} node
   */
  origin(node) {
    return this.moment(this.born[node]);
  }

  /** @param {number} node */
  isRejected(node) {
    return this.origin(node).kind === "reject";
  }

  /**
   * @param {number} node
   * @param {number} step
   * @returns {"rejected" | "solution" | "open" | "dead" | "fruitful" | "left"}
   */
  state(node, step) {
    if (this.isRejected(node)) return "rejected";
    if (this.solved[node] <= step && this.solutions.has(node)) return "solution";
    if (this.closed[node] > step) return "open";
    if (this.moment(this.closed[node]).dead) return "dead";
    return this.solved[node] <= step ? "fruitful" : "left";
  }

  /**
   * The last nodes of the path at a step, the outermost first.
   * @param {number} step
   * @param {number} most
   */
  path(step, most) {
    const path = [this.nodeAt[step]];
    for (let node = path[0]; node > 0 && path.length < most;) path.push((node = this.parent[node]));
    return path.reverse();
  }

  /**
   * The children that a node has by a step.
   * @param {number} node
   * @param {number} step
   */
  children(node, step) {
    const children = [];
    for (let child = this.firstChild[node]; child && this.born[child] <= step; child = this.nextSibling[child]) {
      children.push(child);
    }
    return children;
  }

  /**
   * Where a node is on the board. A program can search from several starts in turn, so the root's depends on the step.
   * @param {number} node
   * @param {number} step
   */
  square(node, step) {
    if (node > 0) return this.origin(node).to;
    const latest = countPassing(this.nodes, (each) => this.born[each] <= step) - 1;
    return (latest > 0 ? this.origin(this.topmost(latest)).from : undefined) ?? this.board?.start;
  }

  /**
   * The ancestor of a node that is a child of the root.
   * @param {number} node
   */
  topmost(node) {
    while (this.parent[node] > 0) node = this.parent[node];
    return node;
  }

  grow() {
    const lastChild = new Int32Array(this.length);
    let [current, number] = [0, 0];
    for (let step = 0; step < this.length; step++) {
      const { kind, advance, nodes = 0, solutions = 0 } = this.moment(step);
      let subject = current;
      if (kind === "reject" || kind === "move" || kind === "call") {
        subject = this.nodes++;
        [this.parent[subject], this.depth[subject], this.born[subject]] = [current, this.depth[current] + 1, step];
        if (lastChild[current]) this.nextSibling[lastChild[current]] = subject;
        else this.firstChild[current] = subject;
        lastChild[current] = subject;
        if (kind !== "reject") current = subject;
      } else if ((kind === "backtrack" || kind === "return") && current > 0) {
        this.closed[subject] = step;
        current = this.parent[subject];
        this.below[current] += this.below[subject] + 1;
      } else if (kind === "fold") {
        this.below[current] += nodes;
        this.folds.set(current, step);
      } else if (kind === "solution") {
        this.solutions.add(current);
      }
      for (let node = current; solutions > 0 && this.solved[node] === NEVER; node = this.parent[node]) {
        this.solved[node] = step;
      }
      [this.nodeAt[step], this.subjectAt[step], this.numberAt[step]] = [current, subject, (number += advance)];
    }
  }
}

/**
 * Five bits a digit, the lowest first. The sixth bit says that more follow.
 * @param {string} text
 * @param {number} count
 */
function decodeNumbers(text, count) {
  const values = new Uint8Array(128);
  [...DIGITS].forEach((digit, value) => (values[digit.charCodeAt(0)] = value));
  const decoded = new Int32Array(count);
  for (let at = 0, index = 0, shift = 0; at < text.length; at++) {
    const digit = values[text.charCodeAt(at)];
    decoded[index] |= (digit & 31) << shift;
    shift = digit < 32 ? 0 : shift + 5;
    if (digit < 32) index++;
  }
  return decoded;
}
