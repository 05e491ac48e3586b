// The player's own wording. What concerns the run as a whole comes worded, in its data.

/** @param {number} number */
export const grouped = (number) => number.toLocaleString("en-US");

/** A name in braces is filled in by `say`. */
const WORDS = {
  board: ["棋盘", "Board"],
  choices: ["选择", "Choices"],
  tree: ["搜索树", "Search tree"],
  callTree: ["调用树", "Call tree"],
  source: ["程序", "Program"],
  variables: ["变量", "Variables"],
  stack: ["栈", "Stack"],
  output: ["输出", "Output"],
  enlarge: ["放大或还原这一栏", "Enlarge or restore this panel"],
  hide: ["隐藏这一栏", "Hide this panel"],
  turn: ["换方向", "Turn"],
  turnHint: ["(1,1) 在左下角，或按行列从左上角排", "(1,1) at the bottom left, or rows and columns from the top left"],
  smaller: ["缩小文字", "Smaller text"],
  larger: ["放大文字", "Larger text"],
  otherLanguage: ["English", "中文"],
  fullscreen: ["全屏", "Full screen"],

  first: ["回到开头（Home）", "To the start (Home)"],
  back: ["上一步（← 或 PageUp）", "Step back (← or PageUp)"],
  play: ["播放或暂停（空格）", "Play or pause (Space)"],
  forward: ["下一步（→ 或 PageDown）", "Step forward (→ or PageDown)"],
  last: ["跳到结尾（End）", "To the end (End)"],
  scrubber: ["进度", "Position"],
  nextBacktrack: ["下一次回溯", "Next backtrack"],
  nextBacktrackKey: ["下一次回溯（B）；按住 Shift 是上一次", "Next backtrack (B); with Shift, the last one"],
  nextSolution: ["下一个解", "Next solution"],
  nextSolutionKey: ["下一个解（S）；按住 Shift 是上一个", "Next solution (S); with Shift, the last one"],
  grain: ["一步走多远", "The size of a step"],
  byEvent: ["按事件", "By event"],
  byStatement: ["按语句", "By statement"],
  speed: ["速度（+ 和 −）", "Speed (+ and −)"],
  perSecond: ["{count} 步/秒", "{count} / s"],

  main: ["主程序", "main"],
  levelsAbove: ["上面还有 {count} 层", "{count} more above"],
  more: ["… 还有 {count} 项", "… {count} more"],
  key: ["虚线圈：还没试 · × 走不通 · 灰色打叉：死节点", "dashed: untried · × rejected · crossed out: dead node"],

  start: ["开始", "Start"],
  begin: ["出发", "Start"],
  line: ["执行", "Run"],
  reject: ["× 走不通", "× Rejected"],
  move: ["→ 前进", "→ Move"],
  backtrack: ["← 回溯", "← Backtrack"],
  solution: ["★ 找到解", "★ Solution"],
  call: ["调用", "Call"],
  return: ["返回", "Return"],
  fold: ["… 折叠", "… Folded"],
  end: ["结束", "End"],
  failure: ["！出错", "! Failed"],

  direction: ["方向 {choice}", "direction {choice}"],
  counter: [" {counter} = {choice}", "{counter} = {choice}"],
  choice: ["选择 {choice}", "choice {choice}"],
  begins: ["从 {node} 出发，按顺序一个一个地试。", "From {node}, the choices are tried one by one."],
  rejects: ["在 {node} 试{choice}", "At {node}, {choice}"],
  leadsTo: ["，会到 {square}", " leads to {square}"],
  leavesBoard: ["，{square} 在棋盘之外", " leads to {square}, off the board"],
  because: ["：{condition} {outcome}", ": {condition} {outcome}"],
  fails: ["，走不通", ": it is rejected"],
  aside: ["（{text}）", " ({text})"],
  period: ["。", "."],
  holds: ["成立", "is true"],
  holdsNot: ["不成立", "is false"],
  moves: ["从 {from} 按{choice} 前进到 {to}", "From {from}, {choice} moves to {to}"],
  strays: ["，可它已经在棋盘之外了", ", which is off the board"],
  dies: ["{left} 已经无路可走，是死节点，回溯到 {node}", "{left} has no way on: it is a dead node. Back to {node}"],
  leaves: ["离开 {left}，回溯到 {node}，继续找别的解", "Leave {left} and go back to {node}, to look for more"],
  solves: ["到达 {node}，找到第 {number} 个解！", "Reaching {node} makes solution {number}!"],
  calls: ["{caller} 调用 {node}。", "{caller} calls {node}."],
  returns: ["{node} 返回 {result}", "{node} returns {result}"],
};

/** @typedef {keyof typeof WORDS} Word */

/**
 * @param {import("./recording.js").Language} language
 * @param {Word} word
 * @param {Record<string, string | number>} [values]
 */
export function say(language, word, values = {}) {
  return WORDS[word][language === "zh" ? 0 : 1].replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
}
