// The running machine: starts programs, runs them in step with the clock, and keeps the game.

import { exportGame, Machine } from "../generated/machine";
import { Controls } from "./controls";
import { Display } from "./display";
import { block, messageOf } from "./dom";
import { Joystick } from "./joystick";
import { closeNotice, showNotice } from "./notice";
import type { Game, Program } from "./payload";
import { Sound } from "./sound";
import { readGame, setGameAside, writeGame } from "./storage";

/** A program is not started again on a 128K after this long, as somebody may be playing it. */
const STARTING_MILLISECONDS = 10_000;
/** Drawing slows a search, during which little on the screen changes. */
const SEARCH_PICTURE_MILLISECONDS = 100;

/** It sends the event "start" for each new program, and "tape" when a game wants a tape. */
export class Session extends EventTarget {
  readonly sound = new Sound();
  readonly display = new Display((x, y) => this.machine?.click(x, y));
  readonly #joystick = new Joystick();
  readonly #controls = new Controls(
    (key) => this.machine?.press(key),
    (command) => this.machine?.obey(command),
    (x, y) => this.machine?.click(x, y),
  );
  /** A message runs the next slice at once, where a timer would wait 4 ms. */
  readonly #channel = new MessageChannel();

  machine: Machine | undefined;
  program: Program | undefined;
  rom: Uint8Array | undefined;
  /** The seconds that the last long search took, here and by the Spectrum's clock. */
  lastSearch: { real: number; emulated: number } | undefined;
  #saved: Uint8Array | undefined;
  #isRunning = false;
  #startedAt = 0;
  #drawnAt = 0;
  #searchBegan: { real: number; emulated: number } | undefined;

  constructor(rom: Uint8Array | undefined) {
    super();
    this.rom = rom;
    this.#channel.port1.onmessage = () => this.#run();
    document.addEventListener("visibilitychange", () => {
      this.#keep(this.machine?.takeLastSaved());
      this.wake();
    });
  }

  get game(): Game | undefined {
    return this.program?.game ?? undefined;
  }

  /** The game as it stands now, if one has begun. */
  get saved(): Uint8Array | undefined {
    this.#keep(this.machine?.takeLastSaved());
    return this.#saved;
  }

  /** Runs a program. If it cannot be read this throws, and the present one carries on. */
  start(program: Program): void {
    const { fileName, bytes, model, game } = program;
    const rom = game ? undefined : this.rom;
    const machine = new Machine(fileName, bytes, model, rom, game?.description);
    this.#keep(this.machine?.takeLastSaved());
    this.machine?.free();
    [this.machine, this.program, this.#saved] = [machine, program, undefined];
    this.#startedAt = performance.now();
    closeNotice();
    if (game) this.#continueStored(game);
    document.body.classList.toggle("game", game !== null);
    block("title").textContent = program.title;
    document.title = program.title;
    this.display.setView(undefined);
    this.dispatchEvent(new Event("start"));
    this.wake();
  }

  #continueStored(game: Game): void {
    try {
      const stored = readGame(game.name);
      if (stored) this.resume(stored);
    } catch {
      setGameAside(game.name);
      showNotice("The stored game is damaged, or is from a later release.");
    }
  }

  /** Goes to the board of a saved game. If it is refused this throws, and nothing changes. */
  resume(saved: Uint8Array): void {
    // The game checks only the checksum, and this checks every move.
    if (this.game) exportGame(this.game.name, saved);
    this.machine?.resume(saved);
    this.#keep(saved);
  }

  #keep(saved: Uint8Array | undefined): void {
    if (!saved) return;
    this.#saved = saved;
    if (this.game) writeGame(this.game.name, saved);
  }

  /** Runs the machine, if it has been resting or has stopped. */
  wake(): void {
    if (this.#isRunning) return;
    this.#isRunning = true;
    this.#channel.port2.postMessage(null);
  }

  #run(): void {
    const machine = this.machine;
    this.#isRunning = false;
    if (!machine || document.hidden) return;
    try {
      machine.setJoystick(this.#joystick.read());
      machine.setSampleRate(this.sound.rate);
      const rest = machine.advance();
      if (rest > 0) {
        this.#isRunning = true;
        setTimeout(() => this.#run(), Math.ceil(rest));
      } else {
        this.wake();
      }
    } catch (error) {
      showNotice(messageOf(error));
    }
    this.#collect(machine);
    this.#try128(machine);
  }

  /** A TAP file cannot say that it is for a 128K, but its loader soon shows it. */
  #try128(machine: Machine): void {
    const { program } = this;
    const isStarting = performance.now() - this.#startedAt < STARTING_MILLISECONDS;
    if (isStarting && program?.model === null && machine.hasMissedPaging) {
      this.start({ ...program, model: "128" });
    }
  }

  #collect(machine: Machine): void {
    this.sound.play(machine.takeSamples());
    this.#draw(machine);
    this.#keep(machine.takeSaved());
    const warning = machine.takeWarning();
    if (warning) showNotice(warning);
    if (machine.takeTapeRequest()) this.dispatchEvent(new Event("tape"));
    const view = machine.takeView();
    if (view) {
      this.display.setView(view);
      this.#controls.show(view);
    }
    this.#timeSearch(machine);
  }

  #draw(machine: Machine): void {
    const now = performance.now();
    if (machine.isSearching && now - this.#drawnAt < SEARCH_PICTURE_MILLISECONDS) return;
    this.#drawnAt = now;
    const picture = machine.takePicture();
    if (picture) this.display.draw(picture);
  }

  #timeSearch(machine: Machine): void {
    const now = { real: performance.now() / 1000, emulated: machine.seconds };
    const began = this.#searchBegan;
    this.#searchBegan = machine.isSearching ? (began ?? now) : undefined;
    // A profiler's trace gives the CPU time at each of these.
    if (machine.isSearching) console.timeStamp(`searching ${now.emulated}`);
    if (began && machine.isSearching && now.emulated - began.emulated > 5) {
      this.lastSearch = { real: now.real - began.real, emulated: now.emulated - began.emulated };
    }
  }
}
