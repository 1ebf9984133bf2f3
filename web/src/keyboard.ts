// The on-screen Spectrum keyboard.

import { block, newButton, setPressed } from "./dom";
import type { Session } from "./session";

/** Each key's name, what it types with SYMBOL SHIFT, and its BASIC keyword or CAPS SHIFT job. */
const KEYS = `
  1 ! EDIT | 2 @ LOCK | 3 # TRUE | 4 $ INV | 5 % ← | 6 & ↓ | 7 ' ↑ | 8 ( → | 9 ) GRAPH | 0 _ DEL
  Q <= PLOT | W <> DRAW | E >= REM | R < RUN | T > RAND | Y AND RETURN | U OR IF | I AT INPUT
  O ; POKE | P " PRINT | A STOP NEW | S NOT SAVE | D STEP DIM | F TO FOR | G THEN GOTO | H ↑ GOSUB
  J - LOAD | K + LIST | L = LET | ENTER | CAPS | Z : COPY | X £ CLEAR | C ? CONT | V / CLS
  B * BORDER | N , NEXT | M . PAUSE | SYMBOL | SPACE`;
const SHIFTS = ["CAPS", "SYMBOL"];

/** Calls `hold` as a button goes down and comes up, by pointer or by keyboard. */
export function onHold(control: HTMLElement, hold: (down: boolean) => void): void {
  const set = (down: boolean): void => {
    if (control.classList.contains("down") === down) return;
    control.classList.toggle("down", down);
    hold(down);
  };
  control.onpointerdown = (event) => {
    control.setPointerCapture(event.pointerId);
    set(true);
  };
  control.onlostpointercapture = () => set(false);
  control.oncontextmenu = (event) => event.preventDefault();
  control.onclick = (event) => {
    if (event.detail > 0) return;
    set(true);
    setTimeout(() => set(false), 100);
  };
}

function legend(text: string, kind: string): HTMLElement {
  const small = document.createElement("small");
  small.className = kind;
  small.textContent = text;
  return small;
}

export function makeKeyboard(session: Session): void {
  const shiftKeys = new Map<string, HTMLElement>();
  /** A shift key that is tapped alone stays down for the next key. */
  let latched: string | undefined;
  let lastPressed: string | undefined;
  const latch = (shift: string | undefined): void => {
    latched = shift;
    for (const [name, key] of shiftKeys) setPressed(key, name === shift);
  };

  for (const entry of KEYS.trim().split(/\s*[|\n]\s*/)) {
    const [name = "", symbol, keyword] = entry.split(" ");
    const isShift = SHIFTS.includes(name);
    const key = block("keyboard").appendChild(newButton(name));
    key.setAttribute("aria-label", isShift ? `${name} SHIFT` : name);
    if (symbol && keyword) key.append(legend(symbol, "symbol"), legend(keyword, "keyword"));
    else key.className = "wide";
    if (isShift) shiftKeys.set(name, key);

    onHold(key, (down) => {
      if (down) {
        session.machine?.spectrumKeyDown(name, latched === name ? undefined : latched);
        lastPressed = latched ? undefined : name;
        latch(undefined);
      } else {
        session.machine?.spectrumKeyUp(name);
        if (isShift && lastPressed === name) latch(name);
      }
    });
  }
  latch(undefined);
}
