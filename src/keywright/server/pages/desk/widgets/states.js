// What a part of the page shows while it has nothing, is waiting, or has failed.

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

/** Fill an element from the server. What it showed stays until the answer comes. */
export async function load(element, fetchData, render) {
  if (!element.firstChild) fill(element, loading());
  let data;
  try {
    data = await fetchData();
  } catch (error) {
    return fill(
      element,
      failed(error, () => load(fill(element), fetchData, render)),
    );
  }
  return refill(element, render(data));
}

/** As `fill`, but whoever was on the nth control is on the nth again. */
export function refill(element, ...children) {
  const controls = () => [...element.querySelectorAll("button, select")];
  const focused = controls().indexOf(document.activeElement);
  fill(element, children);
  controls()[focused]?.focus({ preventScroll: true });
}
