// A field that offers completions. Enter takes what was typed unless an offer was arrowed to.

import { latestOnly } from "../actions.js";
import { model } from "../api.js";
import { fill, h, isComposing, newId, onTyped, set, written } from "../dom.js";
import { number } from "../words.js";

export const keywordCompletion = (attributes, choose) =>
  completion(attributes, choose, async (typed) =>
    typed ? model.get("/keywords/completions", { typed, limit: 8 }) : [],
  );

/** `find(typed)` gives `{label, documents}` for each offer; `choose` is told the editor's choice. */
export function completion(attributes, choose, find) {
  const list = h("ul.offers", { id: newId(), role: "listbox" });
  const latest = latestOnly();
  let offers = [];
  let active = -1;
  let fetching; // the offers for what is typed now
  let arrowing; // an arrow key that is waiting for them

  function show(found, at = -1) {
    [offers, active] = [found, at];
    const option = ({ label, matched, documents }, n) =>
      h(
        "li",
        {
          id: `${list.id}-${n}`,
          role: "option",
          "aria-selected": n === at,
          onclick: () => take(label),
        },
        h("span", written(label), label, matched && h("small.hint", ` ← ${matched}`)),
        h("span.hint", number(documents)),
      );
    fill(list, offers.map(option)).hidden = !offers.length;
    set(input, {
      "aria-expanded": offers.length > 0,
      "aria-activedescendant": list.children[at]?.id,
    });
    list.children[at]?.scrollIntoView({ block: "nearest" });
  }

  /** Typing lifts the choice, and a reply never does. With no server there are just no offers. */
  function offer() {
    show(offers);
    const unlessChosen = (found) => active < 0 && show(found);
    fetching = latest(find(input.value.trim()), unlessChosen, () => unlessChosen([]));
  }

  function close() {
    fetching = latest(Promise.resolve());
    show([]);
  }

  function take(label) {
    close();
    choose(label);
  }

  async function arrow(move) {
    if (!offers.length) await fetching;
    const from = Math.max(active, move < 0 ? 0 : -1);
    if (offers.length) show(offers, (from + move + offers.length) % offers.length);
    arrowing = null;
  }

  async function onkeydown(event) {
    if (isComposing(event)) return;
    const move = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const taking = event.key === "Enter" && (active >= 0 || arrowing || !input.form);
    if (move || taking) event.preventDefault();
    if (move && offers.length) arrow(move);
    else if (move) arrowing = arrow(move);
    if (!taking) return;
    if (arrowing) await arrowing;
    take(offers[active]?.label ?? input.value.trim());
  }

  const input = h("input", {
    role: "combobox",
    autocomplete: "off",
    dir: "auto",
    "aria-autocomplete": "list",
    "aria-controls": list.id,
    onblur: close,
    onkeydown,
    ...onTyped(offer),
    ...attributes,
  });
  list.addEventListener("mousedown", (event) => event.preventDefault());
  list.addEventListener("click", (event) => event.preventDefault()); // it may lie in a label
  show([]);
  return { element: h("div.completion", input, list), input, show };
}
