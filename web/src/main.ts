// Puts the page together, and starts its first program.

import startEmulator from "../generated/machine";
import { messageOf } from "./dom";
import { acceptFiles } from "./files";
import { setUpGames } from "./games";
import { makeKeyboard } from "./keyboard";
import { listenToKeys } from "./keys";
import { showNotice } from "./notice";
import { setUpOptions, setUpSound, setUpTools } from "./options";
import { readPayload } from "./payload";
import { Session } from "./session";
import { followLink, setUpSharing } from "./sharing";
import { readSetting } from "./storage";

async function main(): Promise<void> {
  const { emulator, rom, programs } = await readPayload();
  await startEmulator({ module_or_path: emulator });

  const session = new Session(rom);
  listenToKeys(session, setUpSound(session));
  makeKeyboard(session);
  setUpTools(session);
  setUpOptions(session);
  setUpSharing(session);
  acceptFiles(session);
  const choose = setUpGames(session, programs);

  const lastPlayed = programs.find(({ game }) => game && game.name === readSetting("game"));
  const first = lastPlayed ?? programs[0];
  if (first?.game) {
    choose(first.game.name);
    followLink(session, choose);
    addEventListener("hashchange", () => followLink(session, choose));
  } else if (first) {
    session.start(first);
  }
}

main().catch((error: unknown) => showNotice(messageOf(error)));
