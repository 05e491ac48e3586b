// The page's own words, in Chinese and English. Messages about programs come worded from the server.

const WORDS = {
  brand: ["跳马", "tiaoma"],
  title: ["跳马 · 看得见的回溯", "tiaoma: backtracking you can watch"],
  otherLanguage: ["English", "中文"],
  programPage: ["写程序", "Program"],
  classPage: ["批改全班", "Grade a class"],

  examples: ["示例", "Examples"],
  open: ["打开", "Open"],
  save: ["保存", "Save"],
  saveUtf8: ["存为 UTF-8", "As UTF-8"],
  saveGbk: ["存为 GBK（旧的 Windows 编辑器）", "As GBK (older Windows editors)"],
  format: ["整理格式", "Format"],
  complete: ["补全为完整程序", "Complete"],
  code: ["程序（按 Esc 再按 Tab 可以离开）", "The program (Esc, then Tab, leaves it)"],
  codeHint: ["在这里写 Pascal 程序，或者直接粘贴课件上的代码", "Write Pascal here, or paste a listing from a slide"],
  replaced: ["已替换。按 Ctrl+Z 可以撤销。", "Replaced. Ctrl+Z undoes it."],
  unchanged: ["已经是这样了，不用改。", "There is nothing to change."],
  stale: ["程序已经改过了，请重新检查一次。", "The program has changed since. Please check it again."],
  draftNotKept: ["浏览器不让保存草稿，请记得点“保存”。", "The browser keeps no draft, so remember to save."],

  problems: ["错误和警告", "Errors and warnings"],
  error: ["错误", "Error"],
  warning: ["警告", "Warning"],
  note: ["说明", "Note"],
  clean: ["✓ 编译通过，没有警告", "✓ It compiles, with no warnings"],
  line: ["第 {} 行", "line {}"],
  inContext: ["上下文第 {} 行：", "Line {} of the context: "],
  fix: ["一键修改：{}", "Fix it: {}"],
  block: ["用第 {} 段", "Use listing {}"],
  calls: ["调用栈：", "Calls: "],

  input: ["输入", "Input"],
  inputHint: ["例如 9 5", "such as 9 5"],
  task: ["题目", "Task"],
  context: ["上下文", "Context"],
  run: ["运行", "Run"],
  trace: ["看动画", "Trace"],
  grade: ["检查我的答案", "Check my answer"],
  stop: ["停止", "Stop"],
  stopped: ["已停止", "Stopped"],
  working: ["请稍候……", "Working…"],
  failed: ["没有成功", "That did not work"],
  unreachable: [
    "连不上 tiaoma。它的窗口是不是关掉了？重新启动它就可以接着用，草稿还在。",
    "tiaoma does not answer. Was its window closed? Start it again and carry on: your draft is safe.",
  ],

  welcome: ["从这里开始", "Start here"],
  runHelp: ["用上面的输入运行程序，看它输出什么。", "Runs the program on the input above, and shows what it prints."],
  traceHelp: [
    "一步一步地看马怎样尝试、前进和回溯。",
    "Shows, step by step, how the search tries, moves and backtracks.",
  ],
  gradeHelp: ["用许多组数据测试，错了会告诉你错在哪里。", "Tests it on many inputs and, if it is wrong, says where."],
  contextHelp: [
    "课件上的片段可以直接粘贴。它缺少的变量和主程序由上下文补上。",
    "Paste a slide's fragment as it is. A context supplies the variables and main program that it lacks.",
  ],

  mendFirst: ["✗ 请先改正错误", "✗ Mend the errors first"],
  output: ["输出", "Output"],
  crashed: ["✗ 运行中止", "✗ The run was stopped"],
  noOutput: ["（程序没有输出）", "(The program printed nothing.)"],
  animation: ["动画", "Animation"],
  animationOf: ["动画：输入 {}", "Animation of {}"],
  downloadAnimation: ["下载动画", "Download"],
  enlarge: ["放大", "Enlarge"],
  backToCode: ["← 回到程序", "← Back to the program"],
  watch: ["看出错的动画", "Watch it fail"],

  exerciseFile: ["文件名", "File name"],
  exerciseFileHint: ["自动选最常见的", "the commonest"],
  pickFolder: ["选择文件夹", "Choose a folder"],
  pickFiles: ["选择 zip 或文件", "Choose a zip or files"],
  report: ["批改报告", "Report"],
  drop: ["把全班的文件夹或 zip 拖到这里", "Drop the class's folder or zip here"],
  dropHelp: [
    "每人一个文件（`01.pas`）或一个文件夹（`01/horse.pas`）都可以，文件名或文件夹名就是学生的名字。",
    "Each student is a file (`01.pas`) or a folder (`01/horse.pas`), and goes by its name.",
  ],
  dropPrivacy: ["作业只在内存里批改，不会存到任何地方。", "The work is graded in memory, and stored nowhere."],
  gradebookXlsx: ["下载成绩表（Excel）", "Gradebook (Excel)"],
  gradebookCsv: ["CSV", "CSV"],
  downloadReport: ["下载报告", "Download the report"],
  gradebookName: ["成绩表", "gradebook"],
};

/** @typedef {keyof typeof WORDS} Word */

export function language() {
  return document.documentElement.lang === "en" ? "en" : "zh";
}

/**
 * @param {Word} word
 * @param {string | number} [fact] It takes the place of `{}`.
 */
export function say(word, fact = "") {
  return WORDS[word][language() === "zh" ? 0 : 1].replace("{}", () => String(fact));
}

/** @param {string} lang */
export function setLanguage(lang) {
  document.documentElement.lang = lang;
  document.title = say("title");
  const properties = { "data-word": "textContent", "data-label": "ariaLabel", "data-placeholder": "placeholder" };
  for (const [attribute, property] of Object.entries(properties)) {
    for (const element of document.querySelectorAll(`[${attribute}]`)) {
      Object.assign(element, { [property]: say(/** @type {Word} */ (element.getAttribute(attribute))) });
    }
  }
}
