// Playing our games on the page, by pointer and by keyboard.

import assert from "node:assert/strict";
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pixelsOfPng } from "./png.js";
import {
  DESKTOP,
  eventually,
  folder,
  GAMES,
  open,
  PHONE,
  PHONE_ON_ITS_SIDE,
  PROJECT,
  zxkit,
} from "./support.js";

/** The squares of a legal move in a game of Draughts, by their numbers. */
function legalPath(pdn) {
  const moves = zxkit("draughts", "moves", "--engine", "native", "--moves", pdn);
  return moves.split(/\s/)[1].split(/[-x]/).map(Number);
}

/** The name of a numbered square's button, which has its row and column. */
function squareName(number) {
  const row = (number - 1) >> 2;
  return `Square ${row + 1}${2 * ((number - 1) & 3) + 2 - (row & 1)}`;
}

test("the page is under 700 KB", () => {
  assert.ok(statSync(GAMES).size < 700_000);
});

test("a whole game of Reversi and its review need only a mouse", async (t) => {
  const user = await open(t, { pace: 30 });
  await user.startGame();
  await user.screenshot("reversi-desktop");
  for (;;) {
    const said = await user.hears(/^(?!I recommend).*(your move\?|to pass|Game over)/);
    if (said.includes("Game over")) break;
    await user.forget();
    if (said.includes("to pass")) {
      await user.point("pass");
    } else {
      await user.point("Advice");
      await user.point((await user.hears(/I recommend/)).match(/recommend (..)/)[1]);
    }
  }
  assert.match(await user.moves(), /^([a-h][1-8]){9,60}$/);
  await user.point("Review");
  await user.hears(/Worst move|No mistakes/i);
  await user.screenshot("review-desktop");
  await user.point("leave");
  await user.hears(/Game over/);
  await user.point("New game");
  await user.point("done");
  await user.hears(/your move\?/);
  await eventually(async () => assert.equal(await user.moves(), ""));
});

test("a whole game of Draughts needs only a finger, on a small phone", async (t) => {
  const user = await open(t, { device: PHONE, pace: 30 });
  await user.point("Draughts");
  await user.point("1 Play against the Spectrum");
  await user.point("right");
  await user.hears(/Level.* 4/);
  await user.point("done");
  while (!(await user.hears(/from\?|Game over/)).includes("Game over")) {
    for (const [index, square] of legalPath(await user.moves()).entries()) {
      if (index > 0) await user.hears(/to\?/);
      await user.forget();
      await user.point(squareName(square));
    }
  }
  await user.screenshot("draughts-phone");
  assert.match(await user.moves(), /\[Result "(1-0|0-1|1\/2-1\/2)"\]/);
  await user.point("Review");
  await user.point("leave");
  await user.hears(/Game over/);
});

test("the buttons undo and redo, and a touch screen gets the menu as buttons", async (t) => {
  const user = await open(t, { device: PHONE_ON_ITS_SIDE });
  await user.startGame();
  await user.point("F5");
  await user.hears(/White played .*your move/);
  await user.screenshot("reversi-phone-on-its-side");
  const moves = await eventually(async () => (await user.moves()).match(/^f5..$/)[0]);
  await user.point("Undo");
  await eventually(async () => assert.equal(await user.moves(), ""));
  await user.point("Redo");
  await eventually(async () => assert.equal(await user.moves(), moves));
  await user.point("menu");
  await user.page.getByRole("button", { name: "Resign", exact: true }).waitFor();
  await user.screenshot("menu-phone-on-its-side");
  await user.point("Resign");
  await user.hears(/Resign the game\?/);
});

test("nothing is cut off, and every button has a name and a fair size", async (t) => {
  for (const device of [DESKTOP, PHONE, PHONE_ON_ITS_SIDE]) {
    const user = await open(t, { device });
    await user.startGame();
    const { width, height } = device.viewport;
    for (const control of await user.page.locator("button:not(.target):visible").all()) {
      const [box, name] = [await control.boundingBox(), await control.ariaSnapshot()];
      assert.match(name, /^- button ".+"/);
      assert.ok(box.x >= 0 && box.x + box.width <= width, name);
      assert.ok(box.y >= 0 && box.y + box.height <= height, name);
      assert.ok(Math.min(box.width, box.height) >= 44, name);
    }
  }
});

test("the keyboard reaches every control, and gives the native emulator's screen", async (t) => {
  const user = await open(t, { pace: 1 });
  const { page } = user;
  await user.hears(/Play against/);
  const keys = "2\n f5\nd6\nc3\n";
  for (const key of keys) await page.keyboard.press(key === "\n" ? "Enter" : key);

  const edition = await page.locator("#edition").inputValue();
  const [name, machine] = edition === "48K" ? ["reversi", "48"] : ["reversi-128", "128"];
  const tape = join(PROJECT, `tapes/${name}.tap`);
  const run = ["run", tape, "--no-rom", "--machine", machine, "--scale", "1"];
  zxkit(...run, "--keys", `{wait 10}${keys}{wait 5}`, "--screenshot", "native.png");
  const native = await pixelsOfPng(page, readFileSync(join(folder, "native.png")));
  // The board and the lines under it. The panel has clocks, which tell how fast the keys came.
  const places = [...Array(256 * 192).keys()].map((at) => [at % 256, at >> 8]);
  const compared = places.filter(([x, y]) => x < 144 || y >= 144);
  await eventually(async () => {
    const shown = await user.pixels(264);
    const differs = ([x, y]) => shown[(y + 4) * 264 + x + 4] !== native[(y + 24) * 320 + x + 32];
    assert.equal(compared.filter(differs).length, 0);
  });

  const unreached = new Set(
    await page
      .locator("button:not(.target):visible:enabled")
      .evaluateAll((buttons) => buttons.map((button) => button.outerHTML)),
  );
  for (let presses = unreached.size + 4; presses > 0; presses--) {
    await page.keyboard.press("Tab");
    unreached.delete(await page.evaluate(() => document.activeElement.outerHTML));
  }
  assert.deepEqual([...unreached], []);
  await page.getByRole("button", { name: "Undo" }).press("Enter");
  await eventually(async () => assert.equal(await user.moves(), "f5d6"));
});

test("at level 10 the page still answers, and it rests while it is hidden", async (t) => {
  // Random moves, which no book has.
  const user = await open(t, { hash: "#reversi=d3c5b6e3f4c3c4b3b4f3e6a4c2g3h3e2", pace: 1 });
  const { page } = user;
  await user.hears(/your move/);
  await page.keyboard.press("l");
  await user.hears(/New level/);
  // With a rest after each slice of work, the search outlasts the test on any computer.
  await page.evaluate(() => {
    const post = MessagePort.prototype.postMessage;
    MessagePort.prototype.postMessage = function (message) {
      setTimeout(() => post.call(this, message), 250);
    };
  });
  await page.keyboard.type("10\nx");
  await user.hears(/thinking/);

  const looksAtClock = () =>
    page.evaluate(async () => {
      const now = performance.now;
      let looks = 0;
      performance.now = () => {
        looks++;
        return now();
      };
      await new Promise((done) => setTimeout(done, 300));
      performance.now = now;
      return looks;
    });
  const setHidden = (hidden) =>
    page.evaluate((value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, hidden);
  await setHidden(true);
  assert.equal(await looksAtClock(), 0);
  await setHidden(false);
  await eventually(async () => assert.ok((await looksAtClock()) > 0));
  await user.point("move now");
  await user.hears(/played .*your move/);
});
