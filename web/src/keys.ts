// The PC keyboard. Keys go to the Spectrum, but for those that the page or the browser needs.

import { block } from "./dom";
import type { Session } from "./session";

/** F9 is the page's sound switch. F1 to F4 and F6 to F11 are otherwise left to the browser. */
const BROWSERS_KEYS = /^F([1-46-8]|1[01])$/;

function isForPage(event: KeyboardEvent, session: Session): boolean {
  const isOnControl = event.target instanceof HTMLButtonElement;
  // Our games have no use for SYMBOL SHIFT, so Ctrl keeps its meanings: copy, paste, zoom.
  const mayShift = !session.game && /^(Key|Digit|Control)/.test(event.code);
  const isShortcut = event.ctrlKey && !event.altKey && !mayShift;
  return (
    document.querySelector("dialog[open]") !== null ||
    (isOnControl && (event.key === "Enter" || event.key === " ")) ||
    event.metaKey ||
    isShortcut ||
    BROWSERS_KEYS.test(event.key)
  );
}

export function listenToKeys(session: Session, toggleSound: () => void): void {
  const screen = block("screen");
  let wasTabOnScreen = false;
  addEventListener("keydown", (event) => {
    // A tap of Tab moves the focus, as on any page. Holding it fast-forwards.
    if (event.key === "Tab") {
      if (!event.repeat) wasTabOnScreen = event.target === screen;
      if (!event.repeat || !wasTabOnScreen) return;
      screen.focus();
    }
    if (isForPage(event, session)) return;
    event.preventDefault();
    if (session.machine?.keyDown(event.code, event.key)) toggleSound();
    if (event.key === "F5") session.wake();
  });
  addEventListener("keyup", (event) => {
    // Alt alone would open the browser's menu.
    if (event.key === "Alt") event.preventDefault();
    session.machine?.keyUp(event.code);
  });
  addEventListener("blur", () => session.machine?.focusLost());

  // After a click on a button, ENTER must still go to the Spectrum.
  addEventListener("click", (event) => {
    if (event.detail > 0 && !document.querySelector("dialog[open]")) screen.focus();
  });
  screen.focus();
}
