// Buttons, fields and cards. A `kind` is a run of classes, such as ".quiet.more".

import { once } from "../actions.js";
import { h, set } from "../dom.js";
import { icon } from "./icons.js";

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

export function select(labels, chosen, attributes = {}) {
  const option = ([value, label]) => h("option", { value, selected: value === chosen }, label);
  return h("select", attributes, Object.entries(labels).map(option));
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
