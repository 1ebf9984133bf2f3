// The buttons round a game, and what a screen reader is told.

import { Command, type Target, type View } from "../generated/machine";
import { PAPER } from "./display";
import { block, button, newButton } from "./dom";

const COMMANDS = new Map([
  ["undo", Command.Undo],
  ["redo", Command.Redo],
  ["advice", Command.Advice],
  ["review", Command.Review],
  ["new-game", Command.NewGame],
]);
/** A shorter search leaves the buttons as they were, so that they do not flicker at each move. */
const BRIEF_MILLISECONDS = 700;
const SPOKEN_LINES_KEPT = 8;

export class Controls {
  readonly #press: (key: number) => void;
  readonly #click: (x: number, y: number) => void;
  #timer: number | undefined;
  #spoken = "";

  constructor(
    press: (key: number) => void,
    obey: (command: Command) => void,
    click: (x: number, y: number) => void,
  ) {
    this.#press = press;
    this.#click = click;
    for (const [id, command] of COMMANDS) button(id).onclick = () => obey(command);
  }

  show(view: View): void {
    this.#speak(view.speech);
    if (view.isThinking) {
      this.#timer ??= setTimeout(() => this.#offer(view), BRIEF_MILLISECONDS);
    } else {
      clearTimeout(this.#timer);
      this.#timer = undefined;
      this.#offer(view);
    }
  }

  #offer(view: View): void {
    for (const [id, command] of COMMANDS) button(id).disabled = !view.allows(command);

    const { targets, boardSize } = view;
    const hints = targets.filter(({ key, label }) => key !== undefined && !COMMANDS.has(label));
    // The review has two targets for each of its steps.
    const byKey = [...new Map(hints.map((hint) => [hint.key, hint])).values()];
    fill(block("choices"), byKey, ({ key = 0 }) => this.#press(key));
    // A menu beside the board has lines too thin for a finger, so it gets buttons as well.
    const beside = PAPER.x + (boardSize ?? PAPER.width);
    const menu = targets.filter(({ key, x }) => key === undefined && x >= beside);
    fill(block("menu"), menu, ({ x, y, height }) => this.#click(x, y + (height >> 1)));
  }

  /** Lines are added and not replaced, so that a quick reply does not cut off the move before. */
  #speak(speech: string): void {
    if (speech === this.#spoken) return;
    this.#spoken = speech;
    const log = block("speech");
    log.appendChild(document.createElement("p")).textContent = speech;
    if (log.children.length > SPOKEN_LINES_KEPT) log.firstElementChild?.remove();
  }
}

/** Gives each target a button. The old ones are used again, so that one with the focus keeps it. */
function fill(group: HTMLElement, targets: Target[], choose: (target: Target) => void): void {
  while (group.children.length > targets.length) group.lastElementChild?.remove();
  for (const [index, target] of targets.entries()) {
    const choice = group.querySelectorAll("button")[index] ?? group.appendChild(newButton(""));
    // A menu's line begins with its key.
    choice.textContent = target.label.replace(/^[A-Z] /, "");
    choice.onclick = () => choose(target);
  }
}
