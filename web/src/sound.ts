// Plays the emulator's samples, each batch starting on the sample at which the last one ends.

/** How far ahead of the loudspeaker the samples are kept, in seconds. */
const LEAD = 0.08;
/** The lead may wander by this much before it is corrected. */
const TOLERANCE = 0.035;
const LONGEST_LEAD = 0.3;

export class Sound {
  #context: AudioContext | undefined;
  /** The number of the sample at which the next batch starts. */
  #next = 0;
  #wanted = false;

  constructor() {
    // Phones allow sound to start only in answer to a touch.
    for (const gesture of ["pointerup", "touchend", "keydown"]) {
      addEventListener(gesture, () => this.#start(), { capture: true });
    }
  }

  #start(): void {
    if (!this.#wanted) return;
    this.#context ??= new AudioContext();
    if (this.#context.state !== "running") void this.#context.resume();
  }

  /** Switches it on or off. While it is off, the sound device rests. */
  setWanted(wanted: boolean): void {
    this.#wanted = wanted;
    if (!wanted) void this.#context?.suspend();
    else if (this.#context || navigator.userActivation?.isActive) this.#start();
  }

  /** The samples a second that it wants, if it can play now. */
  get rate(): number | undefined {
    const context = this.#context;
    return this.#wanted && context?.state === "running" ? context.sampleRate : undefined;
  }

  play(samples: Int16Array): void {
    const context = this.#context;
    if (!context || samples.length === 0) return;
    const rate = context.sampleRate;
    const lead = this.#next / rate - context.currentTime;
    const drift = Math.abs(lead - LEAD) > TOLERANCE ? Math.sign(lead - LEAD) : 0;
    const isSilent = samples.every((sample) => Math.abs(sample) < 8);
    if (lead > LONGEST_LEAD) return;
    if (lead <= 0 || (isSilent && drift < 0)) {
      this.#next = Math.round((context.currentTime + LEAD) * rate);
    }
    if (isSilent) {
      if (drift <= 0) this.#next += samples.length;
      return;
    }

    // The page's clock and the device's differ a little. One sample more or less is not heard.
    const buffer = context.createBuffer(1, Math.max(samples.length - drift, 1), rate);
    const channel = buffer.getChannelData(0);
    for (let index = 0; index < channel.length; index++) {
      channel[index] = (samples[Math.min(index, samples.length - 1)] ?? 0) / 32768;
    }
    const source = new AudioBufferSourceNode(context, { buffer });
    source.connect(context.destination);
    source.start(this.#next / rate);
    this.#next += buffer.length;
  }
}
