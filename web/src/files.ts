// Files that are dropped on the page, or chosen in the options.

import { savedGameIn } from "../generated/machine";
import { button, element, messageOf } from "./dom";
import { showNotice } from "./notice";
import type { Session } from "./session";
import { loadSaved, loadText } from "./sharing";

/** This is past the limit of every format, so the emulator refuses such a file from its start. */
const MOST_BYTES = 17 << 20;

/** Unlike `Blob.text`, this heeds the byte order mark of UTF-16. */
function textOf(blob: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(reader.error);
    reader.readAsText(blob);
  });
}

function useRom(session: Session, rom: Uint8Array): void {
  const before = session.rom;
  session.rom = rom;
  try {
    if (session.program && !session.game) session.start(session.program);
    else showNotice("The next tape or snapshot that you open will have this ROM.");
  } catch (error) {
    session.rom = before;
    throw error;
  }
}

async function open(session: Session, file: File): Promise<void> {
  try {
    const { name } = file;
    const start = file.slice(0, MOST_BYTES);
    const bytes = new Uint8Array(await start.arrayBuffer());
    const saved = session.game && savedGameIn(session.game.name, name, bytes);
    if (saved) {
      loadSaved(session, saved);
    } else if (session.game && /\.(pdn|ggf|txt)$/i.test(name)) {
      loadText(session, await textOf(start));
    } else if (/\.rom$/i.test(name)) {
      useRom(session, bytes);
    } else {
      session.start({ title: name, fileName: name, bytes, model: null, game: null });
    }
  } catch (error) {
    showNotice(messageOf(error));
  }
}

export function acceptFiles(session: Session): void {
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    void open(session, file);
  });

  const chooser = element("file", HTMLInputElement);
  button("open").onclick = () => chooser.click();
  chooser.onchange = () => {
    const file = chooser.files?.[0];
    element("options", HTMLDialogElement).close();
    if (file) void open(session, file);
    chooser.value = "";
  };
}
