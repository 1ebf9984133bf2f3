// A rectangle of the Spectrum's picture, enlarged to fit a slot of the page.

import type { Target } from "../generated/machine";
import { newButton } from "./dom";

export interface Area {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** A whole scale is used if it gives at least this much of the largest size that fits. */
const WORTHWHILE = 0.85;

export class Pane {
  readonly #slot: HTMLElement;
  readonly #picture: HTMLCanvasElement;
  readonly #box = document.createElement("div");
  readonly #canvas = document.createElement("canvas");
  readonly #targets = document.createElement("div");
  #area: Area | undefined;

  constructor(
    slot: HTMLElement,
    picture: HTMLCanvasElement,
    click: (x: number, y: number) => void,
  ) {
    this.#slot = slot;
    this.#picture = picture;
    this.#box.className = "pane";
    this.#canvas.setAttribute("aria-hidden", "true");
    this.#box.append(this.#canvas, this.#targets);
    slot.append(this.#box);
    new ResizeObserver(() => this.#fit()).observe(slot);
    addEventListener("resize", () => this.#fit());
    slot.addEventListener("click", (event) => {
      const area = this.#area;
      if (!area) return;
      // A click made by a screen reader has no place, so it goes to the middle of its target.
      const target = (event.target as HTMLElement).getBoundingClientRect();
      const left = event.detail ? event.clientX : target.x + target.width / 2;
      const top = event.detail ? event.clientY : target.y + target.height / 2;
      const box = this.#box.getBoundingClientRect();
      const [across, down] = [(left - box.x) / box.width, (top - box.y) / box.height];
      if (Math.min(across, down) < 0 || Math.max(across, down) >= 1) return;
      click(Math.floor(area.x + across * area.width), Math.floor(area.y + down * area.height));
    });
  }

  /** Shows this part of the picture, or none, with whichever of the targets lie in it. */
  show(area: Area | undefined, targets: Target[]): void {
    const isNew = JSON.stringify(area) !== JSON.stringify(this.#area);
    this.#area = area;
    if (isNew) this.#fit();
    const within = area ? targets.filter((target) => holdsMiddle(area, target)) : [];
    const made = area ? within.map((target) => newTarget(area, target)) : [];
    // An element that is replaced between a press and its release would lose the click.
    const old = [...this.#targets.children];
    const kept = made.map((element) => old.find((one) => one.isEqualNode(element)) ?? element);
    for (const element of old) if (!kept.includes(element)) element.remove();
    this.#targets.append(...kept.filter((element) => !element.isConnected));
  }

  draw(): void {
    const context = this.#canvas.getContext("2d");
    if (!context || !this.#area) return;
    const { x, y, width, height } = this.#area;
    const size = this.#canvas;
    context.imageSmoothingEnabled = false;
    context.drawImage(this.#picture, x, y, width, height, 0, 0, size.width, size.height);
  }

  /**
   * Each Spectrum pixel is a whole number of the display's pixels if that wastes little room.
   * Otherwise it is drawn at the next whole scale and shrunk, which keeps pixels even and blends
   * only the one display pixel at each edge.
   */
  #fit(): void {
    if (!this.#area) return;
    const { width, height } = this.#area;
    const room = this.#slot.getBoundingClientRect();
    const ratio = devicePixelRatio;
    const largest = Math.min(room.width / width, room.height / height) * ratio;
    const isWhole = Math.floor(largest) >= largest * WORTHWHILE;
    const scale = isWhole ? Math.floor(largest) : largest;
    const centred = (start: number, room: number, size: number): string =>
      `${Math.round(start * ratio + (room * ratio - size * scale) / 2) / ratio - start}px`;
    Object.assign(this.#box.style, {
      left: centred(room.x, room.width, width),
      top: centred(room.y, room.height, height),
      width: `${(width * scale) / ratio}px`,
      height: `${(height * scale) / ratio}px`,
      imageRendering: isWhole ? "pixelated" : "auto",
    });
    this.#canvas.width = width * Math.ceil(scale);
    this.#canvas.height = height * Math.ceil(scale);
    this.draw();
  }
}

function holdsMiddle(area: Area, target: Area): boolean {
  const x = target.x + target.width / 2 - area.x;
  const y = target.y + target.height / 2 - area.y;
  return x >= 0 && x < area.width && y >= 0 && y < area.height;
}

/** It lights up under the mouse and gives a screen reader a name. The pane takes the click. */
function newTarget(area: Area, target: Target): Element {
  // The keys have buttons of their own among the controls.
  const made = target.key === undefined ? newButton("") : document.createElement("span");
  if (target.key === undefined) {
    made.tabIndex = -1;
    made.setAttribute("aria-label", target.label);
  }
  made.className = "target";
  const percent = (part: number, whole: number): string => `${(100 * part) / whole}%`;
  Object.assign(made.style, {
    left: percent(target.x - area.x, area.width),
    top: percent(target.y - area.y, area.height),
    width: percent(target.width, area.width),
    height: percent(target.height, area.height),
  });
  return made;
}
