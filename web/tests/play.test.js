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

/** A legal move for Red, who is at the bottom. A yellow dot marks each square that it can go to. */
function draughtsMove(pixels) {
  const squares = [...Array(64).keys()].map((square) => [square >> 3, square & 7]);
  const has = ([row, column], colour) =>
    [...Array(256).keys()].some((at) => {
      const [y, x] = [8 + row * 16 + (at >> 4), 8 + column * 16 + (at & 15)];
      return (pixels[y * 144 + x] & 0x808080) === colour;
    });
  const [RED, YELLOW, WHITE] = [0x800000, 0x808000, 0x808080];
  const isPiece = (square) => has(square, RED) || has(square, WHITE) || has(square, 0x008080);
  const to = squares.find((square) => has(square, YELLOW) && !isPiece(square));
  const reaches = (distance) => (from) =>
    from.every((place, axis) => Math.abs(place - to[axis]) === distance) &&
    has(from, RED) &&
    (from[0] > to[0] || has(from, YELLOW)) &&
    (distance === 1 || has([(from[0] + to[0]) / 2, (from[1] + to[1]) / 2], WHITE));
  return { from: squares.find(reaches(2)) ?? squares.find(reaches(1)), to };
}

test("the page is under 700 KB", () => {
  assert.ok(statSync(GAMES).size < 700_000);
});

test("a whole game of Reversi and its review need only a mouse", async (t) => {
  const user = await open(t, { pace: 30 });
  await user.startGame();
  await user.screenshot("reversi-desktop");
  for (let last = ""; ; ) {
    const said = await user.hearsAnew(/^(?!I recommend).*(your move\?|to pass|Game over)/, last);
    last = said;
    if (said.includes("Game over")) break;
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
  const tap = ([row, column]) => user.point(`Row ${row + 1}, column ${column + 1}`);
  for (let last = ""; !last.includes("Game over"); ) {
    // The board has no dots while a piece is moving, and then this tries again.
    last = await eventually(async () => {
      const said = await user.hears(/(from|to)\?|Game over/);
      assert.notEqual(said, last);
      if (said.includes("Game over")) return said;
      const { from, to } = draughtsMove(await user.pixels(144));
      await tap(said.includes("to?") ? to : from);
      return said;
    });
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
  const user = await open(t, { hash: "#reversi=f5d6c3d3c4f4c5b3c2e6c6b4b5d2e3a6c1b1", pace: 1 });
  const { page } = user;
  await user.hears(/your move/);
  await page.keyboard.press("l");
  await user.hears(/New level/);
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
