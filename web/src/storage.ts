// What the browser keeps between visits: each game's saved game, in base 64, and the settings.
// Later releases must go on reading these keys.

import { showNotice } from "./notice";
import { fromBase64 } from "./payload";

const PREFIX = "zxkit.1.";
const NOT_STORED =
  "This browser will not let the page store your game. You can still play, " +
  "but the game will be lost when you leave. Share gives you a copy to keep.";

export type Setting = "game" | "edition" | "sound" | "real-speed";

/** What could not be stored, so that it lasts at least as long as the page. */
const unstored = new Map<string, string>();
let hasWarned = false;

function read(key: string): string | undefined {
  try {
    return unstored.get(key) ?? localStorage.getItem(PREFIX + key) ?? undefined;
  } catch {
    return undefined;
  }
}

function write(key: string, value: string): boolean {
  try {
    localStorage.setItem(PREFIX + key, value);
    unstored.delete(key);
    return true;
  } catch {
    unstored.set(key, value);
    return false;
  }
}

export function readSetting(setting: Setting): string | undefined {
  return read(`setting.${setting}`);
}

export function writeSetting(setting: Setting, value: string): void {
  write(`setting.${setting}`, value);
}

/** Throws if what is stored is not base 64. */
export function readGame(name: string): Uint8Array | undefined {
  const text = read(`game.${name}`);
  return text === undefined ? undefined : fromBase64(text);
}

export function writeGame(name: string, saved: Uint8Array): void {
  if (write(`game.${name}`, btoa(String.fromCharCode(...saved))) || hasWarned) return;
  hasWarned = true;
  showNotice(NOT_STORED);
}

/** Keeps a stored game that cannot be opened from being replaced by the next one. */
export function setGameAside(name: string): void {
  write(`unreadable.${name}`, read(`game.${name}`) ?? "");
}
