// The stored game, and games as text and as links.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { eventually, folder, open, zxkit } from "./support.js";

const STORED = JSON.parse(readFileSync(new URL("stored/version-1.json", import.meta.url)));

test("a game is there after a reload, in either edition and beside the other game", async (t) => {
  const user = await open(t, {});
  await user.startGame();
  await user.point("F5");
  const [, reply] = (await user.hears(/White played .*your move/)).match(/played (..)/);
  const moves = `f5${reply.toLowerCase()}`;
  await user.page.reload();
  await user.hears(/White played .*your move/);
  assert.equal(await user.moves(), moves);

  await user.point("Draughts");
  await user.startGame();
  await user.point("Reversi");
  assert.equal(await user.moves(), moves);
  await user.point("Options");
  await user.page.getByLabel("Edition").selectOption("48K");
  await user.point("Done");
  await user.hears(/White played .*your move/);
  assert.equal(await user.moves(), moves);
});

test("what the first release stored still opens", async (t) => {
  const user = await open(t, {});
  await user.hears(/Play against/);
  await user.page.evaluate((stored) => Object.assign(localStorage, stored), STORED);
  await user.page.reload();
  await user.hears(/move from\?/);
  assert.match(await user.moves(), /1\. 11-15 23-19/);
  assert.equal(await user.page.getByLabel("Sound").getAttribute("aria-pressed"), "false");
  await user.point("Reversi");
  assert.equal(await user.moves(), "f5d6c3d3");
});

test("a damaged stored game is set aside", async (t) => {
  const before = () => localStorage.setItem("zxkit.1.game.reversi", "UgEAAAAA");
  const user = await open(t, { before });
  assert.match(await user.notice(), /damaged/);
  await user.point("Close");
  await user.startGame();
  assert.equal(
    await user.page.evaluate(() => localStorage["zxkit.1.unreadable.reversi"]),
    "UgEAAAAA",
  );
});

test("with storage blocked or full it plays, and says so", async (t) => {
  const blocked = () =>
    Object.defineProperty(globalThis, "localStorage", {
      get() {
        throw new DOMException("denied", "SecurityError");
      },
    });
  const full = () => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  };
  for (const before of [blocked, full]) {
    const user = await open(t, { before });
    await user.startGame();
    assert.match(await user.notice(), /will not let the page store your game/);
    await user.point("Close");
    await user.point("F5");
    await user.hears(/White played .*your move/);
  }
});

test("games go in and out as text, links and tapes, and bad ones spoil nothing", async (t) => {
  const before = () => {
    navigator.clipboard.writeText = async (text) => {
      globalThis.copied = text;
    };
  };
  const user = await open(t, { hash: "#reversi=f5d6", before });
  const { page } = user;
  assert.equal(await user.moves(), "f5d6");

  await user.load("f5 d6 a1");
  assert.match(await page.getByRole("status").textContent(), /a1/i);
  await user.point("Done");
  for (const hash of ["#reversi=f5f5", "#draughts=<b>1-2</b>", "#chess=e4", "#reversi=%FF"]) {
    await page.evaluate((hash) => location.assign(hash), hash);
    assert.match(await user.notice(), /^The game in this link cannot be opened: ./);
    await user.point("Close");
  }
  assert.equal(await user.moves(), "f5d6");

  await user.load("F5 F6\r\nE6 F4");
  assert.equal(await user.moves(), "f5f6e6f4");
  await user.point("Back to my game");
  assert.equal(await user.moves(), "f5d6");
  zxkit("reversi", "import", "d3c3", "-o", "saved.tap");
  await user.drop("saved.tap", readFileSync(join(folder, "saved.tap")));
  await user.point("Close");
  assert.equal(await user.moves(), "d3c3");

  await user.drop("game.txt", Buffer.from("\ufeffC4 E3\r\n", "utf16le"));
  await user.point("Close");
  assert.equal(await user.moves(), "c4e3");

  await user.point("Draughts");
  await user.load('[Black "<img src>"] [White "B & B"] 1. 11-15 23-19 2. 8-11 *');
  await user.point("Share");
  await user.screenshot("sharing-desktop");
  await user.point("Copy link");
  const { hash } = new URL(await page.evaluate(() => globalThis.copied));
  const friend = await open(t, { hash });
  await friend.hears(/move from\?/);
  await eventually(async () => assert.match(await friend.moves(), /1\. 11-15 23-19 2\. 8-11/));
});

test("asking for a tape leads to Share, and back to the game", async (t) => {
  const user = await open(t, { hash: "#reversi=f5d6" });
  await user.hears(/your move/);
  await user.point("quit");
  await user.point("no");
  await user.point("L Load a game from tape");
  await user.point("Done");
  await user.hears(/White played D6/);
});
