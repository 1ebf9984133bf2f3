// Choosing among the games on the page, and among their editions.

import { block, element, newButton, setPressed } from "./dom";
import type { Program } from "./payload";
import type { Session } from "./session";
import { readSetting, writeSetting } from "./storage";

/** Gives the function that starts a game by name. It throws if the page has no such game. */
export function setUpGames(session: Session, programs: Program[]): (name: string) => void {
  const editionsOf = (name: string | undefined): Program[] =>
    programs.filter(({ game }) => game && game.name === name);
  const choose = (name: string): void => {
    const editions = editionsOf(name);
    const wanted = editions.find(({ game }) => game?.edition === readSetting("edition"));
    const program = wanted ?? editions[0];
    if (!program) throw new Error(`there is no game called "${name}" on this page`);
    writeSetting("game", name);
    if (program !== session.program) session.start(program);
  };

  for (const program of programs) {
    const name = program.game?.name;
    if (!name || editionsOf(name)[0] !== program) continue;
    const tab = block("games").appendChild(newButton(program.title));
    tab.onclick = () => choose(name);
    session.addEventListener("start", () => setPressed(tab, session.game?.name === name));
  }

  const edition = element("edition", HTMLSelectElement);
  session.addEventListener("start", () => {
    const names = editionsOf(session.game?.name).map(({ game }) => game?.edition);
    edition.replaceChildren(...names.map((name) => new Option(name)));
    edition.value = session.game?.edition ?? "";
  });
  edition.onchange = () => {
    writeSetting("edition", edition.value);
    if (session.game) choose(session.game.name);
  };
  return choose;
}
