// Small helpers for the document. Strings only ever become text nodes, so users' text stays text.

export type Child = Node | string | false | undefined;

/** The element of index.html that has this id. */
export function byId<Found extends HTMLElement = HTMLElement>(id: string): Found {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no #${id}`);
  return found as Found;
}

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Record<string, string> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  fill(made, ...children);
  return made;
}

export function fill(parent: Element, ...children: Child[]): void {
  parent.replaceChildren(...children.filter((child) => child !== false && child !== undefined));
}

export function button(label: string, onClick: () => void, attributes: Record<string, string> = {}): HTMLButtonElement {
  const made = element("button", { type: "button", ...attributes }, label);
  made.addEventListener("click", onClick);
  return made;
}

export function onClick(id: string, action: () => void): void {
  byId(id).addEventListener("click", action);
}

export function callout(tone: "doubtful" | "bad", ...children: Child[]): HTMLElement {
  return element("div", { class: `callout ${tone}` }, ...children);
}

/** For the library's pictures, and nothing else. */
export function parseSvg(svg: string): SVGSVGElement {
  const parsed = new DOMParser().parseFromString(svg, "image/svg+xml");
  return document.importNode(parsed.documentElement, true) as Element as SVGSVGElement;
}

export function download(name: string, type: string, content: BlobPart): void {
  const url = URL.createObjectURL(new Blob([content], { type }));
  element("a", { href: url, download: name }).click();
  // The browser may first ask where to save it.
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}

/** Whether a key or a paste is meant for a text field or a dialog, and not for the grid. */
export function isForAField(event: Event): boolean {
  return event.target instanceof Element && event.target.closest("textarea, input[type=text], dialog") !== null;
}

/** Says under the grid why a key or a click did not do what it asked for. With no text, it takes that back. */
export function remark(text = ""): void {
  byId("remark").textContent = text;
}

/** An element of SVG, for what the page draws over the library's picture. */
export function figure(tag: string, attributes: Record<string, string | number>): SVGElement {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, `${value}`);
  return made;
}

/** Shows a fault that has no better place, at the top of the page. */
export function showProblem(problem: unknown): void {
  byId("problem").hidden = false;
  byId("problem-text").textContent = problem instanceof Error ? problem.message : String(problem);
  byId("problem").scrollIntoView({ block: "nearest" });
}
