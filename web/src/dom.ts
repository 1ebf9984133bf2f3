/** The page's element with this id, which must be of this kind. */
export function element<T extends HTMLElement>(id: string, kind: new () => T): T {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page has no ${kind.name} #${id}`);
  return found;
}

export function block(id: string): HTMLElement {
  return element(id, HTMLElement);
}

export function button(id: string): HTMLButtonElement {
  return element(id, HTMLButtonElement);
}

export function newButton(text: string): HTMLButtonElement {
  const made = document.createElement("button");
  made.type = "button";
  made.textContent = text;
  return made;
}

export function setPressed(toggle: HTMLElement, pressed: boolean): void {
  toggle.setAttribute("aria-pressed", String(pressed));
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
