// Chromium, `zxkit`, and ways to use the page as a person would.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const PROJECT = fileURLToPath(new URL("../..", import.meta.url));
export const GAMES = process.env.ZXKIT_PAGE ?? join(PROJECT, "tapes/play.html");
export const ZXKIT = process.env.ZXKIT ?? join(PROJECT, "target/debug/zxkit");

export const DESKTOP = { viewport: { width: 1280, height: 800 } };
const TOUCH = { deviceScaleFactor: 2, hasTouch: true, isMobile: true };
export const PHONE = { viewport: { width: 360, height: 640 }, ...TOUCH };
export const PHONE_ON_ITS_SIDE = { viewport: { width: 640, height: 360 }, ...TOUCH };

const PATIENCE = 120_000;

export const folder = mkdtempSync(join(tmpdir(), "zxkit-web-"));
const browser = await chromium.launch({
  executablePath:
    process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
  args: ["--disable-gpu", "--disable-background-networking", "--disable-component-update"],
});
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

export function zxkit(...args) {
  return execFileSync(ZXKIT, args, { cwd: folder, encoding: "utf8", stdio: "pipe" });
}

/** Makes the page's clock run fast, so that the tests need not wait for animations. */
function quicken(times) {
  const now = performance.now.bind(performance);
  const wait = setTimeout;
  performance.now = () => now() * times;
  globalThis.setTimeout = (work, delay) => wait(work, delay / times);
}

/**
 * Opens a page in a new browser profile. The test fails if the page throws, or asks for anything.
 * `before` runs in the page ahead of its own script.
 */
export async function open(test, { file = GAMES, hash = "", device = DESKTOP, pace = 8, before }) {
  const context = await browser.newContext(device);
  const page = await context.newPage();
  const address = pathToFileURL(file).href;
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => request.url().startsWith(address) || faults.push(request.url()));
  page.setDefaultTimeout(PATIENCE);
  test.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  await page.addInitScript(quicken, pace);
  if (before) await page.addInitScript(before);
  await page.goto(address + hash);
  return new User(page, device);
}

export class User {
  constructor(page, device) {
    this.page = page;
    this.isTouch = device.hasTouch;
  }

  /** Clicks or taps the button with this name. */
  async point(name) {
    const button = this.page.getByRole("button", { name, exact: true });
    await (this.isTouch ? button.tap() : button.click());
  }

  /** Waits until a screen reader has last been told something like this, and gives it. */
  async hears(pattern) {
    const line = this.page.locator("[role=log] > :last-child").filter({ hasText: pattern });
    return await line.textContent().catch(async () => {
      assert.fail(`heard ${await this.heard()}, and not ${pattern}`);
    });
  }

  /** Forgets what has been said, so that `hears` waits for something new. */
  async forget() {
    await this.page.getByRole("log").evaluate((log) => log.replaceChildren());
  }

  async heard() {
    return await this.page.locator("[role=log] > *").allTextContents();
  }

  async notice() {
    const alert = this.page.getByRole("alert");
    await alert.waitFor();
    return await alert.textContent();
  }

  /** From the title to the first move, against the Spectrum. */
  async startGame() {
    await this.point("1 Play against the Spectrum");
    await this.point("done");
    await this.hears(/move( from)?\?/);
  }

  /** The game as the Share button gives it. */
  async moves() {
    await this.point("Share");
    const text = await this.page.getByRole("textbox").inputValue();
    await this.page.keyboard.press("Escape");
    return text;
  }

  async load(text) {
    await this.point("Share");
    await this.page.getByRole("textbox").fill(text);
    await this.point("Load these moves");
  }

  async drop(name, bytes) {
    const dataTransfer = await this.page.evaluateHandle(
      ([name, bytes]) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([new Uint8Array(bytes)], name));
        return transfer;
      },
      [name, [...bytes]],
    );
    await this.page.dispatchEvent("body", "drop", { dataTransfer });
  }

  /** The colours of the main picture, as 0xRRGGBB, one for each of `width` Spectrum pixels a row. */
  async pixels(width) {
    return await this.page.locator("#main-slot canvas").evaluate((canvas, width) => {
      const small = new OffscreenCanvas(width, Math.round((canvas.height * width) / canvas.width));
      const context = small.getContext("2d");
      context.imageSmoothingEnabled = false;
      context.drawImage(canvas, 0, 0, small.width, small.height);
      const bytes = new DataView(context.getImageData(0, 0, small.width, small.height).data.buffer);
      return Array.from({ length: bytes.byteLength / 4 }, (_, at) => bytes.getUint32(at * 4) >>> 8);
    }, width);
  }

  /** Keeps a picture of the page, if ZXKIT_SCREENSHOTS names a folder for them. */
  async screenshot(name) {
    const to = process.env.ZXKIT_SCREENSHOTS;
    if (to) await this.page.screenshot({ path: join(to, `${name}.png`) });
  }
}

/** Tries until `attempt` stops throwing. */
export async function eventually(attempt) {
  for (const end = Date.now() + PATIENCE; ; await new Promise((done) => setTimeout(done, 30))) {
    try {
      return await attempt();
    } catch (error) {
      if (Date.now() > end) throw error;
    }
  }
}
