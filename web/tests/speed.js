// Prints the page's figures: `node web/tests/speed.js`. Run it on a machine that is otherwise idle.

import { statSync } from "node:fs";
import { test } from "node:test";
import { GAMES, open } from "./support.js";

/** A middle game, with no book move. */
const MOVES = "f5d6c3d3c4f4c5b3c2e6c6b4b5d2e3a6c1b1";

/** Notes when the first line is spoken. */
function before() {
  new MutationObserver(() => {
    if (document.querySelector("[role=log] > *")) globalThis.titleShown ??= performance.now();
  }).observe(document, { childList: true, subtree: true });
}

/** The emulated seconds of the search in a trace, and the CPU time that they took. */
function searchIn({ traceEvents }) {
  const stamps = traceEvents.filter(({ args }) => args?.data?.message?.startsWith("searching "));
  const [first, last] = [stamps[0], stamps.at(-1)];
  const seconds = ({ args }) => Number(args.data.message.split(" ")[1]);
  return { emulated: seconds(last) - seconds(first), cpu: (last.tts - first.tts) / 1e6 };
}

test(`${statSync(GAMES).size} bytes`, async (t) => {
  const user = await open(t, { pace: 1, before });
  const { page } = user;
  const browser = page.context().browser();
  const tools = await page.context().newCDPSession(page);
  await tools.send("Performance.enable");
  const cpuSeconds = async () => {
    const { metrics } = await tools.send("Performance.getMetrics");
    return metrics.find(({ name }) => name === "ThreadTime").value;
  };
  await user.hears(/Play against/);
  const title = await page.evaluate(() => titleShown / 1000);
  console.log(`title: ${title.toFixed(2)} s, and ${(await cpuSeconds()).toFixed(2)} s of CPU time`);

  for (const edition of ["128K", "48K"]) {
    await user.point("Options");
    await page.getByLabel("Edition").selectOption(edition);
    await user.point("Done");
    await user.load(MOVES);
    await user.hears(/your move/);
    await page.keyboard.type("l5\n");
    await page.waitForTimeout(1000);
    await browser.startTracing(page, { categories: ["devtools.timeline"] });
    const cpuBefore = await cpuSeconds();
    await page.keyboard.press("x");
    await user.hears(/Black played .*your move/);
    const cpu = (await cpuSeconds()) - cpuBefore;
    const search = searchIn(JSON.parse(await browser.stopTracing()));
    await user.point("Options");
    const [speed, seconds] = (await page.locator("#pace").textContent()).match(/\d[\d.]*/g);
    await user.point("Done");
    console.log(
      `${edition}, level 5: thought for ${seconds} s, at ${speed} times real time.`,
      `In CPU time that is ${search.cpu.toFixed(2)} s, at ${Math.round(search.emulated / search.cpu)}`,
      `times, and the whole move took ${cpu.toFixed(2)} s`,
    );
  }
});
