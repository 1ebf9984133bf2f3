// Games as text: copied, pasted, and in links such as `play.html#reversi=f5d6c3`.

import { exportGame, importGame } from "../generated/machine";
import { block, button, element, messageOf } from "./dom";
import { showNotice } from "./notice";
import type { Session } from "./session";

function movesSoFar({ game, saved }: Session): string {
  return game && saved ? exportGame(game.name, saved).trim() : "";
}

/** Puts a game on the board, and offers to bring back the one that it replaces. */
export function loadSaved(session: Session, saved: Uint8Array): void {
  const before = session.saved;
  session.resume(saved);
  if (!before || before.join() === saved.join()) return;
  showNotice("This game has replaced the one that you were playing.", {
    label: "Back to my game",
    accept: () => session.resume(before),
  });
}

/** Throws, and changes nothing, if the text is not a game. */
export function loadText(session: Session, text: string): void {
  if (session.game) loadSaved(session, importGame(session.game.name, text, session.saved));
}

/** Opens the game that the page's address holds, if it holds one. */
export function followLink(session: Session, choose: (game: string) => void): void {
  const [link] = new URLSearchParams(location.hash.slice(1));
  if (!link) return;
  // From now on the stored game is the newer, so a reload must not come back to this one.
  history.replaceState(null, "", location.href.split("#")[0]);
  const [name, text] = link;
  try {
    // A bad link must not even change which game is showing.
    if (text) importGame(name, text);
    choose(name);
    if (text) loadText(session, text);
  } catch (error) {
    showNotice(`The game in this link cannot be opened: ${messageOf(error)}`);
  }
}

export function setUpSharing(session: Session): void {
  const dialog = element("sharing", HTMLDialogElement);
  const moves = element("moves", HTMLTextAreaElement);
  const result = block("sharing-result");
  const attempt = (work: () => void): void => {
    result.textContent = "";
    try {
      work();
    } catch (error) {
      result.textContent = messageOf(error);
    }
  };
  const copy = async (text: string, what: string): Promise<void> => {
    try {
      await navigator.clipboard.writeText(text);
      result.textContent = `Copied the ${what}.`;
    } catch {
      moves.value = text;
      moves.select();
      result.textContent = `The browser keeps the clipboard to itself. Copy the ${what} from here.`;
    }
  };

  button("show-sharing").onclick = () => {
    dialog.showModal();
    attempt(() => {
      moves.value = movesSoFar(session);
    });
    // With the focus in the text, a phone would cover the dialog with its keyboard.
    button("copy-moves").focus();
  };
  session.addEventListener("tape", () => {
    button("show-sharing").click();
    result.textContent = "There is no tape here. Your game is stored after every move.";
  });
  button("copy-moves").onclick = () => attempt(() => copy(movesSoFar(session), "moves"));
  button("copy-link").onclick = () =>
    attempt(() => {
      const link = new URL(location.href);
      link.hash = String(new URLSearchParams([[session.game?.name ?? "", movesSoFar(session)]]));
      void copy(link.href, "link");
    });
  button("load-moves").onclick = () =>
    attempt(() => {
      loadText(session, moves.value);
      dialog.close();
    });

  const isOnBoard = (): boolean => !!session.game && !document.querySelector("dialog[open]");
  document.addEventListener("copy", (event) => {
    if (!isOnBoard() || String(getSelection())) return;
    event.clipboardData?.setData("text/plain", movesSoFar(session));
    event.preventDefault();
  });
  document.addEventListener("paste", (event) => {
    try {
      if (isOnBoard()) loadText(session, event.clipboardData?.getData("text/plain") ?? "");
    } catch (error) {
      showNotice(`What you pasted is not a game: ${messageOf(error)}`);
    }
  });
}
