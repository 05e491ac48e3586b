// Measures the animation of the first 5×5 tour: `node tests/browser/player.bench.js`.
// Times are the processor time of the page's main thread, so that other work on the machine does not count.

import { statSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { openPage, scratchFolder, screens, tiaoma } from "./harness.js";

const SEEKS = 100;

test("size and seeking", async (t) => {
  const file = path.join(scratchFolder(t), "tour.html");
  tiaoma(["trace", "programs/tour-5x5.pas", "--solution", "1", "-o", file]);
  const page = await openPage(t, pathToFileURL(file).href, { viewport: screens[1] });
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Performance.enable");
  const clock = async () => {
    const { metrics } = await devtools.send("Performance.getMetrics");
    return 1000 * (metrics.find(({ name }) => name === "ThreadTime")?.value ?? NaN);
  };

  /** @type {number[]} */
  const times = [];
  for (let seek = 1; seek <= SEEKS; seek++) {
    const start = await clock();
    // Multiples of the golden ratio spread evenly, and each is far from the last.
    await page.evaluate(seekAndPaint, (seek * 0.618034) % 1);
    times.push((await clock()) - start);
  }
  times.sort((a, b) => a - b);
  const [median, slowest] = [SEEKS / 2, SEEKS - 1].map((rank) => times[rank].toFixed(0));
  t.diagnostic(
    `${(statSync(file).size / 1e6).toFixed(1)} MB; ${SEEKS} seeks: median ${median} ms, slowest ${slowest} ms`,
  );
});

/** @param {number} share How far through the run to go. */
async function seekAndPaint(share) {
  const scrubber = /** @type {HTMLInputElement} */ (document.getElementById("scrubber"));
  scrubber.valueAsNumber = Math.floor(share * Number(scrubber.max));
  scrubber.dispatchEvent(new Event("input"));
  await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
}
