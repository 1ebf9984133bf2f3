// A message at the foot of the page, which stays until it is closed.

import { block, button } from "./dom";

export interface Offer {
  label: string;
  accept(): void;
}

export function closeNotice(): void {
  block("notice").hidden = true;
}

export function showNotice(text: string, offer?: Offer): void {
  const action = button("notice-action");
  action.hidden = !offer;
  action.textContent = offer?.label ?? "";
  action.onclick = () => {
    closeNotice();
    offer?.accept();
  };
  button("notice-close").onclick = closeNotice;
  block("notice").hidden = false;
  block("notice-text").textContent = text;
}
