// The Kempston joystick: a gamepad, or the stick on the screen.

import { block } from "./dom";
import { onHold } from "./keyboard";

/** The switches, in the order of their bits at the Kempston's port. */
const SWITCHES = ["right", "left", "down", "up", "fire"];
const DEAD_ZONE = 0.4;

function bits(closed: (boolean | undefined)[]): number {
  return closed.reduce((sum: number, isClosed, bit) => (isClosed ? sum | (1 << bit) : sum), 0);
}

function directions(x: number, y: number): boolean[] {
  return [x > DEAD_ZONE, x < -DEAD_ZONE, y > DEAD_ZONE, y < -DEAD_ZONE];
}

/** In the standard layout, buttons 0 to 3 are under the right thumb and 12 to 15 are the cross. */
function gamepadBits(pad: Gamepad): number {
  const [x = 0, y = 0] = pad.axes;
  const cross = [15, 14, 13, 12].map((index) => pad.buttons[index]?.pressed);
  const fire = pad.buttons.slice(0, 4).some((one) => one.pressed);
  return bits(directions(x, y)) | bits([...cross, fire]);
}

export class Joystick {
  #buttons = 0;
  #thumb = 0;
  /** What has been pressed since the last look, so that the briefest tap counts. */
  #tapped = 0;
  #hasGamepad = false;

  constructor() {
    addEventListener("gamepadconnected", () => {
      this.#hasGamepad = true;
    });
    for (const [bit, name] of SWITCHES.entries()) {
      const control = block(`stick-${name}`);
      onHold(control, (down) => {
        this.#buttons = (this.#buttons & ~(1 << bit)) | (Number(down) << bit);
        this.#tapped |= this.#buttons;
      });
      // A thumb slides from one direction to the next, so the whole stick follows it.
      if (name !== "fire") control.onpointerdown = null;
    }
    const stick = block("stick");
    const follow = (event: PointerEvent): void => {
      if (!stick.hasPointerCapture(event.pointerId)) return;
      const { x, y, width, height } = stick.getBoundingClientRect();
      const across = (2 * (event.clientX - x)) / width - 1;
      this.#thumb = bits(directions(across, (2 * (event.clientY - y)) / height - 1));
      this.#tapped |= this.#thumb;
    };
    stick.onpointerdown = (event) => {
      stick.setPointerCapture(event.pointerId);
      follow(event);
    };
    stick.onpointermove = follow;
    stick.onpointerup = stick.onpointercancel = () => {
      this.#thumb = 0;
    };
  }

  /** The switches that are closed, as the Kempston's port gives them. */
  read(): number {
    const pads = this.#hasGamepad ? navigator.getGamepads() : [];
    const onScreen = this.#buttons | this.#thumb | this.#tapped;
    this.#tapped = 0;
    return pads.reduce((sum, pad) => (pad ? sum | gamepadBits(pad) : sum), onScreen);
  }
}
