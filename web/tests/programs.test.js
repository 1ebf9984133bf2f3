// Other people's programs: `zxkit web`, `zxkit asm -o game.html`, and dropped files.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { eventually, folder, open, PHONE, zxkit } from "./support.js";

const [BLUE, RED, GREEN] = [0x0000d7, 0xd70000, 0x00d700];

/** The border shows the joystick's directions, and the half-row P, O, I with CAPS SHIFT or not. */
const INPUT = `
main:   in a,(0x1F) : ld d,a
        ld a,0xDF : in a,(0xFE) : cpl : and 7 : ld e,a
        ld a,0xFE : in a,(0xFE) : rra : ld a,e : jr c,show : add a,a
show:   or d : and 7 : out (0xFE),a : jr main`;
/** Red if bank 1 and bank 3 are different memory, and then it hums on the AY. */
const BANKS = `
main:   ld bc,0x7FFD : ld a,0x11 : out (c),a : ld a,2 : ld (0xC000),a
        ld a,0x13 : out (c),a : ld a,4 : ld (0xC000),a
        ld a,0x11 : out (c),a : ld a,(0xC000) : out (0xFE),a
        ld de,0x00FC : call set_ay : ld de,0x073E : call set_ay : ld de,0x080F : call set_ay
        jr $
set_ay: ld bc,0xFFFD : out (c),d : ld b,0xBF : out (c),e : ret`;

function assemble(source, output) {
  writeFileSync(join(folder, "test.asm"), ` org 0x8000\n${source}\n end main\n`);
  zxkit("asm", "test.asm", "-o", output);
  return join(folder, output);
}

function wrap(file, ...options) {
  zxkit("web", file, "-o", "page.html", ...options);
  return join(folder, "page.html");
}

async function seesBorder(user, colour) {
  await eventually(async () => assert.equal((await user.pixels(16))[0], colour));
}

async function hold(user, name, colour) {
  await user.page.getByRole("button", { name, exact: true }).hover();
  await user.page.mouse.down();
  await seesBorder(user, colour);
  await user.page.mouse.up();
  await seesBorder(user, 0);
}

test("a program takes the keyboard, the keys and stick on the screen, and a gamepad", async (t) => {
  const user = await open(t, { file: assemble(INPUT, "game.html"), device: PHONE });
  const { page } = user;
  await hold(user, "O", RED);
  await user.point("CAPS SHIFT");
  await hold(user, "O", GREEN);
  await hold(user, "Joystick right", BLUE);
  await user.screenshot("program-phone");

  await page.keyboard.down("p");
  await seesBorder(user, BLUE);
  await page.keyboard.up("p");
  await page.evaluate(() => {
    navigator.getGamepads = () => [null, { axes: [-1, 0], buttons: [] }];
    dispatchEvent(new Event("gamepadconnected"));
  });
  await seesBorder(user, RED);
});

test("a 128K tape finds its machine, and its sound has no gaps after the first touch", async (t) => {
  const before = () => {
    // The browser takes each of the test's own looks at the page for a touch.
    Object.defineProperty(navigator, "userActivation", { value: { isActive: false } });
    globalThis.batches = [];
    const start = AudioBufferSourceNode.prototype.start;
    AudioBufferSourceNode.prototype.start = function (when) {
      const [first, now] = [when, this.context.currentTime].map((time) =>
        Math.round(time * this.context.sampleRate),
      );
      batches.push({ first, now, length: this.buffer.length });
      start.call(this, when);
    };
  };
  const user = await open(t, { file: wrap(assemble(BANKS, "banks.tap")), pace: 1, before });
  await seesBorder(user, RED);
  assert.equal(await user.page.evaluate(() => batches.length), 0);
  await user.page.mouse.click(600, 400);
  await eventually(async () => assert.ok((await user.page.evaluate(() => batches.length)) > 50));
  const batches = await user.page.evaluate(() => globalThis.batches);
  for (const [index, { first, now }] of batches.slice(1).entries()) {
    const end = batches[index].first + batches[index].length;
    // A machine that is busy with other work can still starve it.
    assert.ok(first === end || now >= end);
  }
  await user.screenshot("program-desktop");

  await seesBorder(await open(t, { file: wrap("banks.tap", "--machine", "48") }), GREEN);
});

test("a program that needs a ROM says so, and runs when it has one", async (t) => {
  const snapshot = assemble("main: call 0x1234 : jr $", "rom.z80");
  const user = await open(t, { file: wrap(snapshot) });
  assert.match(await user.notice(), /0x1234.*needs a Spectrum ROM/);

  // ld a,4 : out (0xFE),a : ret
  const rom = Buffer.alloc(0x4000, 0xc9);
  rom.set([0x3e, 4, 0xd3, 0xfe], 0x1234);
  await user.drop("mine.rom", rom);
  await seesBorder(user, GREEN);
  writeFileSync(join(folder, "mine.rom"), rom);
  await seesBorder(await open(t, { file: wrap(snapshot, "--rom", "mine.rom") }), GREEN);
});

test("a dropped file runs, and a damaged one gets the command line's message", async (t) => {
  const user = await open(t, {});
  await user.hears(/Play against/);
  const tape = readFileSync(assemble("main: ld a,2 : out (0xFE),a : jr $", "red.tap"));
  const flipped = Buffer.from(tape);
  flipped[tape.length - 3] ^= 1;
  for (const [name, bytes] of [
    ["cut.tap", tape.subarray(0, 40)],
    ["flipped.tap", flipped],
    ["<img src=x>.z80", Buffer.from("rubbish")],
    ["empty.tzx", Buffer.alloc(0)],
  ]) {
    writeFileSync(join(folder, name), bytes);
    await user.drop(name, bytes);
    const notice = await user.notice();
    await user.point("Close");
    for (const command of ["run", "web"]) {
      assert.throws(
        () => zxkit(command, name),
        ({ stderr }) => stderr.split("\n")[0] === `error: ${notice}`,
        notice,
      );
    }
  }
  await user.drop("red.tap", tape);
  await seesBorder(user, RED);
  await user.point("Reversi");
  await user.hears(/Play against/);
});

test("titles and file names stay text", async (t) => {
  const title = `</title></script><!--<script>alert(1)</script> &amp; "@payload@" @title@ $& é`;
  const file = assemble("main: call 0x1234", "<!--<script>&.sna");
  const user = await open(t, { file: wrap(file, "--title", title) });
  assert.match(await user.notice(), /^<!--<script>&\.sna: /);
  assert.equal(await user.page.title(), title);
  assert.equal(await user.page.getByRole("heading").textContent(), title);
});
