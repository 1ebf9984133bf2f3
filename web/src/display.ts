// The Spectrum's picture on the page. On an upright phone the board is shown apart from the rest
// of the screen, at the full width, so that its squares are big enough for a finger.

import type { View } from "../generated/machine";
import { block } from "./dom";
import { type Area, Pane } from "./pane";

const PICTURE: Area = { x: 0, y: 0, width: 320, height: 240 };
export const PAPER: Area = { x: 32, y: 24, width: 256, height: 192 };
/** Our games' border is black, so little of it is shown. */
const GAME: Area = { x: 28, y: 20, width: 264, height: 200 };

export class Display {
  readonly #picture = document.createElement("canvas");
  readonly #panes: Pane[];
  readonly #upright = matchMedia("(orientation: portrait)");
  #view: View | undefined;

  constructor(click: (x: number, y: number) => void) {
    this.#picture.width = PICTURE.width;
    this.#picture.height = PICTURE.height;
    const slots = ["main-slot", "status-slot", "panel-slot"].map(block);
    this.#panes = slots.map((slot) => new Pane(slot, this.#picture, click));
    this.#upright.addEventListener("change", () => this.arrange());
  }

  /** Draws a picture of red, green, blue and alpha bytes. */
  draw(pixels: Uint8Array): void {
    const image = new ImageData(new Uint8ClampedArray(pixels), PICTURE.width);
    this.#picture.getContext("2d")?.putImageData(image, 0, 0);
    for (const pane of this.#panes) pane.draw();
  }

  setView(view: View | undefined): void {
    this.#view = view;
    this.arrange();
  }

  arrange(): void {
    const page = document.body.classList;
    const maySplit = this.#upright.matches && !page.contains("typing");
    const board = maySplit ? this.#view?.boardSize : undefined;
    page.toggle("split", board !== undefined);
    const areas = board === undefined ? [page.contains("game") ? GAME : PICTURE] : split(board);
    const targets = this.#view?.targets ?? [];
    for (const [index, pane] of this.#panes.entries()) pane.show(areas[index], targets);
  }
}

/** The board in its frame, the lines under it, and the panel beside it. */
function split(size: number): Area[] {
  return [
    { ...PAPER, width: size, height: size },
    { ...PAPER, y: PAPER.y + size, height: PAPER.height - size },
    { ...PAPER, x: PAPER.x + size, width: PAPER.width - size, height: size },
  ];
}
