// What `zxkit` has put into the page: the emulator, the programs and perhaps a ROM.

import { block } from "./dom";

/** One edition of one of our games. */
export interface Game {
  /** As in links and in storage: "reversi". */
  name: string;
  edition: string;
  description: string;
}

export interface Program {
  title: string;
  fileName: string;
  bytes: Uint8Array;
  /** As `--machine` names it. If it is null, the program chooses. */
  model: string | null;
  game: Game | null;
}

export interface Payload {
  emulator: Uint8Array<ArrayBuffer>;
  rom: Uint8Array | undefined;
  /** A game's best edition comes before its others. */
  programs: Program[];
}

interface Packed {
  emulator: string;
  rom: string | null;
  programs: (Omit<Program, "bytes"> & { bytes: string })[];
}

export function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  const characters = atob(text);
  return new Uint8Array(characters.length).map((_, index) => characters.charCodeAt(index));
}

async function unpack(text: string): Promise<Uint8Array<ArrayBuffer>> {
  const stream = new Blob([fromBase64(text)]).stream();
  const inflated = new Response(stream.pipeThrough(new DecompressionStream("deflate")));
  return new Uint8Array(await inflated.arrayBuffer());
}

export async function readPayload(): Promise<Payload> {
  const packed: Packed = JSON.parse(block("payload").textContent);
  const [emulator, rom, programs] = await Promise.all([
    unpack(packed.emulator),
    packed.rom === null ? undefined : unpack(packed.rom),
    Promise.all(packed.programs.map(async (one) => ({ ...one, bytes: await unpack(one.bytes) }))),
  ]);
  return { emulator, rom, programs };
}
