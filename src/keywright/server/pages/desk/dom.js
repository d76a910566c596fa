// Building elements. Every string becomes a text node, so nothing that users wrote is markup.

const nodes = (children) => children.flat(Infinity).filter((child) => child || child === 0);

/** `h("p.note", {title: "…", onclick}, "text", child)`; the attributes may be left out. */
export function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  if (classes.length) element.classList.add(...classes);
  if (children[0]?.constructor === Object) set(element, children.shift());
  return fill(element, children);
}

export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, value);
    else if (name.startsWith("aria-") && value != null) element.setAttribute(name, value);
    else if (value == null || value === false) element.removeAttribute(name);
    else element.setAttribute(name, value === true ? "" : value);
  }
  return element;
}

export function fill(element, ...children) {
  element.replaceChildren();
  for (const child of nodes(children)) element.append(child);
  return element;
}

/** Add the style sheet of a view: `addStyle(import.meta.resolve("./style/name.css"))`. */
export const addStyle = (href) => document.head.append(h("link", { rel: "stylesheet", href }));

let ids = 0;
export const newId = () => `e${++ids}`;

/** Whether a key or a paste is meant for a field or a dialog, and so is no shortcut. */
export const isTyping = (event) =>
  Boolean(event.target.closest?.("input, textarea, select") || document.querySelector("dialog"));

/** Whether an input method has the keys. Safari sends the one that ends its work afterwards. */
export const isComposing = (event) => event.isComposing || event.keyCode === 229;

/** The attributes of a field that calls `act` as it is typed in, but not for unfinished pinyin. */
export const onTyped = (act) => ({
  oninput: (event) => event.isComposing || act(),
  oncompositionend: () => act(),
});

/** The attributes for users' text, so that fonts, voices and direction suit it. */
export function written(text) {
  const opening = text.slice(0, 400);
  const han = opening.match(/\p{Script=Han}/gu)?.length ?? 0;
  return { lang: han > opening.length / 5 ? "zh" : "", dir: "auto" };
}
