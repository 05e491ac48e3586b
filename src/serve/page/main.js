// Starts the playground, and joins its controls to its parts.

import { describe, send } from "./api.js";
import { Classroom } from "./classroom.js";
import { fill, find, onClick, toast } from "./dom.js";
import { loadDraft } from "./draft.js";
import { onDrop, onPick } from "./files.js";
import { Results } from "./results.js";
import { language, say, setLanguage } from "./words.js";
import { Workbench } from "./workbench.js";

/** @import { Setup } from "./api.js" */

const draft = loadDraft();
setLanguage(draft.lang ?? language());

let setup = await fetchSetup();
const bench = new Workbench(draft, setup);
const results = new Results(bench);
const classroom = new Classroom();
const examples = find("examples", HTMLSelectElement);
present();
showPage();

addEventListener("hashchange", showPage);
addEventListener("unhandledrejection", (event) => toast(describe(event.reason)));
addEventListener("keydown", (event) => {
  if (!(event.ctrlKey || event.metaKey) || location.hash === "#class" || !["Enter", "s"].includes(event.key)) return;
  event.preventDefault();
  if (event.key === "s") bench.save("utf-8");
  else if (event.shiftKey) results.trace();
  else results.run();
});

onClick("run", () => results.run());
onClick("trace", () => results.trace());
onClick("grade", () => results.grade());
onClick("format", () => bench.rewrite("format"));
onClick("complete", () => bench.rewrite("complete"));
onClick("language", async () => {
  setLanguage(language() === "zh" ? "en" : "zh");
  setup = await fetchSetup();
  bench.offer(setup);
  present();
});
onChoice(examples, (name) => {
  setup.examples.filter((example) => example.name === name).forEach((example) => bench.load(example));
  results.welcome();
});
onChoice(find("save", HTMLSelectElement), (encoding) => bench.save(encoding));
onPick("open", "open-file", ([{ file }]) => file && bench.open(file));
onDrop((found) => {
  const [{ file }] = found;
  const isOneProgram = found.length === 1 && file && !/\.zip$/i.test(file.name);
  if (isOneProgram && location.hash !== "#class") return bench.open(file);
  location.hash = "#class";
  classroom.grade(found);
});

/** @returns {Promise<Setup>} */
async function fetchSetup() {
  return (await send("setup")).json();
}

/** Shows what depends on the language. */
function present() {
  fill(examples, [{ name: "", title: say("examples") }, ...setup.examples]);
  examples.options[0].hidden = true;
  results.welcome();
  classroom.offer(setup);
}

function showPage() {
  const current = location.hash === "#class" ? "class" : "program";
  for (const link of document.querySelectorAll("a")) {
    const page = link.hash.slice(1);
    link.ariaCurrent = String(page === current);
    find(`${page}-page`, HTMLElement).hidden = page !== current;
  }
}

/**
 * Makes a select act as a menu of commands: it goes back to its title after each choice.
 * @param {HTMLSelectElement} menu
 * @param {(choice: string) => void} action
 */
function onChoice(menu, action) {
  menu.addEventListener("change", () => {
    const choice = menu.value;
    menu.value = "";
    action(choice);
  });
}
