// The buttons at the top of the page, and the options behind one of them.

import { block, button, element, messageOf, setPressed } from "./dom";
import { showNotice } from "./notice";
import type { Session } from "./session";
import { readSetting, writeSetting } from "./storage";

/** Gives the function that switches the sound on and off. */
export function setUpSound(session: Session): () => void {
  let isOn = readSetting("sound") !== "off";
  const apply = (): void => {
    setPressed(button("sound"), isOn);
    session.sound.setWanted(isOn && !document.hidden);
  };
  const toggle = (): void => {
    isOn = !isOn;
    writeSetting("sound", isOn ? "on" : "off");
    apply();
  };
  apply();
  document.addEventListener("visibilitychange", apply);
  button("sound").onclick = toggle;
  return toggle;
}

export function setUpTools(session: Session): void {
  const showKeyboard = (shown: boolean): void => {
    block("on-screen").hidden = !shown;
    setPressed(button("show-keyboard"), shown);
    document.body.classList.toggle("typing", shown);
    session.display.arrange();
  };
  button("show-keyboard").onclick = () => showKeyboard(!!block("on-screen").hidden);
  // Other programs cannot be pointed at, so on a touch screen they need the keyboard.
  session.addEventListener("start", () => {
    showKeyboard(!session.game && matchMedia("(pointer: coarse)").matches);
  });

  button("full-screen").hidden = !document.fullscreenEnabled;
  button("full-screen").onclick = () =>
    document.fullscreenElement
      ? document.exitFullscreen()
      : document.documentElement.requestFullscreen();
}

export function setUpOptions(session: Session): void {
  const dialog = element("options", HTMLDialogElement);
  const realSpeed = element("real-speed", HTMLInputElement);
  const kempston = element("kempston", HTMLInputElement);
  const model = element("model", HTMLSelectElement);

  const apply = (): void => {
    session.machine?.setOptions(realSpeed.checked, kempston.checked && !session.game);
  };
  realSpeed.checked = readSetting("real-speed") === "on";
  realSpeed.onchange = () => {
    writeSetting("real-speed", realSpeed.checked ? "on" : "off");
    apply();
  };
  kempston.onchange = apply;
  session.addEventListener("start", apply);

  model.onchange = () => {
    try {
      if (session.program) session.start({ ...session.program, model: model.value });
    } catch (error) {
      dialog.close();
      showNotice(messageOf(error));
    }
  };
  button("restart").onclick = () => {
    session.machine?.restart();
    session.wake();
    dialog.close();
  };
  button("show-options").onclick = () => {
    model.value = session.machine?.model ?? "";
    if (session.lastSearch) {
      const { real, emulated } = session.lastSearch;
      const times = `${Math.round(emulated / real)} times as fast`;
      block("pace").textContent =
        `Otherwise it is ${times}: its last long think took ${real.toFixed(2)} s.`;
    }
    session.machine?.focusLost();
    dialog.showModal();
  };
}
