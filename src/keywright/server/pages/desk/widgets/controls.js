// Buttons, fields and cards. A `kind` is a run of classes, such as ".quiet.more".

import { once } from "../actions.js";
import { h, isComposing, onTyped, set, written } from "../dom.js";
import { icon } from "./icons.js";

const PAUSE = 150; // milliseconds without a key before a search is sent

/** While a promise from `act` is pending the button is busy, and its failure is told. */
export function button(content, act, kind = "", attributes = {}) {
  const onclick = once(() => busy(element, act()));
  const element = h(`button${kind}`, { type: "button", onclick, ...attributes }, content);
  return element;
}

/** Show an element as busy for as long as `work` lasts, if that is a promise. */
export function busy(element, work) {
  if (!(work instanceof Promise)) return work;
  element.ariaBusy = true;
  return work.finally(() => set(element, { "aria-busy": null }));
}

export const iconButton = (name, label, act, kind = "", attributes = {}) =>
  button(icon(name), act, `.quiet.square${kind}`, {
    title: label,
    "aria-label": label,
    ...attributes,
  });

export const key = (name) => h("kbd", { "aria-hidden": true }, name);

export const field = (label, control) => h("label.field", h("span", label), control);

export const card = (heading, ...content) => h("section.card", h("h2", heading), content);

export const chips = (names, kind = "") =>
  names.length > 0 &&
  h(
    "div.chips",
    names.map((name) => h(`span.chip${kind}`, written(name), name)),
  );

/** `labels` is an object or a Map, by value. */
export function select(labels, chosen, attributes = {}) {
  const option = ([value, label]) => h("option", { value, selected: value === chosen }, label);
  const entries = labels instanceof Map ? [...labels] : Object.entries(labels);
  return h("select", attributes, entries.map(option));
}

/** `search(text)` is told what is typed, at each pause and when Enter is pressed. */
export function searchField(label, search, value = "") {
  let [timer, told] = [0, value];
  const tell = () => {
    clearTimeout(timer);
    told = input.value.trim();
    search(told);
  };
  const soon = () => {
    clearTimeout(timer);
    timer = setTimeout(tell, PAUSE);
  };
  const onkeydown = (event) => {
    if (event.key !== "Enter" || isComposing(event)) return;
    event.preventDefault();
    if (input.value.trim() !== told) tell();
    input.blur();
  };
  const attributes = { type: "search", value, placeholder: label, "aria-label": label, onkeydown };
  const input = h("input", { ...attributes, ...onTyped(soon) });
  return { element: h("div.with-icon", icon("search"), input), input };
}

/** A row of buttons of which one is pressed. Its `press(name)` moves that from outside. */
export function segmented(labels, chosen, choose) {
  const buttons = Object.entries(labels).map(([name, label]) => {
    const act = () => {
      press(name);
      return choose(name);
    };
    return button(label, act, "", { name });
  });
  const press = (name) => {
    for (const each of buttons) set(each, { "aria-pressed": each.name === name });
  };
  press(chosen);
  return Object.assign(h("div.segmented", { role: "group" }, buttons), { press });
}
