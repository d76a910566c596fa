// What a part of the page shows while it has nothing, is waiting, or has failed.

import { latestOnly } from "../actions.js";
import { fill, h } from "../dom.js";
import { t } from "../words.js";
import { button } from "./controls.js";
import { icon } from "./icons.js";

export const loading = () =>
  h("div.state.loading", { role: "status" }, h("span.spinner"), t("loading"));

export const empty = (picture, heading, hint = "", ...actions) =>
  h("div.state", icon(picture), h("h2", heading), hint && h("p", hint), h("div.buttons", actions));

export function failed(error, retry) {
  const state = empty("alert", t("notLoaded"), error.message, button(t("tryAgain"), retry));
  state.role = "alert";
  return state;
}

const loads = new WeakMap(); // by element: {latest, shown}

/**
 * Fill an element from the server. What it showed stays until the answer comes, and also if that
 * is the same as before. An answer that a later `load` of the element has overtaken is dropped.
 */
export async function load(element, fetchData, render) {
  if (!loads.has(element)) loads.set(element, { latest: latestOnly() });
  const state = loads.get(element);
  if (!element.firstChild) fill(element, loading());
  const show = (data) => {
    const shown = JSON.stringify(data);
    if (shown !== state.shown) refill(element, render(data));
    state.shown = shown;
  };
  const fail = (error) => {
    state.shown = null;
    fill(
      element,
      failed(error, () => load(fill(element), fetchData, render)),
    );
  };
  await state.latest(fetchData(), show, fail);
}

/** As `fill`, but the focus stays on the control of the same name, or else at the same place. */
export function refill(element, ...children) {
  const controls = () => [...element.querySelectorAll("button, select")];
  const nameOf = (control) => control.ariaLabel ?? control.textContent;
  const focused = document.activeElement;
  const at = controls().indexOf(focused);
  fill(element, children);
  if (at < 0) return;
  const namesakes = controls().filter((control) => nameOf(control) === nameOf(focused));
  (namesakes.length === 1 ? namesakes[0] : controls()[at])?.focus({ preventScroll: true });
}
