export const element = <Kind extends HTMLElement>(id: string) =>
  document.getElementById(id) as Kind;

/** Leaves equal text alone, so that it costs no layout and a selection in it lasts. */
export function setText(id: string, text: string): void {
  const target = element(id);
  if (target.textContent !== text) target.textContent = text;
}
